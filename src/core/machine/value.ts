import type { Graph, Node } from './graph.ts';
import { createBigIntHelper, scratch, countSlots, type Helper } from './helper.ts';
import { countWords, type Register } from './registers.ts';
import * as wide from './words.ts';

/** A plain number takes the width of the value it meets. */
export type Operand = Value | number | bigint;

export type Operator = '+' | '-' | '*' | '/' | '%' | '&' | '|' | '^' | '<<' | '>>';

/** Where a value came from, as far as a sentence could say it. */
export type Origin =
  | { kind: 'constant' }
  | { kind: 'register'; register: Register }
  | { kind: 'memory'; address: Value }
  | { kind: 'resized'; operand: Value; signed: boolean }
  | { kind: 'operator'; operator: Operator; left: Value; right: Value; float?: boolean }
  | { kind: 'computed' };

const COMPUTED: Origin = { kind: 'computed' };

const DIVIDE_64: Record<'divU' | 'divS', Helper> = {
  divU: () => void (scratch.u64[0] = scratch.u64[1] === 0n ? 0n : scratch.u64[0] / scratch.u64[1]),
  divS: () => void (scratch.i64[0] = scratch.i64[1] === 0n ? 0n : scratch.i64[0] / scratch.i64[1]),
};

/**
 * A bit vector that an instruction will compute when it runs; its methods append micro-ops. Arithmetic, ordering
 * and shifts by a computed count work up to 64 bits, the rest at any width. A condition is a value of one bit.
 */
export class Value {
  readonly graph: Graph;
  readonly bits: number;
  /** Low word first; the bits of the last word beyond `bits` are zero. */
  readonly words: wide.Words;
  readonly origin: Origin;

  constructor(graph: Graph, bits: number, words: wide.Words, origin: Origin = COMPUTED) {
    this.graph = graph;
    this.bits = bits;
    this.words = words;
    this.origin = origin;
  }

  static constant(graph: Graph, bits: number, value: number | bigint): Value {
    const words: Node[] = [];
    for (let rest = BigInt.asUintN(bits, BigInt(value)); 32 * words.length < bits; rest >>= 32n) {
      words.push(graph.constant(Number(BigInt.asIntN(32, rest))));
    }
    return new Value(graph, bits, words, { kind: 'constant' });
  }

  /** The same bits, explained as coming from somewhere else. */
  from(origin: Origin): Value {
    return new Value(this.graph, this.bits, this.words, origin);
  }

  add(other: Operand): Value {
    return this.#binary('+', other, (right) => this.#cut(wide.add(this.graph, this.words, right.words)));
  }

  sub(other: Operand): Value {
    return this.#binary('-', other, (right) => this.#cut(wide.subtract(this.graph, this.words, right.words)));
  }

  mul(other: Operand): Value {
    return this.#binary('*', other, (right) => this.#cut(wide.multiply(this.graph, this.words, right.words)));
  }

  /** The upper half of the unsigned product. */
  mulHighU(other: Operand): Value {
    const right = this.#like(other);
    const widen = (value: Value): Value => value.zeroExtend(64);
    if (this.bits <= 32) return widen(this).mul(widen(right)).extract(this.bits, this.bits);
    const [[a, b], [c, d]] = [this, right].map((value) => value.lanes(32).map(widen));
    const middle = b.mul(c).add(a.mul(c).shr(32));
    const carry = a.mul(d).add(middle.and(0xffffffff)).shr(32);
    return b.mul(d).add(middle.shr(32)).add(carry).from(COMPUTED);
  }

  mulHighS(other: Operand): Value {
    const right = this.#like(other);
    const ifNegative = (sign: Value, value: Value): Value => sign.sar(this.bits - 1).and(value);
    return this.mulHighU(right).sub(ifNegative(this, right)).sub(ifNegative(right, this)).from(COMPUTED);
  }

  /** Division rounds toward zero, gives 0 for a zero divisor, and wraps on overflow. */
  divU(other: Operand): Value {
    return this.#binary('/', other, (right) => this.#divide('divU', this, right));
  }

  divS(other: Operand): Value {
    return this.#binary('/', other, (right) => this.#divide('divS', this.#signed(), right.#signed()));
  }

  remU(other: Operand): Value {
    return this.#binary('%', other, (right) => this.sub(this.divU(right).mul(right)));
  }

  remS(other: Operand): Value {
    return this.#binary('%', other, (right) => this.sub(this.divS(right).mul(right)));
  }

