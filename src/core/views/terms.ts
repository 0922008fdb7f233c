import type { IrBuilder } from '../machine/ir-builder.ts';
import type { StepRecord } from '../machine/record.ts';
import type { Register } from '../machine/registers.ts';
import type { Operator, Value } from '../machine/value.ts';

export interface Quantity {
  value: bigint;
  bits: number;
  float: boolean;
}

/** A value, with as much of its origin as fits in a sentence. */
export type Term = Quantity &
  (
    | { kind: 'number' }
    | { kind: 'register'; name: string }
    | { kind: 'memory'; address: number }
    | { kind: 'operator'; operator: Operator; left: Term; right: Term }
    /** Something more intricate, made from these. */
    | { kind: 'computed'; inputs: Term[] }
  );

type Origin<Kind> = Extract<Value['origin'], { kind: Kind }>;

/** Operators nested deeper than this are summed up by their inputs. */
const MAX_OPERATOR_DEPTH = 2;

export function registerTerm(register: Register, value: bigint): Term {
  return {
    kind: 'register',
    name: register.name,
    value,
    bits: register.bits,
    float: register.group === 'float',
  };
}

function isZero({ kind, value }: Term): boolean {
  return kind === 'number' && value === 0n;
}

/** Turns the values of one step into terms, by following the origins that the instruction's IR left on them. */
export class TermReader {
  readonly #record: StepRecord;
  readonly #ir: IrBuilder;
  readonly evaluate: (value: Value) => bigint;

  constructor(record: StepRecord, ir: IrBuilder, evaluate: (value: Value) => bigint) {
    this.#record = record;
    this.#ir = ir;
    this.evaluate = evaluate;
  }

  of(value: Value, float = false, depth = 0): Term {
    const { origin, bits } = value;
    const quantity = { value: this.evaluate(value), bits, float: float && bits <= 80 && bits >= 32 };
    switch (origin.kind) {
      case 'register':
        return registerTerm(origin.register, quantity.value);
      case 'memory':
        return { kind: 'memory', address: Number(this.evaluate(origin.address)), ...quantity };
      case 'resized':
        return this.#resized(origin, quantity, float, depth);
      case 'operator':
        return this.#formula(origin, quantity, depth) ?? this.#summary(value, quantity);
      default:
        return this.#summary(value, quantity);
    }
  }

  #resized({ operand }: Origin<'resized'>, quantity: Quantity, float: boolean, depth: number): Term {
    const inner = this.of(operand, float, depth);
    if (operand.bits <= quantity.bits) return inner;
    if (inner.kind !== 'register') return { ...inner, ...quantity };
    const isComparedLane = operand.bits === 128 && quantity.bits >= 32 && this.#ir.comparison?.kind === 'float';
    return { ...inner, ...quantity, float: float || isComparedLane };
  }

  /** Undefined where the formula would be too intricate to read, or says no more than its value. */
  #formula(origin: Origin<'operator'>, quantity: Quantity, depth: number): Term | undefined {
    const { operator, float = false } = origin;
    const left = this.of(origin.left, float, depth + 1);
    const right = this.of(origin.right, float, depth + 1);
    if ((operator === '+' || operator === '|') && isZero(right)) return left;
    if (operator === '|' && isZero(left)) return right;
    const isConstant = left.kind === 'number' && right.kind === 'number';
    const isIntricate = depth >= MAX_OPERATOR_DEPTH || left.kind === 'computed' || right.kind === 'computed';
    return isConstant || isIntricate ? undefined : { kind: 'operator', operator, left, right, ...quantity, float };
  }

  #summary(value: Value, quantity: Quantity): Term {
    const inputs = this.inputsOf(value);
    return inputs.length > 0 ? { kind: 'computed', inputs, ...quantity } : { kind: 'number', ...quantity };
  }

  /** The registers and memory that a value depends on, apart from those that only say where the memory is. */
  inputsOf({ words }: Value): Term[] {
    const { graph, reads, loads } = this.#ir;
    const needed = new Set(words);
    for (const node of graph.nodes.toReversed()) {
      if (needed.has(node) && node.kind !== 'load') for (const input of node.inputs) needed.add(input);
    }
    const isNeeded = ({ value }: { value: Value }): boolean =>
      value.words.some((word) => needed.has(word) && word.kind !== 'constant');
    const stateWords = new Set([...needed].filter(({ kind }) => kind === 'state').map(({ value }) => value));
    const registers = this.#record.reads.filter(
      ({ register }) =>
        register.group !== 'system' &&
        stateWords.has(register.word + (register.offset >> 5)) &&
        reads.some((read) => read.register === register),
    );
    return [
      ...registers.map(({ register, value }) => registerTerm(register, value)),
      ...loads.filter(isNeeded).map(({ value }) => this.of(value)),
    ];
  }
}
