// Declarators (C17 6.7.6). A declarator reads inside out, so it is first parsed into a list of derivations (pointer to,
// array of, function returning), which are then applied to the type that the specifiers gave.
import type { Entity, Expression, Type } from '../codegen/tree.ts';
import type { Token } from '../lexer.ts';
import { createConstant } from '../semantics/constants.ts';
import { toValue } from '../semantics/conversions.ts';
import { createArray, createFunction, isInteger, qualify, unqualify } from '../types/types.ts';
import { applyConvention, isAttributeStart, parseAttributes, type Attributes } from './attributes.ts';
import { parseAssignment } from './expressions.ts';
import { Scope, type Parser } from './parser.ts';
import { parseQualifiers, parseSpecifiers, startsType, type Specifiers } from './specifiers.ts';

/** Indexes into the parser's tokens. `end` is exclusive. */
export interface TokenRange {
  start: number;
  end: number;
}

export interface ParameterList extends TokenRange {
  /** An unnamed one has an empty name. */
  parameters: { entity: Entity; range: TokenRange }[];
  /** The names in an old-style list, whose types follow the declarator. */
  identifiers: Token[];
  scope: Scope;
  /** How many parameters come before the `...`, if there is one. */
  namedCount?: number;
  hasPrototype: boolean;
}

type Derivation = { token: Token } & (
  | { kind: 'pointer'; qualifiers: number }
  | { kind: 'array'; length?: number | Expression; qualifiers: number }
  | { kind: 'function'; list: ParameterList }
);

export interface Declarator {
  name?: Token;
  type: Type;
  attributes: Attributes;
  /** Present if the declarator itself, and not a typedef, makes `name` a function. */
  list?: ParameterList;
}

/** A parameter may have a name or not. */
type Form = 'named' | 'abstract' | 'parameter';

// parameter: specifiers (declarator | abstract-declarator)
function parseParameter(parser: Parser, list: ParameterList): void {
  const start = parser.index;
  const location = parser.peek();
  const specifiers = parseSpecifiers(parser, ['register']);
  const { name, type } = parseDeclarator(parser, specifiers, 'parameter');
  if (type.kind === 'void') {
    if (!name && list.parameters.length === 0 && parser.text === ')') return;
    parser.diagnostics.fail('incomplete-type', location, 'void');
  }
  const entity: Entity = {
    name: name?.text ?? '',
    type,
    storage: 'automatic',
    location: name ?? location,
    isRegister: specifiers.storage !== undefined,
  };
  if (name) parser.bind(name, { kind: 'entity', entity });
  list.parameters.push({ entity, range: { start, end: parser.index } });
}

// parameter-list: "(" (parameter,+ ("," "...")? | identifier,*) ")"
function parseParameterList(parser: Parser): ParameterList {
  const start = parser.index++;
  const isOldStyle =
    !parser.isSynopsis && parser.isName() && !startsType(parser) && [',', ')'].includes(parser.peek(1).text);
  const list: ParameterList = {
    start,
    end: start,
    parameters: [],
    identifiers: [],
    scope: new Scope(),
    hasPrototype: !isOldStyle && parser.text !== ')',
  };
  const parseItem = (): void => {
    if (isOldStyle) return void list.identifiers.push(parser.expectName());
    if (
      parser.text !== '...' ||
      (list.parameters.length === 0 && !parser.isSynopsis) ||
      list.namedCount !== undefined
    ) {
      parseParameter(parser, list);
      // Newer man pages declare a length ahead of the array that uses it: `f(size_t n; void buffer[n], size_t n)`.
      if (!parser.isSynopsis || !parser.accept(';')) return;
      list.parameters.length = 0;
      list.scope.names.clear();
      return parser.nest(parseItem);
    }
    parser.next();
    list.namedCount = list.parameters.length;

    if (!parser.isSynopsis && parser.peek().text !== ')') parser.expect(')');
  };
  parser.withScope(() => parser.parseList(')', parseItem), list.scope);
  list.end = parser.index;
  return list;
}

// array-suffix: "[" "static"? qualifiers "static"? (assignment | "*")? "]"
function parseArraySuffix(parser: Parser, form: Form): Derivation {
  const { diagnostics } = parser;
  const token = parser.peek();
  if (form === 'parameter' && parser.isSynopsis) {
    parser.skipBalanced('[', ']');
    return { kind: 'pointer', token, qualifiers: 0 };
  }
  parser.next();
  let qualifiers = 0;
  if (form === 'parameter') {
    parser.accept('static');
    qualifiers = parseQualifiers(parser, {});
    parser.accept('static');
    if (parser.text === '*' && parser.peek(1).text === ']') {
      parser.index += 2;
      return { kind: 'array', token, qualifiers, length: createConstant(1, parser.types.int, token) };
    }
  }
  if (parser.accept(']')) return { kind: 'array', token, qualifiers };
  const first = parser.peek();
  const value = parser.withConstantExpected(parser.isConstantExpected || !parser.function, () =>
    toValue(parser, parseAssignment(parser)),
  );
  if (!isInteger(value.type)) diagnostics.fail('not-integer-constant', first);
  if (value.kind === 'constant' && value.bits < 0n) diagnostics.fail('invalid-length', first, value.bits);
  parser.expect(']');
  return { kind: 'array', token, qualifiers, length: value.kind === 'constant' ? Number(value.bits) : value };
}

