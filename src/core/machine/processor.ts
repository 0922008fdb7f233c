import type { Mapping } from './memory.ts';
import type { Register } from './registers.ts';
import type { Trap } from './trap.ts';

/**
 * The machine as host code sees it: a library function, a system call, the entry to an exception. All of it makes
 * one step. Host code must keep its state in registers and guest memory, or going back in time would not restore it.
 * A bad access throws the trap, through `raise`.
 */
export interface Processor {
  /** The instruction that trapped, or the host function that is running, until a transfer changes it. */
  readonly pc: number;
  context: number;
  /** How many calls are in progress. */
  readonly depth: number;
  /** A register by any of its names, as the current context banks it. */
  register(name: string): Register;
  get(register: Register | string): bigint;
  set(register: Register | string, value: bigint): void;
  /** Marks a register as holding nothing that the program may rely on, and gives it `value` if there is one. */
  clobber(register: Register | string, value?: bigint): void;
  load(address: bigint, size: number): bigint;
  /** A load of the unnamed argument with this index, which the caller should have put on the stack. */
  loadUnnamedArgument(address: bigint, size: number, index: number): bigint;
  store(address: bigint, size: number, value: bigint): void;
  loadBytes(address: bigint, size: number): Uint8Array;
  storeBytes(address: bigint, bytes: Uint8Array): void;
  /** The obtained parts of reserved memory, in order of address. Going back in time restores them. */
  readonly mappings: readonly Mapping[];
  /** Creates or resizes the mapping that starts at `address`; a `size` of 0 removes it. */
  setMapping(address: number, size: number): void;
  print(bytes: Uint8Array, stream?: 'stdout' | 'stderr'): void;
  exit(code: number): void;
  /** The next three take a code pointer, which on ARMv7 holds the Thumb bit. Set sp and the link register first. */
  jump(pointer: bigint): void;
  call(pointer: bigint, returnAddress: number): void;
  return(pointer: bigint, popped?: number): void;
  /** A jump that ends all but `depth` calls. */
  unwind(pointer: bigint, depth: number): void;
  /** Opens a frame for a handler. Set the context first. `resumeAt` is where the interrupted code would go on. */
  enterException(name: string, handler: number, resumeAt: number): void;
}

/** Host code that runs when the program counter reaches its address. It must exit, trap or transfer control. */
export type HostFunction = (processor: Processor) => void;

/** What surrounds a program: an operating system, or the exception logic of a bare processor. */
export interface Platform {
  /**
   * Returns whether it dealt with the trap. Unless it transfers control, execution goes on at `next`, which for a
   * failed fetch is `processor.pc` itself.
   */
  handle(processor: Processor, trap: Trap, next: number): boolean;
  readonly interrupts?: Interrupts;
}

/** Lines that the reader can raise. One that is raised while masked stays pending. */
interface Interrupts {
  /** Highest priority first. */
  readonly lines: readonly string[];
  isMasked(processor: Processor, line: string): boolean;
  /** Enters the handler, in place of the instruction at `processor.pc`. */
  take(processor: Processor, line: string): void;
}
