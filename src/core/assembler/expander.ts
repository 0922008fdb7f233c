import { TokenCursor } from './cursor.ts';
import { expectEnd } from '../syntax/expect.ts';
import { readConstant, readName, readNumber } from './directives/operands.ts';
import { tokenize } from './lexer.ts';
import { LIMITS, type Limit } from '../syntax/limits.ts';
import { bindArguments, defineMacro, splitArguments, substitute, unquote, type Macro } from './macros.ts';
import { createLimitProblem, reject } from '../syntax/problem.ts';
import { readStatement } from './read.ts';
import { getHead, splitLabels, type Statement } from './statements.ts';
import type { Cursor } from '../syntax/syntax.ts';
import type { Unit } from './unit.ts';

const CLOSERS = new Map([
  ['.macro', '.endm'],
  ['.rept', '.endr'],
  ['.irp', '.endr'],
  ['.irpc', '.endr'],
]);
const OPENERS = new Map([
  ['.endm', '.macro'],
  ['.endr', '.rept'],
  ['.endif', '.if'],
  ['.else', '.if'],
  ['.elseif', '.if'],
]);

const NUMERIC_TESTS = new Map<string, (value: bigint) => boolean>([
  ['.if', (value) => value !== 0n],
  ['.elseif', (value) => value !== 0n],
  ['.ifne', (value) => value !== 0n],
  ['.ifeq', (value) => value === 0n],
  ['.ifgt', (value) => value > 0n],
  ['.ifge', (value) => value >= 0n],
  ['.iflt', (value) => value < 0n],
  ['.ifle', (value) => value <= 0n],
]);
const IF = /^\.if(?:ne|eq|[gl][te]|n?def|notdef|n?[bc]|eqs|nes)?$/;

interface Conditional {
  opener: Statement;
  /** `waiting` for a branch whose condition holds, `reading` one, or `done` with it. */
  state: 'waiting' | 'reading' | 'done';
}

/** Walks the statements of a text, expanding macros, repeats and conditionals, and hands the rest to the unit. */
export class Expander {
  private readonly unit: Unit;
  private readonly macros = new Map<string, Macro>();
  private addedStatements = 0;
  private addedCharacters = 0;
  private macroCalls = 0;
  private depth = 0;
  /** What is being left early: a macro by `.exitm`, or the text by `.end` or at a limit. */
  private leaving: 'macro' | 'text' | undefined;

  constructor(unit: Unit) {
    this.unit = unit;
  }

  run(statements: readonly Statement[]): void {
    const { unit } = this;
    const conditionals: Conditional[] = [];
    for (let index = 0; index < statements.length && !this.leaving; index++) {
      const { labels, rest } = splitLabels(statements[index]);
      const reading = (conditionals.at(-1)?.state ?? 'reading') === 'reading';
      if (reading && unit.section.kind !== 'skipped') {
        for (const label of labels) {
          unit.location = label;
          unit.check(label, () => unit.defineLabel(label.text));
        }
      }
      if (!rest.text) continue;
      const head = getHead(rest.text);
      unit.location = rest;
      unit.check(rest, () => {
        if (unit.diagnostics.length >= LIMITS.errors) this.abandon('errors');
        if (this.conditional(head, rest, conditionals, reading) || !reading) return;
        const closer = CLOSERS.get(head);
        if (!closer) return this.statement(head, rest);
        const start = index + 1;
        index = findCloser(statements, start, closer);
        if (index === statements.length) reject({ kind: 'unclosed', opener: head, closer });
        const lastLabels = splitLabels(statements[index]).labels.map((label) => ({
          ...label,
          text: `"${label.text}":`,
        }));
        this.block(head, rest, [...statements.slice(start, index), ...lastLabels]);
      });
    }
    if (this.leaving) return;
    for (const { opener } of conditionals)
      unit.check(opener, () => reject({ kind: 'unclosed', opener: '.if', closer: '.endif' }));
  }

  private abandon(limit: Limit): never {
    this.leaving = 'text';
    return reject(createLimitProblem(limit));
  }

  private operand<T>(head: string, { text, column }: Statement, read: (cursor: Cursor) => T): T {
    const cursor = new TokenCursor(tokenize(text.slice(head.length), column + head.length, false), this.unit.constant);
    const value = read(cursor);
    expectEnd(cursor);
    return value;
  }

