import type { RegisterMask } from '../machine/monitor.ts';
import { countWords, type Register } from '../machine/registers.ts';

/** Frames this far apart share an entry. */
const ENTRY_COUNT = 64;

/**
 * Tells which of a few registers a call left unchanged. Saving registers at every call is slow, so a register is
 * observed only once a loop has read it after a call. The passes on which it was intact then leave no candidate, and
 * the first on which it was lost does, however late. It is a cache outside history: a stale entry answers nothing.
 */
export class RegisterObserver {
  isActive = false;
  readonly #words: { word: number; bit: number }[] = [];
  readonly #mask: RegisterMask = [0, 0];
  readonly #callSteps = new Float64Array(ENTRY_COUNT);
  #values = new Int32Array();

  observe(register: Register, bit: number): void {
    if (this.#mask[bit >> 5] & (1 << bit)) return;
    this.#mask[bit >> 5] |= 1 << bit;
    for (let index = 0; index < countWords(register.bits); index++)
      this.#words.push({ word: register.word + index, bit });
    this.#values = new Int32Array(ENTRY_COUNT * this.#words.length);
    this.#callSteps.fill(NaN);
    this.isActive = true;
  }

  save(frameIndex: number, callStep: number, state: Int32Array): void {
    const entry = frameIndex % ENTRY_COUNT;
    const words = this.#words;
    this.#callSteps[entry] = callStep;
    for (let index = 0; index < words.length; index++)
      this.#values[entry * words.length + index] = state[words[index].word];
  }

  /** One half of the mask of the observed registers that hold what they did at the call. */
  findUnchanged(frameIndex: number, callStep: number, state: Int32Array, half: number): number {
    const entry = frameIndex % ENTRY_COUNT;
    if (this.#callSteps[entry] !== callStep) return 0;
    const words = this.#words;
    let mask = this.#mask[half];
    for (let index = 0; index < words.length; index++) {
      const { word, bit } = words[index];
      if (bit >> 5 === half && state[word] !== this.#values[entry * words.length + index]) mask &= ~(1 << bit);
    }
    return mask;
  }
}
