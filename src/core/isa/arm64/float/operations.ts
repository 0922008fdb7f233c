// What scalar and vector definitions do to one floating-point lane.
import { ARM_EXCEPTIONS, ARM_SATURATION_BIT } from '../../../abi/float-exceptions.ts';
import * as float from '../../../machine/float/index.ts';
import type { IrBuilder } from '../../../machine/ir-builder.ts';
import type { Value } from '../../../machine/value.ts';
import { read } from '../execution.ts';
import { registers } from '../registers.ts';

const RULES: float.Rules = { defaultNaN: 'positive', propagate: 'signalling-first' };

/** By the letter that names each in a mnemonic. The first four are in the order of FPCR's field. */
const ROUNDINGS = {
  n: 'nearest-even',
  p: 'up',
  m: 'down',
  z: 'toward-zero',
  a: 'nearest-away',
} satisfies Record<string, float.Rounding>;

export type RoundingLetter = keyof typeof ROUNDINGS;

/** Sets FPSR.QC if `isSaturated`. */
export function signalSaturation(builder: IrBuilder, isSaturated: Value): void {
  builder.updateStatus(registers.get('fpsr'), isSaturated.zeroExtend(32).shl(ARM_SATURATION_BIT));
}

/** The named rounding, or else the one that FPCR selects. */
export function getControl(builder: IrBuilder, letter?: RoundingLetter): float.Control {
  const status: float.Status = {
    model: ARM_EXCEPTIONS,
    signal: (flags) => builder.updateStatus(registers.get('fpsr'), flags),
  };
  if (letter) return { ...RULES, rounding: ROUNDINGS[letter], status };
  return float.withRounding(read(builder, 'fpcr').extract(22, 2), Object.values(ROUNDINGS).slice(0, 4), RULES, status);
}

export type FloatOperation = (builder: IrBuilder, ...lanes: Value[]) => Value;

export const FLOAT = {
  fadd: (b, n, m) => float.add(n, m, getControl(b)),
  fsub: (b, n, m) => float.sub(n, m, getControl(b)),
  fmul: (b, n, m) => float.mul(n, m, getControl(b)),
  fdiv: (b, n, m) => float.div(n, m, getControl(b)),
  fnmul: (b, n, m) => float.negate(float.mul(n, m, getControl(b))),
  fabd: (b, n, m) => float.abs(float.sub(n, m, getControl(b))),
  fmax: (b, n, m) => float.max(n, m, getControl(b, 'n')),
  fmin: (b, n, m) => float.min(n, m, getControl(b, 'n')),
  fmaxnm: (b, n, m) => float.max(n, m, getControl(b, 'n'), true),
  fminnm: (b, n, m) => float.min(n, m, getControl(b, 'n'), true),
  fmla: (b, n, m, a) => float.fusedMultiplyAdd(n, m, a, getControl(b)),
  fmls: (b, n, m, a) => float.fusedMultiplyAdd(float.negate(n), m, a, getControl(b)),
  fmov: (_, n) => n,
  fabs: (_, n) => float.abs(n),
  fneg: (_, n) => float.negate(n),
  fsqrt: (b, n) => float.sqrt(n, getControl(b)),
} satisfies Record<string, FloatOperation>;

export function roundToIntegral(letter?: RoundingLetter): FloatOperation {
  return (b, n) => float.roundToIntegral(n, float.suppressExceptions(getControl(b, letter), ARM_EXCEPTIONS.inexact));
}

/** `frintx` is the only one that signals inexact. */
export const roundToIntegralExact: FloatOperation = (b, n) => float.roundToIntegral(n, getControl(b));

/** `unsigned` is a U bit, and `bits` the width of the result. */
export interface Conversion {
  unsigned: number;
  bits: number;
  fractionBits?: number;
}

export function toInteger(builder: IrBuilder, value: Value, letter: RoundingLetter, how: Conversion): Value {
  return float.toInteger(value, { ...how, signed: !how.unsigned, outOfRange: 'saturate' }, getControl(builder, letter));
}

export function fromInteger(builder: IrBuilder, value: Value, how: Conversion): Value {
  return float.fromInteger(value, { ...how, signed: !how.unsigned }, getControl(builder));
}
