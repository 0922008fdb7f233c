import type { Graph } from './graph.ts';
import { CONTEXT_WORD, countWords, type Register } from './registers.ts';
import type { Trap } from './trap.ts';
import { Value, type Operand } from './value.ts';

/** Each effect happens only if its `when` is set. */
interface Effect {
  when: Value;
}

export interface Write extends Effect {
  register: Register;
  value: Value;
}

export interface Access extends Effect {
  address: Value;
  value: Value;
}

export interface Transfer extends Effect {
  kind: 'jump' | 'call' | 'return' | 'exception-return';
  target: Value;
  /** For a return: the bytes of arguments it pops, as `ret $8` does. */
  popped: number;
}

export interface Raise extends Effect {
  trap: Trap;
}

/** The point of an instruction, where its effects alone would make a misleading sentence. */
export type Annotation =
  /** The value it writes is the start of a page. */
  | { kind: 'page' }
  /** It points sp at `frame` before it pops. */
  | { kind: 'unwinds'; frame: Value }
  /** These registers are masks, each of the exception named beside it. */
  | { kind: 'masks'; exceptions: Partial<Record<string, string>> }
  | { kind: 'ignored'; mode: string };

/**
 * What an instruction's semantics are written against. Registers read back what the instruction has written so far;
 * loads see memory as it was before it. If it traps, or any access faults, none of its effects happen.
 */
export class IrBuilder {
  readonly graph: Graph;
  readonly address: number;
  /** The address of the following instruction. */
  readonly next: number;
  /** The context it was decoded in. */
  readonly context: number;
  readonly reads: { register: Register; value: Value }[] = [];
  readonly writes: Write[] = [];
  readonly loads: Access[] = [];
  readonly stores: Access[] = [];
  readonly raises: Raise[] = [];
  /** The words of machine state it may change. */
  readonly assigned = new Set<number>();
  transfer: Transfer | undefined;
  /** Set if the instruction runs to its end, rather than stopping at an `onlyIf`. */
  when: Value;
  /** The two values it compared, for the sentence that explains it. */
  comparison: { left: Value; right: Value; kind: 'integer' | 'bits' | 'float' } | undefined;
  annotation: Annotation | undefined;

  constructor(graph: Graph, address: number, length: number, context: number) {
    this.graph = graph;
    this.address = address;
    this.next = address + length;
    this.context = context;
    this.when = this.constant(1, 1);
    graph.assign(CONTEXT_WORD, graph.constant(context));
  }

  constant(bits: number, value: number | bigint): Value {
    return Value.constant(this.graph, bits, value);
  }

  read(register: Register): Value {
    const value = this.#peek(register.whole)
      .extract(register.offset, register.bits)
      .from({ kind: 'register', register });
    this.reads.push({ register, value });
    return value;
  }

  write(register: Register, operand: Operand): void {
    const value = operand instanceof Value ? operand : this.constant(register.bits, operand);
    if (value.bits !== register.bits) throw new Error(`${value.bits} bits were written to ${register.name}`);
    const { whole } = register;
    if (register.clearsRest || register === whole) this.#assign(whole.word, value.zeroExtend(whole.bits));
    else this.#assign(whole.word, this.#peek(whole).insert(register.offset, value));
    this.writes.push({ register, value, when: this.when });
  }

  /**
   * Sets the bits of `set` and clears those of `clearMask` in a whole status register. It is recorded as neither a
   * read nor a write, so that cumulative flags stay out of the step's explanation.
   */
  updateStatus(register: Register, set: Value, clearMask = 0): void {
    this.#assign(register.word, this.#peek(register).and(~clearMask).or(set.resize(register.bits)));
  }

  /** Reads any whole number of bytes up to 16, little-endian, from a 32- or 64-bit address. */
  load(address: Value, bits: number): Value {
    const [low, high] = address.zeroExtend(64).words;
    const words = this.graph.load(low, high, this.when.words[0], bits / 8);
    const value = new Value(this.graph, bits, words, { kind: 'memory', address });
    this.loads.push({ address: address.zeroExtend(64), value, when: this.when });
    return value;
  }

  /** Store each register with a call of its own, as it was read, and the stack picture can name its slot. */
  store(address: Value, value: Value): void {
    this.stores.push({ address: address.zeroExtend(64), value, when: this.when });
  }

  /** Makes every later effect depend on a condition: ARM's conditional execution, or `rep` with a count of zero. */
  onlyIf(condition: Value): void {
    this.when = this.when.and(condition);
  }

  jump(target: Value | number, condition?: Value): void {
    this.#leave('jump', target, condition);
  }

  /** The instruction itself pushes the return address or sets the link register. */
  call(target: Value | number): void {
    this.#leave('call', target);
  }

  return(target: Value, popped = 0): void {
    this.#leave('return', target, undefined, popped);
  }

  returnFromException(target: Value): void {
    this.#leave('exception-return', target);
  }

  /** Sets the 32-bit context in which the next instruction is decoded. */
  setContext(context: Value | number): void {
    this.#assign(CONTEXT_WORD, context instanceof Value ? context : this.constant(32, context));
  }

  raise(trap: Trap, condition?: Value): void {
    this.raises.push({ trap, when: condition ? this.when.and(condition) : this.when });
  }

  /** Records that setting flags from these two is the point of the instruction, as for `cmp` and `test`. */
  compares(left: Value, right: Value, kind: 'integer' | 'bits' | 'float' = 'integer'): void {
    this.comparison = { left, right, kind };
  }

  #leave(kind: Transfer['kind'], target: Value | number, condition?: Value, popped = 0): void {
    const address = target instanceof Value ? target.zeroExtend(64) : this.constant(64, target);
    this.transfer = { kind, target: address, popped, when: condition ? this.when.and(condition) : this.when };
  }

  #peek({ word, bits }: Register): Value {
    const words = Array.from({ length: countWords(bits) }, (_, index) => this.graph.state(word + index));
    return new Value(this.graph, bits, words);
  }

  #assign(first: number, value: Value): void {
    const { graph } = this;
    value.words.forEach((node, index) => {
      graph.assign(first + index, graph.apply('select', this.when.words[0], node, graph.state(first + index)));
      this.assigned.add(first + index);
    });
  }
}
