// The constraints and result types of C's operators (C17 6.5). Each function checks its operands, converts them, and
// returns the operator's node, or its value if the operands are constants.
import type { ArithmeticOperator, ComparisonOperator } from '../codegen/machine/values.ts';
import type { Expression, Type } from '../codegen/tree.ts';
import type { Token } from '../lexer.ts';
import {
  areCompatibleUnqualified,
  getMemberPaths,
  getQualifiers,
  isArithmetic,
  isConst,
  isInteger,
  isScalar,
  isVariablyModified,
  qualify,
  unqualify,
} from '../types/types.ts';
import { createConstant, foldArithmetic, foldComparison, getFloatFormat, isTrue } from './constants.ts';
import type { Context } from './context.ts';
import {
  areTargetsConvertible,
  convert,
  convertByAssignment,
  createAddress,
  getCommonType,
  getPromotedType,
  isLvalue,
  isNullPointer,
  promote,
  requireComplete,
  toCondition,
  toRvalue,
  toValue,
} from './conversions.ts';

function failOperands({ diagnostics }: Context, token: Token, left: Expression, right: Expression): never {
  return diagnostics.fail('invalid-operands', token, token.text, left.type.name, right.type.name);
}

/** As in GNU C, a pointer to `void` moves by bytes. */
function requirePointerArithmetic(context: Context, target: Type, token: Token): void {
  if (target.kind !== 'void') requireComplete(context, target, token);
}

/** The type in which `left operator right` is computed, and `right` converted for it. */
function checkArithmetic(
  context: Context,
  operator: ArithmeticOperator,
  token: Token,
  left: Expression,
  right: Expression,
): [Type, Expression] {
  if (left.type.kind === 'pointer' && isInteger(right.type) && (operator === '+' || operator === '-')) {
    requirePointerArithmetic(context, left.type.target, token);
    return [unqualify(left.type), promote(context, right)];
  }
  const isValid = '+-*/'.includes(operator) ? isArithmetic : isInteger;
  if (!isValid(left.type) || !isValid(right.type)) failOperands(context, token, left, right);
  if (operator === '<<' || operator === '>>') return [getPromotedType(context, left), promote(context, right)];
  const type = getCommonType(context, left, right);
  const isZero = right.kind === 'constant' && right.bits === 0n && isInteger(type);
  if (isZero && (operator === '/' || operator === '%') && !context.isConstantExpected)
    context.diagnostics.warn('division-by-zero', token);
  return [type, convert(context, right, type)];
}

export function createArithmetic(
  context: Context,
  operator: ArithmeticOperator,
  location: Token,
  first: Expression,
  second: Expression,
): Expression {
  let [left, right] = [toValue(context, first), toValue(context, second)];
  if (operator === '-' && left.type.kind === 'pointer' && right.type.kind === 'pointer') {
    const { target } = left.type;
    if (!areCompatibleUnqualified(target, right.type.target)) failOperands(context, location, left, right);
    requirePointerArithmetic(context, target, location);
    const type = context.types.difference;
    if (left.kind !== 'constant' || right.kind !== 'constant')
      return { kind: 'binary', operator, type, location, left, right };
    return createConstant((left.bits - right.bits) / BigInt(target.size || 1), type, location);
  }
  if (operator === '+' && right.type.kind === 'pointer' && isInteger(left.type)) [left, right] = [right, left];
  const [type, operand] = checkArithmetic(context, operator, location, left, right);
  left = convert(context, left, type);
  if (left.kind === 'constant' && operand.kind === 'constant' && !isVariablyModified(type)) {
    const scaled =
      type.kind === 'pointer' ? { ...operand, bits: operand.bits * BigInt(type.target.size || 1) } : operand;
    const value = foldArithmetic(operator, left, scaled);
    if (value !== undefined) {
      const constant = createConstant(value, type, location);
      const isShift = operator === '<<' || operator === '>>';
      const overflows = isShift
        ? operand.bits < 0 || operand.bits >= 8 * type.size
        : type.kind === 'signed' && constant.bits !== value;
      if (overflows) context.diagnostics.warn('overflow', location);
      return constant;
    }
  }
  return { kind: 'binary', operator, type, location, left, right: operand };
}

