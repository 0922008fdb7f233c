import { TokenCursor } from './cursor.ts';
import { expectEnd, rejectToken } from '../syntax/expect.ts';
import { DIRECTIVES, isNote, LEAVES_SECTION } from './directives/index.ts';
import { parseAssignment } from './directives/symbols.ts';
import { NAME, STRING, tokenize } from './lexer.ts';
import { reject } from '../syntax/problem.ts';
import type { Statement } from './statements.ts';
import type { Cursor } from '../syntax/syntax.ts';
import type { Unit } from './unit.ts';

export const ASSIGNMENT = new RegExp(String.raw`^(?:${NAME}|${STRING})\s*=`, 'u');

function createCursorAt(unit: Unit, text: string, column: number, quotesNames: boolean): Cursor {
  return new TokenCursor(tokenize(text, column, quotesNames), unit.constant);
}

function readDirective(unit: Unit, name: string, { text, column }: Statement): void {
  if (isNote(name) || (unit.section.kind === 'skipped' && !LEAVES_SECTION.has(name))) return;
  const cursor = createCursorAt(unit, text.slice(name.length), column + name.length, false);
  if (name === '.thumb_func') unit.thumbFunctionNext = true;
  if (unit.reader.directive(name, cursor)) return;
  cursor.position = 0;
  const directive = DIRECTIVES.get(name);
  if (directive) directive(unit, cursor);
  else if (name.startsWith('.inst')) return readInstruction(unit, createCursorAt(unit, text, column, true));
  else reject({ kind: 'unknown-directive', name: text.slice(0, name.length) });
  expectEnd(cursor);
}

function readInstruction(unit: Unit, cursor: Cursor): void {
  const { reader } = unit;
  if (cursor.peek().kind !== 'name' && cursor.peek().word !== '{') rejectToken(cursor.peek(), 'statement');
  if (reader.definition?.(cursor)) return;
  cursor.position = 0;
  const encode = reader.instruction(cursor);
  expectEnd(cursor);
  unit.dialect = reader.dialect;
  unit.add({ kind: 'instruction', encode, pointerTag: reader.pointerTag });
}

/** Reads a statement that has no labels left. `head` is its first word, in lower case. */
export function readStatement(unit: Unit, head: string, statement: Statement): void {
  const { text, column } = statement;
  if (ASSIGNMENT.test(text)) {
    const cursor = createCursorAt(unit, text, column, false);
    parseAssignment(unit, cursor);
    expectEnd(cursor);
  } else if (head.startsWith('.')) readDirective(unit, head, statement);
  else if (unit.section.kind !== 'skipped') readInstruction(unit, createCursorAt(unit, text, column, true));
}
