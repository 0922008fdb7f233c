import type { Machine, MachineSnapshot, Stop } from './machine.ts';

const FIRST_SAMPLE = 4;
const USUAL_WINDOW = 128;
/** By the distance of their samples. */
const WIDE_WINDOWS = new Map([
  [2 ** 19, 2048],
  [2 ** 26, 32768],
]);

/**
 * Proves a loop endless by meeting the same state twice, as in Brent's cycle finding: it keeps the state after 4, 8,
 * 16... steps and compares for a while after each. Comparing needs single steps, so all but two of the windows are short.
 */
export class LoopDetector {
  readonly #origin: number;
  #distance = FIRST_SAMPLE;
  #sample: MachineSnapshot | undefined;
  #windowEnd = 0;

  constructor(origin: number) {
    this.#origin = origin;
  }

  /** The step count at which it must next see the machine. */
  getNextCheckStep(steps: number): number {
    return steps < this.#windowEnd ? steps + 1 : this.#origin + this.#distance;
  }

  checkForCycle(machine: Machine): Stop | undefined {
    const { steps, state, memory } = machine;
    const sample = this.#sample;
    if (sample && sample.state.every((word, index) => word === state[index]) && memory.equals(sample.memory)) {
      return machine.interruptible ? { kind: 'waiting' } : { kind: 'endless-loop', period: steps - sample.steps };
    }
    if (steps === this.#origin + this.#distance) {
      this.#sample = machine.snapshot();
      const window = WIDE_WINDOWS.get(this.#distance) ?? USUAL_WINDOW;
      this.#windowEnd = steps + Math.min(this.#distance, window);
      this.#distance *= 2;
    }
    return undefined;
  }
}
