// Expressions without side effects or undefined behaviour.
import type { Random } from '../../../testing/random.ts';
import { DOUBLE, FLOAT_TYPES, INT, INTEGER_TYPES, pickScalar, type Leaf, type ScalarType } from './generated-types.ts';

/** Keeps a float finite, and within the range of `int`. */
export const CLAMP_DEFINITION = 'static double clamp(double x) { return x > -1e9 && x < 1e9 ? x : 0.375; }';

const COMPARISONS = ['==', '!=', '<', '<=', '>', '>='];

export class ExpressionGenerator {
  readonly #random: Random;
  /** The scalars that are in scope and initialised. */
  leaves: Leaf[] = [];

  constructor(random: Random) {
    this.#random = random;
  }

  /** An expression of type `type.portableName`. */
  generate(type: ScalarType, depth: number): string {
    const source = this.#random.chance(0.75) ? type : pickScalar(this.#random);
    if (source.kind === 'integer') return `(${type.portableName})${this.#generateInteger(source, depth)}`;
    const float = `clamp(${this.#generateFloat(depth)})`;
    if (type.kind === 'float' || type.name === '_Bool' || type === INT) return `(${type.portableName})${float}`;
    if (type.name.endsWith('long long'))
      return `(${type.name})((${float} + 1e9) * ${type.name[0] === 'u' ? 9e9 : -4e9})`;
    return `(${type.portableName})(unsigned)((${float} + 1e9) * 2)`;
  }

  generateCondition(depth: number): string {
    const random = this.#random;
    const choice = random.below(depth > 0 ? 6 : 3);
    const type = pickScalar(random);
    if (choice === 0) return this.generate(type, depth - 1);
    if (choice < 3) return `(${this.generate(type, depth - 1)} ${random.pick(COMPARISONS)} ${this.generate(type, 0)})`;
    if (choice === 3) return `!${this.generateCondition(depth - 1)}`;
    return `(${this.generateCondition(depth - 1)} ${choice === 4 ? '&&' : '||'} ${this.generateCondition(depth - 1)})`;
  }

  /** Each operand waits in a register for everything to its right, so that some are spilled. */
  generateDeep(length: number): string {
    const type = this.#random.pick(['unsigned', 'unsigned long long', 'double']);
    const operators = type === 'double' ? ['+', '-'] : ['+', '-', '^', '*'];
    const operands = Array.from(
      { length },
      () => `(${type})${this.generate(INT, 0)} ${this.#random.pick(operators)} (`,
    );
    return `${type === 'double' ? '(long long)' : ''}(${operands.join('')}1${')'.repeat(length)})`;
  }

  #pickLeaf(kind: ScalarType['kind']): string | undefined {
    const candidates = this.leaves.filter(({ type }) => type.kind === kind);
    if (candidates.length === 0 || this.#random.chance(0.2)) return undefined;
    const { path, type } = this.#random.pick(candidates);
    return `(${type.portableName})${path}`;
  }

  #generateInteger(type: ScalarType, depth: number): string {
    const random = this.#random;
    const isWide = type.name.endsWith('long long');
    const [signed, unsigned, narrow] = isWide
      ? ['long long', 'unsigned long long', 'int']
      : ['int', 'unsigned', 'short'];
    if (depth <= 0) return this.#pickLeaf('integer') ?? `0x${random.integer(isWide ? 64 : 32).toString(16)}u`;
    const operand = (name: string): string =>
      `(${name})${this.generate(random.chance(0.7) ? type : random.pick(INTEGER_TYPES), random.below(depth))}`;
    const count = (): string =>
      random.chance() ? String(random.below(isWide ? 64 : 32)) : `(${operand('int')} & ${isWide ? 63 : 31})`;
    const either = random.pick([signed, unsigned]);
    return random.pick([
      () => `(${operand(unsigned)} ${random.pick(['+', '-', '*'])} ${operand(unsigned)})`,
      () => `((${signed})${operand(narrow)} ${random.pick(['+', '-', '*'])} ${operand(narrow)})`,
      () => `(${operand(either)} ${random.pick(['&', '|', '^'])} ${operand(either)})`,
      () => `(${operand(either)} ${random.pick(['/', '%'])} ((${operand(either)} | 2) & ~1))`,
      () => `(${operand(unsigned)} << ${count()})`,
      () => `(${operand(either)} >> ${count()})`,
      () => `(${random.pick(['-', '~'])}${operand(unsigned)})`,
      () =>
        `(!${this.generateCondition(depth - 1)} + (${operand(either)} ${random.pick(COMPARISONS)} ${operand(either)}))`,
      () => `(${this.generateCondition(depth - 1)} ? ${operand(either)} : ${operand(either)})`,
    ])();
  }

  #generateFloat(depth: number): string {
    const random = this.#random;
    if (depth <= 0)
      return this.#pickLeaf('float') ?? `${(random.below(20000) - 10000) / 100}e0${random.pick(['', 'f'])}`;
    const type = random.chance(0.8) ? random.pick(FLOAT_TYPES) : DOUBLE;
    const operand = (): string => this.generate(type, random.below(depth));
    return random.pick([
      () => `${operand()} ${random.pick(['+', '-', '*', '/'])} ${operand()}`,
      () => `-${operand()}`,
      () => `(${type.name})${this.generate(random.pick(INTEGER_TYPES), depth - 1)} / 0x1p${random.pick([0, 8, 40])}`,
      () => `${this.generateCondition(depth - 1)} ? ${operand()} : ${operand()}`,
    ])();
  }
}
