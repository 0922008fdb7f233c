// The values and types of numbers, character constants and string literals (C17 6.4.4, 6.4.5).
import { getCPlatform } from '../../abi/c-platform.ts';
import { toLittleEndian } from '../../bytes.ts';
import { lookUp } from '../../look-up.ts';
import { createFinite, type Finite } from '../../machine/float/format.ts';
import { div } from '../../machine/float/soft.ts';
import type { Expression, Type } from '../codegen/tree.ts';
import type { Token } from '../lexer.ts';
import { createArray } from '../types/types.ts';
import { createConstant, FLOAT_MODE, packFloat } from './constants.ts';
import type { Context } from './context.ts';

const INTEGER = /^(0[xX][\da-fA-F]+|0[bB][01]+|0[0-7]*|[1-9]\d*)([uU]?(?:ll?|LL?)?|(?:ll?|LL?)[uU])$/;
const DECIMAL_FLOAT = /^(?=\d*[.e])(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?([fl]?)$/i;
const HEXADECIMAL_FLOAT = /^0x(?=\.?[\da-f])([\da-f]*)(?:\.([\da-f]*))?p([+-]?\d+)([fl]?)$/i;
/** Beyond this, every literal of a sensible length is zero or infinite. */
const MAX_EXPONENT = 20_000;

function createInteger({ types, diagnostics }: Context, token: Token, digits: string, suffix: string): Expression {
  const value = BigInt(digits.replace(/^0(?=\d)/, '0o'));
  const isUnsigned = /u/i.test(suffix);
  const signedTypes = ['int', 'long', 'long long']
    .slice(suffix.length - Number(isUnsigned))
    .map((name) => types.get(name));
  const candidates = signedTypes.flatMap((type) => {
    if (isUnsigned) return types.getUnsigned(type);
    return digits.startsWith('0') || type.name === 'long long' ? [type, types.getUnsigned(type)] : type;
  });
  const type = candidates.find((candidate) => createConstant(value, candidate, token).bits === value);
  return createConstant(value, type ?? diagnostics.fail('invalid-number', token, token.text), token);
}

export function createNumber(context: Context, token: Token): Expression {
  const integer = INTEGER.exec(token.text);
  if (integer) return createInteger(context, token, integer[1], integer[2]);
  const hexadecimal = HEXADECIMAL_FLOAT.exec(token.text);
  const match =
    hexadecimal ?? DECIMAL_FLOAT.exec(token.text) ?? context.diagnostics.fail('invalid-number', token, token.text);
  const [whole, fraction, exponentText, suffix] = [1, 2, 3, 4].map((index) => match.at(index) ?? '');
  const type = context.types.get(suffix === '' ? 'double' : /f/i.test(suffix) ? 'float' : 'long double');
  const exponent = Math.max(-MAX_EXPONENT, Math.min(MAX_EXPONENT, Number(exponentText)));
  const scale = (value: bigint, power: number): Finite =>
    createFinite(false, value * 10n ** BigInt(Math.max(0, power)), 0);
  const number = hexadecimal
    ? createFinite(false, BigInt(`0x${whole}${fraction}`), exponent - 4 * fraction.length)
    : div(
        FLOAT_MODE,
        scale(BigInt(whole + fraction), exponent - fraction.length),
        scale(1n, fraction.length - exponent),
      );
  return createConstant(packFloat(number, type), type, token);
}

const ESCAPES = { a: 7, b: 8, e: 27, f: 12, n: 10, r: 13, t: 9, v: 11 };
const STRING_PART = /\\(?:[0-7]{1,3}|x[\da-fA-F]*|u[\da-fA-F]{0,4}|U[\da-fA-F]{0,8}|.)|[^\\]+/gsu;

function getElementType({ types, target }: Context, { text }: Token): Type {
  if (text.startsWith('L')) return types.get(getCPlatform(target).wideCharacter);
  return types.get(text.startsWith('U') ? 'unsigned int' : /^u["']/.test(text) ? 'unsigned short' : 'char');
}

/** UTF-8, UTF-16 or UTF-32. */
function encodeText(text: string, unitSize: number): number[] {
  if (unitSize === 1) return [...new TextEncoder().encode(text)];
  return (unitSize === 2 ? text.split('') : Array.from(text)).map((character) => character.codePointAt(0) as number);
}

function decodeUnits({ diagnostics }: Context, token: Token, unitSize: number): number[] {
  const parts = token.text.slice(token.text.search(/["']/) + 1, -1).match(STRING_PART) ?? [];
  return parts.flatMap((part) => {
    if (!part.startsWith('\\')) return encodeText(part, unitSize);
    if (!/[0-7xuU]/.test(part[1])) return lookUp(ESCAPES, part[1]) ?? encodeText(part.slice(1), unitSize);
    const value = /\d/.test(part[1]) ? parseInt(part.slice(1), 8) : parseInt(part.slice(2), 16);
    const isUniversal = /u/i.test(part[1]);
    const isValid = isUniversal
      ? part.length === (part[1] === 'u' ? 6 : 10) && value <= 0x10ffff
      : value < 256 ** unitSize;
    if (!isValid) diagnostics.fail('invalid-escape', token, part);
    return isUniversal ? encodeText(String.fromCodePoint(value), unitSize) : value;
  });
}

export function createCharacter(context: Context, token: Token): Expression {
  const element = getElementType(context, token);
  const units = decodeUnits(context, token, element.size);
  if (units.length !== 1 && (units.length === 0 || element.size > 1 || /[^\0-~]/.test(token.text))) {
    context.diagnostics.fail('invalid-character', token, token.text);
  }
  const value =
    units.length === 1
      ? createConstant(units[0], element, token).bits
      : units.reduce((sum, unit) => (sum << 8) | unit, 0);
  return createConstant(value, element.size > 1 ? element : context.types.int, token);
}

/** Joins adjacent literals. */
export function createString(context: Context, tokens: Token[]): Expression & { kind: 'string' } {
  const element = getElementType(context, tokens.find(({ text }) => !text.startsWith('"')) ?? tokens[0]);
  const units = [...tokens.flatMap((token) => decodeUnits(context, token, element.size)), 0];
  const bytes = Uint8Array.from(
    element.size === 1 ? units : units.flatMap((unit) => [...toLittleEndian(BigInt(unit), element.size)]),
  );
  return { kind: 'string', type: createArray(element, units.length), location: tokens[0], bytes };
}
