// The state that the parsing functions share: the position in the tokens, the open scopes, and the tree so far. The
// parser descends recursively and checks as it goes, because in C a name's declaration decides how its uses parse.
import type { Target } from '../../abi/targets.ts';
import type {
  CaseStatement,
  Entity,
  FunctionDefinition,
  FunctionType,
  ObjectDefinition,
  Type,
} from '../codegen/tree.ts';
import type { Diagnostics } from '../diagnostics.ts';
import type { Token } from '../lexer.ts';
import type { Context } from '../semantics/context.ts';
import { BasicTypes } from '../types/basic-types.ts';
import { isKeyword, KEYWORD_ALIASES, UNSUPPORTED_KEYWORD } from './keywords.ts';

export type Binding =
  | { kind: 'entity'; entity: Entity }
  | { kind: 'typedef'; type: Type }
  | { kind: 'enumerator'; type: Type; value: bigint };

export class Scope {
  readonly names = new Map<string, Binding>();
  readonly tags = new Map<string, { keyword: string; type: Type; isDefined: boolean }>();
}

/** The variably modified declarations in scope, innermost first. No jump may enter the scope of one. */
export interface VariableScope {
  name: string;
  outer?: VariableScope;
}

export interface FunctionState {
  name: string;
  type: FunctionType;
  labels: Map<string, VariableScope | undefined>;
  gotos: [label: Token, scope: VariableScope | undefined][];
  isInLoop?: boolean;
  switch?: { type: Type; cases: Map<bigint | undefined, CaseStatement>; variableScope?: VariableScope };
  variableScope?: VariableScope;
}

/** What the standard headers would have declared, had they been included. */
export interface StandardLibrary {
  findHeader(name: string): string | undefined;
  findFunction(name: string): Entity | undefined;
}

export interface ParserOptions {
  target: Target;
  diagnostics: Diagnostics;
  types?: BasicTypes;
  library?: StandardLibrary;
  /**
   * For a prototype copied from a manual: an array parameter's length is any text, `int` is never implied, `^` declares
   * a block pointer, and the unnamed arguments of one call may follow `...`.
   */
  isSynopsis?: boolean;
}

export class Parser implements Context {
  readonly target: Target;
  readonly types: BasicTypes;
  readonly diagnostics: Diagnostics;
  readonly library?: StandardLibrary;
  readonly isSynopsis: boolean;
  readonly tokens: Token[];
  readonly scopes = [new Scope()];
  /** Everything with linkage, by name, wherever it was declared. */
  readonly linkedEntities = new Map<string, Entity>();
  /** Library functions that were called without their header. */
  readonly libraryEntities = new Set<Entity>();
  readonly objects = new Map<Entity, ObjectDefinition>();
  readonly functions = new Map<Entity, FunctionDefinition>();
  /** Names whose later uses are not worth an error of their own. */
  readonly invalidNames = new Set<string>();
  index = 0;
  function?: FunctionState;
  isConstantExpected = false;

  /** The last of `tokens` is of kind `end`. */
  constructor(
    tokens: readonly Token[],
    { target, diagnostics, types = new BasicTypes(target), library, isSynopsis = false }: ParserOptions,
  ) {
    this.target = target;
    this.types = types;
    this.diagnostics = diagnostics;
    this.library = library;
    this.isSynopsis = isSynopsis;
    this.tokens = tokens
      .filter(({ text }) => text !== '__extension__')
      .map((token) => {
        const text = KEYWORD_ALIASES.get(token.text);
        return text ? { ...token, text } : token;
      });
    this.scope.names.set('__builtin_va_list', { kind: 'typedef', type: types.variableArgumentList });
  }

  get scope(): Scope {
    return this.scopes[this.scopes.length - 1];
  }

  get text(): string {
    return this.peek().text;
  }

  peek(distance = 0): Token {
    return this.tokens[Math.max(0, Math.min(this.index + distance, this.tokens.length - 1))];
  }

  next(): Token {
    const token = this.peek();
    if (token.kind !== 'end') this.index++;
    return token;
  }

  accept(text: string): boolean {
    if (this.text !== text) return false;
    this.index++;
    return true;
  }

