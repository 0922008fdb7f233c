import { LIMITS } from '../syntax/limits.ts';
import { MODIFIERS, THREAD_LOCAL_MODIFIER } from './modifiers.ts';
import { createLimitProblem, reject } from '../syntax/problem.ts';
import { parseStringText } from './strings.ts';
import type { Cursor, Expression, Token } from '../syntax/syntax.ts';

/** GNU as's order, loosest first. Unlike in C, the bitwise operators bind tighter than `+`. */
const PRECEDENCE = new Map(
  ['||', '&&', '== != <> < > <= >=', '+ -', '| & ^', '* / % << >>'].flatMap((operators, level) =>
    operators.split(' ').map((operator) => [operator, level] as const),
  ),
);

export const NUMERIC_REFERENCE = /^(\d+)([fb])$/i;

function readModifierName(token: Token): string {
  if (THREAD_LOCAL_MODIFIER.test(token.word)) {
    reject({ kind: 'unsupported', feature: 'thread-local', name: token.text }, token.column);
  }
  if (!MODIFIERS.has(token.word)) reject({ kind: 'unknown-modifier', name: token.text }, token.column);
  return token.word;
}

function combine(operator: string, left: Expression, right: Expression): Expression {
  const { column } = left;
  if (
    left.kind === 'modified' &&
    MODIFIERS.get(left.modifier)?.coversOffset &&
    (operator === '+' || operator === '-')
  ) {
    return { ...left, operand: { kind: 'binary', operator, left: left.operand, right, column } };
  }
  return { kind: 'binary', operator, left, right, column };
}

class Parser {
  private readonly cursor: Cursor;
  private operands = 0;

  constructor(cursor: Cursor) {
    this.cursor = cursor;
  }

  binary(loosest: number, depth: number): Expression {
    let left = this.operand(depth);
    for (;;) {
      const { kind, text } = this.cursor.peek();
      const level = kind === 'punctuation' ? PRECEDENCE.get(text) : undefined;
      if (level === undefined || level < loosest) return left;
      this.cursor.next();
      left = combine(text, left, this.binary(level + 1, depth));
    }
  }

  private operand(depth: number): Expression {
    const { cursor } = this;
    const { kind, text, word, column } = cursor.peek();
    if (depth > LIMITS.nesting) reject(createLimitProblem('nesting'), column);
    if (this.operands++ > LIMITS.operators) reject(createLimitProblem('operators'), column);
    if (kind === 'integer') {
      const value = BigInt(cursor.next().text);
      if (value >> 128n) reject({ kind: 'bad-number', text }, column);
      return { kind, value, column };
    }
    if (kind === 'name' || kind === 'string') {
      if (/^\d/.test(word) && !NUMERIC_REFERENCE.test(word)) reject({ kind: 'bad-number', text }, column);
      return this.suffixed({ kind: 'symbol', name: parseStringText(cursor.next().text), column });
    }
    // Intel syntax has this other name for `.`.
    if (word === '$' && ['', '+', '-'].includes(cursor.peek(1).word)) {
      cursor.next();
      return { kind: 'symbol', name: '.', column };
    }
    if (kind === 'punctuation' && '-+~!'.includes(text)) {
      return { kind: 'unary', operator: cursor.next().text, operand: this.operand(depth + 1), column };
    }
    if (word === ':' && cursor.peek(2).word === ':') {
      const modifier = readModifierName(cursor.peek(1));
      cursor.position += 3;
      return { kind: 'modified', modifier, operand: this.binary(0, depth + 1), column };
    }
    if (!cursor.accept('(')) reject({ kind: 'expected', required: 'expression', found: text }, column);
    const inner = this.binary(0, depth + 1);
    cursor.expect(')');
    return this.suffixed(inner);
  }

  private suffixed(operand: Expression): Expression {
    const { cursor } = this;
    const opener = cursor.peek().word;
    const name = cursor.peek(1);
    if (name.kind !== 'name') return operand;
    const bracketed =
      opener === '(' &&
      cursor.peek(2).word === ')' &&
      (MODIFIERS.has(name.word) || THREAD_LOCAL_MODIFIER.test(name.word));
    if (opener !== '@' && !bracketed) return operand;
    const modifier = readModifierName(name);
    cursor.position += bracketed ? 3 : 2;
    return {
      kind: 'modified',
      modifier: modifier === 'got' ? 'got_offset' : modifier,
      operand,
      column: operand.column,
    };
  }
}

export function parseExpression(cursor: Cursor): Expression {
  return new Parser(cursor).binary(0, 0);
}
