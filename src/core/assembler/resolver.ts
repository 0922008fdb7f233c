import { LIMITS } from '../syntax/limits.ts';
import { createLimitProblem, reject } from '../syntax/problem.ts';
import type { Expression } from '../syntax/syntax.ts';
import {
  evaluate,
  isPlainAddress,
  subtract,
  addPointerTag,
  rejectUnrelocatable,
  type Leaf,
  type Value,
} from './evaluate.ts';
import { NUMERIC_REFERENCE } from './expression.ts';
import { MODIFIERS } from './modifiers.ts';
import { getAddress, type Item, type Position } from './sections.ts';
import { isLocalLabel, type Definition } from './symbols.ts';
import type { Location, Unit } from './unit.ts';

/** A name that the file uses and does not define, with its first use. It is the `base` of values that name it. */
export interface External extends Location {
  name: string;
}

/** The first item at or after a position that is no padding. */
export function findItem({ section, index }: Position): Item | undefined {
  let item: Item | undefined = section.items[index];
  // Bounded, so that a long run of labels and alignments stays linear.
  for (let next = 1; next < 16 && item?.measure && (item.kind === 'padding' || !item.size); next++)
    item = section.items[index + next];
  return item;
}

/** Evaluates expressions as far as one file can: to a number, or to an offset from a section or an external name. */
export class Resolver {
  readonly externals = new Map<string, External>();
  /** Set when a value is read that layout may change. */
  consultedLayout = false;
  private readonly unit: Unit;
  /** Null while it is being worked out. */
  private readonly assigned = new Map<Definition, Value | null>();
  private depth = 0;

  constructor(unit: Unit) {
    this.unit = unit;
  }

  /** To be called when addresses have moved. */
  forget(): void {
    this.assigned.clear();
  }

  value(expression: Expression, position: Position & { line: number }): Value {
    return evaluate(expression, (leaf) => this.leaf(leaf, position));
  }

  valueOf(definition: Definition): Value {
    const { name, expression, early } = definition;
    if (expression && early && !early.base) return early;
    this.consultedLayout = true;
    if (!expression) return this.label(definition);
    const known = this.assigned.get(definition);
    if (known) return known;
    if (known === null) reject({ kind: 'circular-definition', name });
    if (this.depth >= LIMITS.nesting) reject(createLimitProblem('nesting'));
    this.assigned.set(definition, null);
    this.depth++;
    try {
      const value = this.alias(definition, this.value(expression, definition));
      this.assigned.set(definition, value);
      return value;
    } finally {
      this.depth--;
      if (!this.assigned.get(definition)) this.assigned.delete(definition);
    }
  }

  /** Whether the assembler that the text was written for would settle a branch to it without the linker. */
  private isNear(name: string): boolean {
    const { target, symbols, syntax, producer } = this.unit;
    const { global, hidden, weak } = symbols.attributes(name);
    if (weak) return false;
    if (target.system === 'apple') return isLocalLabel(name, target) || !producer;
    if (!global) return true;
    return !producer.includes('clang') && (hidden ?? syntax.shortensGlobalBranches ?? false);
  }

  private label(definition: Definition): Value {
    const { name, section, thumbFunction } = definition;
    const item = findItem(definition);
    const pointerTag = item?.kind === 'instruction' ? item.pointerTag : undefined;
    const tag = thumbFunction || this.unit.symbols.attributes(name).function ? pointerTag : 0;
    const label = { definition, pointerTag, near: this.isNear(name) };
    return { value: BigInt(getAddress(definition)), base: section, label, tag };
  }

  /** Another file may replace a weak alias, so a reference must name the alias and not what it was set to. */
  private alias(definition: Definition, value: Value): Value {
    if (!value.label || !isPlainAddress(value) || !this.unit.symbols.attributes(definition.name).weak) return value;
    return { ...value, label: { ...value.label, definition, near: false } };
  }

  private leaf(leaf: Leaf, position: Position & { line: number }): Value {
    if (leaf.kind === 'modified') return this.modified(leaf, position);
    const { name, column } = leaf;
    const definition = this.unit.symbols.find(name, position.order);
    if (definition) return this.valueOf(definition);
    this.consultedLayout = true;
    if (name === '.') {
      const item = position.section.items[position.index];
      const pointerTag = item?.kind === 'instruction' ? item.pointerTag : undefined;
      return { value: BigInt(getAddress(position)), base: position.section, label: { pointerTag, near: true } };
    }
    const numeric = NUMERIC_REFERENCE.exec(name);
    if (numeric)
      reject(
        { kind: 'undefined-numeric-label', label: numeric[1], direction: /f/i.test(name) ? 'after' : 'before' },
        column,
      );
    const external = this.externals.get(name) ?? { name, line: position.line, column };
    this.externals.set(name, external);
    return { value: 0n, base: external };
  }

  private modified(
    { modifier, operand, column }: Leaf & { kind: 'modified' },
    position: Position & { line: number },
  ): Value {
    const { viaGot, bits, relativeTo } =
      MODIFIERS.get(modifier) ?? reject({ kind: 'unknown-modifier', name: modifier }, column);
    let value = this.value(operand, position);
    value = { ...value, label: value.label && { ...value.label, near: false } };
    if (viaGot) value = isPlainAddress(value) ? { ...value, viaGot } : rejectUnrelocatable(0n);
    if (relativeTo) value = subtract(value, this.leaf({ kind: 'symbol', name: relativeTo, column }, position));
    if (!bits) return value;
    if (value.base) return value.bits ? rejectUnrelocatable(0n) : { ...value, bits };
    return { value: BigInt.asUintN(bits.width, addPointerTag(value) >> BigInt(bits.shift)) };
  }
}
