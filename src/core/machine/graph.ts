import type { Helper } from './helper.ts';
import { OPERATIONS, type Operation } from './operations.ts';

/**
 * One micro-op, standing for the 32-bit word it yields. `load` and `helper` yield several words, which the `result`
 * nodes straight after them name.
 */
export interface Node {
  readonly id: number;
  readonly kind: Operation | 'constant' | 'state' | 'load' | 'helper' | 'result';
  /** For `load`: the address, low word first, then the condition under which it happens. */
  readonly inputs: readonly Node[];
  /** The constant, the state word, the size of the load in bytes, or the number of the result. */
  readonly value: number;
  readonly helper: Helper | undefined;
  readonly operate: ((a: number, b: number, c: number) => number) | undefined;
}

const COMMUTATIVE = new Set<Operation>(['add', 'mul', 'and', 'or', 'xor', 'eq', 'mulHighU']);

function isConstant(node: Node, value: number): boolean {
  return node.kind === 'constant' && node.value === value;
}

/** Whether a node is known to be 0 or 1. It looks only so deep, since nodes are shared. */
function isBit({ kind, inputs: [a, b], value }: Node, depth = 4): boolean {
  if (kind === 'constant') return value >>> 1 === 0;
  if (kind === 'eq' || kind === 'ltU' || kind === 'ltS') return true;
  if (kind === 'shr') return isConstant(b, 31);
  if (depth === 0) return false;
  if (kind === 'and') return isBit(b, depth - 1) || isBit(a, depth - 1);
  return (kind === 'or' || kind === 'xor') && isBit(b, depth - 1) && isBit(a, depth - 1);
}

/**
 * The micro-ops of one instruction or one trace, in the order they run. Equal computations share a node and known
 * ones are folded, which is also how `xor eax, eax` comes not to depend on `eax`.
 */
export class Graph {
  readonly nodes: Node[] = [];
  readonly #constants = new Map<number, Node>();
  readonly #current = new Map<number, Node>();
  /** By id, the operations that have that node as their first input. */
  readonly #users: Node[][] = [];
  readonly #zero = this.constant(0);

  constant(value: number): Node {
    return this.#constants.get(value | 0) ?? this.#register(this.#constants, 'constant', value | 0);
  }

  /** What a word of the machine's state holds at this point. */
  state(word: number): Node {
    return this.#current.get(word) ?? this.#register(this.#current, 'state', word);
  }

  assign(word: number, node: Node): void {
    this.#current.set(word, node);
  }

  apply(operation: Operation, first: Node | number, second: Node | number = 0, c = this.#zero): Node {
    let a = this.#node(first);
    let b = this.#node(second);
    if (a.kind === 'constant' && b.kind === 'constant' && c.kind === 'constant') {
      return this.constant(OPERATIONS[operation](a.value, b.value, c.value));
    }
    if (a.kind === 'constant' && COMMUTATIVE.has(operation)) [a, b] = [b, a];
    return this.#simplify(operation, a, b, c) ?? this.#share(operation, a, b, c);
  }

  load(low: Node, high: Node, condition: Node, size: number): Node[] {
    return this.#results(this.#append('load', [low, high, condition], size), (size + 3) >> 2);
  }

  run(helper: Helper, inputs: Node[], results: number): Node[] {
    return this.#results(this.#append('helper', inputs, results, helper), results);
  }

  /** Marks, by id, every node that the roots depend on. */
  reachable(roots: Iterable<Node>): Uint8Array {
    const marks = new Uint8Array(this.nodes.length);
    for (const root of roots) marks[root.id] = 1;
    for (let id = marks.length - 1; id >= 0; id--) {
      if (marks[id]) for (const input of this.nodes[id].inputs) marks[input.id] = 1;
    }
    return marks;
  }

  #simplify(operation: Operation, a: Node, b: Node, c: Node): Node | undefined {
    const zero = isConstant(b, 0);
    switch (operation) {
      case 'add':
        if (a.kind === 'add' && b.kind === 'constant' && a.inputs[1].kind === 'constant') {
          return this.apply('add', a.inputs[0], a.inputs[1].value + b.value);
        }
        return zero ? a : undefined;
      case 'sub':
        if (b.kind === 'constant') return this.apply('add', a, -b.value);
        return a === b ? this.constant(0) : undefined;
      case 'xor':
        if (a.kind === 'xor' && a.inputs[1] === b && b.kind === 'constant') return a.inputs[0];
        return zero ? a : a === b ? this.constant(0) : undefined;
      case 'and':
        return zero ? b : a === b || isConstant(b, -1) || (isConstant(b, 1) && isBit(a)) ? a : undefined;
      case 'or':
        return zero || a === b ? a : isConstant(b, -1) ? b : undefined;
      case 'mul':
        return zero ? b : isConstant(b, 1) ? a : undefined;
      case 'mulHighU':
        return zero ? b : undefined;
      case 'shl':
      case 'shr':
      case 'sar':
        return zero || isConstant(a, 0) ? a : undefined;
      case 'eq':
        return a === b ? this.constant(1) : undefined;
      case 'ltU':
        return zero || a === b ? this.constant(0) : undefined;
      case 'ltS':
        return a === b ? this.constant(0) : undefined;
      case 'select':
        return a.kind === 'constant' ? (a.value ? b : c) : b === c ? b : undefined;
      default:
        return undefined;
    }
  }

  #node(operand: Node | number): Node {
    return typeof operand === 'number' ? this.constant(operand) : operand;
  }

  #results(source: Node, count: number): Node[] {
    return Array.from({ length: count }, (_, index) => this.#append('result', [source], index));
  }

  #register(byValue: Map<number, Node>, kind: 'constant' | 'state', value: number): Node {
    const node = this.#append(kind, [], value);
    byValue.set(value, node);
    return node;
  }

  #share(operation: Operation, a: Node, b: Node, c: Node): Node {
    const users = this.#users[a.id];
    const known = users.find(({ kind, inputs }) => kind === operation && inputs[1] === b && inputs[2] === c);
    if (known) return known;
    const node = this.#append(operation, [a, b, c], 0);
    users.push(node);
    return node;
  }

  #append(kind: Node['kind'], inputs: Node[], value: number, helper?: Helper): Node {
    const node = { id: this.nodes.length, kind, inputs, value, helper, operate: OPERATIONS[kind as Operation] };
    this.nodes.push(node);
    this.#users.push([]);
    return node;
  }
}
