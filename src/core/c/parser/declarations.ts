// Declarations (C17 6.7) and linkage (6.2.2). All declarations of one function or global share one entity, whose type
// grows more complete with each.
import type { Entity, Statement, Type } from '../codegen/tree.ts';
import type { Token } from '../lexer.ts';
import { requireComplete } from '../semantics/conversions.ts';
import {
  areCompatible,
  createFunction,
  createTypedef,
  isConst,
  isScalar,
  isVariablyModified,
  QUALIFIERS,
  getQualifiers,
} from '../types/types.ts';
import { isAttributeStart, parseAttributes } from './attributes.ts';
import { parseDeclarator, type Declarator } from './declarators.ts';
import { parseIntegerConstant } from './expressions.ts';
import { isFunctionBodyStart, parseFunctionDefinition } from './functions.ts';
import { parseInitializer } from './initializers.ts';
import { STORAGE_CLASSES } from './keywords.ts';
import type { Parser } from './parser.ts';
import { parseSpecifiers, type Specifiers } from './specifiers.ts';

export type NamedDeclarator = Declarator & { name: Token };

// static-assertion: "_Static_assert" "(" constant ("," string+)? ")" ";"
export function parseStaticAssertion(parser: Parser): boolean {
  const keyword = parser.peek();
  if (!parser.accept('_Static_assert')) return false;
  parser.expect('(');
  const value = parseIntegerConstant(parser);
  let message = '';
  if (parser.accept(',')) while (parser.peek().kind === 'string') message += parser.next().text;
  parser.expect(')');
  parser.expect(';');
  if (value === 0n) parser.diagnostics.report('static-assertion', keyword, message);
  return true;
}

/** Declares a function that is called before any declaration: as its standard header does, or else as `int name()`. */
export function declareImplicitly(parser: Parser, location: Token): Entity {
  const { diagnostics, library } = parser;
  const name = location.text === '__builtin_trap' ? 'abort' : location.text.replace(/^__builtin_/, '');
  const standard = library?.findFunction(name);
  const header = library?.findHeader(name);
  if (name !== location.text) {
    if (!standard) diagnostics.fail('unsupported', location, location.text);
  } else if (!header) diagnostics.warn('implicit-declaration', location, name);
  else if (standard) diagnostics.warn('implicit-library-declaration', location, name, header);
  else parser.failUndeclared('undeclared', location);
  const type =
    standard?.type ??
    createFunction({ result: parser.types.int, parameters: [], isVariadic: false, hasPrototype: false });
  const entity = parser.linkedEntities.get(name) ?? {
    name,
    type,
    storage: 'external',
    location,
    isNoReturn: standard?.isNoReturn,
  };
  parser.linkedEntities.set(name, entity);
  if (standard) parser.libraryEntities.add(entity);
  if (!parser.scopes[0].names.has(location.text)) parser.scopes[0].names.set(location.text, { kind: 'entity', entity });
  return entity;
}

function isMoreComplete(type: Type, previous: Type): boolean {
  return type.kind === 'function' ? type.hasPrototype : previous.isIncomplete === true;
}

/** Declares a function, a variable at file scope, or an `extern` one in a block. */
export function declareLinked(
  parser: Parser,
  { storage }: Specifiers,
  { name, type, attributes }: NamedDeclarator,
): Entity {
  const { diagnostics } = parser;
  const isStatic = storage?.text === 'static';
  if (storage && storage.text !== 'extern' && (!isStatic || parser.function))
    diagnostics.fail('invalid-storage', storage, storage.text);
  let entity = parser.linkedEntities.get(name.text);
  if (!entity) {
    entity = { name: name.text, type, storage: isStatic ? 'internal' : 'external', location: name };
    parser.linkedEntities.set(name.text, entity);
  } else if (parser.libraryEntities.delete(entity)) {
    // Until now, only a call had declared it, and the name was taken to be the library's.
    Object.assign(entity, { type, storage: isStatic ? 'internal' : 'external' });
  } else {
    if (!areCompatible(entity.type, type))
      diagnostics.fail('conflicting-types', name, name.text, type.name, entity.type.name);
    const inheritsLinkage = storage?.text === 'extern' || (!storage && type.kind === 'function');
    if (!inheritsLinkage && isStatic !== (entity.storage === 'internal'))
      diagnostics.report('conflicting-linkage', name, name.text);
    if (isMoreComplete(type, entity.type)) entity.type = type;
  }
  entity.isWeak ||= attributes.isWeak;
  entity.isNoReturn ||= attributes.isNoReturn;
  entity.alignment ??= attributes.alignment;
  const previous = parser.scope.names.get(name.text);
  if (previous?.kind !== 'entity' || previous.entity !== entity) parser.bind(name, { kind: 'entity', entity });
  return entity;
}

