import type { Target } from '../../abi/targets.ts';
import type { Call } from '../call.ts';
import { defineProcedure, type Definitions } from '../definition.ts';

/** Each platform's own sequence, so that a program prints here what it prints there. */
interface Generator {
  seed(seed: number): number[];
  /** Advances the words in place. */
  next(words: Uint32Array): number;
}

const WORDS = 31;

function parkMiller(value: number): number {
  const rest = (value * 16807) % 0x7fffffff;
  return rest < 0 ? rest + 0x7fffffff : rest;
}

/** The words are the last 31 terms of x[n] = x[n − 3] + x[n − 31], oldest first. */
const GLIBC: Generator = {
  seed(seed) {
    const first = [seed | 0 || 1];
    while (first.length < WORDS) first.push(parkMiller(first[first.length - 1]));
    const words = Uint32Array.from([...first.slice(3), ...first.slice(0, 3)]);
    for (let discarded = 0; discarded < 10 * WORDS; discarded++) GLIBC.next(words);
    return [...words];
  },
  next(words) {
    const sum = words[0] + words[WORDS - 3];
    words.copyWithin(0, 1, WORDS)[WORDS - 1] = sum;
    return sum >>> 1;
  },
};

const GENERATORS: Record<Target['system'], Generator> = {
  linux: GLIBC,
  bare: GLIBC,
  apple: { seed: (seed) => [seed || 123459876], next: (words) => (words[0] = parkMiller(words[0])) },
  windows: {
    seed: (seed) => [seed],
    next: (words) => ((words[0] = Math.imul(words[0], 214013) + 2531011) >>> 16) & 0x7fff,
  },
};

/** A word after the generator's own marks it as seeded. */
function seeded({ target }: Call, seed: number): Uint32Array {
  const words = new Uint32Array(WORDS + 1).fill(1);
  words.set(GENERATORS[target.system].seed(seed));
  return words;
}

function save({ processor, state }: Call, words: Uint32Array): void {
  processor.storeBytes(state.random, new Uint8Array(words.buffer));
}

export const RANDOM: Definitions = {
  'void srand(uint)': defineProcedure((call, seed) => save(call, seeded(call, Number(seed)))),
  'int rand()': (call) => {
    const saved = new Uint32Array(call.processor.loadBytes(call.state.random, 4 * (WORDS + 1)).slice().buffer);
    const words = saved[WORDS] ? saved : seeded(call, 1);
    const result = GENERATORS[call.target.system].next(words);
    save(call, words);
    return result;
  },
};
