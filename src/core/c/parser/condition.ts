import type { Target } from '../../abi/targets.ts';
import type { Diagnostics } from '../diagnostics.ts';
import type { Token } from '../lexer.ts';
import { BasicTypes } from '../types/basic-types.ts';
import { parseIntegerConstant } from './expressions.ts';
import { Parser } from './parser.ts';

/** Evaluates the expression of an `#if`, in which no identifier is left. */
export function evaluateCondition(tokens: Token[], target: Target, diagnostics: Diagnostics): boolean {
  const parser = new Parser(tokens, { target, diagnostics, types: new BasicTypes(target, true) });
  const value = parseIntegerConstant(parser);
  if (parser.peek().kind !== 'end') diagnostics.fail('invalid-directive', parser.peek(), 'if');
  return value !== 0n;
}
