/**
 * JavaScript's doubles give the hardware's answer for binary32 and binary64, NaNs and directed rounding apart: a double
 * is wide enough that rounding + − × ÷ or √ to it first does not change a binary32 result. Each shortcut handles only
 * operands for which inexact is the one possible exception.
 *
 * The usual paths pass no double to another function, since a call that is not inlined would allocate to box it.
 */
import { scratch } from '../helper.ts';
import type { Shortcut } from './control.ts';
import { getIntegerRange, type IntegerType } from './soft.ts';

const { f32, f64, i32, u32 } = scratch;
const { abs, fround } = Math;
const DECLINED = -1;
const MIN_NORMAL_32 = 2 ** -126;
const MIN_NORMAL_64 = 2 ** -1022;
/** Between these magnitudes no step of `checkProduct` overflows or underflows. */
const MIN_SPLITTABLE = 2 ** -960;
const MAX_SPLITTABLE = 2 ** 990;
const SPLITTER = 2 ** 27 + 1;

function isNative(bits: number): boolean {
  return bits === 32 || bits === 64;
}

function createNearestShortcut(bits: number, run: Shortcut['run']): Shortcut | undefined {
  return isNative(bits) ? { rounding: 'nearest-even', run } : undefined;
}

/** The two factors and the rounded product that `checkProduct` examines. */
const terms = new Float64Array(3);

/** Returns 1 if the product is inexact. In Dekker's algorithm each factor splits into halves whose products are exact. */
function checkProduct(): number {
  const a = terms[0];
  const b = terms[1];
  const rounded = terms[2];
  const aHigh = a * SPLITTER - (a * SPLITTER - a);
  const bHigh = b * SPLITTER - (b * SPLITTER - b);
  const aLow = a - aHigh;
  const bLow = b - bHigh;
  return aHigh * bHigh - rounded + aHigh * bLow + aLow * bHigh + aLow * bLow === 0 ? 0 : 1;
}

/** With a zero or infinite operand the result is exact, unless the operation is invalid or divides by zero. */
function tryExactResult(bits: number, a: number, b: number, result: number): number {
  const minNormal = bits === 64 ? MIN_NORMAL_64 : MIN_NORMAL_32;
  const isPlain = (a === 0 || abs(a) >= minNormal) && (b === 0 || abs(b) >= minNormal);
  const hasInfinity = abs(a) === Infinity || abs(b) === Infinity;
  const isExact = hasInfinity ? !Number.isNaN(result) : (a === 0 || b === 0) && Number.isFinite(result);
  if (!isPlain || !isExact) return DECLINED;
  if (bits === 64) f64[0] = result;
  else f32[0] = result;
  return 0;
}

/** `sign` is -1 to subtract. Taking the larger addend from the rounded sum is exact, and so reveals any rounding. */
export function addFast(bits: number, sign: 1 | -1): Shortcut | undefined {
  const addDoubles = (): number => {
    const a = f64[0];
    const b = sign * f64[1];
    const result = a + b;
    if (!(abs(a) >= MIN_NORMAL_64 && abs(b) >= MIN_NORMAL_64 && abs(result) < Infinity))
      return tryExactResult(64, a, b, result);
    f64[0] = result;
    return result - a === b && result - b === a ? 0 : 1;
  };
  const addSingles = (): number => {
    const a = f32[0];
    const b = sign * f32[2];
    const result = fround(a + b);
    if (!(abs(a) >= MIN_NORMAL_32 && abs(b) >= MIN_NORMAL_32 && abs(result) < Infinity))
      return tryExactResult(32, a, b, result);
    f32[0] = result;
    return result - a === b && result - b === a ? 0 : 1;
  };
  return createNearestShortcut(bits, bits === 64 ? addDoubles : addSingles);
}