  /** Reports the current token: by its own fault if it has one, and otherwise as not what was expected. */
  failUnexpected(
    kind: 'expected-token' | 'expected-expression' | 'expected-name' | 'expected-type',
    ...expected: string[]
  ): never {
    const token = this.peek();
    if (token.kind === 'other')
      this.diagnostics.fail(/^["']/.test(token.text) ? 'unterminated-literal' : 'stray-character', token, token.text);
    if (UNSUPPORTED_KEYWORD.test(token.text)) this.diagnostics.fail('unsupported', token, token.text);
    const previous = this.peek(-1);
    const position =
      expected[0] === ';' && previous.line !== token.line
        ? { ...previous, column: previous.column + previous.text.length }
        : token;
    return this.diagnostics.fail(kind, position, token.text, ...expected);
  }

  expect(text: string): Token {
    return this.text === text ? this.next() : this.failUnexpected('expected-token', text);
  }

  isName(distance = 0): boolean {
    const { kind, text } = this.peek(distance);
    return kind === 'identifier' && !isKeyword(text);
  }

  expectName(): Token {
    return this.isName() ? this.next() : this.failUnexpected('expected-name');
  }

  /** Parses `item ("," item)* ","? closer`, or just `closer`. */
  parseList(closer: string, parseItem: () => void, allowsTrailingComma = false): void {
    if (this.accept(closer)) return;
    do parseItem();
    while (this.accept(',') && !(allowsTrailingComma && this.text === closer));
    this.expect(closer);
  }

  /** Skips from `opener` to the `closer` that matches it. */
  skipBalanced(opener: string, closer: string): void {
    this.expect(opener);
    for (let depth = 1; depth > 0; this.next()) {
      if (this.peek().kind === 'end') this.expect(closer);
      depth += Number(this.text === opener) - Number(this.text === closer);
    }
  }

  findBinding(name: string): Binding | undefined {
    return this.scopes.findLast(({ names }) => names.has(name))?.names.get(name);
  }

  findTypedef(name: string): Type | undefined {
    const binding = this.findBinding(name);
    return binding?.kind === 'typedef' ? binding.type : undefined;
  }

  bind(name: Token, binding: Binding): void {
    if (this.scope.names.has(name.text)) this.diagnostics.report('redefinition', name, name.text);
    this.scope.names.set(name.text, binding);
  }

  /** Reports a name that nothing declares, once. */
  failUndeclared(kind: 'undeclared' | 'unknown-type', name: Token): never {
    if (this.invalidNames.has(name.text)) this.diagnostics.failSilently();
    this.invalidNames.add(name.text);
    const header = this.library?.findHeader(name.text);
    if (header) this.diagnostics.fail('missing-header', name, name.text, header);
    return this.diagnostics.fail(kind, name, name.text);
  }

  nest<Result>(action: () => Result): Result {
    return this.diagnostics.nest(this.peek(), action);
  }

  withScope<Result>(action: () => Result, scope = new Scope()): Result {
    const variableScope = this.function?.variableScope;
    this.scopes.push(scope);
    try {
      return action();
    } finally {
      this.scopes.pop();
      if (this.function) this.function.variableScope = variableScope;
    }
  }

  withConstantExpected<Result>(isExpected: boolean, action: () => Result): Result {
    const wasExpected = this.isConstantExpected;
    this.isConstantExpected = isExpected;
    try {
      return action();
    } finally {
      this.isConstantExpected = wasExpected;
    }
  }

  /** Parses one statement or declaration. After an error in it, skips to where the next one probably starts. */
  recover(action: () => void): void {
    const start = this.index;
    const isComplete = this.diagnostics.recover(() => {
      action();
      return true;
    });
    if (isComplete) return;
    const errorIndex = this.index;
    const isForLoop = this.tokens[start].text === 'for';
    let [braces, parentheses] = [0, 0];
    for (this.index = start; this.peek().kind !== 'end';) {
      if (this.text === '}' && braces === 0 && this.index > start) return;
      const { text } = this.next();
      braces += Number(text === '{') - Number(text === '}');
      parentheses += Number(text === '(') - Number(text === ')');
      const isLast = text === ';' ? !isForLoop || parentheses <= 0 : text === '}' && this.peek().isLineStart;
      if (isLast && braces <= 0 && this.index >= errorIndex && this.text !== 'else') return;
    }
  }
}
