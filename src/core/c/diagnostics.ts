// Errors and warnings, as a kind plus parameters. `report` lets the caller go on; `fail` unwinds to the nearest
// statement, declaration or directive, which resumes after it; a limit ends the translation.
import type { SourceLocation } from '../program/source-location.ts';
import { C_LIMITS } from './limits.ts';

export interface Position extends SourceLocation {
  /** From 1. */
  column: number;
}

export type CErrorKind =
  | 'unterminated-comment'
  | 'unterminated-literal'
  | 'stray-character'
  | 'invalid-number'
  | 'invalid-escape'
  | 'invalid-character'
  | 'unknown-directive'
  | 'invalid-directive'
  | 'unmatched-directive'
  | 'unterminated-conditional'
  | 'error-directive'
  | 'missing-include'
  | 'unsupported-header'
  | 'unterminated-macro-call'
  | 'macro-argument-count'
  | 'invalid-paste'
  | 'expected-token'
  | 'expected-expression'
  | 'expected-name'
  | 'expected-type'
  | 'unsupported'
  | 'undeclared'
  | 'missing-header'
  | 'unknown-type'
  | 'invalid-specifiers'
  | 'invalid-storage'
  | 'redefinition'
  | 'conflicting-types'
  | 'conflicting-linkage'
  | 'incomplete-type'
  | 'invalid-element'
  | 'invalid-result'
  | 'invalid-member'
  | 'invalid-length'
  | 'invalid-bit-field'
  | 'invalid-alignment'
  | 'misplaced-variable-length'
  | 'not-a-parameter'
  | 'not-integer-constant'
  | 'not-constant'
  | 'static-assertion'
  | 'invalid-operand'
  | 'invalid-operands'
  | 'not-assignable'
  | 'read-only'
  | 'not-addressable'
  | 'incompatible-types'
  | 'invalid-cast'
  | 'not-callable'
  | 'argument-count'
  | 'no-member'
  | 'wrong-member-operator'
  | 'no-generic-match'
  | 'not-variadic'
  | 'invalid-initializer'
  | 'invalid-designator'
  | 'misplaced-statement'
  | 'duplicate-case'
  | 'undefined-label'
  | 'jump-into-scope'
  | 'nested-function'
  | 'return-value-missing'
  | 'return-value-unexpected'
  | `limit-${Exclude<keyof typeof C_LIMITS, 'warnings'>}`;

export type CWarningKind =
  | 'warning-directive'
  | 'macro-redefined'
  | 'implicit-declaration'
  | 'implicit-library-declaration'
  | 'implicit-int'
  | 'missing-return'
  | 'assignment-as-condition'
  | 'local-address-returned'
  | 'integer-pointer-conversion'
  | 'incompatible-pointers'
  | 'discarded-const'
  | 'format-type'
  | 'format-count'
  | 'excess-initializer'
  | 'overflow'
  | 'division-by-zero'
  | 'ignored-attribute';

export type CDiagnostic = Position & {
  /** Names, types and numbers as C spells them, in the order that src/strings numbers them. */
  parameters: string[];
} & ({ severity: 'error'; kind: CErrorKind } | { severity: 'warning'; kind: CWarningKind });

type Parameters = (string | number | bigint)[];

class RecoverableError extends Error {}
class FatalError extends Error {}

export class Diagnostics {
  readonly list: CDiagnostic[] = [];
  errorCount = 0;
  #depth = 0;

  warn(kind: CWarningKind, { file, line, column }: Position, ...parameters: Parameters): void {
    if (this.list.length - this.errorCount >= C_LIMITS.warnings) return;
    this.list.push({ severity: 'warning', kind, file, line, column, parameters: parameters.map(String) });
  }

  report(kind: CErrorKind, position: Position, ...parameters: Parameters): void {
    if (this.errorCount === C_LIMITS.errors) this.abort('limit-errors', position, C_LIMITS.errors);
    this.#addError(kind, position, parameters);
  }

  fail(kind: CErrorKind, position: Position, ...parameters: Parameters): never {
    this.report(kind, position, ...parameters);
    throw new RecoverableError();
  }

  /** Unwinds as `fail` does, after an error whose cause has already been reported. */
  failSilently(): never {
    throw new RecoverableError();
  }

  abort(kind: CErrorKind, position: Position, ...parameters: Parameters): never {
    this.#addError(kind, position, parameters);
    throw new FatalError();
  }

  checkLimit(name: Exclude<keyof typeof C_LIMITS, 'warnings'>, value: number, position: Position): void {
    if (value > C_LIMITS[name]) this.abort(`limit-${name}`, position, C_LIMITS[name]);
  }

  /** Runs `action` one level deeper. Every recursion that the input controls passes through here. */
  nest<Result>(position: Position, action: () => Result): Result {
    this.checkLimit('nesting', this.#depth + 1, position);
    this.#depth++;
    try {
      return action();
    } finally {
      this.#depth--;
    }
  }

  /** Returns undefined if `action` calls `fail`. */
  recover<Result>(action: () => Result): Result | undefined {
    try {
      return action();
    } catch (error) {
      if (!(error instanceof RecoverableError)) throw error;
      return undefined;
    }
  }

  /** Runs a whole translation. Returns undefined if there was any error. */
  run<Result>(action: () => Result): Result | undefined {
    try {
      const result = this.recover(action);
      return this.errorCount === 0 ? result : undefined;
    } catch (error) {
      if (!(error instanceof FatalError)) throw error;
      return undefined;
    }
  }

  #addError(kind: CErrorKind, { file, line, column }: Position, parameters: Parameters): void {
    this.errorCount++;
    this.list.push({ severity: 'error', kind, file, line, column, parameters: parameters.map(String) });
  }
}
