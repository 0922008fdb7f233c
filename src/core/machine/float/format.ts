import type { Mode, Rounding } from './mode.ts';

export interface Format {
  bits: number;
  /** Significant bits, the leading one included. */
  precision: number;
  /** The width of the field below the exponent. It equals `precision` where the leading one is stored. */
  stored: number;
  bias: number;
  /** Masks of a pattern's fields, and of the significand's leading one. */
  signMask: bigint;
  exponentMask: bigint;
  storedMask: bigint;
  leadingOne: bigint;
}

/** `significand` × 2^`exponent`, with no limit on either. */
export interface Finite {
  kind: 'finite';
  negative: boolean;
  significand: bigint;
  exponent: number;
}

export type Unpacked =
  | Finite
  | { kind: 'infinite'; negative: boolean }
  /** The payload starts with the quiet bit, and is aligned alike in every format. */
  | { kind: 'nan'; negative: boolean; payload: bigint }
  /** The result of an invalid operation, or an 80-bit pattern whose stored leading bit contradicts its exponent. */
  | { kind: 'invalid'; negative: boolean };

const PAYLOAD_BITS = 112;
export const QUIET = 1n << BigInt(PAYLOAD_BITS - 1);

function defineFormat(bits: number, precision: number, stored: number, bias: number): Format {
  const signMask = 1n << BigInt(bits - 1);
  const storedMask = BigInt.asUintN(stored, -1n);
  const exponentMask = signMask - 1n - storedMask;
  return { bits, precision, stored, bias, signMask, exponentMask, storedMask, leadingOne: 1n << BigInt(precision - 1) };
}

const FORMATS: Partial<Record<number, Format>> = {
  16: defineFormat(16, 11, 10, 15),
  32: defineFormat(32, 24, 23, 127),
  64: defineFormat(64, 53, 52, 1023),
  80: defineFormat(80, 64, 64, 16383),
  128: defineFormat(128, 113, 112, 16383),
};

export function getFormat(bits: number): Format {
  const format = FORMATS[bits];
  if (!format) throw new Error(`No floating-point format has ${bits} bits`);
  return format;
}

export function getBitLength(value: bigint): number {
  const digits = value.toString(16);
  return 4 * digits.length + 28 - Math.clz32(parseInt(digits[0], 16));
}

export function createFinite(negative: boolean, significand: bigint, exponent: number): Finite {
  return { kind: 'finite', negative, significand, exponent };
}

/** Whether `number` makes any arithmetic on it invalid. */
export function isSignalling(number: Unpacked): boolean {
  return number.kind === 'invalid' || (number.kind === 'nan' && number.payload < QUIET);
}

export function isSubnormal({ exponentMask, storedMask }: Format, pattern: bigint): boolean {
  return (pattern & exponentMask) === 0n && (pattern & storedMask) !== 0n;
}

function flushes(format: Format, mode: Mode | undefined): boolean {
  return mode?.flushToZero === true && format.bits > 16;
}

export function unpack(format: Format, pattern: bigint, mode?: Mode): Unpacked {
  const { precision, stored, bias, signMask, storedMask, leadingOne } = format;
  const negative = (pattern & signMask) !== 0n;
  const biased = Number(pattern >> BigInt(stored)) & (2 * bias + 1);
  const field = pattern & storedMask;
  if (biased === 0) return createFinite(negative, flushes(format, mode) ? 0n : field, 2 - bias - precision);
  const significand = field | leadingOne;
  if (stored === precision && significand !== field) return { kind: 'invalid', negative };
  if (biased <= 2 * bias) return createFinite(negative, significand, biased - bias - precision + 1);
  const payload = BigInt.asUintN(precision - 1, field) << BigInt(PAYLOAD_BITS - precision + 1);
  return payload === 0n ? { kind: 'infinite', negative } : { kind: 'nan', negative, payload };
}

