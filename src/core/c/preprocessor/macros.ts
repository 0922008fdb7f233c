// Macro definition and expansion (C17 6.10.3). An expansion is pushed back onto the input, above a marker; its macro is
// disabled until the marker is read. Each token is therefore handled once for each level of argument that holds it.
import type { Diagnostics } from '../diagnostics.ts';
import { classifyToken, joinTokens, type Token } from '../lexer.ts';

interface Macro {
  /** Absent for an object-like macro. The last is the variable one if `isVariadic`. */
  parameters?: string[];
  isVariadic?: boolean;
  body: Token[] | ((name: Token) => string);
  isActive?: boolean;
}

export function quote(text: string): string {
  return `"${text.replace(/["\\]/g, '\\$&')}"`;
}

function findClosingParenthesis(tokens: readonly Token[], openIndex: number): number {
  for (let index = openIndex, depth = 0; index < tokens.length; index++) {
    if (tokens[index].text === '(') depth++;
    if (tokens[index].text === ')' && --depth === 0) return index;
  }
  return tokens.length;
}

export class MacroTable {
  readonly macros = new Map<string, Macro>();
  readonly diagnostics: Diagnostics;
  /** In assembly, `#` before anything but a parameter is an immediate's prefix, and `##` may join any two tokens. */
  readonly isAssembly: boolean;
  #tokenCount = 0;

  constructor(diagnostics: Diagnostics, isAssembly: boolean) {
    this.diagnostics = diagnostics;
    this.isAssembly = isAssembly;
  }

  countTokens(count: number, position: Token): void {
    this.diagnostics.checkLimit('tokens', (this.#tokenCount += count), position);
  }

  // define: identifier ( "(" parameters ")" )? token*
  define(directive: Token, tokens: Token[]): void {
    const fail = (position = directive): never => this.diagnostics.fail('invalid-directive', position, 'define');
    const name = tokens.at(0);
    if (name?.kind !== 'identifier' || name.text === 'defined') return fail(name);
    let body = tokens.slice(1);
    let parameters: string[] | undefined;
    let isVariadic = false;
    if (body.at(0)?.text === '(' && !body[0].hasLeadingSpace) {
      const end = findClosingParenthesis(body, 0);
      const list = body
        .slice(1, end)
        .map(({ text }) => text)
        .join(' ');
      isVariadic = list.endsWith('...');
      parameters =
        list === ''
          ? []
          : list
              .replace(/(^|, )\.\.\.$/, '$1__VA_ARGS__')
              .replace(/ \.\.\.$/, '')
              .split(' , ');
      const isValid = parameters.every((parameter) => parameter !== '' && classifyToken(parameter) === 'identifier');
      if (end === body.length || !isValid || new Set(parameters).size < parameters.length) fail(body[0]);
      body = body.slice(end + 1);
    }
    for (const [index, token] of body.entries()) {
      if (token.text === '##' && (index === 0 || index === body.length - 1)) fail(token);
      if (token.text === '#' && parameters && !this.isAssembly && !parameters.includes(body[index + 1]?.text))
        fail(token);
    }
    const previous = this.macros.get(name.text);
    if (previous && (typeof previous.body === 'function' || joinTokens(previous.body) !== joinTokens(body))) {
      this.diagnostics.warn('macro-redefined', name, name.text);
    }
    this.macros.set(name.text, { parameters, isVariadic, body });
  }

  /** Expands `tokens` as if nothing followed them. */
  expandAll(tokens: readonly Token[], position: Token): Token[] {
    this.countTokens(tokens.length, position);
    let index = 0;
    const expander = new Expander(this, () => tokens[index++] ?? { ...position, kind: 'end', text: '' });
    return this.diagnostics.nest(position, () => {
      const result: Token[] = [];
      for (let token = expander.next(); token.kind !== 'end'; token = expander.next()) result.push(token);
      return result;
    });
  }
}

export class Expander {
  readonly #table: MacroTable;
  readonly #readSource: () => Token;
  /** In reverse order. A macro marks the end of its expansion. */
  readonly #pending: (Token | Macro)[] = [];

  constructor(table: MacroTable, readSource: () => Token) {
    this.#table = table;
    this.#readSource = readSource;
  }

  /** The next token, fully expanded. */
  next(): Token {
    for (;;) {
      const name = this.#read();
      const macro = name.kind === 'identifier' && !name.isExpansionDisabled && this.#table.macros.get(name.text);
      if (!macro) return name;
      if (typeof macro.body === 'function') {
        const text = macro.body(name);
        return { ...name, text, kind: classifyToken(text) ?? 'other' };
      }
      let macroArguments: Token[][] | undefined = [];
      if (macro.parameters) {
        const following = this.#read();
        if (following.text !== '(') {
          this.#pending.push(following);
          return name;
        }
        macroArguments = this.#readArguments(name, macro, macro.parameters.length);
        if (!macroArguments) continue;
      }
      const tokens = this.#substitute(name, macro, macro.body, macroArguments);
      this.#table.countTokens(tokens.length + 1, name);
      if (tokens.length > 0) tokens[0] = { ...tokens[0], hasLeadingSpace: name.hasLeadingSpace };
      macro.isActive = true;
      this.#pending.push(macro);
      for (const token of tokens.reverse()) this.#pending.push(token);
    }
  }

  #read(): Token {
    for (;;) {
      const item = this.#pending.pop() ?? this.#readSource();
      if ('body' in item) item.isActive = false;
      else return this.#table.macros.get(item.text)?.isActive ? { ...item, isExpansionDisabled: true } : item;
    }
  }

  #readArguments(name: Token, { isVariadic }: Macro, count: number): Token[][] | undefined {
    const { diagnostics } = this.#table;
    const result: Token[][] = [[]];
    for (let depth = 0, token = this.#read(); depth > 0 || token.text !== ')'; token = this.#read()) {
      if (token.kind === 'end') diagnostics.abort('unterminated-macro-call', name, name.text);
      if (token.text === '(') depth++;
      if (token.text === ')') depth--;
      if (token.text === ',' && depth === 0 && !(isVariadic && result.length === count)) result.push([]);
      else result[result.length - 1].push(token);
    }
    if (count === 0 && result.length === 1 && result[0].length === 0) return [];
    if (isVariadic && result.length === count - 1) result.push([]);
    if (result.length === count) return result;
    diagnostics.report('macro-argument-count', name, name.text, isVariadic ? count - 1 : count, result.length);
    return undefined;
  }

