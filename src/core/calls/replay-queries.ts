import type { History } from '../machine/history.ts';
import type { StepRecord } from '../machine/record.ts';
import type { Register } from '../machine/registers.ts';
import type { CallTracker } from './call-tracker.ts';
import type { Frame } from './frame-stack.ts';

/** Single steps are slow; this bounds how many one question may take. */
const MAX_TRACED_STEPS = 20_000;

/** Answers questions about earlier steps by replaying them. It leaves the machine wherever the answer was. */
export class ReplayQueries {
  readonly #history: History;
  readonly #tracker: CallTracker;

  constructor(history: History, tracker: CallTracker) {
    this.#history = history;
    this.#tracker = tracker;
  }

  /** Takes the step with this index again. */
  replay(index: number): StepRecord {
    this.#history.seek(index);
    return this.#history.step();
  }

  findLastWrite(register: Register, before: number): StepRecord | undefined {
    const writes = (record: StepRecord): boolean =>
      record.writes.some((write) => write.register.whole === register.whole);
    return this.#findLast(before, writes, () => this.#history.machine.get(register.whole));
  }

  findLastStore(address: number, size: number, before: number): StepRecord | undefined {
    const stores = (record: StepRecord): boolean =>
      record.stores.some((store) => store.address < address + size && address < store.address + store.size);
    return this.#findLast(before, stores, () => this.#history.machine.memory.peekValue(address, size));
  }

  /** The steps of one call, up to the one with index `last`. A call that it makes is yielded once it has returned. */
  *replayFrame(frame: Frame, last: number): Generator<StepRecord> {
    const history = this.#history;
    const { machine } = history;
    const tracker = this.#tracker;
    history.seek(frame.step + 1);
    const { depth } = tracker.frames;
    for (let traced = 0; traced < MAX_TRACED_STEPS && machine.steps <= last && !machine.stop; traced++) {
      const record = history.step();
      this.finishCalls(depth, last - machine.steps);
      yield record;
    }
  }

  /** Runs until only `depth` calls are in progress, for at most that many steps. */
  finishCalls(depth: number, steps = MAX_TRACED_STEPS): void {
    const tracker = this.#tracker;
    tracker.pauseAtDepth = depth;
    if (tracker.frames.depth > depth) this.#history.run(steps, false);
    tracker.pauseAtDepth = -1;
  }

  /** The last matching step from `first` on and before `before`, among the most recent. */
  findRecent(first: number, before: number, matches: (record: StepRecord) => boolean): StepRecord | undefined {
    const history = this.#history;
    const limit = Math.max(first, before - MAX_TRACED_STEPS);
    for (let [end, span] = [before, 16]; end > limit; end -= span, span *= 4) {
      let found: StepRecord | undefined;
      for (history.seek(Math.max(limit, end - span)); history.machine.steps < end;) {
        const record = history.step();
        if (matches(record)) found = record;
      }
      if (found) return found;
    }
    return undefined;
  }

  /** Traces back over the recent past. Beyond that it finds the step that gave `watch` its value, by bisection. */
  #findLast(before: number, matches: (record: StepRecord) => boolean, watch: () => bigint): StepRecord | undefined {
    const history = this.#history;
    const recent = this.findRecent(0, before, matches);
    if (recent) return recent;
    let end = Math.max(0, before - MAX_TRACED_STEPS);
    const readValue = (steps: number): bigint => {
      history.seek(steps);
      return watch();
    };
    const value = readValue(end);
    let start = end;
    for (let span = MAX_TRACED_STEPS; readValue(start) === value; span *= 2) {
      if (start === 0) return undefined;
      [end, start] = [start, Math.max(0, start - span)];
    }
    while (end - start > 1) {
      const middle = Math.floor((start + end) / 2);
      if (readValue(middle) === value) end = middle;
      else start = middle;
    }
    return this.replay(start);
  }
}
