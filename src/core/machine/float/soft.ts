/** Arithmetic on unpacked numbers. Each result is exact, or close enough that `pack` rounds it as if it were. */
import { getBitLength, getDefaultNaN, createFinite, QUIET, roundTo, type Finite, type Unpacked } from './format.ts';
import type { Mode } from './mode.ts';

export type Operation = (mode: Mode, ...operands: Unpacked[]) => Unpacked;

/** More bits than any format keeps, so that the lowest can stand for "and a little more". */
const WORKING_BITS = 116;

/** `pack` turns it into the default NaN. */
const INVALID: Unpacked = { kind: 'invalid', negative: false };

function isNumber(number: Unpacked): boolean {
  return number.kind === 'finite' || number.kind === 'infinite';
}

function isZero(number: Unpacked): boolean {
  return number.kind === 'finite' && number.significand === 0n;
}

function isQuietNaN(number: Unpacked): boolean {
  return number.kind === 'nan' && number.payload >= QUIET;
}

function signed({ negative, significand }: Finite): bigint {
  return negative ? -significand : significand;
}

/** The result, if any operand is not a number. */
function propagated(mode: Mode, ...operands: Unpacked[]): Unpacked | undefined {
  if (operands.every(isNumber)) return undefined;
  if (operands.some(({ kind }) => kind === 'invalid')) return INVALID;
  if (mode.propagate === 'default') return getDefaultNaN(mode);
  const nans = operands.filter((operand) => operand.kind === 'nan');
  if (mode.propagate === 'first') return nans[0];
  if (mode.propagate === 'signalling-first') return nans.find((nan) => !isQuietNaN(nan)) ?? nans[0];
  return nans.reduce((a, b) => (b.payload > a.payload || (b.payload === a.payload && a.negative) ? b : a));
}

export function convert(mode: Mode, a: Unpacked): Unpacked {
  return propagated(mode, a) ?? a;
}

export function add(mode: Mode, a: Unpacked, b: Unpacked): Unpacked {
  if (a.kind !== 'finite' || b.kind !== 'finite') {
    const cancels = a.kind === b.kind && a.negative !== b.negative;
    return propagated(mode, a, b) ?? (cancels ? INVALID : a.kind === 'finite' ? b : a);
  }
  if (isZero(a) !== isZero(b)) return isZero(a) ? b : a;
  const exponent = Math.min(a.exponent, b.exponent);
  const sum = (signed(a) << BigInt(a.exponent - exponent)) + (signed(b) << BigInt(b.exponent - exponent));
  if (sum === 0n) return createFinite(a.negative === b.negative ? a.negative : mode.rounding === 'down', 0n, 0);
  return fromInteger(sum, -exponent);
}

export function sub(mode: Mode, a: Unpacked, b: Unpacked): Unpacked {
  return propagated(mode, a, b) ?? add(mode, a, { ...b, negative: !b.negative });
}

export function mul(mode: Mode, a: Unpacked, b: Unpacked): Unpacked {
  const negative = a.negative !== b.negative;
  if (a.kind === 'finite' && b.kind === 'finite') {
    return createFinite(negative, a.significand * b.significand, a.exponent + b.exponent);
  }
  return propagated(mode, a, b) ?? (isZero(a) || isZero(b) ? INVALID : { kind: 'infinite', negative });
}

export function div(mode: Mode, a: Unpacked, b: Unpacked): Unpacked {
  const negative = a.negative !== b.negative;
  if (a.kind !== 'finite' || b.kind !== 'finite') {
    const quotient: Unpacked = a.kind === 'finite' ? createFinite(negative, 0n, 0) : { kind: 'infinite', negative };
    return propagated(mode, a, b) ?? (a.kind === b.kind ? INVALID : quotient);
  }
  if (isZero(b)) return isZero(a) ? INVALID : { kind: 'infinite', negative };
  const shift = WORKING_BITS + getBitLength(b.significand);
  const dividend = a.significand << BigInt(shift);
  const quotient = dividend / b.significand;
  return createFinite(
    negative,
    quotient | BigInt(quotient * b.significand !== dividend),
    a.exponent - b.exponent - shift,
  );
}

