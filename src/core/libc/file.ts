// A `FILE` whose state is in guest memory. It writes at the same moments as glibc 2.36 does to a terminal.
import { write } from '../abi/system-calls.ts';
import type { Memory } from '../machine/memory.ts';
import { OUTPUT_LIMIT } from '../machine/output.ts';
import type { Processor } from '../machine/processor.ts';
import { raise } from '../machine/trap.ts';
import type { Environment } from './environment.ts';

export const [STDIN, STDOUT, STDERR] = [0, 1, 2];
export const BUFFERING = { full: 1, line: 2, none: 3 };

/** The `st_blksize` of a Linux terminal. */
const DEFAULT_BUFFER_SIZE = 1024;
/** A smaller buffer is bypassed by any write that does not fit in it. */
const MIN_BLOCK_SIZE = 128;
const NEWLINE = 10;
const FILE_SIZE = 64;
const BUFFERS_OFFSET = 4 * FILE_SIZE;

/** Offsets of the 64-bit fields, all zero at first. */
const FIELDS = {
  /** One of `BUFFERING`, or 0 for the stream's default. */
  buffering: 0,
  buffer: 8,
  /** 0 until the stream has a buffer. */
  capacity: 16,
  length: 24,
  /** The length up to which bytes are stored without a check for flushing. */
  uncheckedLimit: 32,
  hasWritten: 40,
};
type Fields = Record<keyof typeof FIELDS, number>;

function parseFields(bytes: Uint8Array): Fields {
  const get = (offset: number): number => {
    let value = 0;
    for (let index = offset + 7; index >= offset; index--) value = value * 256 + bytes[index];
    return value;
  };
  return {
    buffering: get(FIELDS.buffering),
    buffer: get(FIELDS.buffer),
    capacity: get(FIELDS.capacity),
    length: get(FIELDS.length),
    uncheckedLimit: get(FIELDS.uncheckedLimit),
    hasWritten: get(FIELDS.hasWritten),
  };
}

export function getFileAddress({ areas }: Environment, descriptor: number): bigint {
  return BigInt(areas.streams + FILE_SIZE * descriptor);
}

/** Faults or aborts unless `file` is one of the three standard streams. */
export function getDescriptor(processor: Processor, environment: Environment, file: bigint): number {
  const descriptor = [STDIN, STDOUT, STDERR].find((candidate) => getFileAddress(environment, candidate) === file);
  if (descriptor !== undefined) return descriptor;
  processor.load(file, 4);
  raise({ kind: 'abort', cause: 'invalid-stream' });
}

/** The contents of the buffer of `stdout`, and then of `stderr`. */
export function peekBufferedBytes(memory: Memory, environment: Environment): Uint8Array {
  return Uint8Array.from(
    [STDOUT, STDERR].flatMap((descriptor) => {
      const { buffer, length } = parseFields(memory.peek(Number(getFileAddress(environment, descriptor)), FILE_SIZE));
      return [...memory.peek(buffer, Math.min(length, OUTPUT_LIMIT))];
    }),
  );
}

/** `stdout` or `stderr`, for the duration of one library call. */
export class OutputFile {
  readonly #processor: Processor;
  readonly #environment: Environment;
  readonly #descriptor: number;
  readonly #address: bigint;
  readonly #fields: Fields;

  constructor(processor: Processor, environment: Environment, descriptor: number) {
    this.#processor = processor;
    this.#environment = environment;
    this.#descriptor = descriptor;
    this.#address = getFileAddress(environment, descriptor);
    this.#fields = parseFields(processor.loadBytes(this.#address, FILE_SIZE));
    // Microsoft's library flushes a console at the end of each call.
    const isLineBuffered = descriptor === STDOUT && environment.target.system !== 'windows';
    this.#fields.buffering ||= isLineBuffered ? BUFFERING.line : BUFFERING.none;
  }

  get isUnbuffered(): boolean {
    return this.#fields.buffering === BUFFERING.none;
  }

