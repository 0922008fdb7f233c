import type { Target } from '../../abi/targets.ts';
import type { Expression } from '../codegen/tree.ts';
import type { Diagnostics, Position } from '../diagnostics.ts';
import type { BasicTypes } from '../types/basic-types.ts';

/** What the checks need from the parser that calls them. */
export interface Context {
  readonly target: Target;
  readonly types: BasicTypes;
  readonly diagnostics: Diagnostics;
  /** Where C needs a constant, Clang also accepts a `const` variable whose initial value is one. */
  readonly isConstantExpected: boolean;
}

/** Every location that the front end puts in the tree is a token, and so has a column. */
export function getPosition({ location }: Pick<Expression, 'location'>): Position {
  return location as Position;
}
