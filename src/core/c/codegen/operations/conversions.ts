// Conversions between scalar types, other than to `bool`.
import { createLabel } from '../machine/code.ts';
import type { Selector } from '../machine/selector.ts';
import type { Condition, Scalar, Value } from '../machine/values.ts';
import { compareValues, computeBinary } from './arithmetic.ts';
import { callHelper } from './call-sequence.ts';
import { assignVariable, createConstant, createVariable, getConstant, INT, isPair, toRegisters } from './scalars.ts';

const INT64: Scalar = { kind: 'signed', size: 8 };
const UINT64: Scalar = { kind: 'unsigned', size: 8 };
/** 2⁶³ as a `float`, a `double` and an x87 `long double`. */
const TWO_TO_THE_63: Record<number, bigint> = {
  4: 0x5f000000n,
  8: 0x43e0n << 48n,
  12: 0x403e8n << 60n,
  16: 0x403e8n << 60n,
};

function convertInteger(selector: Selector, value: Value, from: Scalar, to: Scalar): Value {
  const constant = getConstant(value, from);
  if (constant !== undefined) return createConstant(selector, constant, to);
  if (to.size === from.size && (to.size >= 4 || to.kind === from.kind)) return value;
  const low = selector.toRegister(value[0], Math.max(4, from.size / value.length));
  if (to.size > 4) {
    if (!isPair(selector, to)) return [selector.extend(low, { ...from, size: 4 }, to.size)];
    return [low, from.kind === 'signed' ? selector.computeInteger('>>', low, 31n, INT) : 0n];
  }
  const isValuePreserved = to.size === 4 || (from.size < to.size && (from.kind === 'unsigned' || to.kind === 'signed'));
  if (!isValuePreserved) return [selector.extend(low, to, 4)];
  return [low.size > 4 ? selector.copyToRegister(low, 4) : low];
}

function select(
  selector: Selector,
  condition: Condition,
  type: Scalar,
  whenTrue: () => Value,
  whenFalse: () => Value,
): Value {
  const result = createVariable(selector, type);
  const [trueLabel, end] = [createLabel(), createLabel()];
  selector.branch(condition, trueLabel);
  assignVariable(selector, result, whenFalse());
  selector.jump(end);
  selector.code.placeLabel(trueLabel);
  assignVariable(selector, result, whenTrue());
  selector.code.placeLabel(end);
  return result;
}

/** For a processor that converts only signed integers. */
function convertFromUint64(selector: Selector, value: Value, to: Scalar): Value {
  const one = createConstant(selector, 1n, UINT64);
  const convertLarge = (): Value => {
    const half = computeBinary(selector, '>>', value, [1n], UINT64);
    const lowBit = computeBinary(selector, '&', value, one, UINT64);
    // A `long double` holds all 64 bits. In a narrower type the low bit only has to break a tie.
    const isExact = to.size > 8;
    const converted = convertValue(
      selector,
      isExact ? half : computeBinary(selector, '|', half, lowBit, UINT64),
      INT64,
      to,
    );
    const doubled = computeBinary(selector, '+', converted, converted, to);
    return isExact ? computeBinary(selector, '+', doubled, convertValue(selector, lowBit, INT64, to), to) : doubled;
  };
  const isLarge = compareValues(selector, '<', value, createConstant(selector, 0n, INT64), INT64);
  return select(selector, isLarge, to, convertLarge, () => convertValue(selector, value, INT64, to));
}

/** For a processor that converts only to signed integers. */
function convertToUint64(selector: Selector, value: Value, from: Scalar): Value {
  const limit = createConstant(selector, TWO_TO_THE_63[from.size], from);
  const convertLarge = (): Value => {
    const rest = convertValue(selector, computeBinary(selector, '-', value, limit, from), from, INT64);
    return computeBinary(selector, '^', rest, createConstant(selector, 1n << 63n, UINT64), UINT64);
  };
  const isLarge = compareValues(selector, '>=', value, limit, from);
  return select(selector, isLarge, UINT64, convertLarge, () => convertValue(selector, value, from, INT64));
}

export function convertValue(selector: Selector, value: Value, from: Scalar, to: Scalar): Value {
  if (from.kind !== 'float' && to.kind !== 'float') return convertInteger(selector, value, from, to);
  if (from.kind === to.kind && from.size === to.size) return value;
  const integer = from.kind === 'float' ? to : from;
  const convertThrough = (middle: Scalar): Value =>
    convertValue(selector, convertValue(selector, value, from, middle), middle, to);
  if (integer.size < 4) return convertThrough(INT);
  const helper = selector.getHelper({ kind: 'conversion', from, to });
  if (helper) return callHelper(selector, helper, [[value, from]], to);
  if (integer.kind !== 'unsigned' || selector.convertsUnsigned) {
    return selector.convert(toRegisters(selector, value, from), from, to);
  }
  if (integer.size === 4) return convertThrough(INT64);
  return integer === from ? convertFromUint64(selector, value, to) : convertToUint64(selector, value, from);
}
