/** `sscanf`. There is no input, so its relatives that read a stream are left out. */
import { POINTER } from '../abi/types.ts';
import type { NextArgument } from '../abi/variadic.ts';
import { roundNumber } from '../machine/float/outcomes.ts';
import { getIntegerRange } from '../machine/float/soft.ts';
import { raise } from '../machine/trap.ts';
import type { Call } from './call.ts';
import { findType, type Body, type Definitions } from './definition.ts';
import { signalExceptions } from './functions/float-environment.ts';
import { scanFloat, scanInteger } from './functions/numbers.ts';
import { encodeText, readString } from './memory.ts';

const EOF = -1;
const SPACE = /^[ \t-\r]*/;
const DIRECTIVE = /([ \t-\r]+)|%(\*?)(\d*)(hh|ll|I64|[hljztLq]?)(\[\^?\]?[^\]]*\]|.?)|./gs;
const BASES: Partial<Record<string, number>> = { d: 10, u: 10, i: 0, o: 8, x: 16, X: 16, p: 16 };
const INTEGER_TYPES: Partial<Record<string, string>> = { '': 'int', l: 'long', z: 'size', t: 'size' };
const FLOAT_TYPES: Partial<Record<string, string>> = { '': 'float', l: 'double' };
const NARROW_BYTES: Partial<Record<string, number>> = { hh: 1, h: 2 };

/** How many characters a conversion took, and what it stores. */
type Item = [length: number, store: (address: bigint) => void];

function scanIntegerItem(call: Call, size: string, length: number, value: bigint): Item {
  const bytes = NARROW_BYTES[size] ?? call.getBitWidth(findType(INTEGER_TYPES[size] ?? 'i64')) / 8;
  return [length, (address) => call.processor.store(address, bytes, value)];
}

function readInteger(call: Call, field: string, size: string, conversion: string, base: number): Item | undefined {
  const sign = /^[+-]?/.exec(field)?.[0] ?? '';
  const [magnitude, used] = scanInteger(field.slice(sign.length).toLowerCase(), base);
  if (used === 0) return undefined;
  // It converts as `strtol` or `strtoul` would, and keeps as many bits as it has space for.
  const bits = call.getBitWidth(
    findType((size in INTEGER_TYPES && size !== 'z') || size in NARROW_BYTES ? 'long' : 'i64'),
  );
  const signed = 'di'.includes(conversion);
  const [least, greatest] = getIntegerRange({ bits, signed });
  const isLow = signed && sign === '-';
  const value =
    magnitude > (isLow ? -least : greatest) ? (isLow ? least : greatest) : sign === '-' ? -magnitude : magnitude;
  return scanIntegerItem(call, size, sign.length + used, value);
}

function readFloat(call: Call, field: string, size: string): Item | undefined {
  const sign = /^[+-]?/.exec(field)?.[0] ?? '';
  const text = field.slice(sign.length).toLowerCase();
  const [magnitude, used] = scanFloat(call, text);
  if (used === 0) return undefined;
  // Only one character can be put back, so glibc swallows an exponent that has no digits.
  const dangling = /^[\d.]+e[+-]?(?![\d+-])/.exec(text)?.[0] ?? '';
  const isWide = !(size in FLOAT_TYPES) && call.environment.isMingw;
  const bits = isWide ? 80 : call.getBitWidth(findType(FLOAT_TYPES[size] ?? 'ldouble'));
  const { model } = call.runtime.floatStatus;
  const { pattern, exceptions } = roundNumber({ ...magnitude, negative: sign === '-' }, bits, call.mode, model);
  signalExceptions(call, 'double', exceptions);
  const length = /^[\d.]+$/.test(text.slice(0, used)) && text[used] === 'e' ? Math.max(used, dangling.length) : used;
  return [sign.length + length, (address) => call.processor.store(address, bits / 8, pattern)];
}

/** Tests a character against a set such as `[^a-z,]`. */
function createSetTest(set: string): (character: string) => boolean {
  const isNegated = set[1] === '^';
  const ranges = [...set.slice(isNegated ? 2 : 1, -1).matchAll(/(.)(?:-(.))?/gs)];
  return (character) => ranges.some(([, first, last = first]) => character >= first && character <= last) !== isNegated;
}

function readText(call: Call, field: string, conversion: string): Item | undefined {
  const accepts =
    conversion === 'c' ? (): boolean => true : createSetTest(conversion === 's' ? '[^ \t-\r]' : conversion);
  let length = 0;
  while (length < field.length && accepts(field[length])) length++;
  const bytes = encodeText(field.slice(0, length) + (conversion === 'c' ? '' : '\0'));
  return length > 0 ? [length, (address) => call.processor.storeBytes(address, bytes)] : undefined;
}

function readItem(call: Call, field: string, size: string, conversion: string): Item | undefined {
  const base = BASES[conversion];
  if (base !== undefined) return readInteger(call, field, conversion === 'p' ? 'z' : size, conversion, base);
  if (/^[aefg]/i.test(conversion)) return readFloat(call, field, size);
  if (/^(?:[cs]|\[.)/s.test(conversion) && !size) return readText(call, field, conversion);
  return raise({ kind: 'unsupported', name: `%${size}${conversion}` });
}

function scan(call: Call, input: bigint, format: bigint, next: NextArgument): number {
  const text = readString(call.processor, input);
  let at = 0;
  let assigned = 0;
  for (const [whole, space, skips, width, size, conversion] of readString(call.processor, format).matchAll(DIRECTIVE)) {
    const isConversion = whole.startsWith('%');
    if (space || (isConversion && !/^[cn[]/.test(conversion))) at += SPACE.exec(text.slice(at))?.[0].length ?? 0;
    if (space) continue;
    if (conversion === 'n') {
      if (!skips) scanIntegerItem(call, size, 0, BigInt(at))[1](next(POINTER));
      continue;
    }
    if (at === text.length) return assigned || EOF;
    if (!isConversion || conversion === '%') {
      if (text[at++] !== whole[0]) break;
      continue;
    }
    const limit = Number(width) || (conversion === 'c' ? 1 : Infinity);
    const item = readItem(call, text.slice(at, at + limit), size, conversion);
    if (!item) break;
    const [length, store] = item;
    at += length;
    if (skips) continue;
    store(next(POINTER));
    assigned++;
  }
  return assigned;
}

const body: Body = (call, ...values) => scan(call, values[0], values[1], call.variadic(values.at(2)));

export const SCANF: Definitions = {
  'int sscanf|__isoc99_sscanf|__isoc23_sscanf|__mingw_sscanf(ptr, ptr, ...)': body,
  'int vsscanf|__isoc99_vsscanf|__isoc23_vsscanf|__mingw_vsscanf(ptr, ptr, ptr)': body,
  'int __stdio_common_vsscanf(u64, ptr, size, ptr, ptr, ptr)': (call, _options, input, _size, format, _locale, list) =>
    scan(call, input, format, call.variadic(list)),
};
