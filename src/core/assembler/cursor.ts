import { evaluateConstant } from './evaluate.ts';
import { parseExpression } from './expression.ts';
import { tokenize } from './lexer.ts';
import { rejectToken } from '../syntax/expect.ts';
import type { Cursor, Expression, Token } from '../syntax/syntax.ts';

type Constants = (expression: Expression) => bigint | undefined;

export class TokenCursor implements Cursor {
  position = 0;
  readonly constant: Constants;
  private readonly tokens: readonly Token[];

  constructor(tokens: readonly Token[], constant: Constants) {
    this.tokens = tokens;
    this.constant = constant;
  }

  get atEnd(): boolean {
    return this.position >= this.tokens.length - 1;
  }

  peek(ahead = 0): Token {
    return this.tokens[Math.min(this.position + ahead, this.tokens.length - 1)];
  }

  next(): Token {
    const token = this.peek();
    if (!this.atEnd) this.position++;
    return token;
  }

  accept(word: string): boolean {
    if (this.peek().word !== word) return false;
    this.next();
    return true;
  }

  expect(word: string): void {
    if (!this.accept(word)) rejectToken(this.peek(), word);
  }

  expression(): Expression {
    return parseExpression(this);
  }
}

/** A cursor over one instruction that stands alone, without labels or a comment. */
export function createCursor(statement: string, column = 1): Cursor {
  return new TokenCursor(tokenize(statement, column, true), evaluateConstant);
}
