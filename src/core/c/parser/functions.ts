// Function definitions (C17 6.9.1), with a prototype or in the old style.
import type { Entity, FunctionDefinition, FunctionType, Statement } from '../codegen/tree.ts';
import { getPosition } from '../semantics/context.ts';
import { canReachEnd } from '../semantics/control-flow.ts';
import { convert, promoteArgument, requireComplete, requireSupported } from '../semantics/conversions.ts';
import { isPromotable, isVariablyModified } from '../types/types.ts';
import { declareLinked, type NamedDeclarator } from './declarations.ts';
import { parseDeclarator, type ParameterList } from './declarators.ts';
import type { FunctionState, Parser } from './parser.ts';
import { parseSpecifiers, startsType, type Specifiers } from './specifiers.ts';
import { checkJump, parseBlockItems } from './statements.ts';

export function isFunctionBodyStart(parser: Parser, { identifiers }: ParameterList): boolean {
  return parser.text === '{' || (identifiers.length > 0 && startsType(parser));
}

// old-style-parameters: (specifiers declarator,+ ";")*
function parseOldStyleParameters(parser: Parser, { identifiers }: ParameterList): Entity[] {
  const parameters = new Map<string, Entity>();
  for (const name of identifiers) {
    const entity: Entity = { name: name.text, type: parser.types.int, storage: 'automatic', location: name };
    parameters.set(name.text, entity);
    parser.bind(name, { kind: 'entity', entity });
  }
  while (parser.text !== '{') {
    const specifiers = parseSpecifiers(parser, ['register']);
    parser.parseList(';', () => {
      const { name = parser.failUnexpected('expected-name'), type } = parseDeclarator(parser, specifiers, 'parameter');
      (parameters.get(name.text) ?? parser.diagnostics.fail('not-a-parameter', name, name.text)).type = type;
    });
  }
  return [...parameters.values()];
}

/** Without a prototype, a caller passes promoted values, which the callee narrows. Appends to `prologue` to do so. */
function receivePromoted(parser: Parser, parameter: Entity, prologue: Statement[]): Entity {
  const { type, location } = parameter;
  if (!isPromotable(type)) return parameter;
  const passedType = promoteArgument(parser, { kind: 'entity', type, location, entity: parameter }).type;
  const passed: Entity = { ...parameter, name: `${parameter.name}.promoted`, type: passedType };
  const value = convert(parser, { kind: 'entity', type: passedType, location, entity: passed }, type);
  prologue.push({ kind: 'declaration', location, entity: parameter, initializer: [{ offset: 0, type, value }] });
  return passed;
}

// function-definition: specifiers declarator old-style-parameters block
export function parseFunctionDefinition(
  parser: Parser,
  specifiers: Specifiers,
  declarator: NamedDeclarator,
  list: ParameterList,
): void {
  const { diagnostics } = parser;
  const { name } = declarator;
  const type = declarator.type as FunctionType;
  if (parser.function) diagnostics.fail('nested-function', name, name.text, parser.function.name);
  const entity = declareLinked(parser, specifiers, declarator) as FunctionDefinition['entity'];
  if (parser.functions.has(entity)) diagnostics.fail('redefinition', name, name.text);
  entity.location = name;
  // An inline definition may be repeated in every translation unit.
  entity.isWeak ||= specifiers.isInline && !specifiers.storage;
  const prologue: Statement[] = [];
  const parameters = list.hasPrototype
    ? list.parameters.map((parameter) => parameter.entity)
    : parser
        .withScope(() => parseOldStyleParameters(parser, list), list.scope)
        .map((parameter, index) =>
          entity.type.parameters.at(index)?.size === parameter.type.size
            ? parameter
            : receivePromoted(parser, parameter, prologue),
        );
  if (entity.type.hasPrototype && entity.type.parameters.length !== parameters.length)
    diagnostics.fail('conflicting-types', name, name.text, type.name, entity.type.name);
  for (const value of type.result.kind === 'void'
    ? parameters
    : [...parameters, { type: type.result, location: name }]) {
    requireComplete(parser, value.type, getPosition(value));
    requireSupported(parser, value.type, getPosition(value));
    // The lengths in a parameter's type are evaluated on entry.
    if (isVariablyModified(value.type)) prologue.push({ kind: 'typedef', location: value.location, type: value.type });
  }
  const state: FunctionState = { name: name.text, type, labels: new Map(), gotos: [] };
  const { errorCount } = diagnostics;
  parser.function = state;
  const body = [...prologue, ...parser.withScope(() => parseBlockItems(parser), list.scope)];
  parser.function = undefined;
  const endLocation = parser.peek(-1);
  for (const [label, scope] of state.gotos) {
    if (state.labels.has(label.text)) checkJump(parser, label, scope, state.labels.get(label.text));
    else if (diagnostics.errorCount === errorCount) diagnostics.report('undefined-label', label, label.text);
  }
  if (
    type.result.kind !== 'void' &&
    name.text !== 'main' &&
    diagnostics.errorCount === errorCount &&
    canReachEnd(body)
  ) {
    diagnostics.warn('missing-return', endLocation, name.text);
  }
  parser.functions.set(entity, { entity, parameters, body, endLocation });
}
