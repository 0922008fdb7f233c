import { reject } from '../../../syntax/problem.ts';
import type { RelocatedField, Resolved } from '../../../syntax/syntax.ts';
import { findDataRelocationType } from '../../relocation.ts';
import { ADDRESS_SIZE, OPERAND_SIZE, REX, SEGMENT_PREFIXES } from '../instruction.ts';
import { BP, DI, HIGH_BYTES, SP } from '../registers.ts';
import type { WordBits } from '../definition.ts';
import { getEncodedWidth, getWidth, type Slot } from '../slot.ts';
import { createDistanceField, createNumberField } from './fields.ts';
import type { Match } from './match.ts';
import type { Argument, MemoryArgument, Quantity } from './operands.ts';
import { orderPrefixes, type WrittenPrefixes } from './prefixes.ts';

export interface EncodingLayout {
  wordBits: WordBits;
  address: number;
  prefixes: WrittenPrefixes;
  /** A displacement takes at least this many bits, though it might fit in fewer. */
  displacementBits: number;
}

export interface Encoded {
  bytes: number[];
  /** The fields that the linker is to fill, if this encoding is chosen. */
  relocations: { quantity: Resolved; field: RelocatedField }[];
}

/** A field whose value may be an address. `position` counts from the start of the tail. */
interface Field {
  kind: 'number' | 'sign-extended' | 'distance' | 'branch';
  position: number;
  bits: number;
  quantity: Quantity;
}

/** `offset` is that of the field in an instruction of `length` bytes. */
function describeRelocation({ kind, bits, quantity }: Field, offset: number, length: number): RelocatedField {
  const field = { offset, ...(quantity.isIndirectBranch && { isIndirectBranch: true as const }) };
  const addend = offset - length;
  if (kind === 'branch') return { ...field, addend, type: bits === 8 ? 'x86-branch8' : 'x86-branch32' };
  if (kind === 'distance') return { ...field, addend, type: 'x86-pc32' };
  if (quantity.countsFromInstruction) return { ...field, addend: offset, type: bits === 32 ? 'x86-pc32' : undefined };
  if (kind === 'sign-extended') return { ...field, type: bits === 32 ? 'x86-signed32' : undefined };
  return { ...field, type: findDataRelocationType(bits / 8) };
}

function segmentOverride({ segment, base }: MemoryArgument, slot: Slot): number[] {
  const onStack = base?.bank === 'general' && (base.number === SP || base.number === BP);
  const usual = slot.field === 'string' && slot.number === DI ? 'es' : onStack ? 'ss' : 'ds';
  return segment && segment !== usual ? [SEGMENT_PREFIXES[segment]] : [];
}

/** Builds the bytes of one match, a field at a time. */
class Encoder {
  readonly #match: Match;
  readonly #layout: EncodingLayout;
  readonly #prefixes = new Set<number>();
  readonly #opcode: number[];
  #rex: number;
  #reg: number;
  #modAndRm: number | undefined;
  /** Everything after ModRM. */
  readonly #tail: number[] = [];
  /** A field of the tail that counts from the end of the instruction, and so must be filled in last. */
  #distance: { position: number; bits: number; target: bigint; column: number } | undefined;
  readonly #relocatedFields: Field[] = [];

