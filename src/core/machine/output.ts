import { raise } from './trap.ts';

export type Stream = 'stdout' | 'stderr';

export const OUTPUT_LIMIT = 4 * 2 ** 20;

type Lengths = Readonly<Record<Stream, number>>;

export interface OutputSnapshot {
  readonly lengths: Lengths;
  readonly switchCount: number;
}

/** Consecutive output to one stream. */
export interface OutputChunk {
  stream: Stream;
  bytes: Uint8Array;
}

function getChunkStream(chunkIndex: number): Stream {
  return chunkIndex % 2 === 0 ? 'stdout' : 'stderr';
}

/** What the program has printed. Going back only moves the ends, so the bytes are still there for going forward. */
export class Output {
  #lengths = { stdout: 0, stderr: 0 };
  readonly #buffers: Record<Stream, Uint8Array> = { stdout: new Uint8Array(), stderr: new Uint8Array() };
  /** Both lengths at each change of stream. The first chunk is of `stdout`, and may be empty. */
  readonly #switches: Lengths[] = [];
  #switchCount = 0;

  append(bytes: Uint8Array, stream: Stream): void {
    const end = this.#lengths[stream] + bytes.length;
    if (end > OUTPUT_LIMIT) raise({ kind: 'limit', resource: 'output', limit: OUTPUT_LIMIT });
    if (stream !== getChunkStream(this.#switchCount)) this.#switches[this.#switchCount++] = { ...this.#lengths };
    if (end > this.#buffers[stream].length) {
      const larger = new Uint8Array(2 * end);
      larger.set(this.#buffers[stream]);
      this.#buffers[stream] = larger;
    }
    this.#buffers[stream].set(bytes, this.#lengths[stream]);
    this.#lengths[stream] = end;
  }

  bytes(stream: Stream): Uint8Array {
    return this.#buffers[stream].subarray(0, this.#lengths[stream]);
  }

  /** Both streams in the order that a terminal would show them, as far back as `maxChunks`. */
  listChunks(maxChunks = Infinity): OutputChunk[] {
    const chunks = [];
    for (let index = Math.max(0, this.#switchCount + 1 - maxChunks); index <= this.#switchCount; index++) {
      const stream = getChunkStream(index);
      const start = index === 0 ? 0 : this.#switches[index - 1][stream];
      const end = index === this.#switchCount ? this.#lengths : this.#switches[index];
      chunks.push({ stream, bytes: this.#buffers[stream].subarray(start, end[stream]) });
    }
    return chunks;
  }

  text(stream: Stream): string {
    return new TextDecoder().decode(this.bytes(stream));
  }

  snapshot(): OutputSnapshot {
    return { lengths: { ...this.#lengths }, switchCount: this.#switchCount };
  }

  restore(snapshot: OutputSnapshot): void {
    this.#lengths = { ...snapshot.lengths };
    this.#switchCount = snapshot.switchCount;
  }
}
