import type { Register } from './registers.ts';

/** Where a transfer of control was made. */
export interface TransferSite {
  readonly address: number;
  /** For a call, the return address. */
  readonly next: number;
  /** For a return, the bytes of arguments it pops. */
  readonly popped: number;
  /** Where the state keeps the stack pointer, as the context banks it. */
  readonly spWord: number;
}

// Indexes into `Monitor.registerMasks`. The first three are each a set of registers, one bit a register, in two words.

/** Written since the last call or return. The machine adds to it. */
export const WRITTEN_SINCE_TRANSFER = 0;
/** Written earlier in the running function. */
export const WRITTEN_IN_FRAME = 2;
/** To be reported if read before they are written again. */
export const WATCHED = 4;
/** An even number that names the running call. Stores are stamped with it, plus one if they lie below sp. */
export const FRAME_ID = 6;
/** The bytes below sp that the running function may use unwatched: its red zone until it makes a call, and then 0. */
export const RED_ZONE = 7;
export const MASK_WORD_COUNT = 8;

/** The one mask bit that stands for all the condition flags. No tag can name it. */
export const FLAGS_BIT = 63;

/** The first byte of each store to tagged memory gets `stored`, and the bit of the register that was stored. */
export const TAG = {
  stored: 0x80,
  /** The running function had not yet written that register. */
  incoming: 0x40,
  /** In place of a register's bit: the value came from none. */
  noRegister: 0x3f,
} as const;

/** Watches a run, and never changes it. It hears the same things from the interpreter and from compiled code. */
export interface Monitor<Snapshot = unknown> {
  readonly registerMasks: Int32Array;
  /**
   * Accesses between `redZone` and `redZone + reach` bytes below sp are reported, and so are loads from the red zone
   * after a call. `checksPushes` says whether pushing a watched register counts as reading it.
   */
  readonly guard: { redZone: number; reach: number; onlyThroughSp: boolean; checksPushes: boolean };
  /** How many calls are in progress. */
  readonly depth: number;
  /** Ends all but that many of them, as `longjmp` does. True pauses the run. */
  unwound(depth: number): boolean;
  /** A register's bit in the masks, or -1 if it has none. */
  getMaskBit(register: Register): number;
  /** Something is about to write this register, perhaps for the first time. */
  willWrite(register: Register): void;
  /** These three come once the step is complete; `step` counts those before it. True pauses the run. */
  called(site: TransferSite, step: number): boolean;
  returned(site: TransferSite, step: number): boolean;
  jumpedIndirectly(site: TransferSite, step: number): boolean;
  enteredException(name: string, site: TransferSite, step: number): void;
  leftException(): boolean;
  /** Whether the innermost `count` calls in progress are all exception handlers. */
  hasNestedExceptions(count: number): boolean;
  readWatched(bit: number, step: number): void;
  /** A library function has read a register, before changing any. */
  readByHostFunction(register: Register, step: number): void;
  readUnnamedArgument(index: number, step: number): void;
  accessedBelowSp(step: number): void;
  snapshot(): Snapshot;
  restore(snapshot: Snapshot): void;
  /** What a snapshot holds that an earlier one does not. */
  addedBytes(snapshot: Snapshot, earlier: Snapshot): number;
}

export type RegisterMask = [low: number, high: number];

export function createRegisterMask(bits: Iterable<number>): RegisterMask {
  const mask: RegisterMask = [0, 0];
  for (const bit of bits) if (bit >= 0) mask[bit >> 5] |= 1 << bit;
  return mask;
}

export function storeTag(registerMasks: Int32Array, bit: number): number {
  const written = registerMasks[WRITTEN_SINCE_TRANSFER + (bit >> 5)] | registerMasks[WRITTEN_IN_FRAME + (bit >> 5)];
  return TAG.stored | bit | (bit === TAG.noRegister || written & (1 << bit) ? 0 : TAG.incoming);
}

/** For a machine that nobody watches. */
export function createIdleMonitor(): Monitor {
  const no = (): false => false;
  return {
    registerMasks: new Int32Array(MASK_WORD_COUNT),
    guard: { redZone: 0, reach: 0, onlyThroughSp: false, checksPushes: false },
    depth: 0,
    unwound: no,
    getMaskBit: () => -1,
    willWrite: no,
    called: no,
    returned: no,
    jumpedIndirectly: no,
    enteredException: no,
    leftException: no,
    hasNestedExceptions: no,
    readWatched: no,
    readByHostFunction: no,
    readUnnamedArgument: no,
    accessedBelowSp: no,
    snapshot: no,
    restore: no,
    addedBytes: () => 0,
  };
}
