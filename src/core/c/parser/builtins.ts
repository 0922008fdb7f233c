// The `__builtin_` functions that need the compiler's help. `__builtin_memcpy` and its kin are calls to the library.
import { lookUp } from '../../look-up.ts';
import { QUIET, type Unpacked } from '../../machine/float/format.ts';
import type { Expression } from '../codegen/tree.ts';
import type { Token } from '../lexer.ts';
import { createConstant, packFloat } from '../semantics/constants.ts';
import { getPosition } from '../semantics/context.ts';
import {
  convert,
  convertByAssignment,
  isLvalue,
  requireComplete,
  requireSupported,
  toRvalue,
  toValue,
} from '../semantics/conversions.ts';
import { createMemberAccess, createUnary } from '../semantics/operators.ts';
import { areCompatibleUnqualified } from '../types/types.ts';
import { parseTypeName } from './declarators.ts';
import { parseArguments, parseAssignment, parsePostfix } from './expressions.ts';
import type { Parser } from './parser.ts';

type Builtin = (parser: Parser, location: Token) => Expression;

function parseOperands(parser: Parser, name: Token, count: number): Expression[] {
  const operands = parseArguments(parser);
  return operands.length === count
    ? operands
    : parser.diagnostics.fail('argument-count', name, name.text, count, operands.length);
}

/** Parses `"(" first "," second ")"`, where either may be a type. */
function parsePair<First, Second>(
  parser: Parser,
  parseFirst: (parser: Parser) => First,
  parseSecond: (parser: Parser, first: First) => Second,
): [First, Second] {
  parser.expect('(');
  const first = parseFirst(parser);
  parser.expect(',');
  const second = parseSecond(parser, first);
  parser.expect(')');
  return [first, second];
}

/** The `va_list` that `operand` names. Where that type is an array, a parameter holds a pointer to it. */
function toArgumentList(parser: Parser, operand: Expression): Expression {
  const type = parser.types.variableArgumentList;
  if (isLvalue(operand) && areCompatibleUnqualified(operand.type, type)) return operand;
  if (
    type.kind === 'array' &&
    operand.type.kind === 'pointer' &&
    areCompatibleUnqualified(operand.type.target, type.element)
  ) {
    return { kind: 'dereference', type, location: operand.location, operand };
  }
  return parser.diagnostics.fail('incompatible-types', getPosition(operand), operand.type.name, 'va_list');
}

function createNothing(parser: Parser, location: Token): Expression {
  return convert(parser, createConstant(0, parser.types.int, location), parser.types.void);
}

function defineFloat(typeName: string, number: Unpacked): Builtin {
  return (parser, location) => {
    const type = parser.types.get(typeName);
    parseOperands(parser, location, number.kind === 'nan' ? 1 : 0);
    return createConstant(packFloat(number, type), type, location);
  };
}

const INFINITY: Unpacked = { kind: 'infinite', negative: false };
const NAN: Unpacked = { kind: 'nan', negative: false, payload: QUIET };

const BUILTINS: Record<string, Builtin> = {
  va_start(parser, location) {
    const [list] = parseOperands(parser, location, 2);
    if (!parser.function?.type.isVariadic) parser.diagnostics.fail('not-variadic', location);
    // `va_list` and `va_arg` follow the target's own convention.
    if (parser.function?.type.convention)
      parser.diagnostics.fail('unsupported', location, `va_start (${parser.function.type.convention})`);
    return { kind: 'va-start', type: parser.types.void, location, operand: toArgumentList(parser, list) };
  },
  va_arg(parser, location) {
    const [list, type] = parsePair(parser, parseAssignment, parseTypeName);
    requireComplete(parser, type, location);
    requireSupported(parser, type, location);
    if (type.kind === 'array' || type.kind === 'function')
      parser.diagnostics.fail('invalid-operand', location, 'va_arg', type.name);
    return { kind: 'va-arg', type, location, operand: toArgumentList(parser, list) };
  },
  va_end(parser, location) {
    toArgumentList(parser, parseOperands(parser, location, 1)[0]);
    return createNothing(parser, location);
  },
  va_copy(parser, location) {
    const [left, right] = parseOperands(parser, location, 2).map((operand) => toArgumentList(parser, operand));
    return {
      kind: 'comma',
      type: parser.types.void,
      location,
      left: { kind: 'assign', type: left.type, location, left, right },
      right: createNothing(parser, location),
    };
  },
  alloca(parser, location) {
    const { types } = parser;
    const operand = convertByAssignment(parser, parseOperands(parser, location, 1)[0], types.size);
    return { kind: 'alloca', type: types.createPointer(types.void), location, operand };
  },
  frame_address(parser, location) {
    const [level] = parseOperands(parser, location, 1);
    if (level.kind !== 'constant' || level.bits !== 0n)
      parser.diagnostics.fail('unsupported', location, `${location.text}(N > 0)`);
    return { kind: 'frame-address', type: parser.types.createPointer(parser.types.void), location };
  },
  offsetof(parser, location) {
    const [, member] = parsePair(parser, parseTypeName, (_, type) => {
      const base = createConstant(0, parser.types.createPointer(type), location);
      return parsePostfix(parser, createMemberAccess(parser, { ...location, text: '->' }, base, parser.expectName()));
    });
    return convert(parser, createUnary(parser, { ...location, text: '&' }, member), parser.types.size);
  },
  types_compatible_p: (parser, location) =>
    createConstant(
      areCompatibleUnqualified(...parsePair(parser, parseTypeName, parseTypeName)),
      parser.types.int,
      location,
    ),
  constant_p: (parser, location) =>
    createConstant(
      toValue(parser, parseOperands(parser, location, 1)[0]).kind === 'constant',
      parser.types.int,
      location,
    ),
  expect: (parser, location) =>
    toRvalue(convertByAssignment(parser, parseOperands(parser, location, 2)[0], parser.types.get('long'))),
  unreachable(parser, location) {
    parseOperands(parser, location, 0);
    return createNothing(parser, location);
  },
  inf: defineFloat('double', INFINITY),
  inff: defineFloat('float', INFINITY),
  huge_val: defineFloat('double', INFINITY),
  nan: defineFloat('double', NAN),
  nanf: defineFloat('float', NAN),
};

/** Parses the arguments after `name`, if it is one of these built-ins. */
export function parseBuiltin(parser: Parser, name: Token): Expression | undefined {
  const key = name.text === 'alloca' ? name.text : /^__builtin_(.*)/.exec(name.text)?.[1];
  return lookUp(BUILTINS, key ?? '')?.(parser, name);
}
