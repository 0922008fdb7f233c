import { reject } from '../../../syntax/problem.ts';
import type { Cursor } from '../../../syntax/syntax.ts';
import { ADDRESS_SIZE, LOCK, OPERAND_SIZE, REP, REPNE, REX, SEGMENT_PREFIXES } from '../instruction.ts';
import { hasField, type WordBits } from '../definition.ts';
import type { Match } from './match.ts';

export const FWAIT = 0x9b;

export const PREFIXES: ReadonlyMap<string, number> = new Map(
  Object.entries({
    ...SEGMENT_PREFIXES,
    lock: LOCK,
    rep: REP,
    repe: REP,
    repz: REP,
    repne: REPNE,
    repnz: REPNE,
    bnd: REPNE,
    notrack: SEGMENT_PREFIXES.ds,
    data16: OPERAND_SIZE,
    addr32: ADDRESS_SIZE,
    addr16: ADDRESS_SIZE,
  }),
);

/** The prefixes written as words before a mnemonic. */
export interface WrittenPrefixes {
  bytes: number[];
  words: string[];
  rex: number;
}

function rexByte(word: string): number | undefined {
  if (word === 'rex64') return REX.base | REX.w;
  const letters = /^rex(?:\.(w?r?x?b?))?$/.exec(word);
  return letters ? [...(letters[1] ?? '')].reduce((byte, letter) => byte | REX[letter as 'w'], REX.base) : undefined;
}

export function readPrefixes(cursor: Cursor, wordBits: WordBits): WrittenPrefixes {
  const prefixes: WrittenPrefixes = { bytes: [], words: [], rex: 0 };
  for (; ; cursor.next()) {
    const { word } = cursor.peek();
    const byte = PREFIXES.get(word);
    const rex = wordBits === 64 ? rexByte(word) : undefined;
    if (rex) prefixes.rex |= rex;
    else if (!byte) return prefixes;
    else {
      prefixes.bytes.push(byte);
      prefixes.words.push(word);
    }
  }
}

const ORDER = [FWAIT, ...Object.values(SEGMENT_PREFIXES), ADDRESS_SIZE, OPERAND_SIZE, REPNE, REP, LOCK];

/** The processor takes prefixes in any order; this is GNU as's. */
export function orderPrefixes(bytes: number[]): number[] {
  return bytes.toSorted((a, b) => ORDER.indexOf(a) - ORDER.indexOf(b));
}

/** Rejects a `lock` or `rep` that the instruction does not take. */
export function checkPrefixes({ words }: WrittenPrefixes, matches: Match[], mnemonic: string): void {
  const locks = ({ definition, operands }: Match): boolean =>
    definition.lockable === true && operands[0]?.kind === 'memory';
  // Compilers write `rep ret` for old branch predictors, `rep bsf` for tzcnt and `rep nop` for pause.
  const repeats = ({ definition }: Match): boolean =>
    hasField(definition, 'string') || /^(ret|bs[fr]|nop)$/.test(definition.mnemonic);
  for (const prefix of words) {
    const allows = prefix === 'lock' ? locks : prefix.startsWith('rep') ? repeats : undefined;
    if (allows && !matches.some(allows)) reject({ kind: 'bad-prefix', prefix, mnemonic });
  }
}
