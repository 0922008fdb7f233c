import { Graph, type Node } from '../graph.ts';
import type { Operation } from '../operations.ts';
import { OPERATION_SOURCE } from './operations.generated.ts';

/** Statements, or a way to write them once all that follows is known. */
export type Statements = string | (() => string);

interface Conditional {
  readonly condition: string;
  readonly needed: readonly Node[];
  readonly statements: string;
}

/** Each node after its inputs. A load's own statement asks for as much of its address as it needs. */
function findDependencies(roots: readonly Node[], needed = new Set<Node>()): Set<Node> {
  for (const node of roots) {
    if (!needed.has(node) && node.kind !== 'load') findDependencies(node.inputs, needed).add(node);
  }
  return needed;
}

function getName(node: Node): string {
  return node.kind === 'constant' ? `(${node.value})` : `v${node.id}`;
}

/**
 * The body of one generated function: statements, and between them the micro-ops that they need. It holds only numbers
 * and fixed text. R is the state and S the helpers' scratch.
 */
export class Script {
  readonly graph = new Graph();
  /** Host objects, which the source calls h0, h1 and so on. */
  readonly held: object[] = [];
  #roots: Node[] = [];
  /** By the number of nodes that come before them. */
  readonly #statements = new Map<number, (Statements | Conditional)[]>();

  hold(value: object): string {
    return `h${this.held.push(value) - 1}`;
  }

  /** Names a node, and has it computed. */
  use(node: Node): string {
    this.#roots.push(node);
    return getName(node);
  }

  add(statements: Statements | Conditional, position = this.graph.nodes.length): void {
    this.#statements.set(position, [...(this.#statements.get(position) ?? []), statements]);
  }

  /** Adds statements that run only on a condition. What they alone need is computed only then. */
  addIf(condition: string, write: () => string): void {
    const outer = this.#roots;
    const roots: Node[] = [];
    this.#roots = roots;
    const statements = write();
    this.#roots = outer;
    const needed = [...findDependencies(roots)];
    outer.push(...needed.filter(({ operate }) => !operate));
    this.add({ condition, needed, statements });
  }

  finish(): string {
    const { nodes } = this.graph;
    const parts = Array.from({ length: nodes.length + 1 }, (_, position) =>
      (this.#statements.get(position) ?? []).map((part) => (typeof part === 'function' ? part() : part)),
    );
    const live = findDependencies(this.#roots);
    const write = (part: string | Conditional): string => {
      if (typeof part === 'string') return part;
      const own = part.needed.filter((node) => !live.has(node)).map((node) => this.#define(node));
      return `if(${part.condition}){${own.join('')}${part.statements}}`;
    };
    return parts
      .map((before, id) => before.map(write).join('') + (live.has(nodes[id]) ? this.#define(nodes[id]) : ''))
      .join('');
  }

  #define({ id, kind, inputs, value, helper }: Node): string {
    if (kind === 'constant' || kind === 'result') return '';
    if (kind === 'state') return `const v${id}=R[${value}];`;
    if (helper) {
      const operands = inputs.map((input, word) => `S[${word}]=${getName(input)};`);
      const results = Array.from({ length: value }, (_, word) => `v${id + 1 + word}=S[${word}]`);
      return `${operands.join('')}${this.hold(helper)}();const ${results.join()};`;
    }
    const operand = (letter: string): string => getName(inputs['abc'.indexOf(letter)]);
    return `const v${id}=${OPERATION_SOURCE[kind as Operation].replace(/\b[abc]\b/g, operand)};`;
  }
}
