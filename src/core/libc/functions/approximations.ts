// The mathematical functions that JavaScript's `Math` stands in for, so the last digit may differ from a C library's.
import type { ExceptionModel } from '../../machine/float/exceptions.ts';

type Approximation = (a: number, b: number) => number;

const NAMES =
  'exp expm1 log log2 log10 log1p cbrt hypot sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh';

export const APPROXIMATIONS: Record<string, Approximation> = {
  ...Object.fromEntries((NAMES.split(' ') as 'atan2'[]).map((name) => [name, Math[name]])),
  exp2: (a) => 2 ** a,
  pow: (a, b) => (a === 1 || (a === -1 && Math.abs(b) === Infinity) ? 1 : a ** b),
};

/** Whether a finite result is exact. For ordinary operands glibc's `pow` signals inexact even then. */
function isExact(name: string, [a, b]: number[], result: number): boolean {
  if (name === 'pow') return a === 1 || [a, b].some((operand) => operand === 0 || !Number.isFinite(operand));
  if (name === 'hypot') return a === 0 || b === 0 || (Number.isInteger(result) && a * a + b * b === result * result);
  if (name === 'atan2') return result === 0 && (a === 0 || b === Infinity);
  if (name === 'exp2' && result !== 0 && Number.isInteger(a)) return true;
  return Number.isInteger(result) && (a === 0 || a === 1 || !Number.isFinite(a));
}

/** The exceptions that C's Annex F gives a call. `result` has been rounded to a format of `bits`. */
export function getApproximationExceptions(
  name: string,
  operands: number[],
  result: number,
  bits: number,
  model: ExceptionModel,
): number {
  if (operands.some(Number.isNaN)) return 0;
  if (Number.isNaN(result)) return model.invalid;
  if (!Number.isFinite(result)) {
    if (!operands.every(Number.isFinite)) return 0;
    const isPole = /^(log|atanh)/.test(name) || (name === 'pow' && operands[0] === 0);
    return isPole ? model.divideByZero : model.overflow | model.inexact;
  }
  if (isExact(name, operands, result)) return 0;
  return Math.abs(result) < 2 ** (bits === 32 ? -126 : -1022) ? model.underflow | model.inexact : model.inexact;
}