/** A quotient or a root is exact if multiplying it back is. The product of two singles is exact as a double. */
export function multiplyFast(bits: number, operator: '*' | '/' | 'sqrt'): Shortcut | undefined {
  const [multiplies, isRoot] = [operator === '*', operator === 'sqrt'];
  const computeDouble = (): number => {
    const a = f64[0];
    const b = isRoot ? a : f64[1];
    const result = multiplies ? a * b : isRoot ? Math.sqrt(a) : a / b;
    const isAboveMin = abs(a) > MIN_SPLITTABLE && abs(b) > MIN_SPLITTABLE && abs(result) > MIN_SPLITTABLE;
    if (!(isAboveMin && abs(a) + abs(b) + abs(result) < MAX_SPLITTABLE)) return tryExactResult(64, a, b, result);
    f64[0] = result;
    terms[0] = multiplies ? a : result;
    terms[1] = isRoot ? result : b;
    terms[2] = multiplies ? result : a;
    return checkProduct();
  };
  const computeSingle = (): number => {
    const a = f32[0];
    const b = isRoot ? a : f32[2];
    const result = fround(multiplies ? a * b : isRoot ? Math.sqrt(a) : a / b);
    const isAboveMin = abs(a) >= MIN_NORMAL_32 && abs(b) >= MIN_NORMAL_32 && abs(result) > MIN_NORMAL_32;
    if (!(isAboveMin && abs(result) < Infinity)) return tryExactResult(32, a, b, result);
    f32[0] = result;
    return (multiplies ? a * b === result : result * (isRoot ? result : b) === a) ? 0 : 1;
  };
  return createNearestShortcut(bits, bits === 64 ? computeDouble : computeSingle);
}

function widenSingle(): number {
  const value = f32[0];
  if (!(abs(value) >= MIN_NORMAL_32 || value === 0)) return DECLINED;
  f64[0] = value;
  return 0;
}

function narrowDouble(): number {
  const value = f64[0];
  const result = fround(value);
  if (!(value === 0 || (abs(result) > MIN_NORMAL_32 && abs(result) < Infinity))) return DECLINED;
  f32[0] = result;
  return result === value ? 0 : 1;
}

export function convertFast(bits: number, resultBits: number): Shortcut | undefined {
  if (!isNative(resultBits) || bits === resultBits) return undefined;
  return createNearestShortcut(bits, bits === 32 ? widenSingle : narrowDouble);
}

/** The bit pattern of a comparison's result. */
export const RELATIONS = { greater: 0, less: 1, equal: 2, unordered: 4 } as const;

export function compareFast(bits: number): Shortcut | undefined {
  const minNormal = bits === 64 ? MIN_NORMAL_64 : MIN_NORMAL_32;
  const run = (): number => {
    const a = bits === 64 ? f64[0] : f32[0];
    const b = bits === 64 ? f64[1] : f32[2];
    if (!((abs(a) >= minNormal || a === 0) && (abs(b) >= minNormal || b === 0))) return DECLINED;
    i32[0] = a < b ? RELATIONS.less : a === b ? RELATIONS.equal : RELATIONS.greater;
    return 0;
  };
  return isNative(bits) ? { run } : undefined;
}

/** The integer has been extended to 64 bits. */
export function fromInteger(bits: number, signed: boolean): Shortcut | undefined {
  return createNearestShortcut(bits, () => {
    const integer = (signed ? i32[1] : u32[1]) * 2 ** 32 + u32[0];
    if (abs(integer) > Number.MAX_SAFE_INTEGER) return DECLINED;
    if (bits === 64) f64[0] = integer;
    else f32[0] = integer;
    return bits === 64 || fround(integer) === integer ? 0 : 1;
  });
}

export function toInteger(bits: number, type: IntegerType): Shortcut | undefined {
  if (!isNative(bits) || type.fractionBits) return undefined;
  const [least, greatest] = getIntegerRange(type).map(Number);
  const run = (): number => {
    const value = bits === 64 ? f64[0] : f32[0];
    const integer = Math.trunc(value);
    if (!Number.isSafeInteger(integer) || integer < least || integer > greatest) return DECLINED;
    i32[0] = integer;
    i32[1] = Math.floor(integer / 2 ** 32);
    return integer === value ? 0 : 1;
  };
  return { rounding: 'toward-zero', run };
}
