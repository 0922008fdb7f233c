import type { CDiagnostic } from '../diagnostics.ts';

export const PROTOTYPE_LIMITS = { characters: 4000, parameters: 32, scalars: 256, depth: 16 };

type UnsupportedFeature =
  'bit-field' | 'empty-struct' | 'flexible-array' | 'layout-attribute' | 'reference' | 'second-function';

export type PrototypeFault =
  | {
      kind: 'no-function' | 'void-value' | 'bad-length' | 'bad-result' | 'open-comment' | 'overflow';
    }
  /** `found` is empty at the end of the text. */
  | { kind: 'expected'; token: string; found: string }
  | { kind: 'missing'; what: 'type' | 'name'; found: string }
  | { kind: 'unknown-type' | 'incomplete-type' | 'invalid-type' | 'redefined' | 'unsupported-word'; name: string }
  /** `name` stands where it could be a macro or keyword that changes the type. */
  | { kind: 'unknown-word'; name: string }
  | { kind: 'invalid-c'; diagnostic: CDiagnostic }
  | { kind: 'unsupported'; feature: UnsupportedFeature }
  | { kind: 'limit'; what: keyof typeof PROTOTYPE_LIMITS; limit: number };

/** `index` counts UTF-16 units from 0; `line` and `column` count from 1. */
export type PrototypeProblem = PrototypeFault & { index: number; length: number; line: number; column: number };

/** Unwinds a parser to its entry point, which returns `problem` as a value. */
export class PrototypeError<Problem> extends Error {
  readonly problem: Problem;

  constructor(problem: Problem) {
    super();
    this.problem = problem;
  }
}