  neg(): Value {
    return this.#like(0).sub(this);
  }

  and(other: Operand): Value {
    return this.#binary('&', other, (right) => this.#wordwise('and', right));
  }

  or(other: Operand): Value {
    return this.#binary('|', other, (right) => this.#wordwise('or', right));
  }

  xor(other: Operand): Value {
    return this.#binary('^', other, (right) => this.#wordwise('xor', right));
  }

  not(): Value {
    return this.xor(-1).from(COMPUTED);
  }

  /** A constant count may be anything. A computed one, of any width, is taken modulo 32, or 64 above 32 bits. */
  shl(count: Value | number): Value {
    return this.#shift('shl', count);
  }

  shr(count: Value | number): Value {
    return this.#shift('shr', count);
  }

  sar(count: Value | number): Value {
    return this.#shift('sar', count);
  }

  /** The count is taken modulo the width, which must be a power of two. */
  ror(count: Value | number): Value {
    const last = this.bits - 1;
    const [right, left] =
      typeof count === 'number' ? [count & last, -count & last] : [count.and(last), count.neg().and(last)];
    return this.shr(right).or(this.shl(left)).from(COMPUTED);
  }

  rol(count: Value | number): Value {
    return this.ror(typeof count === 'number' ? -count : count.neg());
  }

  /** Leading zeros; the width, for zero. */
  clz(): Value {
    const { graph, words } = this;
    const count = words
      .map((word) => graph.apply('clz', word))
      .reduce((below, own, index) => graph.apply('select', words[index], own, graph.apply('add', below, 32)));
    return new Value(graph, 32, [graph.apply('sub', count, -this.bits & 31)]).resize(this.bits).from(COMPUTED);
  }

  eq(other: Operand): Value {
    const { graph, words } = this;
    const equal = this.#like(other).words.map((word, index) => graph.apply('eq', words[index], word));
    return new Value(graph, 1, [equal.reduce((all, next) => graph.apply('and', all, next))]);
  }

  ne(other: Operand): Value {
    return this.eq(other).not();
  }

