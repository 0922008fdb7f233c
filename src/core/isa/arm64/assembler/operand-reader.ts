// Reads a statement's operands against one form. Numbers are only collected: their values may not be known yet.
import { reject } from '../../../syntax/problem.ts';
import type { Cursor, Expression } from '../../../syntax/syntax.ts';
import { CONDITION_CODES, CONDITIONS } from '../../fixed-width/conditions.ts';
import { encodeFloatImmediate } from '../../fixed-width/float-immediate.ts';
import { matchTemplate } from '../../fixed-width/match.ts';
import type { Fields } from '../../fixed-width/pattern.ts';
import { findFirstVector } from '../disassemble.ts';
import type { FloatOperand, NumberOperand, Operand, RegisterOperand } from '../operand.ts';
import { REGISTER_ALIASES } from '../registers.ts';
import type { Form, InstructionDefinition } from '../definition.ts';
import { listCompletions, type MnemonicForm } from './spellings.ts';

export interface WrittenNumber {
  name: string;
  expression: Expression;
  /** Its value, if that was known when the statement was read. */
  constant: bigint | undefined;
  /** The first token, by which a disassembler shows whether it means an address or a distance. */
  start: string;
  column: number;
}

/** A form that the statement fits, but for the values of its numbers. */
export interface Candidate {
  definition: InstructionDefinition;
  form: Form;
  fields: Fields;
  numbers: WrittenNumber[];
}

const REGISTER = /^(?:(?![wx]31)[wxbhsdqv]([12]?\d|3[01])|w?sp|[wx]zr)(?:\.(\w+))?$/;

export function isRegisterName(word: string): boolean {
  return REGISTER.test(word) || REGISTER_ALIASES.has(word);
}

export class OperandReader {
  readonly #cursor: Cursor;
  readonly #spelling: MnemonicForm;
  readonly #nicknames: ReadonlyMap<string, string>;
  /** The arrangement on the mnemonic, in Apple's syntax. */
  readonly #suffix: string | undefined;
  readonly #numbers = new Map<string, WrittenNumber>();

  constructor(cursor: Cursor, spelling: MnemonicForm, nicknames: ReadonlyMap<string, string>, suffix?: string) {
    this.#cursor = cursor;
    this.#spelling = spelling;
    this.#nicknames = nicknames;
    this.#suffix = suffix;
  }

  read(): Candidate | undefined {
    const { definition, form, known } = this.#spelling;
    if (this.#suffix && !findFirstVector(form)) return undefined;
    const fields = matchTemplate(form.pieces, this.#cursor, (name, f) => this.#operand(name, f), known);
    if (!fields) return undefined;
    // A number read on a path that was given up has left no mark in the fields.
    const numbers = [...this.#numbers.values()].filter(({ name }) => `#${name}` in fields);
    return { definition, form, fields, numbers };
  }

  #operand(name: string, f: Fields): boolean {
    const operand = this.#spelling.definition.operands[name];
    if (operand.kind === 'register') return operand.list ? this.#list(operand, f) : this.#register(operand, f);
    if (operand.kind === 'float') return this.#float(operand, f);
    if (operand.kind !== 'word') return this.#number(name, operand, f);
    const word = this.#word(this.#cursor.next().word);
    return this.#settle(operand, f, (trial) => operand.text(trial) === word);
  }

  /** A name as the disassembler would print it. */
  #word(written: string): string {
    const code = CONDITION_CODES.get(written);
    const [name] = written.split('.');
    const plain = (this.#nicknames.get(name) ?? REGISTER_ALIASES.get(name) ?? name) + written.slice(name.length);
    return code === undefined ? plain : CONDITIONS[code];
  }

  /** Sets the operand's fields to the first values that pass the test. */
  #settle(operand: Operand, f: Fields, test: (trial: Fields) => boolean): boolean {
    for (const trial of listCompletions(this.#spelling.definition, f, operand.fields)) {
      if (!test(trial)) continue;
      Object.assign(f, trial);
      return true;
    }
    return false;
  }

  #register(operand: RegisterOperand, f: Fields): boolean {
    const word = this.#word(this.#cursor.next().word);
    const match = REGISTER.exec(word);
    if (!match) return false;
    const [number = '31', written] = match.slice(1) as (string | undefined)[];
    f[operand.field] = Number(number);
    const { arrangement } = operand;
    if (!arrangement) return this.#settle(operand, f, (trial) => operand.view(trial) === word);
    const { form } = this.#spelling;
    // In Apple's `mov d0, v1[1]`, the scalar says all there is to say.
    const needsArrangement = !this.#suffix && !form.text.startsWith('mov <Fd>');
    if (!word.startsWith('v') || (written ? this.#suffix : needsArrangement)) return false;
    const expected = written ?? (operand === findFirstVector(form) ? this.#suffix : undefined);
    // GNU as lets a lane be picked from a whole arrangement: `v1.4s[2]`.
    const fits = (actual = ''): boolean =>
      actual !== '' && (!expected || [expected, expected.slice(-1)].includes(actual));
    return this.#settle(operand, f, (trial) => fits(arrangement(trial)));
  }

  /** `{ v0.4s, v1.4s }` or `{ v0.4s - v3.4s }`. */
  #list(operand: RegisterOperand, f: Fields): boolean {
    const cursor = this.#cursor;
    if (!cursor.accept('{') || !this.#register(operand, f)) return false;
    let count = 1;
    while (!cursor.accept('}')) {
      const isRange = cursor.accept('-');
      const next = { ...f };
      if (!(isRange || cursor.accept(',')) || !this.#register(operand, next)) return false;
      const distance = (next[operand.field] - f[operand.field]) & 31;
      if (isRange ? distance < count : distance !== count) return false;
      count = distance + 1;
    }
    return count === f.count;
  }

  #float(operand: FloatOperand, f: Fields): boolean {
    const cursor = this.#cursor;
    const { column } = cursor.peek();
    const sign = cursor.accept('-') ? '-' : '';
    const token = cursor.next();
    if (token.kind !== 'float' && token.kind !== 'integer') return false;
    const value = Number(sign + token.text);
    if (operand.fields.length === 0) return Object.is(value, 0);
    f.imm8 =
      encodeFloatImmediate(value) ??
      reject({ kind: 'unencodable-constant', value: sign + token.text, scheme: 'float' }, column);
    return true;
  }

  #number(name: string, operand: NumberOperand, f: Fields): boolean {
    const cursor = this.#cursor;
    const { word: start, column, kind } = cursor.peek();
    if (kind === 'end' || kind === 'float' || ['[', ']', '{', '=', ','].includes(start)) return false;
    // A label may be called `s1`, but no other number may.
    if (operand.kind === 'scaled' && operand.base) cursor.accept('#');
    else if (isRegisterName(this.#word(start))) return false;
    const expression = cursor.expression();
    this.#numbers.set(name, { name, expression, constant: cursor.constant(expression), start, column });
    f[`#${name}`] = 1;
    return true;
  }
}
