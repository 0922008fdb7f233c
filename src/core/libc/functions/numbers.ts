import { createFinite, getFormat, QUIET, unpack, type Unpacked } from '../../machine/float/format.ts';
import { compare, div, fromInteger, getIntegerRange } from '../../machine/float/soft.ts';
import type { Call } from '../call.ts';
import { findType, type Body, type Definitions } from '../definition.ts';
import { readWhile } from '../memory.ts';
import { ERRORS } from '../state.ts';
import { roundResult } from './floats.ts';
import { classify } from './characters.ts';

/** Far outside every format, and small enough to compute with. */
const MAX_EXPONENT = 20000;

/** What may be a number, after any white space and sign. */
interface Token {
  negative: boolean;
  text: string;
  start: bigint;
}

function readToken({ processor }: Call, address: bigint): Token {
  const space = readWhile(processor, address, (character) => classify('space', character.charCodeAt(0)) !== 0);
  const signed = readWhile(processor, address + BigInt(space.length), (character) => /[\w.()+-]/.test(character));
  const text = signed.replace(/^[+-]/, '').toLowerCase();
  return {
    negative: signed.startsWith('-'),
    text,
    start: address + BigInt(space.length + signed.length - text.length),
  };
}

function reportEnd(call: Call, end: bigint, address: bigint, { start }: Token, used: number): void {
  if (end) call.storePointer(end, used ? start + BigInt(used) : address);
}

/** The magnitude that a text starts with, and its length. It stops growing once no type could hold it. */
export function scanInteger(text: string, base: number, knowsBinary = false): [bigint, number] {
  const prefixed = /^0x[\da-f]/.test(text) ? 16 : knowsBinary && /^0b[01]/.test(text) ? 2 : 0;
  const radix = base || prefixed || (text.startsWith('0') ? 8 : 10);
  let used = radix === prefixed ? 2 : 0;
  let magnitude = 0n;
  for (; used < text.length; used++) {
    const digit = parseInt(text[used], radix);
    if (Number.isNaN(digit)) break;
    if (magnitude >> 64n === 0n) magnitude = magnitude * BigInt(radix) + BigInt(digit);
  }
  return [magnitude, used];
}

function parseInteger(
  call: Call,
  type: string,
  address: bigint,
  end: bigint,
  base: number,
  knowsBinary = false,
): bigint {
  if (base < 0 || base === 1 || base > 36) return call.fail(ERRORS.EINVAL, 0n);
  const token = readToken(call, address);
  const { text, negative } = token;
  const signed = !type.startsWith('u');
  const [least, greatest] = getIntegerRange({ bits: call.getBitWidth(findType(type)), signed });
  const limit = negative && signed ? -least : greatest;
  const [magnitude, used] = scanInteger(text, base, knowsBinary);
  reportEnd(call, end, address, token, used);
  if (magnitude > limit) return call.fail(ERRORS.ERANGE, negative && signed ? least : greatest);
  return negative ? -magnitude : magnitude;
}

/** The magnitude that a text starts with, and its length. */
export function scanFloat({ mode }: Call, text: string): [Unpacked, number] {
  const word = /^(?:inf(?:inity)?|nan(?:\(\w*\))?)/.exec(text)?.[0];
  if (word?.startsWith('inf')) return [{ kind: 'infinite', negative: false }, word.length];
  if (word) return [{ kind: 'nan', negative: false, payload: QUIET }, word.length];
  const hex = /^0x(?=\.?[\da-f])([\da-f]*)\.?([\da-f]*)(?:p([+-]?\d+))?/.exec(text);
  const match = hex ?? /^(?=\.?\d)(\d*)\.?(\d*)(?:e([+-]?\d+))?/.exec(text);
  if (!match) return [fromInteger(0n), 0];
  const [{ length }, whole, fraction, written = '0'] = match;
  const farthest = MAX_EXPONENT + 4 * length;
  const exponent = Math.max(-farthest, Math.min(farthest, Number(written)));
  if (hex) return [createFinite(false, BigInt(`0x${whole}${fraction}`), exponent - 4 * fraction.length), length];
  const digits = BigInt(whole + fraction);
  const scale = exponent - fraction.length;
  const power = 10n ** BigInt(Math.abs(scale));
  return [scale < 0 ? div(mode, fromInteger(digits), fromInteger(power)) : fromInteger(digits * power), length];
}

function defineFloatParser(type: string): Body {
  return (call, address, end = 0n) => {
    const token = readToken(call, address);
    const [magnitude, used] = scanFloat(call, token.text);
    reportEnd(call, end, address, token, used);
    const exact = { ...magnitude, negative: token.negative && used > 0 };
    const format = getFormat(call.getBitWidth(findType(type)));
    const pattern = roundResult(call, type, exact);
    const result = unpack(format, pattern);
    const isNormal = result.kind === 'finite' && result.significand >> BigInt(format.precision - 1) !== 0n;
    const isOutOfRange = exact.kind === 'finite' && !isNormal && compare(call.mode, exact, result) !== 0;
    return isOutOfRange ? call.fail(ERRORS.ERANGE, pattern) : pattern;
  };
}

const INTEGER_PARSERS = { long: 'strtol', ulong: 'strtoul', i64: 'strtoll|strtoimax', u64: 'strtoull|strtoumax' };

export const NUMBERS: Definitions = {
  ...Object.fromEntries(
    Object.entries(INTEGER_PARSERS).flatMap(([type, names]) =>
      ['', '__isoc23_'].map((prefix): [string, Body] => [
        `${type} ${names.replace(/\w+/g, `${prefix}$&`)}(ptr, ptr, int)`,
        (call, text, end, base) => parseInteger(call, type, text, end, Number(base), prefix !== ''),
      ]),
    ),
  ),
  'int atoi(ptr)': (call, text) => parseInteger(call, 'long', text, 0n, 10),
  'long atol(ptr)': (call, text) => parseInteger(call, 'long', text, 0n, 10),
  'i64 atoll|_atoi64(ptr)': (call, text) => parseInteger(call, 'i64', text, 0n, 10),
  'double atof(ptr)': defineFloatParser('double'),
  'float strtof|__mingw_strtof(ptr, ptr)': defineFloatParser('float'),
  'double strtod|__mingw_strtod|__strtod(ptr, ptr)': defineFloatParser('double'),
  'ldouble strtold(ptr, ptr)': defineFloatParser('ldouble'),
};
