import { createBigIntHelper, scratch, countSlots } from '../helper.ts';
import { countWords } from '../registers.ts';
import { Value } from '../value.ts';
import type { ExceptionModel } from './exceptions.ts';
import type { Mode, Rounding, Rules } from './mode.ts';

/** The status register that receives an operation's exceptions. */
export interface Status {
  model: ExceptionModel;
  /** `flags` has 32 bits, laid out as `model` says. */
  signal(flags: Value): void;
}

/** A fixed mode, or the one that a field of a control register selects when the instruction runs. */
export type Control = (Mode | { field: Value; modes: readonly Mode[] }) & { status: Status };

/** `roundings` lists what each value of the field means. */
export function withRounding(field: Value, roundings: readonly Rounding[], rules: Rules, status: Status): Control {
  return { field, modes: roundings.map((rounding) => ({ ...rules, rounding })), status };
}

/** JavaScript's own arithmetic, on the operands in `scratch`. */
export interface Shortcut {
  /** The one rounding for which it is right, if that matters. */
  rounding?: Rounding;
  /** Returns 1 if the result is inexact and 0 if it is exact; or -1, with `scratch` untouched, if it has no result. */
  run: () => number;
}

export interface Outcome {
  pattern: bigint;
  exceptions: number;
}

/** Appends a helper that takes the shortcut where it can, and otherwise computes on bit patterns. */
export function evaluate(
  bits: number,
  operands: readonly Value[],
  control: Control,
  exact: (mode: Mode, patterns: bigint[], model: ExceptionModel) => Outcome,
  shortcut?: Shortcut,
): Value {
  const { field, modes } =
    'field' in control ? control : { field: Value.constant(operands[0].graph, 1, 0), modes: [control] };
  const { model } = control.status;
  const { inexact } = model;
  const { i32 } = scratch;
  const widths = operands.map((operand) => operand.bits);
  const fieldWord = 2 * widths.reduce((slots, width) => slots + countSlots(width), 0);
  const flagsWord = countWords(bits);
  let exceptions = 0;
  const computeExactly = (...patterns: bigint[]): bigint => {
    const outcome = exact(modes[i32[fieldWord]], patterns, model);
    exceptions = outcome.exceptions;
    return outcome.pattern;
  };
  const slow = createBigIntHelper(computeExactly, widths, bits);
  const runExactly = (): void => {
    slow();
    i32[flagsWord] = exceptions;
  };
  const run = shortcut?.run;
  // Bit n is set if the shortcut applies in `modes[n]`.
  const shortcutModes = modes.reduce(
    (mask, { flushToZero, rounding }, index) =>
      flushToZero || rounding !== (shortcut?.rounding ?? rounding) ? mask : mask | (1 << index),
    0,
  );
  const helper = run
    ? (): void => {
        const isInexact = (shortcutModes >> i32[fieldWord]) & 1 ? run() : -1;
        if (isInexact < 0) runExactly();
        else i32[flagsWord] = isInexact * inexact;
      }
    : runExactly;
  const results = Value.run(32 * (flagsWord + 1), helper, [...operands, field]);
  control.status.signal(results.extract(32 * flagsWord, 32));
  return results.extract(0, bits).from({ kind: 'computed' });
}
