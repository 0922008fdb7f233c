// Expressions. A scalar is lowered to a value, and a struct, a union or an lvalue to an address.
import { addOffset, createAddress, type Address, type ArithmeticOperator, type Value } from '../machine/values.ts';
import { computeBinary, computeUnary, testNonZero, type Operands } from '../operations/arithmetic.ts';
import { loadBitField, storeBitField, truncateToWidth } from '../operations/bit-fields.ts';
import { convertValue } from '../operations/conversions.ts';
import { assignVariable, createConstant, createVariable, INT, isPair, loadValue } from '../operations/scalars.ts';
import { resolveAddress, storeValue } from '../operations/scalars.ts';
import { takeNextArgument } from '../operations/variadic.ts';
import type { BitField, Expression, Type } from '../tree.ts';
import { copyBytes, initialize } from './aggregates.ts';
import { lowerCall } from './calls.ts';
import { lowerChoice, lowerCondition } from './conditions.ts';
import type { FunctionContext } from './context.ts';
import { allocateDynamically, lowerSize, lowerWord, offsetPointer } from './pointers.ts';
import { subtractPointers, toAddress } from './pointers.ts';
import { isAggregate, toAbiType, toScalar } from './types.ts';

type Node<Kind> = Expression & { kind: Kind };

export function isLvalue(expression: Expression): boolean {
  if (expression.kind === 'member') return isLvalue(expression.operand);
  return ['entity', 'dereference', 'string', 'compound-literal'].includes(expression.kind);
}

function getBitField(expression: Expression): BitField | undefined {
  return expression.kind === 'member' ? expression.member.bitField : undefined;
}

function loadLvalue({ selector }: FunctionContext, lvalue: Expression, address: Address): Value {
  const field = getBitField(lvalue);
  const type = toScalar(lvalue.type);
  return field ? loadBitField(selector, address, field, type) : loadValue(selector, address, type);
}

/** Returns what `lvalue` then holds, unless that would take work and `isValueUsed` is false. */
function storeLvalue(
  { selector }: FunctionContext,
  lvalue: Expression,
  address: Address,
  value: Value,
  isValueUsed: boolean,
): Value {
  const field = getBitField(lvalue);
  const type = toScalar(lvalue.type);
  if (field) storeBitField(selector, value, address, field, type);
  else storeValue(selector, value, address, type.size);
  return field && isValueUsed ? truncateToWidth(selector, value, field.width, type) : value;
}

/** The address of an lvalue, or of the temporary that holds a struct or union. */
export function lowerAddress(context: FunctionContext, expression: Expression): Address {
  context.code.location = expression.location;
  switch (expression.kind) {
    case 'entity':
      return context.locate(expression.entity);
    case 'string':
      return createAddress(context.statics.getString(expression));
    case 'dereference':
      return toAddress(context, lowerValue(context, expression.operand)[0]);
    case 'member': {
      const { operand, member } = expression;
      const address = addOffset(lowerAddress(context, operand), member.offset);
      const isUnaligned = operand.type.alignment < member.type.alignment || member.offset % member.type.alignment !== 0;
      return isUnaligned ? { ...address, isUnaligned } : address;
    }
    case 'call':
      return lowerCall(context, expression).address as Address;
    case 'va-arg':
      if (context.layout.hasVariadicTemporary && !isAggregate(expression.type)) context.createSlot(expression.type);
      return takeNextArgument(context.selector, lowerAddress(context, expression.operand), toAbiType(expression.type));
    default: {
      const temporary = context.createTemporary(expression.type);
      lowerInto(context, expression, temporary);
      return temporary;
    }
  }
}

function assignAggregate(context: FunctionContext, { left, right, type, location }: Node<'assign'>): Address {
  const source = lowerAddress(context, right);
  const destination = lowerAddress(context, left);
  context.code.location = location;
  copyBytes(context, destination, source, type.size);
  return destination;
}

function lowerStatements(
  context: FunctionContext,
  { body, result }: Node<'statements'>,
  lowerResult: (result: Expression) => void,
): void {
  context.lowerBlock?.(body, () => result && lowerResult(result));
}

