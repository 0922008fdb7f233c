// Reverse execution, by checkpoints and deterministic replay.
//
// A checkpoint is a snapshot of the machine that shares its unchanged pages with the one before. Seeking restores the
// latest checkpoint at or before the target step, and runs forward from there. Steps up to `frontier` are replay; beyond
// it the run is new, and only there are checkpoints taken on schedule and the state compared for an endless loop. The
// machine is deterministic except for external events, such as an interrupt. Each of those truncates the history after
// it and pins a checkpoint, which replay restores on reaching that step, so no event is ever applied twice.
import { Checkpoints } from './checkpoints.ts';
import { LoopDetector } from './loop-detector.ts';
import type { Machine, Stop } from './machine.ts';
import type { StepRecord } from './record.ts';

const MIN_CHECKPOINT_INTERVAL = 500_000;
const STEPS_PER_DIRTY_PAGE = 4000;
/** A long replay leaves a checkpoint this far before its target, since the next seek is usually one step further back. */
const REWIND_MARGIN_STEPS = 64;

export class History {
  readonly machine: Machine;
  /** The furthest step count reached. Everything up to it is replay. */
  frontier: number;
  readonly #checkpoints: Checkpoints;
  #detector: LoopDetector;
  #nextCheckpoint = MIN_CHECKPOINT_INTERVAL;
  /** What the detector proved at the frontier. */
  #detectedLoop: Stop | undefined;

  constructor(machine: Machine) {
    this.machine = machine;
    this.frontier = machine.steps;
    this.#checkpoints = new Checkpoints(machine.snapshot(), machine.monitor);
    this.#detector = new LoopDetector(machine.steps);
  }

  /** The machine must not have stopped. */
  step(): StepRecord {
    const eventStep = this.#findNextEventStep();
    const from = this.machine.steps;
    const record = this.machine.step();
    this.#handleEvents(from, eventStep);
    return record;
  }

  /** Takes up to `count` steps. Returns true if it paused early, at a breakpoint or at the monitor's request. */
  run(count: number, heedBreakpoints = true): boolean {
    const { machine } = this;
    const end = machine.steps + count;
    while (machine.steps < end && !machine.stop) {
      const eventStep = this.#findNextEventStep();
      const from = machine.steps;
      const paused = machine.run(Math.min(end, eventStep) - from, heedBreakpoints);
      this.#handleEvents(from, eventStep);
      if (paused) return true;
    }
    return false;
  }

  /** Goes to a step count, or to the stop if that comes first. */
  seek(steps: number): void {
    const { machine } = this;
    const checkpoint = this.#checkpoints.findAtOrBefore(steps);
    if (steps < machine.steps || checkpoint.steps > machine.steps) machine.restore(checkpoint);
    if (steps - machine.steps > 4 * REWIND_MARGIN_STEPS) {
      this.#runTo(steps - REWIND_MARGIN_STEPS);
      this.#checkpoints.add(machine.snapshot());
    }
    this.#runTo(steps);
  }

  /** Runs a callback that may move the machine, and restores the machine. That needs replay only after an external event. */
  withRestoredState<Result>(callback: () => Result): Result {
    const [here, detector] = [this.machine.snapshot(), this.#detector];
    const result = callback();
    if (detector === this.#detector) this.machine.restore(here);
    else this.seek(here.steps);
    return result;
  }

  /** Applies an external event, such as an interrupt, now. It replaces the future, and replay will repeat it. */
  applyExternalEvent(change: () => void): void {
    const { machine } = this;
    if (machine.stop?.kind === 'endless-loop') machine.stop = undefined;
    change();
    this.#checkpoints.pin(machine.snapshot());
    this.frontier = machine.steps;
    this.#detector = new LoopDetector(machine.steps);
    this.#nextCheckpoint = machine.steps + MIN_CHECKPOINT_INTERVAL;
    this.#detectedLoop = undefined;
  }

  #runTo(steps: number): void {
    const { machine } = this;
    while (machine.steps < steps && !machine.stop) this.run(steps - machine.steps, false);
  }

  /** The next step count at which something other than running has to happen. */
  #findNextEventStep(): number {
    const { steps } = this.machine;
    if (steps < this.frontier) return this.#checkpoints.findPinnedAfter(steps)?.steps ?? this.frontier;
    return Math.min(this.#nextCheckpoint, this.#detector.getNextCheckStep(steps));
  }

  #handleEvents(from: number, eventStep: number): void {
    const { machine } = this;
    const { steps } = machine;
    if (from < this.frontier) {
      const event = this.#checkpoints.findPinnedAfter(from);
      if (event?.steps === steps) machine.restore(event);
      else if (steps === this.frontier) machine.stop ??= this.#detectedLoop;
      return;
    }
    this.frontier = steps;
    if (steps < eventStep || machine.stop) return;
    if (steps === this.#detector.getNextCheckStep(from))
      machine.stop = this.#detectedLoop = this.#detector.checkForCycle(machine);
    if (steps === this.#nextCheckpoint) {
      const interval = Math.max(MIN_CHECKPOINT_INTERVAL, steps / 32, machine.memory.dirtyPages * STEPS_PER_DIRTY_PAGE);
      this.#nextCheckpoint += Math.floor(interval);
      this.#checkpoints.add(machine.snapshot());
    }
  }
}
