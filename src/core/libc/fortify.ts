import { raise } from '../machine/trap.ts';

/** The test that a `_chk` function makes, with the size that the compiler knew the buffer to have. */
export function checkCapacity(needed: bigint | number, capacity: bigint): void {
  if (needed > capacity) raise({ kind: 'abort', cause: 'buffer-overflow' });
}
