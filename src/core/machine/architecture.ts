import type { IrBuilder } from './ir-builder.ts';
import type { Platform, Processor } from './processor.ts';
import type { Register, RegisterFile } from './registers.ts';

/** One decoded instruction. */
export interface Decoded {
  readonly length: number;
  /** The name of its definition, which keys its description in the reference. */
  readonly name: string;
  /** Text that assembles back to the same instruction, in one of the architecture's `dialects`. */
  text(dialect?: string): string;
  /** Emits its IR. It may be asked for more than once. */
  lower(b: IrBuilder): void;
}

export interface CodeLocation {
  address: number;
  context: number;
}

/** All that the machine knows of an instruction set. */
export interface Architecture {
  readonly wordBits: 32 | 64;
  readonly registers: RegisterFile;
  /** Ways to spell an instruction, the default first. */
  readonly dialects: readonly string[];
  readonly pcName: string;
  /** Names that are written like registers and hold no state, such as `xzr`. */
  readonly namedOperands?: readonly string[];
  readonly stackPointer: string;
  /** Where a call leaves the return address; without one, it is pushed. */
  readonly linkRegister?: string;
  /** Where thread-local storage starts; on x86 the stack canary is read through it. */
  readonly threadPointer: string;
  /** An instruction's address is a multiple of this in every context. */
  readonly instructionAlignment: number;
  /** `bytes` holds up to 16, fewer at the end of executable memory. Undefined if no definition matches. */
  decode(bytes: Uint8Array, address: number, context: number): Decoded | undefined;
  /** For `bytes` that `decode` rejects: an instruction that traps as undefined, or names what is not supported. */
  readonly decodeFallback?: (bytes: Uint8Array, context: number) => Decoded | undefined;
  /** Sets the registers and the context that do not start as zero. */
  reset?(processor: Processor, platform: 'hosted' | 'bare'): void;
  /** What a bare target's startup code does before it calls a function, where floating point is disabled at reset. */
  enableFloatUnit?(processor: Processor): void;
  /** The physical register that a base register means in a context, where registers are banked. */
  bank?(register: Register, context: number): Register;
  /** The name of the instruction set that a context selects, where there is more than one. */
  readonly stateOf?: (context: number) => string;
  /** The manual's name for the processor mode, where there are several. */
  readonly modeOf?: (context: number) => string;
  /** Where a code pointer leads from the given context, where it is more than an address (Thumb bit, signature). */
  follow?(pointer: bigint, context: number): CodeLocation;
  /** Status registers that are put together from flags and context when asked for, such as `rflags` and `cpsr`. */
  readonly composites?: Readonly<Record<string, (processor: Pick<Processor, 'get' | 'context'>) => bigint>>;
  /** Exceptions and interrupts, for a target with no operating system. */
  readonly bare?: Platform;
}

export interface LoadOptions {
  /** Leave out floating-point and vector definitions, and their download, for a program known not to need them. */
  integerOnly?: boolean;
}
