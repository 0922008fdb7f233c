// Statements (C17 6.8). Labels are items of their block, and not parents of the statement after them.
import type { CaseStatement, Expression, Statement } from '../codegen/tree.ts';
import type { Token } from '../lexer.ts';
import { createConstant } from '../semantics/constants.ts';
import { getPosition } from '../semantics/context.ts';
import { findAddressedLocal } from '../semantics/control-flow.ts';
import { convertByAssignment, promote, toCondition, toValue } from '../semantics/conversions.ts';
import { isInteger } from '../types/types.ts';
import { isAttributeStart } from './attributes.ts';
import { parseDeclaration } from './declarations.ts';
import { parseExpression, parseIntegerConstant } from './expressions.ts';
import type { FunctionState, Parser, VariableScope } from './parser.ts';
import { isUnknownType, startsType } from './specifiers.ts';

function getState(parser: Parser): FunctionState {
  return parser.function as FunctionState;
}

/** Reports a jump that would skip the declaration of a variable-length array. */
export function checkJump(
  parser: Parser,
  token: Token,
  from: VariableScope | undefined,
  to: VariableScope | undefined,
): void {
  let scope = from;
  while (scope && scope !== to) scope = scope.outer;
  if (to && !scope) parser.diagnostics.report('jump-into-scope', token, to.name);
}

// label: (identifier | "case" constant | "default") ":"
function parseLabel(parser: Parser): Statement | undefined {
  const { diagnostics } = parser;
  const state = getState(parser);
  const location = parser.peek();
  const { text } = location;
  if (parser.isName() && parser.peek(1).text === ':') {
    parser.index += 2;
    if (state.labels.has(text)) diagnostics.report('redefinition', location, text);
    state.labels.set(text, state.variableScope);
    return { kind: 'label', location, name: text };
  }
  if (!parser.accept('case') && !parser.accept('default')) return undefined;
  const { type, cases, variableScope } = state.switch ?? diagnostics.fail('misplaced-statement', location, text);
  const value = text === 'case' ? createConstant(parseIntegerConstant(parser), type, location).bits : undefined;
  if (parser.text === '...') diagnostics.fail('unsupported', location, 'case first ... last');
  parser.expect(':');
  if (cases.has(value)) diagnostics.report('duplicate-case', location, value ?? text);
  checkJump(parser, location, variableScope, state.variableScope);
  const statement: CaseStatement = { kind: 'case', location, value };
  cases.set(value, statement);
  return statement;
}

function parseCondition(parser: Parser, keyword: Token): Expression {
  const isParenthesized = parser.text === '(';
  const condition = toCondition(parser, parseExpression(parser), keyword);
  if (condition.kind === 'assign' && !isParenthesized)
    parser.diagnostics.warn('assignment-as-condition', getPosition(condition));
  return condition;
}

function parseParenthesizedCondition(parser: Parser, keyword: Token): Expression {
  parser.expect('(');
  const condition = parseCondition(parser, keyword);
  parser.expect(')');
  return condition;
}

/** Parses the body of a loop or a switch, which `break`, `continue` and `case` then refer to. */
function parseBody(parser: Parser, changes: Pick<FunctionState, 'isInLoop' | 'switch'>): Statement {
  const state = getState(parser);
  const outer = { isInLoop: state.isInLoop, switch: state.switch };
  Object.assign(state, changes);
  try {
    return parseSubstatement(parser);
  } finally {
    Object.assign(state, outer);
  }
}

// if: "if" "(" expression ")" statement ("else" statement)?
function parseIf(parser: Parser): Statement {
  const branches: (Statement & { kind: 'if' })[] = [];
  let last: Statement | undefined;
  for (;;) {
    const location = parser.next();
    parser.diagnostics.checkLimit('chainLength', branches.length, location);
    branches.push({
      kind: 'if',
      location,
      condition: parseParenthesizedCondition(parser, location),
      whenTrue: parseSubstatement(parser),
    });
    if (!parser.accept('else')) break;
    if (parser.text === 'if') continue;
    last = parseSubstatement(parser);
    break;
  }
  return branches.reduceRight<Statement | undefined>(
    (whenFalse, branch) => ({ ...branch, whenFalse }),
    last,
  ) as Statement;
}

// switch: "switch" "(" expression ")" statement
function parseSwitch(parser: Parser): Statement {
  const location = parser.next();
  const value = parseParenthesizedCondition(parser, location);
  if (!isInteger(value.type)) parser.diagnostics.fail('invalid-operand', location, 'switch', value.type.name);
  const subject = promote(parser, value);
  const cases = new Map<bigint | undefined, CaseStatement>();
  const body = parseBody(parser, {
    switch: { type: subject.type, cases, variableScope: getState(parser).variableScope },
  });
  return { kind: 'switch', location, subject, cases: [...cases.values()], body };
}

// while: "while" "(" expression ")" statement
function parseWhile(parser: Parser): Statement {
  const location = parser.next();
  return {
    kind: 'loop',
    location,
    testsFirst: true,
    condition: parseParenthesizedCondition(parser, location),
    body: parseBody(parser, { isInLoop: true }),
  };
}

