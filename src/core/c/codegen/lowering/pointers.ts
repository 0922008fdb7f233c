// Pointer arithmetic, and the sizes of variable-length arrays.
import {
  addOffset,
  createAddress,
  MAX_ADDRESS_OFFSET,
  type Address,
  type Value,
  type Word,
} from '../machine/values.ts';
import { alignUp } from '../../../bytes.ts';
import { computeBinary } from '../operations/arithmetic.ts';
import { convertValue } from '../operations/conversions.ts';
import { getWordType } from '../operations/scalars.ts';
import type { Expression, Type } from '../tree.ts';
import type { FunctionContext } from './context.ts';
import { lowerValue } from './expressions.ts';
import { isVariablySized, toScalar } from './types.ts';

/** Evaluates an integer expression, and converts it to the width of a pointer. */
export function lowerWord(context: FunctionContext, expression: Expression): Word {
  const { selector } = context;
  return convertValue(selector, lowerValue(context, expression), toScalar(expression.type), getWordType(selector))[0];
}

/** Evaluates the lengths in a variably modified type, where it is declared. Clang gives an array's own a slot. */
export function evaluateArrayLengths(context: FunctionContext, type: Type, isDeclaredArray = false): void {
  const { selector, arrayLengths } = context;
  if (type.kind === 'pointer') return evaluateArrayLengths(context, type.target);
  if (type.kind !== 'array') return;
  const length = type.variableLength;
  if (length && !arrayLengths.has(length)) {
    const value = lowerWord(context, length);
    const slot = isDeclaredArray ? context.createPointerSlot() : selector.frame.createLateSlot(selector.wordSize);
    arrayLengths.set(length, slot);
    selector.store(value, createAddress(slot), selector.wordSize);
  }
  evaluateArrayLengths(context, type.element, isDeclaredArray);
}

function multiply({ selector }: FunctionContext, left: Word, right: Word): Word {
  if (typeof left === 'bigint' && typeof right === 'bigint') return left * right;
  if (right === 1n) return left;
  const shift = typeof right === 'bigint' ? Math.log2(Number(right)) : NaN;
  const type = getWordType(selector);
  return Number.isInteger(shift)
    ? selector.computeInteger('<<', left, BigInt(shift), type)
    : selector.computeInteger('*', left, right, type);
}

/** As in GNU C, `void` and functions have size 1. */
export function lowerSize(context: FunctionContext, type: Type): Word {
  if (type.kind === 'void' || type.kind === 'function') return 1n;
  if (type.kind !== 'array' || !isVariablySized(type)) return BigInt(type.size);
  evaluateArrayLengths(context, type);
  const slot = type.variableLength && context.arrayLengths.get(type.variableLength);
  const length = slot ? context.selector.load(createAddress(slot), slot.size) : BigInt(type.length ?? 0);
  return multiply(context, length, lowerSize(context, type.element));
}

export function toAddress({ selector }: FunctionContext, pointer: Word): Address {
  return typeof pointer !== 'bigint' && pointer.kind === 'address'
    ? pointer
    : createAddress(selector.toRegister(pointer));
}

/** `pointer + index` or `pointer - index`, as an address that one instruction can often use. */
export function offsetPointer(
  context: FunctionContext,
  operator: string,
  pointer: Word,
  index: Word,
  element: Type,
): Word {
  const { selector } = context;
  const size = lowerSize(context, element);
  const address = toAddress(context, pointer);
  if (typeof index === 'bigint' && typeof size === 'bigint') {
    const moved = addOffset(address, Number(operator === '-' ? -index * size : index * size));
    if (Math.abs(moved.offset) < MAX_ADDRESS_OFFSET) return moved;
  }
  if (operator === '-')
    return selector.computeInteger('-', pointer, multiply(context, index, size), getWordType(selector));
  const isScale = size === 1n || size === 2n || size === 4n || size === 8n;
  const start = address.index
    ? { ...createAddress(selector.toRegister(address)), isUnaligned: address.isUnaligned }
    : address;
  const register = selector.toRegister(isScale ? index : multiply(context, index, size));
  return { ...start, index: { register, scale: isScale ? Number(size) : 1 } };
}

export function subtractPointers(context: FunctionContext, left: Value, right: Value, element: Type): Value {
  const { selector } = context;
  const type = { kind: 'signed', size: selector.wordSize } as const;
  const difference = computeBinary(selector, '-', left, right, type);
  const size = lowerSize(context, element);
  const shift = typeof size === 'bigint' ? Math.log2(Number(size)) : NaN;
  if (shift === 0) return difference;
  return Number.isInteger(shift)
    ? computeBinary(selector, '>>', difference, [BigInt(shift)], type)
    : computeBinary(selector, '/', difference, [size], type);
}

/** Lowers sp to make room for `size` bytes, and returns their address. */
export function allocateDynamically({ selector }: FunctionContext, size: Word, alignment = 1): Word {
  const type = getWordType(selector);
  const { stackAlignment } = selector.convention;
  const padding = alignment > stackAlignment ? alignment : 0;
  selector.frame.hasDynamicAllocation ||= selector.code.isReachable;
  const roundUp = (value: Word, addend: number, unit: number): Word =>
    selector.computeInteger('&', selector.computeInteger('+', value, BigInt(addend), type), BigInt(-unit), type);
  const total =
    typeof size === 'bigint'
      ? BigInt(alignUp(Number(size) + padding, stackAlignment))
      : roundUp(size, padding + stackAlignment - 1, stackAlignment);
  selector.allocateStack(selector.toRegister(total));
  const start = selector.toRegister(createAddress({ kind: 'dynamic' }));
  return padding ? roundUp(start, alignment - 1, alignment) : start;
}
