import { findDataRelocationType } from '../../isa/relocation.ts';
import { rejectToken } from '../../syntax/expect.ts';
import { LIMITS } from '../../syntax/limits.ts';
import { createLimitProblem, reject } from '../../syntax/problem.ts';
import { encodeLittleEndian, type Item } from '../sections.ts';
import { parseStringBytes } from '../strings.ts';
import type { Cursor, Expression, Resolved, Site } from '../../syntax/syntax.ts';
import type { Unit } from '../unit.ts';
import {
  checkRange,
  readConstant,
  readList,
  readNumber,
  readOptional,
  type Directive,
  type Directives,
} from './operands.ts';

const MAX_ALIGNMENT_POWER = 21;

function toIntegerBytes(value: bigint, size: number, column: number): Uint8Array {
  const span = 1n << BigInt(size * 8);
  return encodeLittleEndian(checkRange(value, -span / 2n, span - 1n, column), size);
}

function encodeInteger({ value, relocate }: Resolved, size: number, column: number): Uint8Array {
  relocate?.({ type: findDataRelocationType(size) });
  return toIntegerBytes(relocate ? 0n : value, size, column);
}

function defineIntegerDirective(size: number): Directive {
  return (unit, cursor) =>
    readList(cursor, () => {
      const written = cursor.expression();
      const expression = unit.indirectSymbol ?? written;
      unit.indirectSymbol = undefined;
      const value = cursor.constant(expression);
      if (value !== undefined) unit.add({ kind: 'data', bytes: toIntegerBytes(value, size, written.column) });
      else
        unit.add({
          kind: 'data',
          size,
          encode: (site) => encodeInteger(site.resolve(expression), size, written.column),
        });
    });
}

function readFloat(cursor: Cursor): number {
  const { column } = cursor.peek();
  let text = '';
  while (!cursor.atEnd && cursor.peek().word !== ',') text += cursor.next().word;
  // GNU as lets a number start with 0f, 0d, 0e or 0r.
  const plain = text
    .replace(/^0[fder](?=[-+]?[\d.])/, '')
    .replace(/^0o/, '')
    .replace(/inf(inity)?/, 'Infinity');
  const value = plain ? Number(plain) : NaN;
  return Number.isNaN(value) && plain !== 'nan'
    ? reject({ kind: 'expected', required: 'number', found: text }, column)
    : value;
}

function defineFloatDirective(format: Float32ArrayConstructor | Float64ArrayConstructor): Directive {
  return (unit, cursor) =>
    readList(cursor, () => unit.add({ kind: 'data', bytes: new Uint8Array(format.of(readFloat(cursor)).buffer) }));
}

function defineStringDirective(ending: readonly number[]): Directive {
  return (unit, cursor) =>
    readList(cursor, () => {
      const parts: number[][] = [];
      if (cursor.peek().kind !== 'string') rejectToken(cursor.peek(), 'string');
      while (cursor.peek().kind === 'string') parts.push(parseStringBytes(cursor.next().text));
      unit.add({ kind: 'data', bytes: Uint8Array.from([...parts, ending].flat()) });
    });
}

function defineLeb128Directive(signed: boolean): Directive {
  return (unit, cursor) =>
    readList(cursor, () => {
      const bytes: number[] = [];
      let rest = signed ? readConstant(cursor) : BigInt.asUintN(64, readConstant(cursor));
      for (; signed ? rest < -64n || rest > 63n : rest > 127n; rest >>= 7n) bytes.push(Number(rest & 127n) | 128);
      unit.add({ kind: 'data', bytes: Uint8Array.of(...bytes, Number(rest & 127n)) });
    });
}

function repeating(pattern: Uint8Array): Item['fill'] {
  if (!pattern.some(Boolean)) return undefined;
  return (size) => {
    const bytes = new Uint8Array(size);
    bytes.set(pattern.subarray(0, size));
    for (let filled = pattern.length; filled < size; filled *= 2) bytes.copyWithin(filled, 0, filled);
    return bytes;
  };
}

function readFillByte(cursor: Cursor): Item['fill'] {
  return repeating(Uint8Array.of(readOptional(cursor, -128, 255) ?? 0));
}

export function checkSize(size: bigint, column: number): number {
  if (size > LIMITS.size) reject(createLimitProblem('size'), column);
  return Number(checkRange(size, 0n, BigInt(LIMITS.size), column));
}

