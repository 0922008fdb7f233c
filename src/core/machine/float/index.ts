/**
 * IEEE 754 arithmetic for definitions. A value's width gives its format: 16, 32, 64, 80 or 128 bits. Each operation
 * signals its exceptions to the `status` of its `Control`.
 */
import { Value } from '../value.ts';
import { evaluate, type Control, type Shortcut } from './control.ts';
import { getFormat, unpack, type Unpacked } from './format.ts';
import { applyOperation, comparePatterns, convertToInteger, getIntegralExceptions, roundNumber } from './outcomes.ts';
import * as shortcuts from './shortcuts.ts';
import * as soft from './soft.ts';

export { withRounding, type Control, type Status } from './control.ts';
export type { Mode, Rounding, Rules } from './mode.ts';

function operate(
  operation: soft.Operation,
  operands: Value[],
  control: Control,
  shortcut?: Shortcut,
  resultBits = operands[0].bits,
): Value {
  const widths = [operands[0].bits, resultBits] as const;
  return evaluate(
    resultBits,
    operands,
    control,
    (mode, patterns, model) => applyOperation(operation, widths, mode, patterns, model),
    shortcut,
  );
}

function binary(
  operator: '+' | '-' | '*' | '/',
  operation: soft.Operation,
  createShortcut: (bits: number) => Shortcut | undefined,
): (left: Value, right: Value, control: Control) => Value {
  return (left, right, control) =>
    operate(operation, [left, right], control, createShortcut(left.bits)).from({
      kind: 'operator',
      operator,
      left,
      right,
      float: true,
    });
}

export const add = binary('+', soft.add, (bits) => shortcuts.addFast(bits, 1));
export const sub = binary('-', soft.sub, (bits) => shortcuts.addFast(bits, -1));
export const mul = binary('*', soft.mul, (bits) => shortcuts.multiplyFast(bits, '*'));
export const div = binary('/', soft.div, (bits) => shortcuts.multiplyFast(bits, '/'));

export function sqrt(value: Value, control: Control): Value {
  return operate(soft.sqrt, [value], control, shortcuts.multiplyFast(value.bits, 'sqrt'));
}

/** The same `control`, with the exceptions in `mask` never signalled. */
export function suppressExceptions(control: Control, mask: number): Control {
  const { status } = control;
  return { ...control, status: { model: status.model, signal: (flags) => status.signal(flags.and(~mask)) } };
}

/** a × b + c, rounded once. */
export function fusedMultiplyAdd(a: Value, b: Value, c: Value, control: Control): Value {
  return operate(soft.fusedMultiplyAdd, [a, b, c], control);
}

/** −0 is below +0. A NaN propagates, unless it is quiet and `preferNumber` is set. For `a < b ? a : b`, use `compare`. */
export function min(a: Value, b: Value, control: Control, preferNumber = false): Value {
  return operate(soft.selectExtreme('min', preferNumber), [a, b], control);
}

export function max(a: Value, b: Value, control: Control, preferNumber = false): Value {
  return operate(soft.selectExtreme('max', preferNumber), [a, b], control);
}

/** Signals inexact if it changes the value. */
export function roundToIntegral(value: Value, control: Control): Value {
  const { bits } = value;
  return evaluate(bits, [value], control, (mode, patterns, model) => {
    const outcome = applyOperation(soft.roundToIntegral, [bits, bits], mode, patterns, model);
    outcome.exceptions |= getIntegralExceptions(unpack(getFormat(bits), patterns[0], mode), 0, mode, model);
    return outcome;
  });
}

/** Changes format. */
export function convert(value: Value, bits: number, control: Control): Value {
  return operate(soft.convert, [value], control, shortcuts.convertFast(value.bits, bits), bits);
}

/** Only the sign bit changes, even in a NaN. */
export function negate(value: Value): Value {
  return value.insert(value.bits - 1, value.sign.not());
}

export function abs(value: Value): Value {
  return value.insert(value.bits - 1, Value.constant(value.graph, 1, 0));
}

/** At most one is set. */
export interface Comparison {
  less: Value;
  equal: Value;
  greater: Value;
  unordered: Value;
}

/** A quiet comparison signals invalid only for a signalling NaN, and a signalling one for any NaN. */
export type ComparisonKind = 'quiet' | 'signalling';

export function compare(left: Value, right: Value, control: Control, kind: ComparisonKind): Comparison {
  const { bits } = left;
  const relation = evaluate(
    3,
    [left, right],
    control,
    (mode, patterns, model) => comparePatterns(bits, kind, mode, patterns, model),
    shortcuts.compareFast(bits),
  );
  const [less, equal, unordered] = relation.lanes(1);
  return { less, equal, greater: relation.eq(0), unordered };
}

/** Converts an integer of up to 64 bits to a float of `bits`. */
export function fromInteger(
  value: Value,
  { bits, signed, fractionBits = 0 }: Omit<soft.IntegerType, 'outOfRange'>,
  control: Control,
): Value {
  const getNumber = (pattern: bigint): Unpacked =>
    soft.fromInteger(signed ? BigInt.asIntN(64, pattern) : pattern, fractionBits);
  const operand = signed ? value.signExtend(64) : value.zeroExtend(64);
  const shortcut = fractionBits ? undefined : shortcuts.fromInteger(bits, signed);
  return evaluate(
    bits,
    [operand],
    control,
    (mode, [pattern], model) => roundNumber(getNumber(pattern), bits, mode, model),
    shortcut,
  );
}

export function toInteger(value: Value, type: soft.IntegerType, control: Control): Value {
  const { bits } = value;
  return evaluate(
    type.bits,
    [value],
    control,
    (mode, [pattern], model) => convertToInteger(bits, type, mode, pattern, model),
    shortcuts.toInteger(bits, type),
  );
}
