// Reads one function's prototype with the C front end. The text is a fragment, so the usual headers are assumed, a
// pointer may point to any unknown type, a function's body is skipped, and the last semicolon is optional.
import type { Target } from '../../abi/targets.ts';
import { getDataModel, type CType, type Signature } from '../../abi/types.ts';
import type { FunctionType, Type } from '../codegen/tree.ts';
import { Diagnostics, type CDiagnostic, type Position } from '../diagnostics.ts';
import type { Token } from '../lexer.ts';
import { C_LIMITS } from '../limits.ts';
import {
  declareTypedef,
  parseDeclaration,
  parseStaticAssertion,
  type NamedDeclarator,
} from '../parser/declarations.ts';
import { parseDeclarator, type ParameterList } from '../parser/declarators.ts';
import { STORAGE_CLASSES } from '../parser/keywords.ts';
import { Parser, Scope } from '../parser/parser.ts';
import { parseSpecifiers } from '../parser/specifiers.ts';
import { createRecord } from '../types/types.ts';
import { chooseUnknownWord, findDoubtfulAttribute, isDoubtfulParameterName, isName } from './macro-names.ts';
import { PROTOTYPE_LIMITS, PrototypeError, type PrototypeFault, type PrototypeProblem } from './problem.ts';
import { readPrototypeTokens, type PrototypeTokens } from './source.ts';
import { toSignatureType } from './value-types.ts';

/** How the text names a value. */
interface Label {
  /** Empty where the text gives none. */
  name: string;
  /** The declaration as written, with its name. */
  text: string;
}

export interface Prototype {
  name: string;
  signature: Signature;
  /** One for each of the signature's parameters. */
  labels: Label[];
  /** The result type, by the name that the text gives it. */
  resultText: string;
}

type LocatedFault = [fault: PrototypeFault, position: Position];

function fail(...located: LocatedFault): never {
  throw new PrototypeError(located);
}

function describeUnknownWord(token: Token): LocatedFault {
  return [
    { kind: /^(?:complex|imaginary)$/.test(token.text) ? 'unsupported-word' : 'unknown-word', name: token.text },
    token,
  ];
}

function comparePositions(left: Position, right: Position): number {
  return left.line - right.line || left.column - right.column;
}