export function declareTypedef(parser: Parser, { name, type, attributes }: NamedDeclarator): Statement[] {
  const previous = parser.scope.names.get(name.text);
  if (previous?.kind !== 'typedef')
    parser.bind(name, { kind: 'typedef', type: createTypedef(type, name.text, attributes.alignment) });
  else if (!areCompatible(previous.type, type))
    parser.diagnostics.report(
      'conflicting-types',
      name,
      name.text,
      type.name,
      previous.type.canonical?.name ?? name.text,
    );
  return isVariablyModified(type) ? [{ kind: 'typedef', location: name, type }] : [];
}

// variable: declarator ("=" initializer)?
function parseVariable(parser: Parser, specifiers: Specifiers, declarator: NamedDeclarator): Statement[] {
  const { diagnostics, objects } = parser;
  const { name, type, attributes } = declarator;
  const storage = specifiers.storage?.text;
  const owner = parser.function?.name;
  const hasInitializer = parser.accept('=');
  if (specifiers.isInline) diagnostics.report('invalid-storage', name, 'inline');
  if (owner && storage === 'extern' && hasInitializer) diagnostics.fail('invalid-storage', name, storage);
  let entity: Entity;
  if (!owner || storage === 'extern') entity = declareLinked(parser, specifiers, declarator);
  else {
    entity = {
      name: name.text,
      type,
      storage: storage === 'static' ? 'static-local' : 'automatic',
      location: name,
      alignment: attributes.alignment,
      isRegister: storage === 'register',
    };
    parser.bind(name, { kind: 'entity', entity });
  }
  if (storage === 'extern' && !hasInitializer) return [];
  const isStatic = entity.storage !== 'automatic';
  if (hasInitializer && objects.get(entity)?.initializer) diagnostics.fail('redefinition', name, name.text);
  const parsed = hasInitializer ? parseInitializer(parser, entity.type, isStatic) : undefined;
  entity.type = parsed?.type ?? entity.type;
  // A tentative definition may be completed further down the file.
  if (owner ?? type.kind === 'void') requireComplete(parser, entity.type, name);
  const isReadOnly = isConst(type) && !(getQualifiers(type) & QUALIFIERS.volatile);
  const value = parsed?.initializer.at(0)?.value;
  if (isReadOnly && isScalar(type) && value?.kind === 'constant') entity.constant = value;
  if (!isStatic) return [{ kind: 'declaration', location: name, entity, initializer: parsed?.initializer }];
  entity.isReadOnly = isReadOnly;
  if (parsed ?? !objects.has(entity)) {
    entity.location = name;
    objects.set(entity, { entity, initializer: parsed?.initializer, owner });
  }
  return [];
}

function enterVariableScope(parser: Parser, { storage }: Specifiers, { name, type }: NamedDeclarator): void {
  const state = parser.function;
  const isStatic = storage?.text === 'extern' || (storage?.text === 'static' && type.kind === 'array');
  if (!state || isStatic) return parser.diagnostics.fail('misplaced-variable-length', name, name.text);
  state.variableScope = { name: name.text, outer: state.variableScope };
}

// declaration: specifiers (declarator | variable),* ";" | function-definition | static-assertion | attributes ";"
export function parseDeclaration(parser: Parser, allowedStorage = [...STORAGE_CLASSES]): Statement[] {
  if (parseStaticAssertion(parser)) return [];
  const attributes = isAttributeStart(parser) ? parseAttributes(parser) : undefined;
  if (parser.accept(';')) return [];
  const specifiers = parseSpecifiers(parser, allowedStorage);
  specifiers.attributes = { ...attributes, ...specifiers.attributes };
  if (parser.accept(';')) return [];
  const isTypedef = specifiers.storage?.text === 'typedef';
  const statements: Statement[] = [];
  for (let isFirst = true; isFirst || parser.accept(','); isFirst = false) {
    const declarator = parseDeclarator(parser, specifiers, 'named') as NamedDeclarator;
    const { type, list } = declarator;
    if (parser.text === 'asm') parser.expect(';');
    if (list && isFirst && !isTypedef && isFunctionBodyStart(parser, list)) {
      parseFunctionDefinition(parser, specifiers, declarator, list);
      return [];
    }
    if (list?.identifiers.length) parser.failUndeclared('unknown-type', list.identifiers[0]);
    if (isVariablyModified(type)) enterVariableScope(parser, specifiers, declarator);
    if (isTypedef) statements.push(...declareTypedef(parser, declarator));
    else if (type.kind === 'function') declareLinked(parser, specifiers, declarator);
    else statements.push(...parseVariable(parser, specifiers, declarator));
  }
  parser.expect(';');
  return statements;
}
