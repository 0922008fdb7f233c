import type { Execution, OperandLocation } from './execution.ts';
import { parseSlot, SIZED, type Slot } from './slot.ts';

export type WordBits = 32 | 64;

/** Operands come in Intel's order, destination first. */
export type Semantics = (x: Execution, ...operands: OperandLocation[]) => void;

export interface RowOptions {
  /** Its key in the reference, where that is not its mnemonic. */
  name?: string;
  /** Its AT&T mnemonic before any size suffix, where that differs. */
  att?: string;
  aliases?: readonly string[];
  /** Its two operands may be written either way round. */
  commutes?: boolean;
  /** It takes `lock` when its destination is in memory. */
  lockable?: boolean;
  /** Its 16-byte memory operand may be at any address. */
  unaligned?: boolean;
}

export interface InstructionDefinition extends RowOptions {
  name: string;
  mnemonic: string;
  slots: readonly Slot[];
  encoding: string;
  /** A prefix that is part of the opcode. */
  prefix: number | undefined;
  /** With its escape bytes. */
  opcode: readonly number[];
  /** Bit 0 of the opcode is clear for bytes and set for the other sizes. */
  hasWidthBit: boolean;
  /** The value of ModRM's reg field, where that extends the opcode. */
  digit: number | undefined;
  /** The whole ModRM byte, where it holds no operand. */
  modrm: number | undefined;
  /** The operand sizes it has in each mode: none if it does not exist there, 0 if it has no size. */
  sizes: Record<WordBits, readonly number[]>;
  /** With no prefix, its operand size is that of the stack. */
  wordSized: boolean;
  semantics: Semantics;
}

export function hasField(definition: InstructionDefinition, field: Slot['field']): boolean {
  return definition.slots.some((slot) => slot.field === field);
}

function getOperandSizes(encoding: string, slots: readonly Slot[], wordBits: WordBits): number[] {
  if (encoding.includes(wordBits === 64 ? 'i64' : 'only64')) return [];
  if (encoding.includes('f64')) return [wordBits];
  if (encoding.includes('d64')) return [16, wordBits];
  let sizes = [...encoding.matchAll(/\bo(\d+)/g)].map((match) => Number(match[1]));
  if (encoding.includes('+w')) sizes = [8, 16, 32, 64];
  const sized = slots.some((slot) => slot.register?.bits === SIZED || slot.memoryBits === SIZED);
  if (sizes.length === 0) sizes = sized ? [16, 32, 64] : [0];
  return sizes.filter((size) => size <= wordBits);
}

/**
 * Declares an instruction. `syntax` is Intel's, in the terms of slot.ts. `encoding` is the manual's opcode column
 * (hex bytes, `/r`, `/digit`, `+r`, `+i`) without the immediates, which the operands imply. It may also hold:
 * `+w` for a byte form and its wider neighbour; `o8` to `o64` to list the operand sizes; `d64` or `f64` if the size
 * defaults to or is fixed at the stack's; `i64` or `only64` if it exists in just one mode.
 */
export function defineInstruction(
  syntax: string,
  encoding: string,
  semantics: Semantics,
  options: RowOptions = {},
): InstructionDefinition {
  const [mnemonic, ...operands] = syntax.split(/,? /);
  const slots = operands.map((text) => parseSlot(text, encoding.includes('+r') ? 'opcode' : 'reg'));
  const bytes = (encoding.match(/\b[\dA-F]{2}\b/g) ?? []).map((hex) => parseInt(hex, 16));
  const prefix = [0x66, 0x67, 0xf2, 0xf3].includes(bytes[0]) ? bytes.shift() : undefined;
  const opcode = bytes.splice(0, getOpcodeLength(bytes));
  const stackRegister = encoding.includes('+i');
  const digit = /\/(\d)/.exec(encoding);
  return {
    name: mnemonic,
    ...options,
    mnemonic,
    slots,
    encoding,
    prefix,
    opcode,
    hasWidthBit: encoding.includes('+w'),
    digit: stackRegister ? (bytes[0] >> 3) & 7 : digit ? Number(digit[1]) : undefined,
    modrm: stackRegister ? undefined : bytes.at(0),
    sizes: { 32: getOperandSizes(encoding, slots, 32), 64: getOperandSizes(encoding, slots, 64) },
    wordSized: /[df]64/.test(encoding),
    semantics,
  };
}

export function getOpcodeLength(bytes: ArrayLike<number>): number {
  return bytes[0] !== 0x0f ? 1 : bytes[1] === 0x38 || bytes[1] === 0x3a ? 3 : 2;
}

/** A byte as `encoding` spells it, for families whose opcodes are computed. */
export function hex(byte: number): string {
  return byte.toString(16).toUpperCase().padStart(2, '0');
}