/** The type to which a comparison or `?:` converts two scalars. */
function getSharedType(context: Context, token: Token, left: Expression, right: Expression): Type {
  const { diagnostics, types } = context;
  if (isArithmetic(left.type) && isArithmetic(right.type)) return getCommonType(context, left, right);
  const [pointer, other] =
    left.type.kind === 'pointer' && !(isNullPointer(left) && right.type.kind === 'pointer')
      ? [left, right]
      : [right, left];
  if (pointer.type.kind !== 'pointer' || !isScalar(other.type) || other.type.kind === 'float')
    return failOperands(context, token, left, right);
  if (isNullPointer(other)) return unqualify(pointer.type);
  if (other.type.kind !== 'pointer') {
    diagnostics.warn('integer-pointer-conversion', token, other.type.name, pointer.type.name);
    return unqualify(pointer.type);
  }
  const [target, otherTarget] = [pointer.type.target, other.type.target];
  if (!areTargetsConvertible(target, otherTarget))
    diagnostics.warn('incompatible-pointers', token, other.type.name, pointer.type.name);
  return types.createPointer(
    qualify(
      areCompatibleUnqualified(target, otherTarget) ? target : types.void,
      getQualifiers(target) | getQualifiers(otherTarget),
    ),
  );
}

export function createComparison(context: Context, location: Token, first: Expression, second: Expression): Expression {
  const operator = location.text as ComparisonOperator;
  const values = [toValue(context, first), toValue(context, second)];
  const sharedType = getSharedType(context, location, values[0], values[1]);
  const [left, right] = values.map((value) =>
    value.type.kind === 'pointer' ? value : convert(context, value, sharedType),
  );
  const type = context.types.int;
  if (left.kind === 'constant' && right.kind === 'constant')
    return createConstant(foldComparison(operator, left, right), type, location);
  return { kind: 'comparison', operator, type, location, left, right };
}

export function createLogical(context: Context, location: Token, first: Expression, second: Expression): Expression {
  const [left, right] = [toCondition(context, first, location), toCondition(context, second, location)];
  const isOr = location.text === '||';
  const type = context.types.int;
  if (left.kind === 'constant' && isTrue(left) === isOr) return createConstant(isOr, type, location);
  if (left.kind === 'constant' && right.kind === 'constant') return createConstant(isTrue(right), type, location);
  return { kind: isOr ? 'or' : 'and', type, location, left, right };
}

export function createConditional(
  context: Context,
  location: Token,
  test: Expression,
  branches: Expression[],
): Expression {
  const condition = toCondition(context, test, location);
  const values = branches.map((branch) => toValue(context, branch));
  const [first, second] = values;
  let type = context.types.void;
  if (first.type.kind === 'record' && areCompatibleUnqualified(first.type, second.type)) type = unqualify(first.type);
  else if (first.type.kind !== 'void' && second.type.kind !== 'void')
    type = getSharedType(context, location, first, second);
  const [whenTrue, whenFalse] = values.map((value) => convert(context, value, type));
  if (condition.kind === 'constant') return toRvalue(isTrue(condition) ? whenTrue : whenFalse);
  return { kind: 'conditional', type, location, condition, whenTrue, whenFalse };
}

function hasConstMember(type: Type): boolean {
  return type.kind === 'record' && type.members.some((member) => isConst(member.type) || hasConstMember(member.type));
}

function requireAssignable(context: Context, target: Expression, token: Token): void {
  const { type } = target;
  if (!isLvalue(target) || type.kind === 'array' || type.kind === 'function')
    context.diagnostics.fail('not-assignable', token, token.text, type.name);
  requireComplete(context, type, token);
  if (isConst(type) || hasConstMember(type)) context.diagnostics.fail('read-only', token, token.text, type.name);
}