  constructor(match: Match, layout: EncodingLayout) {
    const { definition, size } = match;
    this.#match = match;
    this.#layout = layout;
    this.#opcode = [...definition.opcode];
    this.#reg = definition.digit ?? 0;
    this.#modAndRm = definition.modrm;
    this.#rex = layout.prefixes.rex | (size === 64 && !definition.wordSized ? REX.base | REX.w : 0);
    if (definition.hasWidthBit && size > 8) this.#opcode[definition.opcode.length - 1]++;
    if (size === 16) this.#prefixes.add(OPERAND_SIZE);
    if (definition.prefix) this.#prefixes.add(definition.prefix);
    definition.slots.forEach((slot, index) => this.#place(slot, match.operands[index]));
  }

  finish(): Encoded {
    const { prefixes, address, wordBits } = this.#layout;
    for (const operand of this.#match.operands) {
      if (this.#rex && operand?.kind === 'register' && HIGH_BYTES.includes(operand.register.name)) {
        reject({ kind: 'high-byte-unreachable', name: operand.register.name }, operand.column);
      }
    }
    const head = [
      ...orderPrefixes([...prefixes.bytes, ...this.#prefixes]),
      ...(this.#rex ? [this.#rex] : []),
      ...this.#opcode,
      ...(this.#modAndRm === undefined ? [] : [this.#modAndRm | (this.#reg << 3)]),
    ];
    if (this.#distance) {
      const { position, bits, target, column } = this.#distance;
      const next = address + head.length + this.#tail.length;
      this.#tail.splice(position, bits / 8, ...createDistanceField(target, next, bits, wordBits, column));
    }
    const bytes = [...head, ...this.#tail];
    const relocations = this.#relocatedFields.map((field) => ({
      quantity: field.quantity,
      field: describeRelocation(field, head.length + field.position, bytes.length),
    }));
    return { bytes, relocations };
  }

  #place(slot: Slot, operand: Argument | undefined): void {
    const { size } = this.#match;
    if (!operand) {
      // The only such operand with a field is st(i), which defaults to st(1).
      if (slot.field === 'rm') this.#modAndRm = 0xc1;
    } else if (operand.kind === 'register') {
      const { number, bits, name } = operand.register;
      if (bits === 8 && number >= 4 && !HIGH_BYTES.includes(name)) this.#rex |= REX.base;
      if (slot.field === 'reg') this.#reg = this.#low(number, REX.r);
      if (slot.field === 'rm') this.#modAndRm = 0xc0 | this.#low(number, REX.b);
      if (slot.field === 'opcode') this.#opcode[this.#opcode.length - 1] += this.#low(number, REX.b);
    } else if (operand.kind === 'memory') {
      this.#placeMemory(slot, operand);
    } else if (operand.kind === 'target') {
      this.#reserveDistance('branch', operand.quantity, slot.encodedBits!, operand.column);
    } else if (slot.field === 'immediate') {
      const bits = getEncodedWidth(slot, size);
      this.#placeNumber(operand.quantity, bits, getWidth(size, slot.valueBits), operand.column);
    }
  }

  /** The low three bits of a register's number; the fourth goes in REX. */
  #low(number: number, rexBit: number): number {
    if (number >= 8) this.#rex |= REX.base | rexBit;
    return number & 7;
  }

  #placeNumber(quantity: Quantity, bits: number, valueBits: number, column: number): void {
    const kind = bits < valueBits ? 'sign-extended' : 'number';
    if (quantity.relocate) this.#relocatedFields.push({ kind, position: this.#tail.length, bits, quantity });
    this.#tail.push(...createNumberField(quantity.value, bits, valueBits, column));
  }

  #reserveDistance(kind: 'distance' | 'branch', quantity: Quantity, bits: number, column: number): void {
    const position = this.#tail.length;
    if (quantity.relocate && !quantity.isInSection) this.#relocatedFields.push({ kind, position, bits, quantity });
    this.#distance = { position, bits, target: quantity.value, column };
    this.#tail.push(...new Uint8Array(bits / 8));
  }

  #placeMemory(slot: Slot, operand: MemoryArgument): void {
    const { wordBits } = this.#layout;
    const { base, index, quantity, column } = operand;
    const addressBits = (base ?? index)?.bits ?? wordBits;
    for (const prefix of segmentOverride(operand, slot)) this.#prefixes.add(prefix);
    if (addressBits !== wordBits) this.#prefixes.add(ADDRESS_SIZE);
    if (slot.field === 'offset') this.#placeNumber(quantity, wordBits, wordBits, column);
    if (slot.field !== 'rm') return;
    if (base?.bank !== 'rip') return this.#placeAddress(operand, addressBits);
    this.#modAndRm = BP;
    // A number is the distance itself; a label is the place to reach.
    if (quantity.absolute) this.#tail.push(...createNumberField(quantity.value, 32, 64, column));
    else this.#reserveDistance('distance', quantity, 32, column);
  }

  #placeAddress({ base, index, scale, quantity, column }: MemoryArgument, addressBits: number): void {
    const { wordBits, displacementBits } = this.#layout;
    // A 32-bit lea drops the upper half of the sum, so its displacement may be written unsigned.
    const valueBits = this.#match.definition.mnemonic === 'lea' && this.#match.size <= 32 ? 32 : addressBits;
    const value = BigInt.asIntN(valueBits, quantity.value);
    // The code for "no displacement" with bp as base is taken to mean "no base".
    const baseField = base ? this.#low(base.number, REX.b) : BP;
    const needed =
      !base || !quantity.absolute || value !== BigInt.asIntN(8, value) ? 32 : value !== 0n || baseField === BP ? 8 : 0;
    const bits = Math.max(needed, displacementBits);
    // Without SIB, "no base" means rip in 64-bit mode.
    const hasSib = index !== undefined || baseField === SP || (!base && wordBits === 64);
    this.#modAndRm = (base ? [0, 8, 32].indexOf(bits) << 6 : 0) | (hasSib ? SP : baseField);
    if (hasSib) this.#tail.push((Math.log2(scale) << 6) | (this.#low(index?.number ?? SP, REX.x) << 3) | baseField);
    if (bits === 32) this.#placeNumber(quantity, 32, valueBits, column);
    else this.#tail.push(...createNumberField(quantity.value, 32, valueBits, column).slice(0, bits / 8));
  }
}

export function encode(match: Match, layout: EncodingLayout): Encoded {
  return new Encoder(match, layout).finish();
}