/** Evaluates a struct, a union or a compound literal into `destination`, which nothing else refers to yet. */
export function lowerInto(context: FunctionContext, expression: Expression, destination: Address): void {
  const lowerPart = (part: Expression): void => lowerInto(context, part, destination);
  switch (expression.kind) {
    case 'call':
      return void lowerCall(context, expression, destination);
    case 'compound-literal':
      return initialize(context, destination, expression.type, expression.initializer);
    case 'convert':
      return lowerPart(expression.operand);
    case 'comma':
      lowerEffect(context, expression.left);
      return lowerPart(expression.right);
    case 'conditional':
      return lowerChoice(
        context,
        expression.condition,
        () => lowerPart(expression.whenTrue),
        () => lowerPart(expression.whenFalse),
      );
    case 'statements':
      return lowerStatements(context, expression, lowerPart);
    default: {
      const source =
        expression.kind === 'assign' ? assignAggregate(context, expression) : lowerAddress(context, expression);
      copyBytes(context, destination, source, expression.type.size);
    }
  }
}

function convert({ selector }: FunctionContext, value: Value, from: Type, to: Type): Value {
  if (to.kind !== 'bool' || from.kind === 'bool') return convertValue(selector, value, toScalar(from), toScalar(to));
  return [selector.materializeCondition(testNonZero(selector, value, toScalar(from)))];
}

/** The right operand of `operator`, in the form that `applyOperator` takes. */
function lowerRightOperand(
  context: FunctionContext,
  operator: ArithmeticOperator,
  right: Expression,
  leftType: Type,
): Operands {
  if (leftType.kind === 'pointer') return [lowerWord(context, right)];
  if (operator !== '<<' && operator !== '>>') return lowerOperand(context, right);
  return convertValue(context.selector, lowerValue(context, right), toScalar(right.type), INT);
}

function applyOperator(
  context: FunctionContext,
  operator: ArithmeticOperator,
  left: Value,
  right: Operands,
  type: Type,
): Value {
  if (type.kind === 'pointer') return [offsetPointer(context, operator, left[0], (right as Value)[0], type.target)];
  return computeBinary(context.selector, operator, left, right, toScalar(type));
}

/** Walks down the left operands in a loop, so that a long sum does not exhaust the host's stack. */
function lowerBinary(context: FunctionContext, expression: Node<'binary'>): Value {
  const chain: Node<'binary'>[] = [];
  let first: Expression = expression;
  for (; first.kind === 'binary'; first = first.left) chain.push(first);
  return chain.reduceRight(
    (value, { operator, left, right, location }) => {
      const operand = lowerRightOperand(context, operator, right, left.type);
      context.code.location = location;
      return left.type.kind === 'pointer' && right.type.kind === 'pointer'
        ? subtractPointers(context, value, operand as Value, left.type.target)
        : applyOperator(context, operator, value, operand, left.type);
    },
    lowerValue(context, first),
  );
}

function lowerAssignment(
  context: FunctionContext,
  { left, right, location }: Node<'assign'>,
  isValueUsed: boolean,
): Value {
  const value = lowerValue(context, right);
  const address = lowerAddress(context, left);
  context.code.location = location;
  return storeLvalue(context, left, address, value, isValueUsed);
}

function lowerUpdate(context: FunctionContext, update: Node<'update'>, isValueUsed: boolean): Value {
  const { operator, left, right, operationType } = update;
  const operand = lowerRightOperand(context, operator, right, operationType);
  const target = lowerAddress(context, left);
  const address = target.index ? resolveAddress(context.selector, target) : target;
  context.code.location = update.location;
  const before = loadLvalue(context, left, address);
  const result = applyOperator(
    context,
    operator,
    convert(context, before, left.type, operationType),
    operand,
    operationType,
  );
  const after = storeLvalue(
    context,
    left,
    address,
    convert(context, result, operationType, left.type),
    isValueUsed && !update.isPostfix,
  );
  return update.isPostfix ? before : after;
}

