import type { Relocation } from '../program/object-file.ts';
import { reject } from '../syntax/problem.ts';
import type { Expression } from '../syntax/syntax.ts';
import type { Definition } from './symbols.ts';

/** A number, or an offset from a `base`: at most what one relocation can express. */
export interface Value extends Pick<Relocation, 'viaGot' | 'bits'> {
  /** It includes the provisional addresses of `base` and `subtrahend`, and is before `bits` are taken. */
  value: bigint;
  /** What it is an offset from. Undefined for a plain number; values with the same base differ by a plain number. */
  base?: object;
  /** The base of an address that was subtracted. */
  subtrahend?: object;
  /** The label that it is, give or take an offset. `.` has no `definition`. */
  label?: { definition?: Definition; pointerTag: number | undefined; near: boolean };
  /** The Thumb bit of the function that it names, which a linker adds last. */
  tag?: number;
}

export type Leaf = Extract<Expression, { kind: 'symbol' | 'modified' }>;

type Operation = (left: bigint, right: bigint) => bigint;

function comparison(test: (left: bigint, right: bigint) => boolean): Operation {
  return (left, right) => (test(left, right) ? -1n : 0n);
}

function checkDivisor(value: bigint): bigint {
  return value === 0n ? reject({ kind: 'division-by-zero' }) : value;
}

/** Arithmetic is 64 bits wide; a value may be spelt signed or unsigned. */
function wrap(value: bigint): bigint {
  return value >= -(1n << 63n) && value < 1n << 64n ? value : BigInt.asIntN(64, value);
}

const OPERATIONS: Readonly<Record<string, Operation>> = {
  '+': (a, b) => a + b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / checkDivisor(b),
  '%': (a, b) => a % checkDivisor(b),
  '<<': (a, b) => (b < 0n || b > 63n ? 0n : a << b),
  '>>': (a, b) => (b < 0n || b > 63n ? 0n : BigInt.asUintN(64, a) >> b),
  '&': (a, b) => a & b,
  '|': (a, b) => a | b,
  '^': (a, b) => a ^ b,
  '==': comparison((a, b) => a === b),
  '!=': comparison((a, b) => a !== b),
  '<>': comparison((a, b) => a !== b),
  '<': comparison((a, b) => a < b),
  '>': comparison((a, b) => a > b),
  '<=': comparison((a, b) => a <= b),
  '>=': comparison((a, b) => a >= b),
  '&&': (a, b) => BigInt(a !== 0n && b !== 0n),
  '||': (a, b) => BigInt(a !== 0n || b !== 0n),
};

/** A value that depends on addresses in a way that no relocation can express. */
export function rejectUnrelocatable(value: bigint): Value {
  return { value, base: {} };
}

/** Whether it is an address and nothing more: no difference, GOT slot or part of one. */
export function isPlainAddress({ base, subtrahend, viaGot, bits }: Value): boolean {
  return base !== undefined && !subtrahend && !viaGot && !bits;
}

export function subtract(left: Value, right: Value): Value {
  const value = wrap(left.value - right.value);
  if (!right.base) return { ...left, value };
  if (!left.base || left.subtrahend || left.bits || !isPlainAddress(right)) return rejectUnrelocatable(value);
  if (left.base === right.base && !left.viaGot) return { value, tag: right.tag ? 0 : left.tag };
  return { ...left, value, subtrahend: right.base };
}

function evaluateBinary(operator: string, left: Value, right: Value): Value {
  if (operator === '-') return subtract(left, right);
  const value = wrap(OPERATIONS[operator](left.value, right.value));
  if (!right.base && (!left.base || operator === '+')) return { ...left, value };
  return !left.base && operator === '+' ? { ...right, value } : rejectUnrelocatable(value);
}

export function evaluate(expression: Expression, leaf: (leaf: Leaf) => Value): Value {
  switch (expression.kind) {
    case 'integer':
      return { value: expression.value };
    case 'unary': {
      const operand = evaluate(expression.operand, leaf);
      const { operator } = expression;
      if (operator === '+') return operand;
      const value = operator === '-' ? -operand.value : operator === '~' ? ~operand.value : BigInt(!operand.value);
      return operand.base ? rejectUnrelocatable(value) : { value };
    }
    case 'binary':
      return evaluateBinary(expression.operator, evaluate(expression.left, leaf), evaluate(expression.right, leaf));
    default:
      return leaf(expression);
  }
}

/** The value with its Thumb bit. */
export function addPointerTag({ value, tag }: Value): bigint {
  return tag ? value | BigInt(tag) : value;
}

/** The value of an expression, if it is a plain number given what is known of its symbols. */
export function evaluateConstant(
  expression: Expression,
  known?: (name: string) => Value | undefined,
): bigint | undefined {
  const { value, base } = evaluate(
    expression,
    (leaf) => (leaf.kind === 'symbol' && known?.(leaf.name)) || rejectUnrelocatable(1n),
  );
  return base ? undefined : value;
}
