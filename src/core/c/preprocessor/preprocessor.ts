// Directives (C17 6.10). The preprocessor reads a stack of files, obeys the lines that start with `#`, and feeds the
// rest to the macro expander. The expression of an `#if` goes to the C parser, with every integer as wide as `intmax_t`.
import type { Target } from '../../abi/targets.ts';
import { lookUp } from '../../look-up.ts';
import type { Diagnostics } from '../diagnostics.ts';
import { evaluateCondition } from '../parser/condition.ts';
import { HEADERS, UNSUPPORTED_HEADER } from './headers.ts';
import { joinTokens, tokenize, type Token } from '../lexer.ts';
import { Expander, MacroTable, quote } from './macros.ts';
import { getPredefinedMacros } from './predefined.ts';

export interface CSource {
  name: string;
  text: string;
}

export interface PreprocessOptions {
  target: Target;
  /** C that is read before the source. */
  prelude?: string;
  /** Finds the file of `#include "path"`. The standard headers are tried next. */
  resolveInclude?: (path: string, includingFile: string) => CSource | undefined;
}

interface OpenFile {
  name: string;
  tokens: Token[];
  index: number;
  conditionals: { directive: Token; isActive: boolean; isDecided: boolean; hasElse: boolean }[];
  /** From `#line`. It changes `__LINE__` and `__FILE__`; diagnostics keep the true position. */
  lineOffset: number;
  presumedName: string;
}

class Preprocessor {
  readonly #options: PreprocessOptions;
  readonly #diagnostics: Diagnostics;
  readonly #table: MacroTable;
  readonly #files: OpenFile[] = [];
  readonly #onceOnlyFiles = new Set<string>();
  readonly #savedPackings: (number | undefined)[] = [];
  #packing: number | undefined;

