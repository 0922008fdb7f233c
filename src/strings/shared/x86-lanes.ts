const BITS: Record<string, number> = { b: 8, w: 16, d: 32, q: 64 };

/** The width in bits that each of these last letters of a mnemonic stands for. */
export function listLaneWidths(letters: string): Record<string, number> {
  return Object.fromEntries([...letters].map((letter) => [letter, BITS[letter]]));
}

export const WIDENINGS = Object.fromEntries(
  ['bw', 'bd', 'bq', 'wd', 'wq', 'dq'].map((ending) => [ending, Object.values(listLaneWidths(ending))]),
);

export const INTERLEAVED = { bw: 8, wd: 16, dq: 32, qdq: 64 };