function reserve(unit: Unit, count: Expression, width: number, fill: Item['fill']): void {
  const known = unit.constant(count);
  const sizeOf = (value: bigint): number => checkSize(value * BigInt(width), count.column);
  if (known !== undefined) unit.add({ kind: 'data', size: sizeOf(known), fill });
  else {
    const measure = (site: Site): number => {
      const { value, absolute } = site.resolve(count);
      return absolute ? sizeOf(value) : reject({ kind: 'not-constant' }, count.column);
    };
    unit.add({ kind: 'data', measure, fill });
  }
}

/** `.org` and `. = x`. A plain number counts from the start of the section. */
export function moveTo(unit: Unit, destination: Expression, fill?: Item['fill']): void {
  const { section } = unit;
  const measure = (site: Site): number => {
    const { value, absolute, isInSection } = site.resolve(destination);
    if (!absolute && !isInSection) reject({ kind: 'not-constant' }, destination.column);
    const distance = value + BigInt((absolute ? section.address : 0) - site.address);
    if (distance < 0n) reject({ kind: 'moves-backwards', distance: -Number(distance) }, destination.column);
    return checkSize(distance, destination.column);
  };
  unit.add({ kind: 'padding', measure, fill });
}

export function readBoundary(cursor: Cursor, inBytes: boolean): number {
  if (!inBytes) return 2 ** readNumber(cursor, 0, MAX_ALIGNMENT_POWER);
  const { column } = cursor.peek();
  const boundary = readNumber(cursor, 0, 2 ** MAX_ALIGNMENT_POWER) || 1;
  return boundary & (boundary - 1) ? reject({ kind: 'bad-alignment', value: BigInt(boundary) }, column) : boundary;
}

function align(unit: Unit, cursor: Cursor, inBytes: boolean, patternSize = 1): void {
  const boundary = cursor.atEnd ? 4 : readBoundary(cursor, inBytes);
  const value = readOptional(cursor, -(2 ** (patternSize * 8 - 1)), 2 ** (patternSize * 8) - 1);
  const limit = readOptional(cursor, 0, LIMITS.size);
  const { reader } = unit;
  const { pointerTag } = reader;
  // Assemblers take x86's one-byte nop as a request for their own, longer ones.
  const wantsNops = unit.section.kind === 'code' && (value === undefined || (patternSize === 1 && value === 0x90));
  const nops = (size: number): Uint8Array => {
    reader.pointerTag = pointerTag;
    return reader.nops(size);
  };
  unit.align(
    boundary,
    wantsNops ? nops : repeating(encodeLittleEndian(BigInt(value ?? 0), patternSize)),
    limit || boundary,
  );
}

export const DATA_DIRECTIVES: Directives = {
  'byte dc.b': defineIntegerDirective(1),
  'short hword value 2byte dc.w': defineIntegerDirective(2),
  'long int 4byte dc.l': defineIntegerDirective(4),
  'quad xword dword 8byte': defineIntegerDirective(8),
  octa: defineIntegerDirective(16),
  word: (unit, cursor) => defineIntegerDirective(unit.syntax.wordSize)(unit, cursor),
  'float single': defineFloatDirective(Float32Array),
  double: defineFloatDirective(Float64Array),
  ascii: defineStringDirective([]),
  'asciz string string8': defineStringDirective([0]),
  uleb128: defineLeb128Directive(false),
  sleb128: defineLeb128Directive(true),
  'space skip zero': (unit, cursor) => reserve(unit, cursor.expression(), 1, readFillByte(cursor)),
  fill(unit, cursor) {
    const count = cursor.expression();
    const width = readOptional(cursor, 0, 8) ?? 1;
    // Only the low four bytes of the value count.
    const value = cursor.accept(',') ? BigInt.asUintN(32, readConstant(cursor)) : 0n;
    reserve(unit, count, width, repeating(encodeLittleEndian(value, width)));
  },
};

export const PLACING_DIRECTIVES: Directives = {
  align: (unit, cursor) => align(unit, cursor, unit.syntax.alignsByBytes(unit.target)),
  balign: (unit, cursor) => align(unit, cursor, true),
  balignw: (unit, cursor) => align(unit, cursor, true, 2),
  balignl: (unit, cursor) => align(unit, cursor, true, 4),
  p2align: (unit, cursor) => align(unit, cursor, false),
  p2alignw: (unit, cursor) => align(unit, cursor, false, 2),
  p2alignl: (unit, cursor) => align(unit, cursor, false, 4),
  even: (unit) => unit.align(2),
  org: (unit, cursor) => moveTo(unit, cursor.expression(), readFillByte(cursor)),
  'ltorg pool': (unit) => unit.placeLiterals(),
};