  constructor(options: PreprocessOptions, diagnostics: Diagnostics, isAssembly: boolean) {
    this.#options = options;
    this.#diagnostics = diagnostics;
    this.#table = new MacroTable(diagnostics, isAssembly);
    let counter = 0;
    this.#table.macros
      .set('__LINE__', { body: ({ line }) => String(line + this.#file.lineOffset) })
      .set('__FILE__', { body: () => quote(this.#file.presumedName) })
      .set('__COUNTER__', { body: () => String(counter++) });
  }

  get #file(): OpenFile {
    return this.#files[this.#files.length - 1];
  }

  run(source: CSource): Token[] {
    this.#open(source);
    this.#open({
      name: '<built-in>',
      text: getPredefinedMacros(this.#options.target, this.#table.isAssembly) + (this.#options.prelude ?? ''),
    });
    const expander = new Expander(this.#table, () => this.#readSource());
    const tokens: Token[] = [];
    while (tokens.at(-1)?.kind !== 'end') {
      const token = expander.next();
      if (token.text === '_Pragma') {
        const [open, operand, close] = [expander.next(), expander.next(), expander.next()];
        if (open.text !== '(' || operand.kind !== 'string' || close.text !== ')')
          this.#diagnostics.abort('invalid-directive', token, 'pragma');
        this.#obeyPragma(token, tokenize(operand.text.slice(1, -1), token.file, this.#diagnostics).slice(0, -1));
      } else tokens.push(this.#packing ? { ...token, packing: this.#packing } : token);
    }
    return tokens;
  }

  #open({ name, text }: CSource): void {
    const tokens = tokenize(text, name, this.#diagnostics, this.#table.isAssembly);
    this.#table.countTokens(tokens.length, tokens[0]);
    this.#files.push({ name, tokens, index: 0, conditionals: [], lineOffset: 0, presumedName: name });
  }

  #readSource(): Token {
    for (;;) {
      const file = this.#file;
      const token = file.tokens[file.index];
      if (token.kind === 'end') {
        for (const { directive } of file.conditionals.splice(0))
          this.#diagnostics.report('unterminated-conditional', directive, directive.text);
        if (this.#files.length === 1) return token;
        this.#files.pop();
        continue;
      }
      const start = ++file.index;
      if (token.text === '#' && token.isLineStart) {
        while (!file.tokens[file.index].isLineStart) file.index++;
        const operands = file.tokens.slice(start + 1, file.index);
        if (file.index > start) this.#diagnostics.recover(() => this.#obeyDirective(file.tokens[start], operands));
      } else if (file.conditionals.at(-1)?.isActive !== false) return token;
    }
  }

  #obeyDirective(directive: Token, operands: Token[]): void {
    if (/^(?:(?:el)?if(?:n?def)?|else|endif)$/.test(directive.text)) return this.#obeyConditional(directive, operands);
    if (this.#file.conditionals.at(-1)?.isActive === false) return;
    switch (directive.text) {
      case 'define':
        return this.#table.define(directive, operands);
      case 'undef':
        return void this.#table.macros.delete(this.#getMacroName(directive, operands.at(0)));
      case 'include':
        return this.#include(directive, operands);
      case 'pragma':
        return this.#obeyPragma(directive, operands);
      case 'error':
        return this.#diagnostics.report('error-directive', directive, joinTokens(operands));
      case 'warning':
        return this.#diagnostics.warn('warning-directive', directive, joinTokens(operands));
      case 'line':
        return this.#setLine(directive, this.#table.expandAll(operands, directive));
      default:
        // In assembly, any other line that starts with `#` is a comment.
        if (this.#table.isAssembly) return;
        if (directive.kind === 'number') return this.#setLine(directive, [directive, ...operands]);
        this.#diagnostics.report('unknown-directive', directive, directive.text);
    }
  }

  #getMacroName(directive: Token, name: Token | undefined): string {
    return name?.kind === 'identifier'
      ? name.text
      : this.#diagnostics.fail('invalid-directive', directive, directive.text);
  }

  #setLine(directive: Token, operands: Token[]): void {
    if (!/^\d{1,10}$/.test(operands.at(0)?.text ?? '')) this.#diagnostics.fail('invalid-directive', directive, 'line');
    this.#file.lineOffset = Number(operands[0].text) - directive.line - 1;
    if (operands.at(1)?.kind === 'string') this.#file.presumedName = operands[1].text.slice(1, -1);
  }

  #obeyConditional(directive: Token, operands: Token[]): void {
    const { conditionals } = this.#file;
    const { text } = directive;
    if (text.startsWith('if')) {
      conditionals.push({
        directive,
        isActive: false,
        isDecided: conditionals.at(-1)?.isActive === false,
        hasElse: false,
      });
    }
    const conditional = conditionals.at(-1);
    if (!conditional || (conditional.hasElse && text !== 'endif'))
      return this.#diagnostics.report('unmatched-directive', directive, text);
    if (text === 'endif') return void conditionals.pop();
    conditional.hasElse = text === 'else';
    conditional.isActive = false;
    if (conditional.isDecided) return;
    if (text.endsWith('def'))
      conditional.isActive = this.#isDefined(directive, operands.at(0)) !== text.endsWith('ndef');
    else conditional.isActive = conditional.hasElse || this.#evaluate(directive, operands);
    conditional.isDecided = conditional.isActive;
  }

  #isDefined(directive: Token, operand: Token | undefined): boolean {
    const name = this.#getMacroName(directive, operand);
    return name === '__has_include' || this.#table.macros.has(name);
  }

  /** Replaces each `defined` and `__has_include`, with its operand, by 0 or 1. */
  #replaceQueries(directive: Token, tokens: Token[]): Token[] {
    const result: Token[] = [];
    for (let index = 0; index < tokens.length; index++) {
      const token = tokens[index];
      if (token.text !== 'defined' && token.text !== '__has_include') {
        result.push(token);
        continue;
      }
      const isParenthesized = tokens.at(++index)?.text === '(';
      const start = isParenthesized ? index + 1 : index;
      while (isParenthesized && tokens[index].text !== ')') {
        if (++index === tokens.length) this.#diagnostics.fail('invalid-directive', token, directive.text);
      }
      const isTrue =
        token.text === 'defined'
          ? this.#isDefined(directive, tokens.at(start))
          : this.#findInclude(directive, tokens.slice(start, index)).source;
      result.push({ ...token, kind: 'number', text: isTrue ? '1' : '0' });
    }
    return result;
  }

  #evaluate(directive: Token, operands: Token[]): boolean {
    const expanded = this.#table.expandAll(this.#replaceQueries(directive, operands), directive);
    const tokens = this.#replaceQueries(directive, expanded).map((token): Token =>
      token.kind === 'identifier' ? { ...token, kind: 'number', text: '0' } : token,
    );
    tokens.push({ ...(operands.at(-1) ?? directive), kind: 'end', text: '' });
    return evaluateCondition(tokens, this.#options.target, this.#diagnostics);
  }

  #findInclude(directive: Token, operands: Token[]): { path: string; source?: CSource } {
    const text = joinTokens(
      operands.at(0)?.kind === 'identifier' ? this.#table.expandAll(operands, directive) : operands,
    );
    const [operand] =
      /^(?:"[^"]+"|<[^>]+>)/.exec(text) ?? this.#diagnostics.fail('invalid-directive', directive, 'include');
    const path = operand.slice(1, -1);
    const file = operand.startsWith('"') ? this.#options.resolveInclude?.(path, this.#file.name) : undefined;
    const header = lookUp(HEADERS, path);
    return {
      path,
      source: file ?? (header === undefined ? undefined : { name: `<${path}>`, text: `#pragma once\n${header}` }),
    };
  }

  #include(directive: Token, operands: Token[]): void {
    const { path, source } = this.#findInclude(directive, operands);
    if (!source)
      return this.#diagnostics.abort(
        UNSUPPORTED_HEADER.test(path) ? 'unsupported-header' : 'missing-include',
        operands[0],
        path,
      );
    this.#diagnostics.checkLimit('includeDepth', this.#files.length, directive);
    // <assert.h> follows NDEBUG anew at each inclusion.
    if (!this.#onceOnlyFiles.has(source.name) || source.name === '<assert.h>') this.#open(source);
  }

  /** As in C, a pragma that is not recognised is ignored. */
  #obeyPragma(directive: Token, operands: Token[]): void {
    const name = operands.at(0)?.text;
    if (name === 'once') this.#onceOnlyFiles.add(this.#file.name);
    if (name !== 'pack') return;
    const expanded = this.#table.expandAll(operands.slice(1), directive);
    const action = expanded.at(1)?.text;
    const value = expanded.find(({ kind }) => kind === 'number')?.text;
    if (value && !/^(?:0|1|2|4|8|16)$/.test(value))
      return this.#diagnostics.report('invalid-alignment', directive, value);
    if (action === 'push') this.#savedPackings.push(this.#packing);
    if (action === 'pop') this.#packing = this.#savedPackings.pop();
    if (value || action === ')') this.#packing = Number(value ?? 0);
  }
}

/** The last token is of kind `end`. */
export function preprocess(
  source: CSource,
  options: PreprocessOptions,
  diagnostics: Diagnostics,
  isAssembly = false,
): Token[] {
  return new Preprocessor(options, diagnostics, isAssembly).run(source);
}
