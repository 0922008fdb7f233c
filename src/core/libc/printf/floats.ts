import {
  getBitLength,
  createFinite,
  getFormat,
  QUIET,
  roundTo,
  unpack,
  type Finite,
  type Format,
} from '../../machine/float/format.ts';
import type { Dialect } from './dialects.ts';
import { pad, getSign, type Field } from './specification.ts';

/** The exact value: `digits` × 10^−`scale`. */
interface Decimal {
  digits: string;
  scale: number;
}

function toDecimal({ significand, exponent }: Finite): Decimal {
  if (significand === 0n || exponent >= 0) return { digits: String(significand << BigInt(exponent)), scale: 0 };
  return { digits: String(significand * 5n ** BigInt(-exponent)), scale: -exponent };
}

/** The digits of the value × 10^`places`, rounded to a whole number with ties to even. */
function rounded({ digits, scale }: Decimal, places: number): string {
  if (places >= scale) return digits + '0'.repeat(places - scale);
  const unit = 10n ** BigInt(scale - places);
  const [whole, rest] = [BigInt(digits) / unit, BigInt(digits) % unit];
  return String(2n * rest + (whole & 1n) > unit ? whole + 1n : whole);
}

function significant(decimal: Decimal, count: number): { digits: string; exponent: number } {
  const exponent = decimal.digits.length - 1 - decimal.scale;
  const digits = rounded(decimal, count - 1 - exponent);
  return { digits: digits.slice(0, count), exponent: exponent + digits.length - count };
}

/** Puts the point before the last `places` digits. */
function pointed(digits: string, places: number, { flags }: Field, trims = false): string {
  const padded = digits.padStart(places + 1, '0');
  const point = padded.length - places;
  let end = padded.length;
  while (trims && end > point && padded[end - 1] === '0') end--;
  return padded.slice(0, point) + (end > point || flags.includes('#') ? '.' : '') + padded.slice(point, end);
}

function formatExponent(exponent: number, digits: number): string {
  return (exponent < 0 ? '-' : '+') + String(Math.abs(exponent)).padStart(digits, '0');
}

function formatDecimal(number: Finite, style: string, field: Field): string {
  const { precision = 6, flags } = field;
  const decimal = toDecimal(number);
  if (style === 'f') return pointed(rounded(decimal, precision), precision, field);
  const places = style === 'e' ? precision : Math.max(precision - 1, 0);
  const { digits, exponent } = significant(decimal, places + 1);
  const trims = style === 'g' && !flags.includes('#');
  if (style === 'g' && exponent >= -4 && exponent <= places) return pointed(digits, places - exponent, field, trims);
  return `${pointed(digits, places, field, trims)}e${formatExponent(exponent, 2)}`;
}

function formatHexFloat(number: Finite, format: Format, field: Field, dialect: Dialect): string {
  // Where the leading one is stored, the first digit holds four bits rather than one.
  const fullPlaces = Math.ceil((format.stored === format.precision ? format.stored - 4 : format.stored) / 4);
  const { precision: places = fullPlaces } = field;
  const shift = dialect.normalizes ? format.precision - getBitLength(number.significand) : 0;
  let exponent = number.significand === 0n ? 0 : number.exponent - shift + 4 * fullPlaces;
  const scaled = createFinite(false, number.significand, shift + 4 * (places - fullPlaces));
  let digits = roundTo(scaled, 0, 'nearest-even').toString(16);
  if (digits.length > places + 1) [digits, exponent] = [digits.slice(0, -1), exponent + 4];
  const trims = field.precision === undefined && !dialect.padsHex;
  return `${pointed(digits, places, field, trims)}p${formatExponent(exponent, 1)}`;
}

/** `%f`, `%e`, `%g` and `%a`, exact to the last digit. */
export function formatFloat(pattern: bigint, bits: number, field: Field, dialect: Dialect): string {
  const format = getFormat(bits);
  const number = unpack(format, BigInt.asUintN(bits, pattern));
  const style = field.conversion.toLowerCase();
  const sign = getSign(number.negative, field);
  let text;
  if (number.kind === 'infinite') text = pad(field, sign, 'inf');
  else if (number.kind !== 'finite') {
    text = pad(field, '', dialect.nan(sign, number.kind === 'nan' && number.negative && number.payload === QUIET));
  } else if (style === 'a') text = pad(field, `${sign}0x`, formatHexFloat(number, format, field, dialect), true);
  else text = pad(field, sign, formatDecimal(number, style, field), true);
  return style === field.conversion ? text : text.toUpperCase();
}
