// The x87's eight registers are named by their index on its stack, so a push or a pop moves every value along.
import { X86_EXCEPTIONS } from '../../../abi/float-exceptions.ts';
import * as float from '../../../machine/float/index.ts';
import type { Value } from '../../../machine/value.ts';
import type { Execution, OperandLocation } from '../execution.ts';
import { ROUNDINGS } from './float-common.ts';

const RULES: float.Rules = { defaultNaN: 'negative', propagate: 'larger-significand' };

/** The NaN that comes of reading an empty register, or of pushing onto a full stack. */
export const INDEFINITE = 0xffffc000000000000000n;

/** Where the status word keeps the condition codes, and the number of the physical register that is on top. */
export const STATUS = { c0: 8, c1: 9, c2: 10, top: 11, c3: 14 };

const C1 = 1 << STATUS.c1;
/** The stack-fault flag, which is always accompanied by invalid. */
const STACK_FAULT = 0x40 | X86_EXCEPTIONS.invalid;
const EXCEPTIONS = { ...X86_EXCEPTIONS, roundedUp: C1 };

function getStatus(x: Execution): float.Status {
  return { model: EXCEPTIONS, signal: (flags) => x.updateStatus('fstat', flags, C1) };
}

export function getFixedControl(x: Execution, mode: float.Rounding = 'nearest-even'): float.Control {
  return { ...RULES, rounding: mode, status: getStatus(x) };
}

const ARITHMETIC_MODES = [24, 64, 53, 64].flatMap((precision) =>
  ROUNDINGS.map((rounding) => ({ ...RULES, precision, rounding })),
);

export function getRoundingControl(x: Execution): float.Control {
  return float.withRounding(x.get('fctrl').extract(10, 2), ROUNDINGS, RULES, getStatus(x));
}

/** Arithmetic obeys the control word's precision too. */
export function getArithmeticControl(x: Execution): float.Control {
  const word = x.get('fctrl');
  return {
    field: word.extract(8, 2).zeroExtend(4).shl(2).insert(0, word.extract(10, 2)),
    modes: ARITHMETIC_MODES,
    status: getStatus(x),
  };
}

export function getStackIndex({ name }: OperandLocation): number {
  return Number(name!.slice(2));
}

export function isFilled(x: Execution, depth: number): Value {
  return x.get('ftag').bit(depth);
}

/** Clears C1, and signals a stack underflow if the register is empty. */
export function readStack(x: Execution, depth = 0): Value {
  x.updateStatus('fstat', isFilled(x, depth).select(x.builder.constant(16, 0), STACK_FAULT), C1);
  const value = x.get(`st${depth}`);
  return isFilled(x, depth).select(value, INDEFINITE).from(value.origin);
}

/** Sets the registers in `results`, by their depth before any pop, then pops `pops` times. Each is written once. */
export function updateStack(x: Execution, results: Record<number, Value>, pops = 0): void {
  const tags = Object.keys(results).reduce((filled, depth) => filled.or(1 << Number(depth)), x.get('ftag'));
  x.set('ftag', tags.shr(pops));
  for (let depth = 0; depth < 8; depth++) {
    const from = depth + pops;
    if (from in results) x.set(`st${depth}`, results[from]);
    else if (pops > 0 && from < 8) moveIfFilled(x, tags, from, depth);
  }
  if (pops > 0) moveTop(x, pops);
}

export function push(x: Execution, value: Value): void {
  const tags = x.get('ftag');
  x.updateStatus('fstat', tags.sign.select(x.builder.constant(16, STACK_FAULT | C1), 0), C1);
  for (let depth = 7; depth > 0; depth--) moveIfFilled(x, tags, depth - 1, depth);
  x.set('st0', tags.sign.select(INDEFINITE, value).from(value.origin));
  x.set('ftag', tags.shl(1).or(1));
  moveTop(x, -1);
}

/** Empty registers stay put, so that a step shows only the values that moved. */
function moveIfFilled(x: Execution, tags: Value, from: number, to: number): void {
  x.provided(tags.bit(from), () => x.set(`st${to}`, x.get(`st${from}`)));
}

function moveTop(x: Execution, distance: number): void {
  const top = x.part(x.register('fstat'), 3, { offset: STATUS.top });
  top.write(top.read().add(distance));
}