/** Joins tokens with the spaces that C is usually written with. */
function formatDeclaration(tokens: readonly Token[]): string {
  return tokens
    .map(({ text }) => text)
    .join(' ')
    .replace(/(?<=[(*^[.]) | (?=[),;[\]])|(?<=\)) (?=\()/g, '')
    .replace(/\{.*\}/, '{…}');
}

/** Declares the built-in typedefs, and each unknown name before a `*`, in a scope that the text's own names can hide. */
function declareAssumedTypes(parser: Parser): void {
  while (parser.peek().file !== '') parseDeclaration(parser);
  const tokens = parser.tokens.slice(parser.index).filter(({ text }) => text !== 'const' && text !== 'volatile');
  for (const [index, token] of tokens.entries()) {
    if (isName(token) && tokens[index + 1].text === '*' && !parser.findBinding(token.text)) {
      parser.bind(token, { kind: 'typedef', type: createRecord(token.text, false) });
    }
  }
  parser.scopes.push(new Scope());
}

function buildPrototype(
  parser: Parser,
  tokens: PrototypeTokens,
  name: Token,
  { result }: FunctionType,
  list: ParameterList,
): Prototype {
  const model = getDataModel(parser.target);
  const convert = (type: Type, position: Position): CType =>
    toSignatureType(type, model, (fault) => fail(fault, position));
  const limit = PROTOTYPE_LIMITS.parameters;
  const excess = list.parameters.at(limit);
  if (excess) fail({ kind: 'limit', what: 'parameters', limit }, parser.tokens[excess.range.start]);
  const labels = list.parameters.map(({ entity, range }): Label => {
    const [first, following] = [parser.tokens[range.start], parser.tokens[range.end]];
    const index = parser.tokens.indexOf(entity.location as Token);
    if (entity.name && isDoubtfulParameterName(entity.name, parser.tokens[index - 1], tokens.builtinTypedefs))
      fail(...describeUnknownWord(parser.tokens[index]));
    const written = tokens.written.filter(
      (token) => comparePositions(token, first) >= 0 && comparePositions(token, following) < 0,
    );
    return {
      name: entity.name,
      text: formatDeclaration(written.length > 0 ? written : parser.tokens.slice(range.start, range.end)),
    };
  });
  const signature = {
    result: result.kind === 'void' ? undefined : convert(result, name),
    parameters: list.parameters.map(({ entity, range }) => convert(entity.type, parser.tokens[range.start])),
    named: list.namedCount,
  };
  return { name: name.text, signature, labels, resultText: result.name.replace('(unnamed)', '{…}') };
}

// synopsis: (specifiers declarator,* (";" | block | end) | static-assertion | ";")*
function parseSynopsis(parser: Parser, tokens: PrototypeTokens): Prototype {
  declareAssumedTypes(parser);
  const doubtful = findDoubtfulAttribute(parser.tokens.slice(parser.index));
  if (doubtful) fail(...describeUnknownWord(doubtful));
  let build: (() => Prototype) | undefined;
  while (parser.peek().kind !== 'end') {
    if (parser.accept(';') || parseStaticAssertion(parser)) continue;
    const specifiers = parseSpecifiers(parser, [...STORAGE_CLASSES]);
    if (parser.text === ';' || parser.text === '') continue;
    do {
      const declarator = parseDeclarator(parser, specifiers, 'named') as NamedDeclarator;
      const { name, type, list } = declarator;
      if (specifiers.storage?.text === 'typedef') declareTypedef(parser, declarator);
      else if (list && build) fail({ kind: 'unsupported', feature: 'second-function' }, name);
      else if (list) build = () => buildPrototype(parser, tokens, name, type as FunctionType, list);
    } while (parser.accept(','));
    if (parser.text === '{' && build) parser.skipBalanced('{', '}');
    else if (parser.text !== '') parser.expect(';');
  }
  return build?.() ?? fail({ kind: 'no-function' }, parser.peek());
}

/** Gives the causes that are common in a prototype their own kinds, whose messages say what to do in the explorer. */
function describeDiagnostic(diagnostic: CDiagnostic, tokens: readonly Token[]): LocatedFault {
  const { kind, parameters } = diagnostic;
  const [name, token] = parameters;
  const index = tokens.findLastIndex(
    (candidate) => candidate.file === '' && candidate.text === name && comparePositions(candidate, diagnostic) === 0,
  );
  if (kind === 'expected-token' && index > 0 && isName(tokens[index])) {
    return describeUnknownWord(
      isName(tokens[index - 1]) ? chooseUnknownWord(tokens[index - 1], tokens[index]) : tokens[index],
    );
  }
  if (kind.startsWith('expected') && name.startsWith('&'))
    return [{ kind: 'unsupported', feature: 'reference' }, diagnostic];
  const faults: Partial<Record<CDiagnostic['kind'], PrototypeFault>> = {
    'expected-token': { kind: 'expected', token, found: name },
    'expected-type': { kind: 'missing', what: 'type', found: name },
    'expected-name': { kind: 'missing', what: 'name', found: name },
    'unknown-type': { kind: 'unknown-type', name },
    'incomplete-type': name === 'void' ? { kind: 'void-value' } : { kind: 'incomplete-type', name },
    'invalid-specifiers': { kind: 'invalid-type', name },
    'invalid-result': { kind: 'bad-result' },
    redefinition: { kind: 'redefined', name },
    unsupported: { kind: 'unsupported-word', name },
    'ignored-attribute': { kind: 'unknown-word', name },
    'unterminated-comment': { kind: 'open-comment' },
    overflow: { kind: 'overflow' },
    'limit-nesting': { kind: 'limit', what: 'depth', limit: C_LIMITS.nesting },
    'limit-objectSize': { kind: 'limit', what: 'scalars', limit: PROTOTYPE_LIMITS.scalars },
  };
  return [faults[kind] ?? { kind: 'invalid-c', diagnostic }, diagnostic];
}

function locateFault(source: string, [fault, { line, column }]: LocatedFault): PrototypeProblem {
  const lineStart = source
    .split(/(?<=\n|\r(?!\n))/)
    .slice(0, line - 1)
    .join('').length;
  const index = Math.min(source.length, lineStart + column - 1);
  return {
    ...fault,
    index,
    length: /^(?:[\p{L}\p{N}_$]+|\S?)/u.exec(source.slice(index))?.[0].length ?? 0,
    line,
    column,
  };
}

/**
 * Reads one C function declaration, with any structs, unions, enums and typedefs that it needs. The unnamed
 * arguments of one call may follow the ellipsis: `int printf(const char *format, ..., double x)`. `target` and
 * `convention` decide what built-in typedefs such as `va_list` and `BOOL` mean.
 */
export function parsePrototype(
  source: string,
  target: Target,
  convention = target.convention,
): { prototype: Prototype } | { problem: PrototypeProblem } {
  const limit = PROTOTYPE_LIMITS.characters;
  if (source.length > limit) {
    const lines = source.slice(0, limit).split('\n');
    const position = { line: lines.length, column: lines[lines.length - 1].length + 1 };
    return { problem: { kind: 'limit', what: 'characters', limit, index: limit, length: 0, ...position } };
  }
  const diagnostics = new Diagnostics();
  let tokens: PrototypeTokens | undefined;
  let outcome: Prototype | LocatedFault | undefined;
  try {
    outcome = diagnostics.run(() => {
      tokens = readPrototypeTokens(source, target, convention, diagnostics);
      return parseSynopsis(new Parser(tokens.expanded, { target, diagnostics, isSynopsis: true }), tokens);
    });
  } catch (error) {
    if (!(error instanceof PrototypeError)) throw error;
    outcome = error.problem as LocatedFault;
  }
  // Where a compiler would warn and go on, a drawing could be wrong without any sign of it.
  const diagnostic = diagnostics.list.find(
    ({ severity, kind }) => severity === 'error' || kind === 'overflow' || kind === 'ignored-attribute',
  );
  if (diagnostic) outcome = describeDiagnostic(diagnostic, tokens?.expanded ?? []);
  return Array.isArray(outcome) ? { problem: locateFault(source, outcome) } : { prototype: outcome as Prototype };
}