/** `=`, a compound assignment, or with no `value`, `++` or `--`. */
export function createAssignment(
  context: Context,
  location: Token,
  left: Expression,
  value?: Expression,
  isPostfix = false,
): Expression {
  requireAssignable(context, left, location);
  const type = unqualify(left.type);
  if (value && location.text === '=')
    return { kind: 'assign', type, location, left, right: convertByAssignment(context, value, type) };
  if (!value && !isScalar(type)) context.diagnostics.fail('invalid-operand', location, location.text, type.name);
  const operator = location.text.slice(0, -1) as ArithmeticOperator;
  const operand = value ? toValue(context, value) : createConstant(1, context.types.int, location);
  const [operationType, right] = checkArithmetic(context, operator, location, toValue(context, left), operand);
  return { kind: 'update', operator, type, location, left, right, operationType, isPostfix };
}

export function createDereference(context: Context, location: Token, pointer: Expression): Expression {
  const operand = toValue(context, pointer);
  if (operand.type.kind !== 'pointer')
    return context.diagnostics.fail('invalid-operand', location, location.text, operand.type.name);
  return { kind: 'dereference', type: operand.type.target, location, operand };
}

export function createSubscript(context: Context, token: Token, array: Expression, index: Expression): Expression {
  const location = { ...token, text: '[]' };
  return createDereference(context, location, createArithmetic(context, '+', location, array, index));
}

export function isBitField(expression: Expression): boolean {
  return expression.kind === 'member' && expression.member.bitField !== undefined;
}

/** `&`, `*`, `+`, `-`, `~` or `!`. */
export function createUnary(context: Context, location: Token, expression: Expression): Expression {
  const { text: operator } = location;
  if (operator === '*') return createDereference(context, location, expression);
  if (operator === '&') {
    const isRegister = expression.kind === 'entity' && expression.entity.isRegister;
    if (!isLvalue(expression) || isBitField(expression) || isRegister)
      context.diagnostics.fail('not-addressable', location);
    return createAddress(context, expression, expression.type, location);
  }
  const value = toCondition(context, expression, location);
  if (operator === '!') {
    const type = context.types.int;
    return value.kind === 'constant'
      ? createConstant(!isTrue(value), type, location)
      : { kind: 'not', type, location, operand: value };
  }
  if (!(operator === '~' ? isInteger : isArithmetic)(value.type))
    context.diagnostics.fail('invalid-operand', location, operator, value.type.name);
  const operand = promote(context, value);
  const type = unqualify(operand.type);
  if (operator !== '-' && operator !== '~') return toRvalue(operand);
  if (operand.kind !== 'constant') return { kind: 'unary', operator, type, location, operand };
  if (type.kind === 'float') return createConstant(operand.bits ^ getFloatFormat(type).signMask, type, location);
  return createConstant(operator === '-' ? -operand.bits : ~operand.bits, type, location);
}

/** `.` or `->`. */
export function createMemberAccess(context: Context, operator: Token, base: Expression, name: Token): Expression {
  const { diagnostics } = context;
  const isPointer = base.type.kind === 'pointer' || base.type.kind === 'array';
  const record = isPointer ? createDereference(context, operator, base) : base;
  if (record.type.kind !== 'record')
    return diagnostics.fail('invalid-operand', operator, operator.text, base.type.name);
  if (isPointer !== (operator.text === '->'))
    diagnostics.fail('wrong-member-operator', operator, base.type.name, isPointer ? '->' : '.');
  requireComplete(context, record.type, operator);
  const path =
    getMemberPaths(record.type).get(name.text) ?? diagnostics.fail('no-member', name, record.type.name, name.text);
  return path.reduce<Expression>(
    (operand, member) => ({
      kind: 'member',
      type: qualify(member.type, getQualifiers(operand.type)),
      location: name,
      operand,
      member,
    }),
    record,
  );
}
