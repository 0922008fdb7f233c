import { reject, AssemblyError } from '../../syntax/problem.ts';
import type { Cursor } from '../../syntax/syntax.ts';
import type { Fields } from './pattern.ts';
import type { Piece } from './template.ts';

/**
 * Reads one operand into `fields`. It returns false if the text has another shape, and rejects if it has the right
 * shape but cannot be encoded. `fields` may hold what earlier operands decided, such as the register width.
 */
export type ParseOperand = (name: string, fields: Fields) => boolean;

/** The fields that the rest of the statement gives under a template, or undefined if it does not fit. */
export function matchTemplate(
  pieces: readonly Piece[],
  cursor: Cursor,
  parse: ParseOperand,
  known: Fields = {},
): Fields | undefined {
  const fields = { ...known };
  for (const [index, piece] of pieces.entries()) {
    if (piece.kind === 'optional') {
      const rest = pieces.slice(index + 1);
      const choices = [[...piece.pieces, ...rest], rest];
      return findFirstMatch(choices, cursor, (choice) => matchTemplate(choice, cursor, parse, fields));
    }
    if (piece.kind === 'operand') {
      if (!parse(piece.name, fields)) return undefined;
      // Both ARM syntaxes let the # before a constant be left out.
    } else if (piece.text !== ' ' && !cursor.accept(piece.text) && piece.text !== '#') return undefined;
  }
  return cursor.atEnd ? fields : undefined;
}

/** Tries each choice from the same place. If none fits and some rejected, the one that read furthest is passed on. */
export function findFirstMatch<Choice, Result>(
  choices: Iterable<Choice>,
  cursor: Cursor,
  attempt: (choice: Choice) => Result | undefined,
): Result | undefined {
  const start = cursor.position;
  let best: { rejection: AssemblyError; position: number } | undefined;
  for (const choice of choices) {
    cursor.position = start;
    try {
      const result = attempt(choice);
      if (result !== undefined) return result;
    } catch (rejection) {
      if (!(rejection instanceof AssemblyError)) throw rejection;
      if (!best || cursor.position > best.position) best = { rejection, position: cursor.position };
    }
  }
  if (!best) return undefined;
  cursor.position = best.position;
  return reject(best.rejection.problem, best.rejection.column);
}
