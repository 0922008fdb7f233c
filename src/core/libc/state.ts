import type { LibraryAreas } from './library.ts';

/** Where the library's variables lie in its page of state. The first half is left to the thread's own data. */
const OFFSETS = {
  errno: 0x800,
  strtok: 0x808,
  classTable: 0x810,
  upperTable: 0x818,
  lowerTable: 0x820,
  exitHandlers: 0x828,
  mmapThreshold: 0x830,
  /** Stays null: the vector of a target without an environment. */
  emptyEnvironment: 0x838,
  heapBins: 0x900,
  random: 0xa00,
};

export type State = Record<keyof typeof OFFSETS, bigint>;

export function locateState(areas: LibraryAreas): State {
  const entries = Object.entries(OFFSETS).map(([name, offset]) => [name, BigInt(areas.state + offset)]);
  return Object.fromEntries(entries) as State;
}

/** The numbers on which all the systems agree. */
export const ERRORS = { EBADF: 9, ENOMEM: 12, EINVAL: 22, EDOM: 33, ERANGE: 34 };

/** Its low byte is zero, as glibc's is, so that a string can neither leak it nor copy it back. */
export function getCanary(size: number): bigint {
  return BigInt.asUintN(8 * size, 0x5afec0de_ca9a2700n);
}