/** The magnitude of a number in whole units of 2^`unit`. */
export function roundTo({ negative, significand, exponent }: Finite, unit: number, rounding: Rounding): bigint {
  if (exponent >= unit) return significand << BigInt(exponent - unit);
  const dropped = BigInt(unit - exponent);
  const whole = significand >> dropped;
  const rest = significand - (whole << dropped);
  if (rest === 0n || rounding === 'toward-zero') return whole;
  if (rounding === 'up' || rounding === 'down') return negative === (rounding === 'down') ? whole + 1n : whole;
  const half = 1n << (dropped - 1n);
  if (rest !== half) return rest > half ? whole + 1n : whole;
  return whole + (rounding === 'nearest-away' ? 1n : whole & 1n);
}

export function getDefaultNaN(mode: Mode): Unpacked {
  return { kind: 'nan', negative: mode.defaultNaN === 'negative', payload: QUIET };
}

export interface Rounded {
  pattern: bigint;
  /** How the magnitude of the result compares with the exact one. */
  direction: 'exact' | 'up' | 'down';
  /** Absent in the normal range. `tiny-before-rounding` would round to a normal number if the exponent had no limit. */
  range?: 'overflow' | 'tiny' | 'tiny-before-rounding' | 'flushed';
}

/** Compares `units` × 2^`unit`, a result of `roundTo`, with the magnitude of the number. */
export function getDirection({ significand, exponent }: Finite, unit: number, units: bigint): Rounded['direction'] {
  if (exponent >= unit) return 'exact';
  const rounded = units << BigInt(unit - exponent);
  return rounded === significand ? 'exact' : rounded > significand ? 'up' : 'down';
}

/** Rounds a number into a format. A NaN comes out quiet. */
export function round(format: Format, number: Unpacked, mode: Mode): Rounded {
  const { precision, stored, bias, signMask, storedMask, leadingOne } = format;
  const join = (biased: number, significand: bigint): bigint =>
    (number.negative ? signMask : 0n) | (BigInt(biased) << BigInt(stored)) | (significand & storedMask);
  const special = 2 * bias + 1;
  if (number.kind === 'invalid') return round(format, getDefaultNaN(mode), mode);
  if (number.kind === 'infinite') return { pattern: join(special, leadingOne), direction: 'exact' };
  if (number.kind === 'nan') {
    const fraction = (number.payload | QUIET) >> BigInt(PAYLOAD_BITS - precision + 1);
    return { pattern: join(special, leadingOne | fraction), direction: 'exact' };
  }
  if (number.significand === 0n) return { pattern: join(0, 0n), direction: 'exact' };

  const magnitude = number.exponent + getBitLength(number.significand) - 1;
  const isTiny = magnitude < 1 - bias;
  if (isTiny && flushes(format, mode)) return { pattern: join(0, 0n), direction: 'down', range: 'flushed' };
  const kept = Math.min(precision, mode.precision ?? precision);
  const unused = BigInt(precision - kept);
  let exponent = Math.max(magnitude, 1 - bias);
  const units = roundTo(number, exponent - kept + 1, mode.rounding);
  const direction = getDirection(number, exponent - kept + 1, units);
  let significand = units << unused;
  if (significand === 2n * leadingOne) [significand, exponent] = [leadingOne, exponent + 1];
  if (exponent > bias) {
    const stopsShort = mode.rounding === 'toward-zero' || mode.rounding === (number.negative ? 'up' : 'down');
    const pattern = stopsShort ? join(special - 1, -1n << unused) : join(special, leadingOne);
    return { pattern, direction: stopsShort ? 'down' : 'up', range: 'overflow' };
  }
  const pattern = join(significand < leadingOne ? 0 : exponent + bias, significand);
  if (!isTiny) return { pattern, direction };
  const reachesNormal = roundTo(number, 1 - bias - kept, mode.rounding) === 1n << BigInt(kept);
  return { pattern, direction, range: reachesNormal ? 'tiny-before-rounding' : 'tiny' };
}

export function pack(format: Format, number: Unpacked, mode: Mode): bigint {
  return round(format, number, mode).pattern;
}
