// A call expression: its arguments, the temporaries that they need, and its result.
import type { Convention } from '../../../abi/convention.ts';
import { CONVENTIONS } from '../../../abi/conventions.ts';
import { assignArgumentLocations } from '../../../abi/assign-locations.ts';
import type { ValueLocation } from '../../../abi/call-layout.ts';
import type { Target } from '../../../abi/targets.ts';
import type { Signature } from '../../../abi/types.ts';
import type { Address, Value } from '../machine/values.ts';
import { emitCall, isRegisterPiece, type Argument } from '../operations/call-sequence.ts';
import { toScalar, toAbiType, isAggregate } from './types.ts';
import type { Expression, FunctionType, Type } from '../tree.ts';
import { copyBytes } from './aggregates.ts';
import type { Transfer } from './clang-layout.ts';
import type { FunctionContext } from './context.ts';
import { isLvalue, lowerAddress, lowerValue } from './expressions.ts';

export function getConvention({ convention }: FunctionType, target: Target): Convention {
  return CONVENTIONS[convention ?? target.convention];
}

export function getSignature(
  { result, parameters, isVariadic }: FunctionType,
  argumentTypes: readonly Type[],
): Signature {
  return {
    result: result.kind === 'void' ? undefined : toAbiType(result),
    parameters: argumentTypes.map(toAbiType),
    named: isVariadic ? parameters.length : undefined,
  };
}

/** Leaves a gap in the frame where Clang has a temporary that this compiler does without. */
export function reserveCoercion(
  context: FunctionContext,
  placed: ValueLocation | undefined,
  transfer: Transfer,
  destination?: Address,
): void {
  const extent =
    placed && 'members' in placed.type && !placed.byReference && context.layout.getCoercion(placed, transfer);
  if (!extent) return;
  context.selector.frame.createSlot(...extent);
  if (destination) context.alignForCopy(destination, placed.size);
}

/** Makes the copy of a struct that is passed by reference. A temporary needs none. */
function prepareAggregate(
  context: FunctionContext,
  expression: Expression,
  address: Address,
  placed: ValueLocation,
): Argument {
  reserveCoercion(context, placed, 'argument');
  const { base } = address;
  if (base.kind === 'slot' && address.offset === 0 && !placed.pieces.some(isRegisterPiece)) {
    base.alignment = Math.max(base.alignment, context.layout.stackArgumentAlignment);
  }
  if (!placed.byReference) return address;
  if (!isLvalue(expression)) return [address];
  const copy = context.createTemporary(expression.type);
  copyBytes(context, copy, address, expression.type.size);
  return [copy];
}

/** Returns a scalar result. A struct or union goes to `destination`, or to a new temporary. */
export function lowerCall(
  context: FunctionContext,
  call: Expression & { kind: 'call' },
  destination?: Address,
): { value: Value; address?: Address } {
  const { selector, code, layout } = context;
  const { target } = selector.module;
  const type = (call.callee.type as Type & { kind: 'pointer' }).target as FunctionType;
  const convention = getConvention(type, target);
  const signature = getSignature(
    type,
    call.arguments.map((argument) => argument.type),
  );
  const placement = assignArgumentLocations(target, signature, convention);
  const { result } = placement;
  // The callee may turn out to be variadic.
  if (!type.hasPrototype)
    placement.vectorCount = assignArgumentLocations(target, { ...signature, named: 0 }, convention).vectorCount;

  const [pointer] = lowerValue(context, call.callee);
  const evaluated = call.arguments.map((argument) =>
    isAggregate(argument.type) ? lowerAddress(context, argument) : lowerValue(context, argument),
  );
  code.location = call.location;
  let resultAddress = destination ?? (result?.byReference ? context.createTemporary(call.type) : undefined);
  const passed = evaluated.map((argument, index) =>
    'base' in argument
      ? prepareAggregate(context, call.arguments[index], argument, placement.parameters[index])
      : argument,
  );
  if (isAggregate(call.type)) resultAddress ??= context.createTemporary(call.type);
  reserveCoercion(context, result, 'result', resultAddress);
  if (code.isReachable) selector.reserveRegisters(layout.countCallRegisters(placement, passed, type.isVariadic));

  const isDirect = typeof pointer !== 'bigint' && pointer.kind === 'address' && pointer.offset === 0 && !pointer.index;
  const callee = isDirect && pointer.base.kind === 'symbol' ? pointer.base : selector.toRegister(pointer);
  const value = emitCall(selector, { callee, convention, placement, arguments: passed, resultAddress });
  if (!result || resultAddress || result.size >= 4) return { value, address: resultAddress };
  return { value: [selector.extend(selector.toRegister(value[0]), toScalar(call.type), 4)] };
}
