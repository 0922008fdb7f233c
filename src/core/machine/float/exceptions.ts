// Which IEEE 754 exceptions an operation signals. All are masked: they set cumulative flags, and never trap.
import { isSignalling, isSubnormal, type Format, type Rounded, type Unpacked } from './format.ts';
import type { Mode } from './mode.ts';

/** Each condition's mask in a processor's status register, and the choices that IEEE 754 leaves to that processor. */
export interface ExceptionModel {
  invalid: number;
  divideByZero: number;
  overflow: number;
  underflow: number;
  inexact: number;
  denormal: number;
  /** Set when rounding increased the magnitude of the result; 0 if there is no such flag. */
  roundedUp: number;
  tininess: 'before-rounding' | 'after-rounding';
  /** Whether a subnormal operand signals whenever it is used, or only when it is flushed to zero. */
  denormalWhen: 'used' | 'flushed';
}

/** The exceptions that follow from the operands and the unrounded result. */
export function getOperationExceptions(model: ExceptionModel, operands: Unpacked[], exact: Unpacked): number {
  if (exact.kind === 'invalid' || operands.some(isSignalling)) return model.invalid;
  return exact.kind === 'infinite' && operands.every(({ kind }) => kind === 'finite') ? model.divideByZero : 0;
}

/** An operand is not used if a NaN, an invalid operation or a division by zero decides the result: `isPreempted`. */
export function getDenormalException(
  model: ExceptionModel,
  mode: Mode,
  format: Format,
  patterns: bigint[],
  isPreempted: boolean,
): number {
  const applies = model.denormalWhen === 'used' ? !isPreempted : mode.flushToZero === true && format.bits > 16;
  return applies && patterns.some((pattern) => isSubnormal(format, pattern)) ? model.denormal : 0;
}

export function getRoundingExceptions(model: ExceptionModel, { direction, range }: Omit<Rounded, 'pattern'>): number {
  if (range === 'flushed') return model.underflow;
  if (direction === 'exact') return 0;
  const inexact = model.inexact | (direction === 'up' ? model.roundedUp : 0);
  if (range === 'overflow') return inexact | model.overflow;
  const isTiny = range === 'tiny' || (range === 'tiny-before-rounding' && model.tininess === 'before-rounding');
  return isTiny ? inexact | model.underflow : inexact;
}
