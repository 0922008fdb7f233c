import { reject } from '../../../syntax/problem.ts';
import type { Cursor, Expression } from '../../../syntax/syntax.ts';
import { SIZE_KEYWORDS } from '../format.ts';
import type { Segment } from '../instruction.ts';
import { SP } from '../registers.ts';
import {
  checkAddress,
  integer,
  isSegment,
  type Address,
  type NamedRegister,
  type Parsed,
  type RegisterNames,
} from './operands.ts';
import { refuseRegister } from './refusals.ts';
import { readRegister } from './register.ts';

const SIZES = new Map([
  ...Object.entries(SIZE_KEYWORDS).map(([bits, keyword]) => [keyword, Number(bits)] as const),
  ['xword', 80],
  ['oword', 128],
]);

/** Gathers the pieces of an operand, which Intel syntax allows in almost any order and nesting. */
class OperandParser {
  readonly #cursor: Cursor;
  readonly #names: RegisterNames;
  readonly #terms: { register: NamedRegister; scale?: number }[] = [];
  #displacement: Expression | undefined;
  #segment: Segment | undefined;
  #bits: number | undefined;
  #bracketed = false;
  #isOffset = false;
  /** Compilers do not quote a variable called `dx` or `si`, so only its position shows that it is no register. */
  #expectsSymbol = false;

  constructor(cursor: Cursor, names: RegisterNames) {
    this.#cursor = cursor;
    this.#names = names;
  }

  parse(column: number): Parsed {
    this.#readSum();
    const quantity = this.#displacement ?? integer(0n, column);
    if (this.#terms.length > 0 && !this.#bracketed) reject({ kind: 'bad-address', reason: 'brackets' }, column);
    if (this.#isOffset && this.#terms.length === 0) return { kind: 'immediate', quantity, column };
    if (!this.#bracketed && !this.#segment) {
      if (!this.#bits) return { kind: 'bare', quantity, column };
      if (this.#cursor.constant(quantity) !== undefined) return { kind: 'immediate', quantity, column };
    }
    return { kind: 'memory', ...this.#address(column), segment: this.#segment, bits: this.#bits, quantity, column };
  }

  #readSum(): void {
    const cursor = this.#cursor;
    const start = cursor.position;
    while (this.#readKeyword());
    this.#expectsSymbol = cursor.position > start || cursor.peek().word === 'rip';
    if (cursor.peek().word !== '[') {
      const expression = cursor.expression();
      this.#expectsSymbol ||= cursor.peek().word === '[';
      this.#add(expression, '+');
    }
    while (cursor.accept('[')) {
      this.#bracketed = true;
      this.#readSum();
      cursor.expect(']');
      if (['+', '-'].includes(cursor.peek().word)) this.#add(cursor.expression(), '+');
    }
  }

  /** A keyword counts only where an operand follows, since a variable may be called `word` or `offset`. */
  #readKeyword(): boolean {
    const cursor = this.#cursor;
    const [{ word }, following] = [cursor.peek(), cursor.peek(1)];
    const precedesOperand = ['name', 'integer', 'string'].includes(following.kind);
    if (following.word === ':' && (word === 'flat' || isSegment(word))) {
      if (word !== 'flat') this.#segment = word;
      cursor.next();
    } else if (
      SIZES.has(word) &&
      !this.#bits &&
      (precedesOperand || (following.word === '[' && cursor.peek(2).word !== 'rip'))
    ) {
      this.#bits = SIZES.get(word);
    } else if (word === 'offset' && (precedesOperand || following.word === '(')) {
      this.#isOffset = true;
    } else if (word !== 'short' || !precedesOperand) {
      return false;
    }
    cursor.next();
    if (SIZES.has(word)) cursor.accept('ptr');
    return true;
  }

  #register(expression: Expression): NamedRegister | undefined {
    const register = expression.kind === 'symbol' ? this.#names.get(expression.name.toLowerCase()) : undefined;
    return register && this.#expectsSymbol && (register.bits < 32 || register.bank === 'st') ? undefined : register;
  }

  #holdsRegister(expression: Expression): boolean {
    if (expression.kind === 'binary')
      return this.#holdsRegister(expression.left) || this.#holdsRegister(expression.right);
    return 'operand' in expression ? this.#holdsRegister(expression.operand) : this.#register(expression) !== undefined;
  }

  /** Splits a sum into its registers and the rest. */
  #add(expression: Expression, sign: string): void {
    const { column } = expression;
    const register = this.#register(expression);
    if (!this.#holdsRegister(expression)) {
      const left = this.#displacement ?? (sign === '-' ? integer(0n, column) : undefined);
      this.#displacement = left ? { kind: 'binary', operator: sign, left, right: expression, column } : expression;
    } else if (expression.kind === 'binary' && ['+', '-'].includes(expression.operator)) {
      this.#add(expression.left, sign);
      this.#add(expression.right, expression.operator === sign ? '+' : '-');
    } else if (sign === '+' && register) {
      this.#terms.push({ register });
    } else if (sign === '+' && expression.kind === 'binary' && expression.operator === '*') {
      const { left, right } = expression;
      const [index, scale] = this.#register(left) ? [this.#register(left), right] : [this.#register(right), left];
      if (!index) reject({ kind: 'bad-address', reason: 'shape' }, column);
      this.#terms.push({ register: index, scale: Number(this.#cursor.constant(scale)) });
    } else {
      reject({ kind: 'bad-address', reason: 'shape' }, column);
    }
  }

  #address(column: number): Address {
    const plain = this.#terms.filter((term) => term.scale === undefined);
    const scaled = this.#terms.filter((term) => term.scale !== undefined);
    if (this.#terms.length > 2 || scaled.length > 1) reject({ kind: 'bad-address', reason: 'shape' }, column);
    // The stack pointer cannot be an index, so it is the base wherever it is written.
    if (plain.at(1)?.register.bank === 'general' && plain[1].register.number === SP) plain.reverse();
    const index = scaled.at(0) ?? plain.at(1);
    const address = { base: plain.at(0)?.register, index: index?.register, scale: index?.scale ?? 1 };
    checkAddress(address, column);
    return address;
  }
}

export function readIntelOperand(cursor: Cursor, names: RegisterNames): Parsed {
  const { word, column } = cursor.peek();
  const standsAlone = cursor.peek(1).kind === 'end' || cursor.peek(1).word === ',';
  // A program may well have a variable called `k1` or `cr0`, but not one called `ymm0`.
  if (standsAlone && /mm\d|^.s$/.test(word)) refuseRegister(word, column);
  if (cursor.accept('%') || (names.has(word) && (standsAlone || (word === 'st' && cursor.peek(1).word === '(')))) {
    return { kind: 'register', register: readRegister(cursor, names), column };
  }
  return new OperandParser(cursor, names).parse(column);
}