  /** As `fwrite`: fills the buffer, writes whole blocks of what does not fit, and buffers the remainder. */
  write(bytes: Uint8Array): void {
    const { buffering, capacity, length, uncheckedLimit, hasWritten } = this.#fields;
    const flushesLines = buffering === BUFFERING.line && hasWritten;
    const available = Math.max(0, (flushesLines ? capacity : uncheckedLimit) - length);
    const lineEnd = flushesLines && bytes.length <= available ? bytes.lastIndexOf(NEWLINE) + 1 : 0;
    const copiedCount = lineEnd || Math.min(available, bytes.length);
    this.#append(bytes.slice(0, copiedCount));
    if (!lineEnd && copiedCount === bytes.length) return;

    this.#beginWriting();
    this.flush();
    const blockSize = this.#fields.capacity < MIN_BLOCK_SIZE ? 1 : this.#fields.capacity;
    const remainderStart = bytes.length - ((bytes.length - copiedCount) % blockSize);
    if (remainderStart > copiedCount) {
      this.#processor.print(
        bytes.slice(copiedCount, remainderStart),
        this.#descriptor === STDOUT ? 'stdout' : 'stderr',
      );
      this.#reset();
    }
    const remainder = bytes.slice(remainderStart);
    const lastLineStart = buffering === BUFFERING.line ? remainder.lastIndexOf(NEWLINE) + 1 : 0;
    this.#append(remainder.slice(0, lastLineStart));
    this.flush();
    this.#append(remainder.slice(lastLineStart));
  }

  /** As `fputc`: a full buffer is written when the next byte arrives. */
  writeByte(byte: number): void {
    const fields = this.#fields;
    this.#beginWriting();
    if (fields.length >= fields.capacity) this.flush();
    const isChecked = fields.length >= fields.uncheckedLimit;
    this.#append(Uint8Array.of(byte));
    if (isChecked && (this.isUnbuffered || (fields.buffering === BUFFERING.line && byte === NEWLINE))) this.flush();
  }

  flush(): void {
    const { buffer, length } = this.#fields;
    if (length === 0) return;
    write(this.#processor, this.#descriptor, BigInt(buffer), BigInt(length));
    this.#reset();
  }

  /** As `setvbuf`. With a null `buffer`, `size` is ignored. */
  setBuffering(buffering: number, buffer: bigint, size: bigint): void {
    this.#set('buffering', buffering);
    if (buffer === 0n && buffering !== BUFFERING.none) return;
    this.flush();
    const usesBuffer = buffering !== BUFFERING.none && size > 0n;
    if (!usesBuffer) this.#set('buffering', BUFFERING.none);
    this.#set('buffer', usesBuffer ? Number(buffer) : this.#getSingleByteBuffer());
    this.#set('capacity', usesBuffer ? Number(size) : 1);
    this.#set('uncheckedLimit', 0);
  }

  #getSingleByteBuffer(): number {
    return Number(this.#address) + FILE_SIZE - 1;
  }

  #beginWriting(): void {
    if (this.#fields.hasWritten) return;
    if (this.#fields.capacity === 0) {
      this.#set('buffer', this.isUnbuffered ? this.#getSingleByteBuffer() : this.#getDefaultBuffer());
      this.#set('capacity', this.isUnbuffered ? 1 : DEFAULT_BUFFER_SIZE);
    }
    this.#set('hasWritten', 1);
    this.#reset();
  }

  #getDefaultBuffer(): number {
    const start = this.#environment.areas.streams + BUFFERS_OFFSET;
    return start + (this.#descriptor - STDOUT) * DEFAULT_BUFFER_SIZE;
  }

  #reset(): void {
    const { buffering, capacity } = this.#fields;
    this.#set('length', 0);
    this.#set('uncheckedLimit', buffering === BUFFERING.full ? capacity : 0);
  }

  #append(bytes: Uint8Array): void {
    if (bytes.length === 0) return;
    const { buffer, length } = this.#fields;
    this.#processor.storeBytes(BigInt(buffer + length), bytes);
    this.#set('length', length + bytes.length);
  }

  #set(field: keyof Fields, value: number): void {
    if (this.#fields[field] === value) return;
    this.#fields[field] = value;
    this.#processor.store(this.#address + BigInt(FIELDS[field]), 8, BigInt(value));
  }
}

/** As `fflush(NULL)` and `exit`, which reach `stderr` first. */
export function flushAllFiles(processor: Processor, environment: Environment): void {
  for (const descriptor of [STDERR, STDOUT]) new OutputFile(processor, environment, descriptor).flush();
}
