// Copies, zeroes and initialises structs, unions and arrays.
import { addOffset, createAddress, type Address, type Scalar, type Value } from '../machine/values.ts';
import { storeBitField } from '../operations/bit-fields.ts';
import { copyInline, listChunks } from '../operations/bytes.ts';
import { callHelper } from '../operations/call-sequence.ts';
import { getWordType, INT, resolveAddress, storeValue } from '../operations/scalars.ts';
import type { Expression, Initializer, InitializerEntry, Type } from '../tree.ts';
import type { FunctionContext } from './context.ts';
import { lowerInto, lowerValue } from './expressions.ts';
import { isAggregate, toScalar } from './types.ts';

/** Between an initialiser's values, a longer run of zeros is `memset`'s work. */
const MAX_INLINE_GAP = 64;

function callMemoryFunction(
  { selector }: FunctionContext,
  name: string,
  destination: Address,
  source: [Value, Scalar],
  size: number,
): void {
  const word = getWordType(selector);
  callHelper(selector, { name }, [[[destination], word], source, [[BigInt(size)], word]]);
}

export function copyBytes(context: FunctionContext, destination: Address, source: Address, size: number): void {
  const { selector, layout } = context;
  if (size > layout.maxInlineCopy)
    return callMemoryFunction(context, 'memcpy', destination, [[source], getWordType(selector)], size);
  context.alignForCopy(destination, size);
  copyInline(selector, destination, source, size);
}

function zeroBytes(context: FunctionContext, destination: Address, size: number, maxInlineSize: number): void {
  const { selector } = context;
  if (size > maxInlineSize) return callMemoryFunction(context, 'memset', destination, [[0n], INT], size);
  for (const { offset, width } of listChunks(size, selector.wordSize))
    selector.store(0n, addOffset(destination, offset), width);
}

function isZero(value: Expression): boolean {
  return value.kind === 'string'
    ? value.bytes.every((byte) => byte === 0)
    : value.kind === 'constant' && value.bits === 0n;
}

function isLiteral(value: Expression): boolean {
  if (value.kind === 'address') return value.operand.kind === 'string';
  return value.kind === 'convert'
    ? value.type.kind === 'pointer' && isLiteral(value.operand)
    : value.kind === 'constant' || value.kind === 'string';
}

function getWrittenSize({ type, value, bitField }: InitializerEntry): number {
  return bitField ? 0 : value.kind === 'string' ? Math.min(type.size, value.bytes.length) : type.size;
}

function zeroGaps(context: FunctionContext, destination: Address, size: number, initializer: Initializer): void {
  let end = 0;
  for (const entry of initializer.toSorted((left, right) => left.offset - right.offset)) {
    if (getWrittenSize(entry) === 0) continue;
    if (entry.offset > end) zeroBytes(context, addOffset(destination, end), entry.offset - end, MAX_INLINE_GAP);
    end = Math.max(end, entry.offset + getWrittenSize(entry));
  }
  if (size > end) zeroBytes(context, addOffset(destination, end), size - end, MAX_INLINE_GAP);
}

/** Like Clang, copies a constant from read-only data unless it is mostly zeros. `name` is that of the variable, if any. */
export function initialize(
  context: FunctionContext,
  address: Address,
  type: Type,
  initializer: Initializer,
  name?: string,
): void {
  const { selector, layout, statics } = context;
  let entries = initializer;
  const destination = resolveAddress(selector, address);
  if (isAggregate(type)) {
    const nonZero = initializer.filter(({ value }) => !isZero(value));
    const nonZeroSize = nonZero.reduce((sum, entry) => sum + getWrittenSize(entry), 0);
    const isConstant = name !== undefined && initializer.every(({ value }) => isLiteral(value));
    const isSparse = isConstant
      ? nonZero.length === 0 || (type.size > 32 && nonZero.length <= 6 && 2 * nonZeroSize <= type.size)
      : type.size > 16 && 4 * nonZeroSize <= type.size;
    if (isConstant && !isSparse) {
      const symbol = statics.defineUnnamed(
        `__const.${context.name}.${name}`,
        type,
        initializer,
        true,
        context.code.location,
      );
      return copyBytes(context, destination, createAddress(symbol), type.size);
    }
    if (isSparse && type.size <= layout.maxInlineZero)
      context.alignForCopy(destination, type.size < 32 ? Math.min(type.size, 8) : 16);
    if (isSparse) zeroBytes(context, destination, type.size, layout.maxInlineZero);
    else zeroGaps(context, destination, type.size, initializer);
    // A zero matters only if it overrides an earlier entry.
    if (isSparse)
      entries = initializer.slice(Math.max(0, initializer.indexOf(nonZero[0])), nonZero.length && undefined);
  }
  for (const entry of entries) {
    const { offset, value, bitField } = entry;
    const isUnaligned =
      destination.isUnaligned || type.alignment < entry.type.alignment || offset % entry.type.alignment !== 0;
    const field = { ...addOffset(destination, offset), isUnaligned };
    if (value.kind === 'string')
      copyBytes(context, field, createAddress(statics.getString(value)), getWrittenSize(entry));
    else if (isAggregate(entry.type)) lowerInto(context, value, field);
    else if (bitField) storeBitField(selector, lowerValue(context, value), field, bitField, toScalar(entry.type));
    else storeValue(selector, lowerValue(context, value), field, entry.type.size);
  }
}