/** Whether the `(` at the current position opens an inner declarator, and not a parameter list. */
function isInnerDeclarator(parser: Parser, form: Form): boolean {
  if (form === 'named' || isAttributeStart(parser, 1)) return true;
  return (
    ['*', '^', '(', '['].includes(parser.peek(1).text) ||
    (form === 'parameter' && parser.isName(1) && !startsType(parser, 1))
  );
}

// declarator: ("*" qualifiers)* (identifier | "(" declarator ")")? (array-suffix | parameter-list)* attributes
function parseDerivations(
  parser: Parser,
  form: Form,
  attributes: Attributes,
): { name?: Token; derivations: Derivation[] } {
  const pointers: Derivation[] = [];
  const suffixes: Derivation[] = [];
  parseAttributes(parser, attributes);
  while (parser.text === '*' || (parser.isSynopsis && parser.text === '^'))
    pointers.push({ kind: 'pointer', token: parser.next(), qualifiers: parseQualifiers(parser, attributes) });
  let inner: ReturnType<typeof parseDerivations> = { derivations: [] };
  if (parser.text === '(' && isInnerDeclarator(parser, form)) {
    parser.next();
    inner = parser.nest(() => parseDerivations(parser, form, attributes));
    parser.expect(')');
  } else if (form === 'named' || (form === 'parameter' && parser.isName())) inner.name = parser.expectName();
  for (
    parseAttributes(parser, attributes);
    parser.text === '(' || parser.text === '[';
    parseAttributes(parser, attributes)
  ) {
    const token = parser.peek();
    suffixes.push(
      parser.nest(() =>
        token.text === '['
          ? parseArraySuffix(parser, form)
          : { kind: 'function', token, list: parseParameterList(parser) },
      ),
    );
  }
  return { name: inner.name, derivations: [...pointers, ...suffixes.reverse(), ...inner.derivations] };
}

function derive(parser: Parser, type: Type, derivation: Derivation): Type {
  const { diagnostics } = parser;
  const { token } = derivation;
  if (derivation.kind === 'pointer') return qualify(parser.types.createPointer(type), derivation.qualifiers);
  if (derivation.kind === 'array') {
    if (type.kind === 'function' || type.isIncomplete) diagnostics.fail('invalid-element', token, type.name);
    const array = createArray(type, derivation.length);
    diagnostics.checkLimit('objectSize', array.size, token);
    return array;
  }
  if (type.kind === 'function' || type.kind === 'array') diagnostics.fail('invalid-result', token, type.name);
  const { parameters, namedCount, hasPrototype } = derivation.list;
  return createFunction({
    result: type,
    parameters: parameters.map(({ entity }) => unqualify(entity.type)),
    isVariadic: namedCount !== undefined,
    hasPrototype,
  });
}

export function parseDeclarator(parser: Parser, specifiers: Specifiers, form: Form): Declarator {
  const attributes = { ...specifiers.attributes };
  const { name, derivations } = parseDerivations(parser, form, attributes);
  parser.diagnostics.checkLimit('nesting', derivations.length, parser.peek());
  const derived = derivations.reduce((inner, derivation) => derive(parser, inner, derivation), specifiers.type);
  let type = applyConvention(parser, derived, attributes.convention);
  const { hasAlignmentSpecifier, alignment = Infinity } = attributes;
  if (hasAlignmentSpecifier && alignment < type.alignment)
    parser.diagnostics.fail('invalid-alignment', name ?? parser.peek(), alignment);
  const last = derivations.at(-1);
  if (form === 'parameter' && type.kind === 'function') type = parser.types.createPointer(type);
  if (form === 'parameter' && type.kind === 'array')
    type = qualify(parser.types.createPointer(type.element), last?.kind === 'array' ? last.qualifiers : 0);
  return { name, type, attributes, list: last?.kind === 'function' ? last.list : undefined };
}

// type-name: specifiers abstract-declarator
export function parseTypeName(parser: Parser): Type {
  return parser.nest(() => parseDeclarator(parser, parseSpecifiers(parser), 'abstract').type);
}
