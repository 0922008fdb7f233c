// Scalars as lists of words: making, loading, storing and merging them.
import { createRegister, type VirtualRegister } from '../machine/code.ts';
import type { Selector } from '../machine/selector.ts';
import { addOffset, type Address, type Scalar, type Source, type Value } from '../machine/values.ts';

export const INT: Scalar = { kind: 'signed', size: 4 };
export const UNSIGNED: Scalar = { kind: 'unsigned', size: 4 };

export function getWordType({ wordSize }: Selector): Scalar {
  return { kind: 'unsigned', size: wordSize };
}

export function isInFloatRegister({ floatBank }: Selector, { kind }: Scalar): boolean {
  return kind === 'float' && floatBank === 'float';
}

export function isPair(selector: Selector, type: Scalar): boolean {
  return type.size > selector.wordSize && !isInFloatRegister(selector, type);
}

/** `bits` is an integer's value, or a float's representation. */
export function createConstant(selector: Selector, bits: bigint, type: Scalar): Value {
  if (isInFloatRegister(selector, type)) return [selector.loadFloat(bits, type.size)];
  if (isPair(selector, type)) return [BigInt.asIntN(32, bits), BigInt.asIntN(32, bits >> 32n)];
  const isZeroExtended = type.kind === 'unsigned' && type.size < 4;
  return [isZeroExtended ? BigInt.asUintN(8 * type.size, bits) : BigInt.asIntN(8 * type.size, bits)];
}

/** The value of an integer, if it is known. */
export function getConstant(value: readonly Source[], { kind, size }: Scalar): bigint | undefined {
  if (kind === 'float' || !value.every((word) => typeof word === 'bigint')) return undefined;
  const bits = value.length === 1 ? value[0] : BigInt.asUintN(32, value[0]) | (value[1] << 32n);
  return kind === 'signed' ? BigInt.asIntN(8 * size, bits) : BigInt.asUintN(8 * size, bits);
}

export function loadValue(selector: Selector, address: Address, type: Scalar): Value {
  if (isPair(selector, type)) {
    const start = resolveAddress(selector, address);
    return [selector.load(start, 4), selector.load(addOffset(start, 4), 4)];
  }
  const bank = isInFloatRegister(selector, type) ? 'float' : 'integer';
  return [selector.load(address, type.size, bank, type.kind === 'signed')];
}

export function storeValue(selector: Selector, value: Value, address: Address, size: number): void {
  if (value.length === 1) return selector.store(value[0], address, size);
  const start = resolveAddress(selector, address);
  value.forEach((word, index) => selector.store(word, addOffset(start, 4 * index), 4));
}

/** Computes a symbol's address or an index once, for an address that will be used several times. */
export function resolveAddress(selector: Selector, address: Address): Address {
  if (!address.index && address.base.kind !== 'symbol') return address;
  return { ...address, base: selector.toRegister(address), offset: 0, index: undefined };
}

export function toRegisters(selector: Selector, value: Value, type: Scalar): VirtualRegister[] {
  return value.map((word) => selector.toRegister(word, Math.max(4, type.size / value.length)));
}

/** Registers for a value that each of several branches assigns. */
export function createVariable(selector: Selector, type: Scalar): VirtualRegister[] {
  if (isPair(selector, type)) return [createRegister('integer', 4), createRegister('integer', 4)];
  return [createRegister(isInFloatRegister(selector, type) ? 'float' : 'integer', Math.max(4, type.size))];
}

export function assignVariable(selector: Selector, variable: readonly VirtualRegister[], value: Value): void {
  variable.forEach((register, index) => selector.move(register, value[index]));
}