// do: "do" statement "while" "(" expression ")" ";"
function parseDo(parser: Parser): Statement {
  const location = parser.next();
  const body = parseBody(parser, { isInLoop: true });
  const condition = parseParenthesizedCondition(parser, parser.expect('while'));
  parser.expect(';');
  return { kind: 'loop', location, testsFirst: false, condition, body };
}

// for: "for" "(" (declaration | expression? ";") expression? ";" expression? ")" statement
function parseFor(parser: Parser): Statement {
  const location = parser.next();
  parser.expect('(');
  const body = startsDeclaration(parser)
    ? parseDeclaration(parser, ['auto', 'register'])
    : [parseExpressionStatement(parser)];
  const condition = parser.text === ';' ? undefined : parseCondition(parser, location);
  parser.expect(';');
  const step = parser.text === ')' ? undefined : toValue(parser, parseExpression(parser));
  parser.expect(')');
  body.push({ kind: 'loop', location, testsFirst: true, condition, step, body: parseBody(parser, { isInLoop: true }) });
  return { kind: 'block', location, body };
}

// return: "return" expression? ";"
function parseReturn(parser: Parser): Statement {
  const { diagnostics } = parser;
  const location = parser.next();
  const {
    name,
    type: { result },
  } = getState(parser);
  const expression = parser.text === ';' ? undefined : parseExpression(parser);
  parser.expect(';');
  if (result.kind === 'void') {
    if (!expression) return { kind: 'return', location };
    if (expression.type.kind !== 'void') diagnostics.report('return-value-unexpected', location, name);
    return {
      kind: 'block',
      location,
      body: [
        { kind: 'expression', location, expression },
        { kind: 'return', location },
      ],
    };
  }
  const value = convertByAssignment(
    parser,
    expression ?? diagnostics.fail('return-value-missing', location, name, result.name),
    result,
  );
  const local = findAddressedLocal(value);
  if (local) diagnostics.warn('local-address-returned', location, local.name);
  return { kind: 'return', location, value };
}

// jump: ("break" | "continue" | "goto" identifier) ";"
function parseJump(parser: Parser): Statement {
  const state = getState(parser);
  const location = parser.next();
  const kind = location.text as 'break' | 'continue' | 'goto';
  if (kind === 'goto') {
    if (parser.text === '*') parser.diagnostics.fail('unsupported', location, 'goto *');
    const label = parser.expectName();
    state.gotos.push([label, state.variableScope]);
    parser.expect(';');
    return { kind, location, name: label.text };
  }
  if (!state.isInLoop && !(kind === 'break' && state.switch))
    parser.diagnostics.report('misplaced-statement', location, kind);
  parser.expect(';');
  return { kind, location };
}

// expression-statement: expression? ";"
function parseExpressionStatement(parser: Parser): Statement {
  const location = parser.peek();
  if (parser.accept(';')) return { kind: 'block', location, body: [] };
  const expression = toValue(parser, parseExpression(parser));
  parser.expect(';');
  return { kind: 'expression', location, expression };
}

// statement: block | if | switch | while | do | for | return | jump | expression-statement
function parseStatement(parser: Parser): Statement {
  const location = parser.peek();
  return parser.nest(() => {
    switch (location.text) {
      case '{':
        return { kind: 'block', location, body: parser.withScope(() => parseBlockItems(parser)) };
      case 'if':
        return parseIf(parser);
      case 'switch':
        return parseSwitch(parser);
      case 'while':
        return parseWhile(parser);
      case 'do':
        return parseDo(parser);
      case 'for':
        return parser.withScope(() => parseFor(parser));
      case 'return':
        return parseReturn(parser);
      case 'break':
      case 'continue':
      case 'goto':
        return parseJump(parser);
      case 'else':
        return parser.diagnostics.fail('misplaced-statement', location, 'else');
      default:
        return parseExpressionStatement(parser);
    }
  });
}

// substatement: label* statement
function parseSubstatement(parser: Parser): Statement {
  const location = parser.peek();
  const labels: Statement[] = [];
  for (let label = parseLabel(parser); label; label = parseLabel(parser)) labels.push(label);
  const statement = parseStatement(parser);
  return labels.length === 0 ? statement : { kind: 'block', location, body: [...labels, statement] };
}

function startsDeclaration(parser: Parser): boolean {
  return startsType(parser) || isAttributeStart(parser) || isUnknownType(parser) || parser.text === '_Static_assert';
}

// block: "{" (label | declaration | statement)* "}"
export function parseBlockItems(parser: Parser): Statement[] {
  const body: Statement[] = [];
  parser.expect('{');
  while (parser.text !== '}' && parser.peek().kind !== 'end') {
    parser.recover(() => {
      const label = parseLabel(parser);
      if (label) body.push(label);
      else if (!startsDeclaration(parser)) body.push(parseStatement(parser));
      else for (const statement of parseDeclaration(parser)) body.push(statement);
    });
  }
  if (!parser.accept('}')) parser.diagnostics.abort('expected-token', parser.peek(), '', '}');
  return body;
}
