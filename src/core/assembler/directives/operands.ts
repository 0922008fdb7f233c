import { rejectToken } from '../../syntax/expect.ts';
import { reject } from '../../syntax/problem.ts';
import { parseStringText } from '../strings.ts';
import type { Cursor } from '../../syntax/syntax.ts';
import type { Unit } from '../unit.ts';

/** Reads what follows a directive's name, to the end of the statement. */
export type Directive = (unit: Unit, cursor: Cursor) => void;

/** Keyed by names without their dot, several to a key. */
export type Directives = Readonly<Record<string, Directive>>;

export function checkRange(value: bigint, minimum: bigint, maximum: bigint, column?: number): bigint {
  if (value < minimum || value > maximum)
    reject({ kind: 'out-of-range', value, minimum, maximum, multipleOf: 1 }, column);
  return value;
}

export function readConstant(cursor: Cursor): bigint {
  const expression = cursor.expression();
  return cursor.constant(expression) ?? reject({ kind: 'not-constant' }, expression.column);
}

export function readNumber(cursor: Cursor, minimum: number, maximum: number): number {
  const { column } = cursor.peek();
  return Number(checkRange(readConstant(cursor), BigInt(minimum), BigInt(maximum), column));
}

/** A further operand, which may be left out, even between commas. */
export function readOptional(cursor: Cursor, minimum: number, maximum: number): number | undefined {
  if (!cursor.accept(',') || cursor.atEnd || cursor.peek().word === ',') return undefined;
  return readNumber(cursor, minimum, maximum);
}

export function readName(cursor: Cursor): string {
  const token = cursor.next();
  return token.kind === 'name' || token.kind === 'string' ? parseStringText(token.text) : rejectToken(token, 'name');
}

export function readList(cursor: Cursor, readOne: () => void): void {
  if (cursor.atEnd) return;
  do readOne();
  while (cursor.accept(','));
}

/** The text of each remaining operand, without spaces or quotes. */
export function readFields(cursor: Cursor): string[] {
  const fields = [''];
  while (!cursor.atEnd) {
    if (cursor.accept(',')) fields.push('');
    else fields[fields.length - 1] += parseStringText(cursor.next().text);
  }
  return fields;
}
