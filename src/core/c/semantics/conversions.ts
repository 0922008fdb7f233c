// Implicit conversions (C17 6.3) and casts. Each one that changes a representation becomes a node of the tree.
import type { Expression, Type } from '../codegen/tree.ts';
import type { Position } from '../diagnostics.ts';
import {
  areCompatibleUnqualified,
  getCanonical,
  getQualifiers,
  isArithmetic,
  isInteger,
  isScalar,
  unqualify,
} from '../types/types.ts';
import { createConstant, foldConversion } from './constants.ts';
import { getPosition, type Context } from './context.ts';

export function isLvalue(expression: Expression): boolean {
  if (expression.kind === 'member') return isLvalue(expression.operand);
  return ['entity', 'dereference', 'string', 'compound-literal'].includes(expression.kind);
}

export function isNullPointer(value: Expression): boolean {
  const { type } = value;
  return (
    value.kind === 'constant' &&
    value.bits === 0n &&
    (type.kind === 'pointer' ? type.target.kind === 'void' : isInteger(type))
  );
}

export function requireComplete({ diagnostics }: Context, type: Type, position: Position): void {
  if (type.isIncomplete) diagnostics.fail('incomplete-type', position, type.name);
}

/** `__int128` has a size and a layout, but no operations. */
export function requireSupported({ diagnostics }: Context, type: Type, position: Position): void {
  if (type.size > 8 && isInteger(type)) diagnostics.fail('unsupported', position, getCanonical(type).name);
}

/** The address of `lvalue` if it is a plain number, as in `&((struct s *)0)->member`. */
function findNumericAddress(lvalue: Expression): bigint | undefined {
  if (lvalue.kind === 'dereference') return lvalue.operand.kind === 'constant' ? lvalue.operand.bits : undefined;
  if (lvalue.kind !== 'member') return undefined;
  const base = findNumericAddress(lvalue.operand);
  return base === undefined ? undefined : base + BigInt(lvalue.member.offset);
}

export function createAddress(
  { types }: Context,
  operand: Expression,
  target: Type,
  location = operand.location,
): Expression {
  const type = types.createPointer(target);
  const address = findNumericAddress(operand);
  return address === undefined ? { kind: 'address', type, location, operand } : createConstant(address, type, location);
}

/** Prepares `expression` for use as a value: an array or a function decays to a pointer. */
export function toValue(context: Context, expression: Expression): Expression {
  const { type, location } = expression;
  if (type.kind === 'array') return createAddress(context, expression, type.element);
  if (type.kind === 'function') return createAddress(context, expression, type);
  if (type.kind !== 'void') requireComplete(context, type, getPosition(expression));
  requireSupported(context, type, getPosition(expression));
  const constant = context.isConstantExpected && expression.kind === 'entity' && expression.entity.constant;
  return constant ? { ...constant, location } : expression;
}

/** The same value, as something that cannot be assigned to. */
export function toRvalue(value: Expression): Expression {
  return isLvalue(value)
    ? { kind: 'convert', type: unqualify(value.type), location: value.location, operand: value }
    : value;
}

export function convert(context: Context, value: Expression, type: Type): Expression {
  const { location } = value;
  if (type.kind === 'record' || getCanonical(value.type) === getCanonical(type)) return value;
  requireSupported(context, type, getPosition(value));
  if (value.kind === 'constant' && type.kind !== 'void')
    return createConstant(foldConversion(value, type), unqualify(type), location);
  if (value.kind === 'address' && type.kind === 'pointer') return { ...value, type: unqualify(type) };
  return { kind: 'convert', type: unqualify(type), location, operand: value };
}

/** An assignment to a bit-field is promoted as the bit-field is. */
function findBitFieldWidth(value: Expression): number | undefined {
  if (value.kind === 'assign' || (value.kind === 'update' && !value.isPostfix)) return findBitFieldWidth(value.left);
  if (value.kind === 'comma') return findBitFieldWidth(value.right);
  return value.kind === 'member' ? value.member.bitField?.width : undefined;
}