  ltU(other: Operand): Value {
    return new Value(this.graph, 1, [wide.isLessThan(this.graph, 'ltU', this.words, this.#like(other).words)]);
  }

  ltS(other: Operand): Value {
    const right = this.#like(other).#signed();
    return new Value(this.graph, 1, [wide.isLessThan(this.graph, 'ltS', this.#signed().words, right.words)]);
  }

  gtU(other: Operand): Value {
    return this.#like(other).ltU(this);
  }

  gtS(other: Operand): Value {
    return this.#like(other).ltS(this);
  }

  /** Chooses by this condition. At least one choice must be a `Value`, to give the width. */
  select(ifSet: Operand, ifClear: Operand): Value {
    const model = ifSet instanceof Value ? ifSet : (ifClear as Value);
    const otherwise = model.#like(ifClear).words;
    const choose = (word: Node, index: number): Node =>
      this.graph.apply('select', this.words[0], word, otherwise[index]);
    return new Value(this.graph, model.bits, model.#like(ifSet).words.map(choose));
  }

  extract(offset: number, bits: number): Value {
    if (offset === 0 && bits === this.bits) return this;
    const words = wide.extractBits(this.graph, this.words, offset, countWords(bits));
    const clean = offset + bits >= this.bits;
    const part = clean && (offset & 31) + bits <= 32 ? new Value(this.graph, bits, words) : this.#cut(words, bits);
    return offset === 0 ? part.from({ kind: 'resized', operand: this, signed: false }) : part;
  }

  bit(position: number): Value {
    return this.extract(position, 1);
  }

  get sign(): Value {
    return this.bit(this.bits - 1);
  }

  /** Replaces the bits from `offset` up with `part`. */
  insert(offset: number, part: Value): Value {
    const hole = ~(BigInt.asUintN(part.bits, -1n) << BigInt(offset));
    return this.and(hole).or(part.zeroExtend(this.bits).shl(offset)).from(COMPUTED);
  }

  /** Splits into equal parts, lowest first. */
  lanes(bits: number): Value[] {
    return Array.from({ length: this.bits / bits }, (_, lane) => this.extract(lane * bits, bits));
  }

  /** Joins parts, lowest first. */
  static concat(parts: readonly Value[]): Value {
    return parts.reduce((low, high) => low.zeroExtend(low.bits + high.bits).insert(low.bits, high));
  }

  zeroExtend(bits: number): Value {
    if (bits === this.bits) return this;
    const words = wide.extractBits(this.graph, this.words, 0, countWords(bits));
    return new Value(this.graph, bits, words, { kind: 'resized', operand: this, signed: false });
  }

  signExtend(bits: number): Value {
    if (bits === this.bits) return this;
    const { words } = this.#signed();
    const fill = this.graph.apply('sar', words[words.length - 1], 31);
    const extended = this.#cut(wide.extractBits(this.graph, words, 0, countWords(bits), fill), bits);
    return extended.from({ kind: 'resized', operand: this, signed: true });
  }

  /** Truncates or zero-extends. */
  resize(bits: number): Value {
    return bits < this.bits ? this.extract(0, bits) : this.zeroExtend(bits);
  }

  /** The result of a helper: fast, but see `scratch` for where it must find its operands. */
  static run(bits: number, helper: Helper, operands: readonly Value[]): Value {
    const [first] = operands;
    const inputs = operands.flatMap((operand) => operand.zeroExtend(64 * countSlots(operand.bits)).words);
    return first.#cut(first.graph.run(helper, inputs, countWords(bits)), bits);
  }

  /** The result of a pure function of unsigned BigInts: slow, and right for rare or intricate instructions. */
  static compute(bits: number, compute: (...operands: bigint[]) => bigint, operands: readonly Value[]): Value {
    const widths = operands.map((operand) => operand.bits);
    return Value.run(bits, createBigIntHelper(compute, widths, bits), operands);
  }

  #like(operand: Operand): Value {
    if (!(operand instanceof Value)) return Value.constant(this.graph, this.bits, operand);
    if (operand.bits !== this.bits) throw new Error(`A ${this.bits}-bit value met a ${operand.bits}-bit one`);
    return operand;
  }

  #binary(operator: Operator, other: Operand, compute: (right: Value) => Value): Value {
    const right = this.#like(other);
    return compute(right).from({ kind: 'operator', operator, left: this, right });
  }

  #wordwise(operation: 'and' | 'or' | 'xor', right: Value): Value {
    // Within a narrow value, all ones is not the -1 that the graph knows to fold.
    const [{ kind, value }] = right.words;
    if (operation === 'or' && this.bits < 32 && kind === 'constant' && value === 2 ** this.bits - 1) return right;
    const words = this.words.map((word, index) => this.graph.apply(operation, word, right.words[index]));
    return new Value(this.graph, this.bits, words);
  }

  #divide(operation: 'divU' | 'divS', left: Value, right: Value): Value {
    if (this.bits > 32) return Value.run(this.bits, DIVIDE_64[operation], [left, right]);
    return this.#cut([this.graph.apply(operation, left.words[0], right.words[0])]);
  }

  #shift(direction: 'shl' | 'shr' | 'sar', count: Value | number): Value {
    const { graph } = this;
    const { words } = direction === 'sar' ? this.#signed() : this;
    const right = typeof count === 'number' ? Value.constant(graph, 32, count) : count;
    let shifted: wide.Words;
    if (typeof count !== 'number' || (words.length === 1 && count < 32)) {
      shifted = wide.shift(graph, direction, words, right.words[0]);
    } else {
      const fill = direction === 'sar' ? graph.apply('sar', words[words.length - 1], 31) : undefined;
      shifted = wide.extractBits(graph, words, direction === 'shl' ? -count : count, words.length, fill);
    }
    if (count === 0) return this;
    return this.#cut(shifted).from({
      kind: 'operator',
      operator: direction === 'shl' ? '<<' : '>>',
      left: this,
      right,
    });
  }

  /** Sign-extended to a whole number of words. */
  #signed(): Value {
    const spare = -this.bits & 31;
    if (spare === 0) return this;
    const top = this.graph.apply('sar', this.graph.apply('shl', this.words[this.words.length - 1], spare), spare);
    return new Value(this.graph, this.bits + spare, this.words.with(-1, top));
  }

  /** Makes a value of words that may have stray bits above `bits`. */
  #cut(words: wide.Words, bits = this.bits): Value {
    if (bits % 32 === 0) return new Value(this.graph, bits, words);
    const top = this.graph.apply('and', words[words.length - 1], -1 >>> (-bits & 31));
    return new Value(this.graph, bits, words.with(-1, top));
  }
}
