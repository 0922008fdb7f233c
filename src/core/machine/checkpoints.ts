import type { MachineSnapshot } from './machine.ts';
import type { Monitor } from './monitor.ts';

const MEMORY_BUDGET = 64 * 2 ** 20;
const MAX_CHECKPOINTS = 256;

/** Snapshots in order of time, thinned to fit a budget. A pinned one records an outside event, and always stays. */
export class Checkpoints {
  #all: MachineSnapshot[];
  readonly #pinned = new Set<MachineSnapshot>();
  readonly #monitor: Monitor;
  #bytes = 0;

  constructor(first: MachineSnapshot, monitor: Monitor) {
    this.#monitor = monitor;
    this.#all = [first];
    this.#pinned.add(first);
  }

  /** The latest at or before a step count. */
  findAtOrBefore(steps: number): MachineSnapshot {
    return this.#all.findLast((snapshot) => snapshot.steps <= steps) ?? this.#all[0];
  }

  findPinnedAfter(steps: number): MachineSnapshot | undefined {
    for (const snapshot of this.#pinned) if (snapshot.steps > steps) return snapshot;
    return undefined;
  }

  add(snapshot: MachineSnapshot): void {
    const previous = this.findAtOrBefore(snapshot.steps);
    this.#all.splice(this.#all.indexOf(previous) + 1, 0, snapshot);
    this.#bytes += this.#addedBytes(snapshot, previous);
    if (this.#bytes > MEMORY_BUDGET || this.#all.length > MAX_CHECKPOINTS) {
      this.#keep((kept, index) => index % 2 === 0 || kept === snapshot || this.#pinned.has(kept));
    }
  }

  /** Replaces the future. */
  pin(snapshot: MachineSnapshot): void {
    this.#keep((kept) => kept.steps < snapshot.steps);
    this.#all.push(snapshot);
    this.#pinned.add(snapshot);
  }

  #keep(expected: (snapshot: MachineSnapshot, index: number) => boolean): void {
    this.#all = this.#all.filter(expected);
    for (const snapshot of this.#pinned) if (!this.#all.includes(snapshot)) this.#pinned.delete(snapshot);
    this.#bytes = this.#all
      .slice(1)
      .reduce((sum, snapshot, index) => sum + this.#addedBytes(snapshot, this.#all[index]), 0);
  }

  /** The first copy of a page is the program's own size, and is not charged to history. */
  #addedBytes(snapshot: MachineSnapshot, previous: MachineSnapshot): number {
    return snapshot.memory.pages.reduce(
      (sum, page, index) => {
        const earlier = previous.memory.pages[index];
        return sum + (page && earlier && page !== earlier ? page.length : 0);
      },
      this.#monitor.addedBytes(snapshot.monitor, previous.monitor),
    );
  }
}
