// Operations on bit patterns, each with the exceptions that it signals.
import type { Outcome } from './control.ts';
import { getDenormalException, getOperationExceptions, getRoundingExceptions } from './exceptions.ts';
import type { ExceptionModel } from './exceptions.ts';
import { getFormat, getDirection, isSignalling, round, roundTo, unpack, type Unpacked } from './format.ts';
import type { Mode } from './mode.ts';
import { RELATIONS } from './shortcuts.ts';
import * as soft from './soft.ts';

export function roundNumber(number: Unpacked, bits: number, mode: Mode, model: ExceptionModel): Outcome {
  const rounded = round(getFormat(bits), number, mode);
  return { pattern: rounded.pattern, exceptions: getRoundingExceptions(model, rounded) };
}

/** Runs `operation` on patterns of `bits`, and rounds to `resultBits`. */
export function applyOperation(
  operation: soft.Operation,
  [bits, resultBits]: readonly [number, number],
  mode: Mode,
  patterns: bigint[],
  model: ExceptionModel,
): Outcome {
  const format = getFormat(bits);
  const operands = patterns.map((pattern) => unpack(format, pattern, mode));
  const exact = operation(mode, ...operands);
  const outcome = roundNumber(exact, resultBits, mode, model);
  const exceptions = getOperationExceptions(model, operands, exact);
  const isPreempted = exceptions !== 0 || exact.kind === 'nan';
  outcome.exceptions |= exceptions | getDenormalException(model, mode, format, patterns, isPreempted);
  return outcome;
}

/** The exceptions of rounding `number` to a multiple of 2^`unit`. */
export function getIntegralExceptions(number: Unpacked, unit: number, mode: Mode, model: ExceptionModel): number {
  if (number.kind !== 'finite') return 0;
  return getRoundingExceptions(model, { direction: getDirection(number, unit, roundTo(number, unit, mode.rounding)) });
}

/** The pattern is one of `RELATIONS`. A quiet comparison is invalid only for a signalling NaN. */
export function comparePatterns(
  bits: number,
  kind: 'quiet' | 'signalling',
  mode: Mode,
  patterns: bigint[],
  model: ExceptionModel,
): Outcome {
  const format = getFormat(bits);
  const [a, b] = patterns.map((pattern) => unpack(format, pattern, mode));
  const order = soft.compare(mode, a, b);
  const isUnordered = Number.isNaN(order);
  const isInvalid = isUnordered && (kind === 'signalling' || isSignalling(a) || isSignalling(b));
  const exceptions = (isInvalid ? model.invalid : 0) | getDenormalException(model, mode, format, patterns, isUnordered);
  const relation = isUnordered ? 'unordered' : order < 0 ? 'less' : order > 0 ? 'greater' : 'equal';
  return { pattern: BigInt(RELATIONS[relation]), exceptions };
}

export function convertToInteger(
  bits: number,
  type: soft.IntegerType,
  mode: Mode,
  pattern: bigint,
  model: ExceptionModel,
): Outcome {
  const format = getFormat(bits);
  const number = unpack(format, pattern, mode);
  const integer = soft.toIntegerInRange(mode, number, type);
  const denormal = getDenormalException(model, mode, format, [pattern], true);
  if (integer === undefined) return { pattern: soft.getOutOfRangeInteger(number, type), exceptions: model.invalid };
  return {
    pattern: integer,
    exceptions: denormal | getIntegralExceptions(number, -(type.fractionBits ?? 0), mode, model),
  };
}
