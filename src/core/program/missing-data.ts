// GCC for Arm reaches variables by their offsets from a `.LANCHOR` label, and Compiler Explorer's filter of unused
// labels may drop some of them. The assembler reserves the addresses after those that remain, and a run cannot access them.
import type { Program } from './program.ts';

/** Starts the name of the symbol on such a range. The anchor's name follows. */
export const MISSING_DATA_PREFIX = '.Lmissing';
/** The size of the range: the furthest that GCC reaches from an anchor. */
export const MAX_ANCHOR_OFFSET = 4096;

export interface MissingRange {
  address: number;
  anchor: string;
}

export function listMissingRanges({ symbols }: Program): MissingRange[] {
  return symbols
    .filter(({ name }) => name.startsWith(`${MISSING_DATA_PREFIX}.LANCHOR`))
    .map(({ name, address }) => ({ address, anchor: name.slice(MISSING_DATA_PREFIX.length) }));
}

export function findMissingRange(ranges: readonly MissingRange[], address: number): MissingRange | undefined {
  return ranges.find((range) => address >= range.address && address < range.address + MAX_ANCHOR_OFFSET);
}
