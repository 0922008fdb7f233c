// The grammar of expressions (C17 6.5). What each operator requires and yields is in semantics/.
import { lookUp } from '../../look-up.ts';
import type { ArithmeticOperator } from '../codegen/machine/values.ts';
import type { Expression, Type } from '../codegen/tree.ts';
import type { Token } from '../lexer.ts';
import { createCall } from '../semantics/calls.ts';
import { createConstant } from '../semantics/constants.ts';
import { createCast, requireComplete, toValue } from '../semantics/conversions.ts';
import { createCharacter, createNumber, createString } from '../semantics/literals.ts';
import {
  createArithmetic,
  createAssignment,
  createComparison,
  createConditional,
  createLogical,
  createMemberAccess,
  createSubscript,
  createUnary,
  isBitField,
} from '../semantics/operators.ts';
import { areCompatible, isInteger, isVariablyModified, unqualify } from '../types/types.ts';
import { parseBuiltin } from './builtins.ts';
import { declareImplicitly } from './declarations.ts';
import { parseTypeName } from './declarators.ts';
import { parseInitializer } from './initializers.ts';
import type { Parser } from './parser.ts';
import { startsType } from './specifiers.ts';
import { parseBlockItems } from './statements.ts';

const PRECEDENCES = Object.fromEntries(
  ['||', '&&', '|', '^', '&', '== !=', '< > <= >=', '<< >>', '+ -', '* / %'].flatMap((operators, index) =>
    operators.split(' ').map((operator) => [operator, index + 1]),
  ),
);
const ASSIGNMENT_OPERATOR = /^(?:[-+*/%&|^]|<<|>>)?=$/;

// generic-selection: "_Generic" "(" assignment ("," (type-name | "default") ":" assignment)+ ")"
function parseGenericSelection(parser: Parser): Expression {
  const keyword = parser.next();
  parser.expect('(');
  const type = unqualify(toValue(parser, parseAssignment(parser)).type);
  const choices = new Map<'default' | 'match', Expression>();
  parser.expect(',');
  parser.parseList(')', () => {
    const token = parser.peek();
    const role = parser.accept('default')
      ? 'default'
      : areCompatible(type, parseTypeName(parser))
        ? 'match'
        : undefined;
    parser.expect(':');
    const value = parseAssignment(parser);
    if (role && choices.has(role)) parser.diagnostics.fail('duplicate-case', token, token.text);
    if (role) choices.set(role, value);
  });
  return (
    choices.get('match') ?? choices.get('default') ?? parser.diagnostics.fail('no-generic-match', keyword, type.name)
  );
}

// statement-expression: "(" block ")"
function parseStatementExpression(parser: Parser): Expression {
  const location = parser.peek();
  if (!parser.function) parser.diagnostics.fail('misplaced-statement', location, '({');
  const body = parser.withScope(() => parseBlockItems(parser));
  const last = body.at(-1);
  if (last?.kind !== 'expression') return { kind: 'statements', type: parser.types.void, location, body };
  return {
    kind: 'statements',
    type: unqualify(last.expression.type),
    location,
    body: body.slice(0, -1),
    result: last.expression,
  };
}

function parseIdentifier(parser: Parser): Expression {
  const location = parser.next();
  const binding = parser.findBinding(location.text);
  if (binding?.kind === 'enumerator') return createConstant(binding.value, binding.type, location);
  if (binding?.kind === 'typedef') return parser.diagnostics.fail('expected-expression', location, location.text);
  if (parser.function && /^__(?:func|FUNCTION|PRETTY_FUNCTION)__$/.test(location.text))
    return createString(parser, [{ ...location, text: `"${parser.function.name}"` }]);
  const isCalled = parser.text === '(';
  const builtin = !binding && isCalled && parseBuiltin(parser, location);
  if (builtin) return builtin;
  const entity =
    binding?.entity ?? (isCalled ? declareImplicitly(parser, location) : parser.failUndeclared('undeclared', location));
  return { kind: 'entity', type: entity.type, location, entity };
}

// primary: identifier | number | character | string+ | "(" expression ")" | statement-expression | generic-selection
function parsePrimary(parser: Parser): Expression {
  const { kind } = parser.peek();
  if (kind === 'number') return createNumber(parser, parser.next());
  if (kind === 'character') return createCharacter(parser, parser.next());
  if (kind === 'string') {
    const tokens: Token[] = [];
    while (parser.peek().kind === 'string') tokens.push(parser.next());
    return createString(parser, tokens);
  }
  if (parser.text === '_Generic') return parseGenericSelection(parser);
  if (parser.isName()) return parseIdentifier(parser);
  if (parser.text === '&&' && parser.isName(1)) parser.diagnostics.fail('unsupported', parser.peek(), '&&label');
  if (!parser.accept('(')) parser.failUnexpected('expected-expression');
  const expression = parser.text === '{' ? parseStatementExpression(parser) : parseExpression(parser);
  parser.expect(')');
  return expression;
}

// arguments: "(" assignment,* ")"
export function parseArguments(parser: Parser): Expression[] {
  const values: Expression[] = [];
  parser.expect('(');
  parser.parseList(')', () => values.push(parseAssignment(parser)));
  return values;
}