  #substitute(name: Token, macro: Macro, body: readonly Token[], macroArguments: Token[][]): Token[] {
    const table = this.#table;
    const { parameters = [], isVariadic } = macro;
    const { file, line, column } = name;
    const expanded: (Token[] | undefined)[] = [];
    const result: Token[] = [];
    let isLeftEmpty = true;
    for (let index = 0; index < body.length; index++) {
      const isPasted = body[index].text === '##' && index + 1 < body.length;
      if (isPasted) index++;
      const token = { ...body[index], file, line, column };
      const parameterIndex = parameters.indexOf(token.text);
      let operand = [token];
      if (token.text === '#' && parameters.includes(body[index + 1]?.text)) {
        operand = [this.#stringize(token, macroArguments[parameters.indexOf(body[++index].text)])];
      } else if (token.text === '__VA_OPT__' && isVariadic) {
        const end = findClosingParenthesis(body, index + 1);
        const optional = body.slice(index + 2, end);
        const isPresent = table.expandAll(macroArguments[parameters.length - 1], name).length > 0;
        operand = isPresent
          ? table.diagnostics.nest(name, () => this.#substitute(name, macro, optional, macroArguments))
          : [];
        index = end;
      } else if (parameterIndex >= 0) {
        operand = macroArguments[parameterIndex];
        if (!isPasted && body[index + 1]?.text !== '##')
          operand = expanded[parameterIndex] ??= table.expandAll(operand, name);
        table.countTokens(operand.length, name);
      }
      // GNU C: `, ## __VA_ARGS__` drops the comma if there are no variable arguments.
      const isOptionalComma =
        isPasted && isVariadic && parameterIndex === parameters.length - 1 && body[index - 2]?.text === ',';
      if (isOptionalComma && operand.length === 0) result.pop();
      for (const [operandIndex, item] of operand.entries()) {
        if (operandIndex > 0 || isOptionalComma) result.push(item);
        else if (isPasted && !isLeftEmpty) result.push(...this.#paste(result.pop() as Token, item));
        else result.push({ ...item, hasLeadingSpace: token.hasLeadingSpace });
      }
      isLeftEmpty = operand.length === 0 && (isLeftEmpty || !isPasted || isOptionalComma === true);
    }
    return result;
  }

  #stringize(operator: Token, tokens: readonly Token[]): Token {
    const escaped = tokens.map((token) =>
      token.kind === 'string' || token.kind === 'character'
        ? { ...token, text: quote(token.text).slice(1, -1) }
        : token,
    );
    const text = `"${joinTokens(escaped)}"`;
    this.#table.diagnostics.checkLimit('tokenLength', text.length, operator);
    return { ...operator, kind: 'string', text };
  }

  #paste(left: Token, right: Token): Token[] {
    const { diagnostics, isAssembly } = this.#table;
    const text = left.text + right.text;
    diagnostics.checkLimit('tokenLength', text.length, left);
    const kind = classifyToken(text);
    if (kind) return [{ ...left, kind, text, isExpansionDisabled: false }];
    if (!isAssembly) diagnostics.report('invalid-paste', left, text);
    return [left, { ...right, hasLeadingSpace: false }];
  }
}
