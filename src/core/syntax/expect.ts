import { reject } from './problem.ts';
import type { Cursor, Token } from './syntax.ts';

/** `expected` is the very text, or one of the kinds of thing that the strings have a phrase for. */
export function rejectToken(token: Token, expected: string): never {
  return reject({ kind: 'expected', required: expected, found: token.text }, token.column);
}

export function expectEnd(cursor: Cursor): void {
  if (!cursor.atEnd) rejectToken(cursor.peek(), 'end');
}
