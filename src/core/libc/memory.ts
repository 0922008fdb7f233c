import type { Processor } from '../machine/processor.ts';

/** A wild size must fault at the first bad address, not allocate its whole length here. */
const CHUNK = 1n << 16n;

/** Text in the library holds one byte in each character. */
export function encodeText(text: string): Uint8Array {
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

function least(a: bigint, b: bigint): bigint {
  return a < b ? a : b;
}

/** The characters from an address up to the first that `accepts` rejects. It reads no byte beyond that one. */
export function readWhile(
  processor: Processor,
  address: bigint,
  accepts: (character: string) => boolean,
  limit = Infinity,
): string {
  let text = '';
  while (text.length < limit) {
    const character = String.fromCharCode(Number(processor.load(address + BigInt(text.length), 1)));
    if (!accepts(character)) break;
    text += character;
  }
  return text;
}

export function readString(processor: Processor, address: bigint, limit?: bigint | number): string {
  return readWhile(processor, address, (character) => character !== '\0', Number(limit ?? Infinity));
}

/** Returns the address of the terminator. */
export function writeString(processor: Processor, address: bigint, text: string): bigint {
  processor.storeBytes(address, encodeText(`${text}\0`));
  return address + BigInt(text.length);
}

export function* readChunks(processor: Processor, address: bigint, size: bigint): Generator<Uint8Array> {
  for (let done = 0n; done < size; done += CHUNK) {
    yield processor.loadBytes(address + done, Number(least(CHUNK, size - done))).slice();
  }
}

/** The two areas may overlap. */
export function move(processor: Processor, to: bigint, from: bigint, size: bigint): void {
  [...readChunks(processor, from, size)].forEach((chunk, index) => {
    processor.storeBytes(to + BigInt(index) * CHUNK, chunk);
  });
}

/** Repeats a pattern whose length is a power of two. */
export function fill(processor: Processor, to: bigint, pattern: ArrayLike<number>, size: bigint): void {
  const chunk = new Uint8Array(Number(least(CHUNK, size))).map((_, index) => pattern[index % pattern.length]);
  for (let done = 0n; done < size; done += CHUNK) {
    processor.storeBytes(to + done, chunk.subarray(0, Number(least(CHUNK, size - done))));
  }
}
