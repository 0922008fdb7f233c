/** `float` covers vector registers too; `system` is anything a listing rarely needs to show. */
export type RegisterGroup = 'general' | 'float' | 'flag' | 'system';

/** A physical register, or a named part of one such as `w0`, `ah` or `s3`. */
export interface Register {
  readonly name: string;
  readonly bits: number;
  readonly group: RegisterGroup;
  /** The physical register that holds this one; itself, if it is whole. */
  readonly whole: Register;
  /** The position of its lowest bit in `whole`. */
  readonly offset: number;
  /** Whether it is a low part, and a write zeroes the rest of `whole`, as a write to `eax` or `w0` does. */
  readonly clearsRest: boolean;
  /** Where `whole` starts in the machine's state, in 32-bit words. */
  readonly word: number;
  /** The position of `whole` in `RegisterFile.physical`. */
  readonly index: number;
}

/** The program counter takes two words, low first, on every architecture. */
export const PC_WORD = 0;
/** Whatever besides the bytes decides what an instruction means: ARMv7's Thumb bit, IT state and mode. */
export const CONTEXT_WORD = 2;
const FIRST_REGISTER_WORD = 3;

export function countWords(bits: number): number {
  return (bits + 31) >> 5;
}

/** Two words as one unsigned number, which is exact up to 2^53. */
export function joinWords(low: number, high: number): number {
  return (high >>> 0) * 2 ** 32 + (low >>> 0);
}

/** Names an architecture's registers and lays them out in one array of 32-bit words. */
export class RegisterFile {
  readonly physical: Register[] = [];
  words = FIRST_REGISTER_WORD;
  readonly #byName = new Map<string, Register>();

  add(name: string, bits: number, group: RegisterGroup): Register {
    const register = { name, bits, group, offset: 0, clearsRest: false, word: this.words, index: this.physical.length };
    const whole = Object.assign(register, { whole: register as Register });
    this.words += countWords(bits);
    this.physical.push(whole);
    return this.alias(name, whole);
  }

  part(name: string, whole: Register, bits: number, { offset = 0, clearsRest = false } = {}): Register {
    return this.alias(name, { ...whole, name, bits, offset, clearsRest });
  }

  /** Gives a register a second name, such as `fp` for `x29`. */
  alias(name: string, register: Register): Register {
    this.#byName.set(name, register);
    return register;
  }

  find(name: string): Register | undefined {
    return this.#byName.get(name);
  }

  get(name: string): Register {
    const register = this.find(name);
    if (!register) throw new Error(`No register is named ${name}`);
    return register;
  }

  get names(): string[] {
    return [...this.#byName.keys()];
  }
}

export function readRegister(state: Int32Array, { word, offset, bits }: Register): bigint {
  let value = 0n;
  for (let index = countWords(offset + bits) - 1; index >= 0; index--) {
    value = (value << 32n) | BigInt(state[word + index] >>> 0);
  }
  return BigInt.asUintN(bits, value >> BigInt(offset));
}

export function writeRegister(state: Int32Array, register: Register, value: bigint): void {
  const { whole, bits, clearsRest } = register;
  if (register === whole && bits % 32 === 0) return writeWords(state, whole, value);
  const offset = BigInt(register.offset);
  const kept = clearsRest ? 0n : readRegister(state, whole) & ~(BigInt.asUintN(bits, -1n) << offset);
  writeWords(state, whole, kept | (BigInt.asUintN(bits, value) << offset));
}

/** Storing a BigInt splits it much faster than arithmetic does. */
const pair = new BigInt64Array(1);
const halves = new Int32Array(pair.buffer);

function writeWords(state: Int32Array, { word, bits }: Register, value: bigint): void {
  for (let index = 0; index < countWords(bits); index++) {
    if (index % 2 === 0) pair[0] = index === 0 ? value : value >> BigInt(32 * index);
    state[word + index] = halves[index % 2];
  }
}
