import { findDataRelocationType } from '../isa/relocation.ts';
import { reject } from '../syntax/problem.ts';
import type { Expression, RelocatedField, Resolved, Site } from '../syntax/syntax.ts';
import { isPlainAddress, addPointerTag, type Value } from './evaluate.ts';
import type { Resolver } from './resolver.ts';
import type { Item } from './sections.ts';
import type { Unit } from './unit.ts';

/** Early addresses are too rough to hold an instruction to the length that it took there. */
const FREE_ROUNDS = 4;
/** A text can be contrived in which each round lengthens one branch. After this many, all take their long form. */
const PATIENT_ROUNDS = 24;
/** Every pc-relative field can hold this distance from an aligned instruction. */
const PLACEHOLDER_DISTANCE = 8;

/** Where an item stands in one round of layout. It records the item's relocations. */
export class ItemSite implements Site {
  readonly exactLength = undefined;
  private readonly unit: Unit;
  private readonly resolver: Resolver;
  private readonly item: Item;
  private readonly round: number;

  constructor(unit: Unit, resolver: Resolver, item: Item, round: number) {
    this.unit = unit;
    this.resolver = resolver;
    this.item = item;
    this.round = round;
  }

  get address(): number {
    this.resolver.consultedLayout = true;
    return this.item.address;
  }

  get minimumLength(): number {
    return this.round < FREE_ROUNDS ? 0 : (this.item.bytes?.length ?? 0);
  }

  resolve(expression: Expression): Resolved {
    const value = this.resolver.value(expression, this.item);
    if (!value.base) return { value: addPointerTag(value), absolute: true, near: false, pointerTag: undefined };
    const { label } = value;
    const isWeak = !!label?.definition && !!this.unit.symbols.attributes(label.definition.name).weak;
    const isInSection = value.base === this.item.section && isPlainAddress(value) && !isWeak;
    const placeholder = value.bits || value.subtrahend ? 0 : this.address - (this.address % 4) + PLACEHOLDER_DISTANCE;
    return {
      value: isInSection ? addPointerTag(value) : BigInt(placeholder),
      absolute: false,
      isInSection,
      near: isInSection && !!label?.near && this.round < PATIENT_ROUNDS,
      pointerTag: isInSection ? label?.pointerTag : undefined,
      relocate: (field) => this.addRelocation(value, this.address, field, expression.column),
    };
  }

  literal(expression: Expression, size: number): number {
    const value = this.resolver.value(expression, this.item);
    const { item, entries } = this.item.pool.get(size) ?? reject({ kind: 'no-encoding-of-length', length: size });
    const key = getLiteralKey(value);
    const entry = entries.get(key) ?? { index: entries.size, value: value.base ? 0n : addPointerTag(value) };
    entries.set(key, entry);
    this.resolver.consultedLayout = true;
    const address = item.address + entry.index * size;
    if (value.base) this.addRelocation(value, address, { type: findDataRelocationType(size) }, expression.column);
    return address;
  }

  private addRelocation(value: Value, start: number, field: RelocatedField, column: number): void {
    const { type, offset = 0, addend = 0, ...rest } = field;
    if (!isNamed(value.base) || (value.subtrahend && !isNamed(value.subtrahend)))
      reject({ kind: 'unrelocatable-expression' }, column);
    if (!type) reject({ kind: 'unrelocatable-operand' }, column);
    const total = { ...value, value: value.value + BigInt(addend) };
    (this.item.relocations ??= []).push({ ...rest, type, address: start + offset, value: total, column });
  }
}

/** Whether the base of a value is one that an object file has a symbol for: a loaded section or an external name. */
function isNamed(base: object | undefined): base is { name: string } {
  return !!base && 'name' in base && !('kind' in base && base.kind === 'skipped');
}

/** Equal literals share an entry of the pool. */
function getLiteralKey({ value, base, subtrahend, label, viaGot, bits }: Value): string {
  const names = [base, subtrahend, label?.definition].map((symbol) => (isNamed(symbol) ? symbol.name : ''));
  return JSON.stringify([String(value), names, viaGot, bits]);
}