// postfix: (primary | compound-literal) ("[" expression "]" | arguments | ("." | "->") identifier | "++" | "--")*
export function parsePostfix(parser: Parser, operand: Expression): Expression {
  for (let expression = operand, length = 0; ; length++) {
    const token = parser.peek();
    const { text } = token;
    parser.diagnostics.checkLimit('nesting', length, token);
    if (text === '(') expression = createCall(parser, token, expression, parseArguments(parser));
    else if (text === '.' || text === '->')
      expression = createMemberAccess(parser, parser.next(), expression, parser.expectName());
    else if (text === '++' || text === '--')
      expression = createAssignment(parser, parser.next(), expression, undefined, true);
    else if (parser.accept('[')) {
      expression = createSubscript(parser, token, expression, parseExpression(parser));
      parser.expect(']');
    } else return expression;
  }
}

function parseParenthesizedType(parser: Parser): Type | undefined {
  if (parser.text !== '(' || !startsType(parser, 1)) return undefined;
  parser.next();
  const type = parseTypeName(parser);
  parser.expect(')');
  return type;
}

// compound-literal: "(" type-name ")" braced-initializer
function parseCompoundLiteral(parser: Parser, type: Type, location: Token): Expression {
  return parsePostfix(parser, {
    kind: 'compound-literal',
    location,
    ...parseInitializer(parser, type, !parser.function),
  });
}

// size: ("sizeof" | "_Alignof") ("(" type-name ")" | unary)
function parseSize(parser: Parser): Expression {
  const location = parser.next();
  const named = parseParenthesizedType(parser);
  const operand = named
    ? parser.text === '{'
      ? parseCompoundLiteral(parser, named, location)
      : undefined
    : parseUnary(parser);
  const operandType = operand?.type ?? (named as Type);
  const type = parser.types.size;
  if (operand && isBitField(operand))
    parser.diagnostics.fail('invalid-operand', location, location.text, `${operandType.name} : N`);
  if (operandType.kind === 'void' || operandType.kind === 'function') return createConstant(1, type, location);
  requireComplete(parser, operandType, location);
  if (location.text === '_Alignof')
    return createConstant(
      Math.max(operandType.alignment, (operand?.kind === 'entity' && operand.entity.alignment) || 1),
      type,
      location,
    );
  const isVariable = operandType.size === 0 && isVariablyModified(operandType);
  return isVariable ? { kind: 'size', type, location, operandType } : createConstant(operandType.size, type, location);
}

// unary: ("++" | "--" | "&" | "*" | "+" | "-" | "~" | "!" | "(" type-name ")") unary | size | postfix
function parseUnary(parser: Parser): Expression {
  return parser.nest(() => {
    const token = parser.peek();
    const { text } = token;
    if (text === '++' || text === '--') return createAssignment(parser, parser.next(), parseUnary(parser));
    if (text.length === 1 && '&*+-~!'.includes(text)) return createUnary(parser, parser.next(), parseUnary(parser));
    if (text === 'sizeof' || text === '_Alignof') return parseSize(parser);
    const type = parseParenthesizedType(parser);
    if (!type) return parsePostfix(parser, parsePrimary(parser));
    return parser.text === '{'
      ? parseCompoundLiteral(parser, type, token)
      : createCast(parser, parseUnary(parser), type, token);
  });
}

// binary: unary (binary-operator unary)*, grouped by precedence
function parseBinary(parser: Parser, minPrecedence: number): Expression {
  for (let left = parseUnary(parser), length = 0; ; length++) {
    const precedence = lookUp(PRECEDENCES, parser.text) ?? 0;
    if (precedence < minPrecedence) return left;
    const token = parser.next();
    parser.diagnostics.checkLimit('chainLength', length, token);
    const right = parseBinary(parser, precedence + 1);
    if (precedence <= PRECEDENCES['&&']) left = createLogical(parser, token, left, right);
    else if (precedence === PRECEDENCES['=='] || precedence === PRECEDENCES['<'])
      left = createComparison(parser, token, left, right);
    else left = createArithmetic(parser, token.text as ArithmeticOperator, token, left, right);
  }
}

// conditional: binary ("?" expression ":" conditional)?
function parseConditional(parser: Parser): Expression {
  const condition = parseBinary(parser, 1);
  const token = parser.peek();
  if (!parser.accept('?')) return condition;
  if (parser.text === ':') parser.diagnostics.fail('unsupported', token, 'x ?: y');
  return parser.nest(() => {
    const whenTrue = parseExpression(parser);
    parser.expect(':');
    return createConditional(parser, { ...token, text: '?:' }, condition, [whenTrue, parseConditional(parser)]);
  });
}

// assignment: conditional (assignment-operator assignment)?
export function parseAssignment(parser: Parser): Expression {
  const left = parseConditional(parser);
  if (!ASSIGNMENT_OPERATOR.test(parser.text)) return left;
  return createAssignment(
    parser,
    parser.next(),
    left,
    parser.nest(() => parseAssignment(parser)),
  );
}

// expression: assignment ("," assignment)*
export function parseExpression(parser: Parser): Expression {
  let left = parseAssignment(parser);
  for (let length = 0; parser.text === ','; length++) {
    const location = parser.next();
    parser.diagnostics.checkLimit('chainLength', length, location);
    const right = toValue(parser, parseAssignment(parser));
    left = { kind: 'comma', type: unqualify(right.type), location, left: toValue(parser, left), right };
  }
  return left;
}

// constant: conditional
export function parseIntegerConstant(parser: Parser): bigint {
  const first = parser.peek();
  const value = parser.withConstantExpected(true, () => toValue(parser, parseConditional(parser)));
  return value.kind === 'constant' && isInteger(value.type)
    ? value.bits
    : parser.diagnostics.fail('not-integer-constant', first);
}
