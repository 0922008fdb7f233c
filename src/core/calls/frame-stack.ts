import { joinWords } from '../machine/registers.ts';

/** A call in progress. */
export interface Frame {
  /** The instruction that made the call, or that the exception interrupted. */
  site: number;
  returnAddress: number;
  /** Where the call went. After a tail call, another function is running in this frame. */
  entry: number;
  /** sp just after the call. */
  sp: number;
  /** The index of the step that made the call; -1 for the program's entry. */
  step: number;
  /** The context just after the call. */
  context: number;
  /** The exception's name, if this is a handler. */
  exception: string | undefined;
}

/** What the stores of the call made at this step are stamped with. A later call has a larger stamp. */
export function getFrameId(step: number): number {
  return (2 * step + 4) | 0;
}

/** A record is 64 bytes, seen both as doubles and as words. */
export const DOUBLES = 8;
export const WORDS = 16;
export const STEP_DOUBLE = 3;
// Where its other fields start, in words. An address is two, low first.
export const RETURN_ADDRESS = 0;
export const ENTRY = 2;
export const SP = 4;
export const SITE_DISTANCE = 8;
export const CONTEXT = 9;
export const EXCEPTION = 10;
export const CHECKSUM = 11;
export const CALLER_WRITTEN = 12;
export const CALLER_WATCHED = 14;

/** More than the smallest frames that fit the largest stack. Calls that use no stack then reuse the last record. */
const MAX_DEPTH = 2 ** 20 + 1024;

/** Records from `start` up; those below are in `parent`. */
export interface FrameSnapshot {
  readonly parent: FrameSnapshot | undefined;
  readonly start: number;
  readonly words: Int32Array;
}

function listAncestors(snapshot: FrameSnapshot | undefined): Set<FrameSnapshot> {
  const chain = new Set<FrameSnapshot>();
  for (let link = snapshot; link; link = link.parent) chain.add(link);
  return chain;
}

/** The size of the parts of one snapshot that another does not share. */
export function countUnsharedBytes(snapshot: FrameSnapshot, other: FrameSnapshot): number {
  const shared = listAncestors(other);
  return [...listAncestors(snapshot)].reduce((sum, part) => sum + (shared.has(part) ? 0 : part.words.byteLength), 0);
}

/** The shadow stack's storage: flat, so that a call allocates nothing and a checkpoint copies only what is new. */
export class FrameStack {
  depth = 0;
  #capacity = 64;
  words = new Int32Array(this.#capacity * WORDS);
  doubles = new Float64Array(this.words.buffer);
  /** `EXCEPTION` indexes this. */
  readonly exceptionNames: (string | undefined)[] = [undefined];
  #last: FrameSnapshot | undefined;
  /** The records below this are as they are in `#last`. */
  #unchanged = 0;

  /** Makes space for a record and returns its index. */
  push(): number {
    if (this.depth < this.#unchanged || this.depth === this.#capacity) this.#prepare();
    return this.depth++;
  }

  address(index: number, field: number): number {
    return joinWords(this.words[index * WORDS + field], this.words[index * WORDS + field + 1]);
  }

  /** Index 0 is the outermost. */
  at(index: number): Frame {
    const words = this.words.subarray(index * WORDS);
    const returnAddress = this.address(index, RETURN_ADDRESS);
    return {
      site: returnAddress - words[SITE_DISTANCE],
      returnAddress,
      entry: this.address(index, ENTRY),
      sp: this.address(index, SP),
      step: this.doubles[index * DOUBLES + STEP_DOUBLE],
      context: words[CONTEXT],
      exception: this.exceptionNames[words[EXCEPTION]],
    };
  }

  get top(): Frame | undefined {
    return this.depth > 0 ? this.at(this.depth - 1) : undefined;
  }

  snapshot(): FrameSnapshot {
    const start = Math.min(this.#unchanged, this.depth);
    let parent = this.#last;
    while (parent && parent.start >= start) parent = parent.parent;
    this.#unchanged = this.depth;
    this.#last = { parent, start, words: this.words.slice(start * WORDS, this.depth * WORDS) };
    return this.#last;
  }

  restore(snapshot: FrameSnapshot): void {
    const chain = listAncestors(this.#last);
    this.depth = snapshot.start + snapshot.words.length / WORDS;
    let end = this.depth;
    for (let part: FrameSnapshot | undefined = snapshot; part; part = part.parent) {
      if (chain.has(part) && end <= this.#intactIn(part)) break;
      this.words.set(part.words.subarray(0, (end - part.start) * WORDS), part.start * WORDS);
      end = part.start;
    }
    this.#last = snapshot;
    this.#unchanged = this.depth;
  }

  /** How many records are still as they are in an ancestor of the last snapshot. */
  #intactIn(ancestor: FrameSnapshot): number {
    let intact = this.#unchanged;
    for (let link = this.#last; link && link !== ancestor; link = link.parent) intact = Math.min(intact, link.start);
    return intact;
  }

  #prepare(): void {
    if (this.depth === MAX_DEPTH) this.depth--;
    this.#unchanged = Math.min(this.#unchanged, this.depth);
    if (this.depth < this.#capacity) return;
    this.#capacity = Math.min(2 * this.#capacity, MAX_DEPTH);
    const larger = new Int32Array(this.#capacity * WORDS);
    larger.set(this.words);
    this.words = larger;
    this.doubles = new Float64Array(larger.buffer);
  }
}
