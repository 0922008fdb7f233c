import type { Cursor } from '../../../syntax/syntax.ts';
import type { Segment } from '../instruction.ts';
import {
  checkAddress,
  integer,
  isSegment,
  type Address,
  type NamedRegister,
  type Parsed,
  type RegisterNames,
} from './operands.ts';
import { readConstant, readRegister } from './register.ts';

function optionalRegister(cursor: Cursor, names: RegisterNames): NamedRegister | undefined {
  return cursor.accept('%') ? readRegister(cursor, names) : undefined;
}

function readSegment(cursor: Cursor): Segment | undefined {
  const { word } = cursor.peek(1);
  if (cursor.peek().word !== '%' || !isSegment(word) || cursor.peek(2).word !== ':') return undefined;
  cursor.position += 3;
  return word;
}

/** Reads `(base, index, scale)`, of which any part may be missing. */
function readRegisters(cursor: Cursor, names: RegisterNames): Address {
  const { column } = cursor.next();
  const address: Address = { base: optionalRegister(cursor, names), scale: 1 };
  if (cursor.accept(',')) {
    cursor.expect('%');
    address.index = readRegister(cursor, names);
    if (cursor.accept(',') && cursor.peek().word !== ')') address.scale = Number(readConstant(cursor));
  }
  cursor.expect(')');
  checkAddress(address, column);
  return address;
}

export function readAttOperand(cursor: Cursor, names: RegisterNames, isBranch: boolean): Parsed {
  const { column } = cursor.peek();
  if (cursor.accept('$')) return { kind: 'immediate', quantity: cursor.expression(), column };
  const isIndirect = isBranch && cursor.accept('*');
  const segment = readSegment(cursor);
  const register = segment ? undefined : optionalRegister(cursor, names);
  if (register) return { kind: 'register', register, column };
  const atRegisters = cursor.peek().word === '(' && ['%', ','].includes(cursor.peek(1).word);
  const quantity = atRegisters ? integer(0n, column) : cursor.expression();
  if (cursor.peek().word === '(') return { kind: 'memory', ...readRegisters(cursor, names), segment, quantity, column };
  return segment || isIndirect
    ? { kind: 'memory', scale: 1, segment, quantity, column }
    : { kind: 'bare', quantity, column };
}