/** The type after the integer promotions. */
export function getPromotedType({ types }: Context, value: Expression): Type {
  const { type } = value;
  if (!isInteger(type)) return unqualify(type);
  const width = findBitFieldWidth(value) ?? 8 * type.size;
  return width < 8 * types.int.size ? types.int : (type.underlying ?? getCanonical(type));
}

export function promote(context: Context, value: Expression): Expression {
  return !isInteger(value.type) ? value : convert(context, value, getPromotedType(context, value));
}

/** The default argument promotions. */
export function promoteArgument(context: Context, value: Expression): Expression {
  if (value.type.kind === 'void') requireComplete(context, value.type, getPosition(value));
  return value.type.kind === 'float' && value.type.size === 4
    ? convert(context, value, context.types.get('double'))
    : promote(context, value);
}

/** The type that the usual arithmetic conversions give. */
export function getCommonType(context: Context, left: Expression, right: Expression): Type {
  const [first, second] = [getPromotedType(context, left), getPromotedType(context, right)];
  const [higher, lower] = (first.rank ?? 0) >= (second.rank ?? 0) ? [first, second] : [second, first];
  const losesValues = higher.kind === 'signed' && lower.kind === 'unsigned' && higher.size === lower.size;
  return losesValues ? context.types.getUnsigned(higher) : higher;
}

/** Whether a pointer to one converts to a pointer to the other without a cast. Only their signedness may differ. */
export function areTargetsConvertible(left: Type, right: Type): boolean {
  const differInSign = isInteger(left) && left.rank === right.rank;
  return left.kind === 'void' || right.kind === 'void' || differInSign || areCompatibleUnqualified(left, right);
}

/** Converts as assignment, initialisation, argument passing and `return` do (C17 6.5.16.1). */
export function convertByAssignment(context: Context, expression: Expression, type: Type): Expression {
  const { diagnostics } = context;
  const value = toValue(context, expression);
  const source = value.type;
  const position = getPosition(value);
  if (type.kind === 'pointer' && source.kind === 'pointer') {
    if (!areTargetsConvertible(type.target, source.target))
      diagnostics.warn('incompatible-pointers', position, source.name, type.name);
    else if (getQualifiers(source.target) & ~getQualifiers(type.target))
      diagnostics.warn('discarded-const', position, source.name, type.name);
  } else if ((type.kind === 'pointer' && isInteger(source)) || (isInteger(type) && source.kind === 'pointer')) {
    const isValid = type.kind === 'pointer' ? isNullPointer(value) : type.kind === 'bool';
    if (!isValid) diagnostics.warn('integer-pointer-conversion', position, source.name, type.name);
  } else if (
    type.kind === 'record' ? !areCompatibleUnqualified(type, source) : !isArithmetic(type) || !isArithmetic(source)
  ) {
    diagnostics.fail('incompatible-types', position, source.name, type.name);
  }
  return convert(context, value, type);
}

export function createCast(context: Context, operand: Expression, type: Type, position: Position): Expression {
  const value = toValue(context, operand);
  const kinds = [type.kind, value.type.kind];
  const isValid =
    type.kind === 'record'
      ? areCompatibleUnqualified(type, value.type)
      : type.kind === 'void' ||
        (isScalar(type) && isScalar(value.type) && !(kinds.includes('pointer') && kinds.includes('float')));
  if (!isValid) context.diagnostics.fail('invalid-cast', position, value.type.name, type.name);
  return toRvalue(convert(context, value, type));
}

/** The operand of `if`, `!`, `&&` and the like. */
export function toCondition(
  context: Context,
  expression: Expression,
  position: Position & { text: string },
): Expression {
  const value = toValue(context, expression);
  if (!isScalar(value.type)) context.diagnostics.fail('invalid-operand', position, position.text, value.type.name);
  return value;
}
