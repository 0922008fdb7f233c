// Function calls (C17 6.5.2.2), and the check of a `printf` or `scanf` format against its arguments.
import { lookUp } from '../../look-up.ts';
import type { Expression, Type } from '../codegen/tree.ts';
import type { Token } from '../lexer.ts';
import { isInteger, unqualify } from '../types/types.ts';
import { getPosition, type Context } from './context.ts';
import { convertByAssignment, promoteArgument, requireComplete, requireSupported, toValue } from './conversions.ts';

const CONVERSION = /%(?<flags>[-+ #'\d.*]*)(?<length>hh|ll|[hljztL])?(?<letter>\[\^?\]?[^\]]*\]|[a-zA-Z%$])/g;
const INTEGER_TYPES = { hh: 'char', h: 'short', l: 'long', ll: 'long long', j: 'long long', L: 'long long' };

/** The type that one conversion prints, or stores through a pointer. */
function getConvertedType({ types }: Context, length: string, letter: string, isScan: boolean): Type | undefined {
  if ('diouxXn'.includes(letter)) {
    if (length === 'z' || length === 't') return types.size;
    return types.get(
      length.startsWith('h') && !isScan && letter !== 'n' ? 'int' : (lookUp(INTEGER_TYPES, length) ?? 'int'),
    );
  }
  if ('aAeEfFgG'.includes(letter))
    return types.get(length === 'L' ? 'long double' : isScan && length === '' ? 'float' : 'double');
  if (letter === 'p') return types.createPointer(types.void);
  if (length !== '' || !'cs['.includes(letter)) return undefined;
  return letter === 'c' && !isScan ? types.int : types.get('char');
}

/** Types of one size and register class are interchangeable. */
function isAcceptable(actual: Type, expected: Type): boolean {
  if (expected.kind === 'pointer') {
    return (
      actual.kind === 'pointer' && (expected.target.kind === 'void' || isAcceptable(actual.target, expected.target))
    );
  }
  return actual.size === expected.size && (isInteger(expected) ? isInteger(actual) : actual.kind === expected.kind);
}

function checkFormat(context: Context, format: Expression, values: Expression[], isScan: boolean): void {
  const { diagnostics, types } = context;
  if (format.kind !== 'address' || format.operand.kind !== 'string') return;
  const [text] = new TextDecoder().decode(format.operand.bytes).split('\0');
  const expected: [specifier: string, type: Type][] = [];
  for (const { 0: specifier, groups = {} } of text.matchAll(CONVERSION)) {
    const { flags, length = '', letter } = groups as { flags: string; length?: string; letter: string };
    if (letter === '%' || (isScan && flags.includes('*'))) continue;
    const type = getConvertedType(context, length, letter[0], isScan);
    if (!type) return;
    for (const star of flags.match(/\*/g) ?? []) expected.push([star, types.int]);
    expected.push([specifier, isScan || letter === 's' || letter === 'n' ? types.createPointer(type) : type]);
  }
  if (expected.length !== values.length)
    diagnostics.warn('format-count', getPosition(format), expected.length, values.length);
  for (const [index, [specifier, type]] of expected.slice(0, values.length).entries()) {
    const value = values[index];
    if (!isAcceptable(value.type, type))
      diagnostics.warn('format-type', getPosition(value), specifier, type.name, value.type.name);
  }
}

export function createCall(context: Context, token: Token, called: Expression, operands: Expression[]): Expression {
  const { diagnostics } = context;
  const callee = toValue(context, called);
  const type = callee.type.kind === 'pointer' ? callee.type.target : undefined;
  if (type?.kind !== 'function') return diagnostics.fail('not-callable', token, called.type.name);
  const { parameters, result, isVariadic, hasPrototype } = type;
  const name = called.kind === 'entity' ? called.entity.name : callee.type.name;
  if (hasPrototype && (isVariadic ? operands.length < parameters.length : operands.length !== parameters.length)) {
    diagnostics.fail('argument-count', token, name, parameters.length, operands.length);
  }
  if (result.kind !== 'void') requireComplete(context, result, token);
  requireSupported(context, result, token);
  const values = operands.map((operand, index) =>
    index < parameters.length
      ? convertByAssignment(context, operand, parameters[index])
      : promoteArgument(context, toValue(context, operand)),
  );
  if (isVariadic && parameters.length > 0 && /^(?:(?:f|d|s|sn|as)?printf|[fs]?scanf)$/.test(name)) {
    checkFormat(context, values[parameters.length - 1], values.slice(parameters.length), name.endsWith('scanf'));
  }
  return { kind: 'call', type: unqualify(result), location: called.location, callee, arguments: values };
}
