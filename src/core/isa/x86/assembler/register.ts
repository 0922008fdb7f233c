import { reject } from '../../../syntax/problem.ts';
import type { Cursor } from '../../../syntax/syntax.ts';
import { checkRange } from './fields.ts';
import type { NamedRegister, RegisterNames } from './operands.ts';
import { refuseRegister } from './refusals.ts';

export function readConstant(cursor: Cursor): bigint {
  const { text, column } = cursor.peek();
  return cursor.constant(cursor.expression()) ?? reject({ kind: 'expected', required: 'number', found: text }, column);
}

/** Reads a register's name, after any `%`, with the `(1)` of `st(1)`. */
export function readRegister(cursor: Cursor, names: RegisterNames): NamedRegister {
  const { word, text, column } = cursor.next();
  refuseRegister(word, column);
  const register = names.get(word) ?? reject({ kind: 'unknown-register', name: text }, column);
  if (register.bank !== 'st' || !cursor.accept('(')) return register;
  const number = readConstant(cursor);
  checkRange(number, 0n, 7n, column);
  cursor.expect(')');
  return { ...register, number: Number(number) };
}
