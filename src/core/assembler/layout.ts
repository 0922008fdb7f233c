import { alignUp } from '../bytes.ts';
import { LIMITS } from '../syntax/limits.ts';
import { catchAssemblyError, createLimitProblem, AssemblyError } from '../syntax/problem.ts';
import type { Site } from '../syntax/syntax.ts';
import type { Resolver } from './resolver.ts';
import type { Item, Section } from './sections.ts';
import { ItemSite } from './site.ts';
import type { Unit } from './unit.ts';

const MAX_LAYOUT_PASSES = 32;
/** Stands in for an instruction that cannot be encoded yet, and keeps what follows aligned. */
const PLACEHOLDER_LENGTH = 4;

class Layout {
  private readonly sections: Section[];
  private readonly unit: Unit;
  private readonly resolver: Resolver;
  private readonly rejections = new Map<Item, AssemblyError>();
  private unsettled: Item[];
  private round = 0;
  private lastMoved: Item | undefined;

  constructor(unit: Unit, resolver: Resolver) {
    this.unit = unit;
    this.resolver = resolver;
    this.sections = [...unit.sections.values()].filter(({ kind }) => kind !== 'skipped');
    this.unsettled = this.sections.flatMap((section) => section.items.filter((item) => item.encode));
  }

  run(): void {
    this.place();
    do {
      this.encode();
      this.round++;
    } while (this.place() && this.round < MAX_LAYOUT_PASSES);
    if (this.round === MAX_LAYOUT_PASSES && this.lastMoved)
      this.rejections.set(this.lastMoved, new AssemblyError({ kind: 'unsettled-layout' }, undefined));
    for (const [item, rejection] of this.rejections) this.unit.report(rejection, item);
  }

  /**
   * Gives everything an address from the present sizes. True if anything moved. Every section starts near the target's
   * code, so that an encoding is chosen for an address of the right magnitude.
   */
  private place(): boolean {
    let totalSize = 0;
    let moved = false;
    for (const section of this.sections) {
      section.address = alignUp(this.unit.target.layout.code, section.alignment);
      let size = 0;
      for (const item of section.items) {
        if (item.address !== section.address + size) {
          moved = true;
          this.lastMoved = item;
        }
        item.address = section.address + size;
        if (item.measure) this.measure(item, item.measure);
        size += item.size;
        if (totalSize + size > LIMITS.size) {
          this.rejections.clear();
          this.rejections.set(item, new AssemblyError(createLimitProblem('size'), undefined));
          this.unsettled = [];
          return false;
        }
      }
      moved ||= section.size !== size;
      section.size = size;
      totalSize += size;
    }
    return moved;
  }

  private measure(item: Item, measure: (site: Site) => number): void {
    this.resolver.forget();
    item.size = 0;
    this.record(item, () => (item.size = measure(new ItemSite(this.unit, this.resolver, item, this.round))));
  }

  private record(item: Item, action: () => void): void {
    const rejection = catchAssemblyError(action);
    if (rejection) this.rejections.set(item, rejection);
    else this.rejections.delete(item);
  }

  /** Encodes what may have changed, and keeps for the next round only what looked at an address. */
  private encode(): void {
    const { resolver } = this;
    resolver.forget();
    for (const pool of new Set(this.unsettled.map((item) => item.pool)))
      for (const { entries } of pool.values()) entries.clear();
    this.unsettled = this.unsettled.filter((item) => {
      resolver.consultedLayout = false;
      item.relocations = undefined;
      this.record(item, () => (item.bytes = item.encode?.(new ItemSite(this.unit, resolver, item, this.round))));
      item.size = item.bytes?.length ?? (item.size || PLACEHOLDER_LENGTH);
      if (!resolver.consultedLayout) item.encode = undefined;
      return resolver.consultedLayout;
    });
  }
}

/** Gives every item its address and bytes, by rounds until none moves. */
export function layOut(unit: Unit, resolver: Resolver): void {
  for (const section of unit.sections.values()) {
    const last = section.items.at(-1);
    if (!last || section.kind === 'bss') continue;
    unit.section = section;
    unit.location = last;
    unit.placeLiterals();
  }
  new Layout(unit, resolver).run();
}