/** a × b + c, rounded once. */
export function fusedMultiplyAdd(mode: Mode, a: Unpacked, b: Unpacked, c: Unpacked): Unpacked {
  const product = mul(mode, a, b);
  if (mode.propagate === 'first' || mode.propagate === 'larger-significand')
    return propagated(mode, a, b, c) ?? add(mode, product, c);
  // Under these rules the addend counts as the first operand, but a quiet one does not hide 0 × ∞.
  if (isQuietNaN(c) && isNumber(a) && isNumber(b) && !isNumber(product)) return product;
  return propagated(mode, c, a, b) ?? add(mode, product, c);
}

export function sqrt(mode: Mode, a: Unpacked): Unpacked {
  if (!isNumber(a) || isZero(a)) return convert(mode, a);
  if (a.negative) return INVALID;
  if (a.kind !== 'finite') return a;
  const shift = 2 * WORKING_BITS + (a.exponent & 1);
  const square = a.significand << BigInt(shift);
  let root = 1n << BigInt((getBitLength(square) + 1) >> 1);
  const improve = (guess: bigint): bigint => (guess + square / guess) >> 1n;
  for (let next = improve(root); next < root; next = improve(root)) root = next;
  return createFinite(false, root | BigInt(root * root !== square), (a.exponent - shift) / 2);
}

/** What is left of `a` after taking out as many whole `b` as fit: C's `fmod`. */
export function remainder(mode: Mode, a: Unpacked, b: Unpacked): Unpacked {
  if (a.kind !== 'finite' || b.kind !== 'finite' || isZero(b)) {
    return propagated(mode, a, b) ?? (a.kind === 'finite' && !isZero(b) ? a : INVALID);
  }
  const unit = Math.min(a.exponent, b.exponent);
  return createFinite(a.negative, roundTo(a, unit, 'toward-zero') % roundTo(b, unit, 'toward-zero'), unit);
}

export function roundToIntegral(mode: Mode, a: Unpacked): Unpacked {
  if (a.kind !== 'finite' || a.exponent >= 0) return convert(mode, a);
  return createFinite(a.negative, roundTo(a, 0, mode.rounding), 0);
}

/** −1, 0 or 1; NaN if the two are unordered. */
export function compare(mode: Mode, a: Unpacked, b: Unpacked): number {
  if (!isNumber(a) || !isNumber(b)) return NaN;
  const difference = sub(mode, a, b);
  return isZero(difference) || !isNumber(difference) ? 0 : difference.negative ? -1 : 1;
}

/** The lesser or greater, with −0 below +0. With `preferNumber`, a quiet NaN loses to a number. */
export function selectExtreme(which: 'min' | 'max', preferNumber: boolean): Operation {
  return (mode, a, b) => {
    if (preferNumber && isQuietNaN(a) && isNumber(b)) return b;
    if (preferNumber && isQuietNaN(b) && isNumber(a)) return a;
    const order = compare(mode, a, b);
    const firstIsLess = order === 0 ? a.negative : order < 0;
    return propagated(mode, a, b) ?? (firstIsLess === (which === 'min') ? a : b);
  };
}

export function fromInteger(integer: bigint, fractionBits = 0): Finite {
  return createFinite(integer < 0n, integer < 0n ? -integer : integer, -fractionBits);
}

export interface IntegerType {
  bits: number;
  signed: boolean;
  /** Saturating turns NaN into 0. The indefinite value is the most negative integer, or all ones if unsigned. */
  outOfRange: 'saturate' | 'indefinite';
  fractionBits?: number;
}

export function getIntegerRange({
  bits,
  signed,
}: Pick<IntegerType, 'bits' | 'signed'>): [least: bigint, greatest: bigint] {
  const least = signed ? -1n << BigInt(bits - 1) : 0n;
  return [least, least + BigInt.asUintN(bits, -1n)];
}

/** Returns `undefined` if the rounded value does not fit `type`. */
export function toIntegerInRange(mode: Mode, a: Unpacked, type: IntegerType): bigint | undefined {
  if (a.kind !== 'finite') return undefined;
  const [least, greatest] = getIntegerRange(type);
  const integer = signed({ ...a, significand: roundTo(a, -(type.fractionBits ?? 0), mode.rounding) });
  return integer >= least && integer <= greatest ? integer : undefined;
}

export function getOutOfRangeInteger(a: Unpacked, type: IntegerType): bigint {
  const [least, greatest] = getIntegerRange(type);
  if (type.outOfRange === 'indefinite') return type.signed ? least : greatest;
  return !isNumber(a) ? 0n : a.negative ? least : greatest;
}
