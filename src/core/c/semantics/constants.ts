// Constant arithmetic (C17 6.6). Operators fold as the tree is built, so a constant expression is simply a node of kind
// `constant`. Floats go through the emulator's soft-float, which rounds once and exactly as the target would.
import { getFormat, pack, unpack, type Format, type Unpacked } from '../../machine/float/format.ts';
import type { Mode } from '../../machine/float/mode.ts';
import * as soft from '../../machine/float/soft.ts';
import type { ArithmeticOperator, ComparisonOperator } from '../codegen/machine/values.ts';
import type { Expression, Type } from '../codegen/tree.ts';
import { isVariablyModified } from '../types/types.ts';

export type Constant = Expression & { kind: 'constant' };

export const FLOAT_MODE: Mode = { rounding: 'nearest-even', defaultNaN: 'positive', propagate: 'first' };

/** Wraps an integer's `value` into the range of `type`. */
export function createConstant(
  value: bigint | number | boolean,
  type: Type,
  location: Expression['location'],
): Constant {
  const bits =
    type.kind === 'signed' ? BigInt.asIntN(8 * type.size, BigInt(value)) : BigInt.asUintN(8 * type.size, BigInt(value));
  return { kind: 'constant', type, location, bits };
}

export function getFloatFormat({ size, formatBits = 8 * size }: Type): Format {
  return getFormat(formatBits);
}

export function packFloat(number: Unpacked, type: Type): bigint {
  return pack(getFloatFormat(type), number, FLOAT_MODE);
}

function toNumber({ type, bits }: Constant): Unpacked {
  return type.kind === 'float' ? unpack(getFloatFormat(type), bits) : soft.fromInteger(bits);
}

export function isTrue({ type, bits }: Constant): boolean {
  return (type.kind === 'float' ? bits & ~getFloatFormat(type).signMask : bits) !== 0n;
}

export function foldConversion(constant: Constant, type: Type): bigint {
  if (type.kind === 'bool') return BigInt(isTrue(constant));
  if (type.kind === 'float') return packFloat(toNumber(constant), type);
  if (constant.type.kind !== 'float') return constant.bits;
  const number = toNumber(constant);
  if (number.kind !== 'finite') return 0n;
  const magnitude = number.significand << BigInt(number.exponent);
  return number.negative ? -magnitude : magnitude;
}

const FLOAT_OPERATIONS: Partial<Record<ArithmeticOperator, typeof soft.add>> = {
  '+': soft.add,
  '-': soft.sub,
  '*': soft.mul,
  '/': soft.div,
};

/** Returns undefined for an integer division by zero. */
export function foldArithmetic(operator: ArithmeticOperator, left: Constant, right: Constant): bigint | undefined {
  const operation = left.type.kind === 'float' && FLOAT_OPERATIONS[operator];
  if (operation) return packFloat(operation(FLOAT_MODE, toNumber(left), toNumber(right)), left.type);
  const [a, b] = [left.bits, right.bits];
  switch (operator) {
    case '+':
      return a + b;
    case '-':
      return a - b;
    case '*':
      return a * b;
    case '/':
      return b === 0n ? undefined : a / b;
    case '%':
      return b === 0n ? undefined : a % b;
    case '&':
      return a & b;
    case '|':
      return a | b;
    case '^':
      return a ^ b;
    case '<<':
      return a << BigInt.asUintN(7, b);
    case '>>':
      return a >> BigInt.asUintN(7, b);
  }
}

export function foldComparison(operator: ComparisonOperator, left: Constant, right: Constant): boolean {
  const order =
    left.type.kind === 'float'
      ? soft.compare(FLOAT_MODE, toNumber(left), toNumber(right))
      : Number(left.bits - right.bits);
  return { '==': order === 0, '!=': order !== 0, '<': order < 0, '<=': order <= 0, '>': order > 0, '>=': order >= 0 }[
    operator
  ];
}

function hasStaticAddress(lvalue: Expression, pointerSize: number, isFileScope: boolean): boolean {
  if (lvalue.kind === 'entity') return lvalue.entity.storage !== 'automatic';
  if (lvalue.kind === 'member') return hasStaticAddress(lvalue.operand, pointerSize, isFileScope);
  if (lvalue.kind === 'dereference') return isLinkTimeConstant(lvalue.operand, pointerSize, isFileScope);
  return (
    lvalue.kind === 'string' ||
    (isFileScope && lvalue.kind === 'compound-literal' && isLinkTimeConstant(lvalue, pointerSize, true))
  );
}

/** Whether `value` can initialise a static object: a number, or a symbol's address plus a number. */
export function isLinkTimeConstant(value: Expression, pointerSize: number, isFileScope: boolean): boolean {
  const isConstant = (operand: Expression): boolean => isLinkTimeConstant(operand, pointerSize, isFileScope);
  switch (value.kind) {
    case 'constant':
    case 'string':
      return true;
    case 'compound-literal':
      return value.initializer.every((entry) => isConstant(entry.value));
    case 'address':
      return hasStaticAddress(value.operand, pointerSize, isFileScope);
    case 'convert':
      return (
        value.type.size === pointerSize &&
        value.type.kind !== 'float' &&
        value.operand.kind !== 'compound-literal' &&
        isConstant(value.operand)
      );
    case 'binary':
      return (
        (value.operator === '+' || value.operator === '-') &&
        value.right.kind === 'constant' &&
        value.right.type.kind !== 'pointer' &&
        !isVariablyModified(value.type) &&
        isConstant(value.left)
      );
    default:
      return false;
  }
}
