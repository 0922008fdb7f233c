import type { InstructionDefinition, WordBits } from './definition.ts';

export const SEGMENT_PREFIXES = { es: 0x26, cs: 0x2e, ss: 0x36, ds: 0x3e, fs: 0x64, gs: 0x65 };
export const OPERAND_SIZE = 0x66;
export const ADDRESS_SIZE = 0x67;
export const LOCK = 0xf0;
export const REPNE = 0xf2;
export const REP = 0xf3;
export const REX = { base: 0x40, w: 8, r: 4, x: 2, b: 1 };
export const MAXIMUM_LENGTH = 15;

export type Segment = keyof typeof SEGMENT_PREFIXES;

export interface MemoryOperand {
  kind: 'memory';
  bits: number;
  addressBits: number;
  segment?: Segment;
  /** A general register, or `rip`. */
  base?: string;
  index?: string;
  scale: number;
  displacement: bigint;
}

export type Operand =
  | { kind: 'register'; name: string; bits: number }
  | { kind: 'immediate'; value: bigint; bits: number }
  | { kind: 'target'; value: bigint; bits: number }
  | MemoryOperand;

export interface Prefixes {
  segment?: Segment;
  /** `REP` or `REPNE`, whichever came last. */
  repeat?: number;
  lock?: boolean;
  operandSize?: boolean;
  addressSize?: boolean;
  rex: number;
}

/** A definition with every field filled in. */
export interface Instruction {
  definition: InstructionDefinition;
  wordBits: WordBits;
  size: number;
  prefixes: Prefixes;
  operands: Operand[];
  length: number;
}