  private holds(head: string, statement: Statement): boolean {
    const test = NUMERIC_TESTS.get(head);
    if (test) return test(this.operand(head, statement, readConstant));
    const negated = head.startsWith('.ifn');
    const text = statement.text.slice(head.length).trim();
    if (head.endsWith('def'))
      return !!this.unit.symbols.find(this.operand(head, statement, readName), Infinity) !== negated;
    if (head.endsWith('b')) return !text !== negated;
    const [first, second] = text.split(',').map((part) => unquote(part.trim()));
    return (first === second) !== negated;
  }

  /** True if the statement was part of a conditional. */
  private conditional(head: string, statement: Statement, open: Conditional[], reading: boolean): boolean {
    if (IF.test(head)) open.push({ opener: statement, state: reading ? 'waiting' : 'done' });
    else if (OPENERS.get(head) !== '.if') return false;
    const current = open.at(-1) ?? reject({ kind: 'unopened', opener: '.if', closer: head });
    if (head === '.endif') open.pop();
    else if (current.state !== 'waiting') current.state = 'done';
    else if (head === '.else' || this.holds(head, statement)) current.state = 'reading';
    return true;
  }

  private block(head: string, statement: Statement, body: readonly Statement[]): void {
    const operands = statement.text.slice(head.length).trim();
    if (head === '.macro') {
      const macro = defineMacro(operands, body);
      this.macros.set(macro.name.toLowerCase(), macro);
    } else if (head === '.rept') {
      const count = this.operand(head, statement, (cursor) => readNumber(cursor, 0, Number.MAX_SAFE_INTEGER));
      if (count * (body.length || 1) > LIMITS.expansion) this.abandon('expansion');
      for (let pass = 0; pass < count && !this.leaving; pass++) this.expand(body);
    } else {
      const [name = '', ...given] = splitArguments(operands).map(unquote);
      const values = head === '.irpc' ? [...given.join('')] : given;
      for (const value of values.length ? values : ['']) if (!this.leaving) this.expand(body, new Map([[name, value]]));
    }
  }

  /** `caller` gives the line and column to all that a macro expands to. */
  private expand(body: readonly Statement[], values?: ReadonlyMap<string, string>, caller?: Statement): void {
    if (this.depth >= LIMITS.nesting) this.abandon('nesting');
    const statements = body.map((statement) => {
      const text = values ? substitute(statement.text, values) : statement.text;
      if (text.length > LIMITS.line) this.abandon('line');
      if ((this.addedCharacters += text.length) > LIMITS.source) this.abandon('source');
      return { ...(caller ?? statement), text: text.trim() };
    });
    if ((this.addedStatements += body.length || 1) > LIMITS.expansion) this.abandon('expansion');
    this.depth++;
    this.run(statements);
    this.depth--;
  }

  private statement(head: string, statement: Statement): void {
    const operands = statement.text.slice(head.length).trim();
    const macro = this.macros.get(head);
    const opener = OPENERS.get(head);
    if (opener) reject({ kind: 'unopened', opener, closer: head });
    if (macro) {
      this.unit.macroUses.set(statement.line, this.unit.macroUses.get(statement.line) ?? statement.column);
      this.expand(macro.body, bindArguments(macro, operands).set('@', String(this.macroCalls++)), statement);
      if (this.leaving === 'macro') this.leaving = undefined;
    } else if (head === '.exitm')
      this.leaving = this.depth ? 'macro' : reject({ kind: 'unopened', opener: '.macro', closer: head });
    else if (head === '.end') this.leaving = 'text';
    else if (head === '.purgem') this.macros.delete(operands.toLowerCase());
    else readStatement(this.unit, head, statement);
  }
}

/** The index of the statement that closes a block, or the number of statements if none does. */
function findCloser(statements: readonly Statement[], start: number, closer: string): number {
  let depth = 1;
  for (let index = start; index < statements.length; index++) {
    const head = getHead(splitLabels(statements[index]).rest.text);
    if (CLOSERS.get(head) === closer) depth++;
    else if (head === closer && --depth === 0) return index;
  }
  return statements.length;
}
