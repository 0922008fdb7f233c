// What the linker knows of an instruction set: how to write a value into each kind of field.
import type { DataRelocationType } from '../program/object-file.ts';
import { reject } from '../syntax/problem.ts';

export interface Fixup {
  /** The bytes from the relocation's offset on. */
  view: DataView;
  /** Of the first byte of `view`. */
  address: number;
  value: bigint;
  /** That of the code that the symbol labels; undefined for data and imports. */
  pointerTag: number | undefined;
}

/** A stub that goes on to the address in the 4-byte word after `jump`. */
export interface Veneer {
  jump: Uint8Array;
  /** That of `jump`, and of the branch that needs it. */
  pointerTag: number;
}

export interface RelocationHandler {
  /** The field is the destination of a direct call or jump. */
  isBranch?: true;
  /** Overwrites the field, or rejects a value that does not fit. */
  apply(fixup: Fixup): void;
  /** For a branch that cannot itself switch to the instruction set of its destination. */
  findVeneer?(fixup: Pick<Fixup, 'view' | 'pointerTag'>): Veneer | undefined;
}

export function checkValue(value: bigint, minimum: bigint, maximum: bigint, multipleOf = 1): bigint {
  if (value >= minimum && value <= maximum && value % BigInt(multipleOf) === 0n) return value;
  return reject({ kind: 'out-of-range', value, minimum, maximum, multipleOf });
}

export function checkDistance(distance: number, minimum: number, maximum: number, multipleOf = 1): number {
  if (distance >= minimum && distance <= maximum && distance % multipleOf === 0) return distance;
  return reject({ kind: 'target-out-of-reach', distance, minimum, maximum, multipleOf });
}

/** Returns `distance` in units of `scale` bytes, if that fits in a signed field of `width` bits. */
export function scaleDistance(distance: number, width: number, scale: number): number {
  const reach = 2 ** (width - 1) * scale;
  return checkDistance(distance, -reach, reach - scale, scale) / scale;
}

/** Replaces `width` bits of `word`, from bit `shift` up, with the low bits of `value`. */
export function insertBits(word: number, shift: number, width: number, value: number): number {
  const mask = (2 ** width - 1) << shift;
  return ((word & ~mask) | ((value << shift) & mask)) >>> 0;
}

/** The value may be signed or unsigned. */
function createDataHandler(size: number): RelocationHandler {
  const span = 1n << BigInt(8 * size);
  return {
    apply({ view, value }) {
      checkValue(value, -span / 2n, span - 1n);
      for (let index = 0; index < size; index++) view.setUint8(index, Number((value >> BigInt(8 * index)) & 0xffn));
    },
  };
}

export const DATA_RELOCATIONS: Record<DataRelocationType, RelocationHandler> = {
  data8: createDataHandler(1),
  data16: createDataHandler(2),
  data32: createDataHandler(4),
  data64: createDataHandler(8),
};

export function findDataRelocationType(size: number): DataRelocationType | undefined {
  return ({ 1: 'data8', 2: 'data16', 4: 'data32', 8: 'data64' } as const)[size];
}

/** For a fixed-width instruction set: a handler, and the instructions that have its field. */
export interface InstructionRelocation extends RelocationHandler {
  /** Each is a mask, and the value of an instruction's bits under it. */
  opcodes: readonly (readonly [mask: number, bits: number])[];
}

export function findTypeByOpcode<Type extends string>(
  handlers: Record<Type, InstructionRelocation>,
  word: number,
): Type | undefined {
  return (Object.keys(handlers) as Type[]).find((type) =>
    handlers[type].opcodes.some(([mask, bits]) => (word & mask) >>> 0 === bits),
  );
}