/** The value of one of two branches. */
function lowerSelection(context: FunctionContext, condition: Expression, type: Type, branches: (() => Value)[]): Value {
  const result = createVariable(context.selector, toScalar(type));
  const [whenTrue, whenFalse] = branches.map((lower) => () => assignVariable(context.selector, result, lower()));
  lowerChoice(context, condition, whenTrue, whenFalse);
  return result;
}

export function lowerValue(context: FunctionContext, expression: Expression): Value {
  const { selector, code } = context;
  const { type } = expression;
  code.location = expression.location;
  switch (expression.kind) {
    case 'constant':
      return createConstant(selector, expression.bits, toScalar(type));
    case 'address':
      return [lowerAddress(context, expression.operand)];
    case 'convert':
      return convert(context, lowerValue(context, expression.operand), expression.operand.type, type);
    case 'unary':
      return computeUnary(selector, expression.operator, lowerValue(context, expression.operand), toScalar(type));
    case 'binary':
      return lowerBinary(context, expression);
    case 'not':
    case 'comparison':
      return [selector.materializeCondition(lowerCondition(context, expression))];
    case 'and':
    case 'or':
      return lowerSelection(context, expression, type, [() => [1n], () => [0n]]);
    case 'conditional': {
      const branches = [expression.whenTrue, expression.whenFalse].map((branch) => () => lowerValue(context, branch));
      return lowerSelection(context, expression.condition, type, branches);
    }
    case 'comma':
      lowerEffect(context, expression.left);
      return lowerValue(context, expression.right);
    case 'assign':
      return lowerAssignment(context, expression, true);
    case 'update':
      return lowerUpdate(context, expression, true);
    case 'call':
      return lowerCall(context, expression).value;
    case 'size':
      return [lowerSize(context, expression.operandType)];
    case 'alloca':
      return [allocateDynamically(context, lowerWord(context, expression.operand))];
    case 'frame-address':
      return [selector.getFrameAddress()];
    case 'statements': {
      let value: Value = [];
      lowerStatements(context, expression, (result) => (value = lowerValue(context, result)));
      return value;
    }
    default:
      return loadLvalue(context, expression, lowerAddress(context, expression));
  }
}

/** Like `lowerValue`, but leaves a variable in memory for an instruction that can take it from there. */
export function lowerOperand(context: FunctionContext, expression: Expression): Operands {
  const type = toScalar(expression.type);
  const isPlain = isLvalue(expression) && !getBitField(expression) && type.size >= 4 && !isPair(context.selector, type);
  return isPlain ? [{ kind: 'memory', address: lowerAddress(context, expression) }] : lowerValue(context, expression);
}

/** Evaluates an expression whose value is not used. */
export function lowerEffect(context: FunctionContext, expression: Expression): void {
  const lowerPart = (part: Expression): void => lowerEffect(context, part);
  context.code.location = expression.location;
  switch (expression.kind) {
    case 'constant':
    case 'entity':
      return;
    case 'convert':
      return lowerPart(expression.operand);
    case 'comma':
      lowerPart(expression.left);
      return lowerPart(expression.right);
    case 'conditional':
      return lowerChoice(
        context,
        expression.condition,
        () => lowerPart(expression.whenTrue),
        () => lowerPart(expression.whenFalse),
      );
    case 'statements':
      return lowerStatements(context, expression, lowerPart);
    case 'assign':
      return void (isAggregate(expression.type)
        ? assignAggregate(context, expression)
        : lowerAssignment(context, expression, false));
    case 'update':
      return void lowerUpdate(context, expression, false);
    case 'call':
      return void lowerCall(context, expression);
    case 'va-start':
      return context.initializeList?.(lowerAddress(context, expression.operand));
    default: {
      const hasValue =
        !isAggregate(expression.type) && expression.type.kind !== 'void' && expression.type.kind !== 'function';
      void (hasValue ? lowerValue(context, expression) : lowerAddress(context, expression));
    }
  }
}
