import { alignUp } from '../bytes.ts';
import { PAGE_SIZE, type Memory } from '../machine/memory.ts';
import type { Processor } from '../machine/processor.ts';
import { raise } from '../machine/trap.ts';
import type { LibraryAreas } from './library.ts';
import type { State } from './state.ts';

/** Each block starts with four 32-bit fields. In a block that is in use, NEXT holds a seal instead of a link. */
const [SIZE, SIZE_BEFORE, NEXT, PREVIOUS] = [0, 4, 8, 12];
const HEADER = 16;
const MIN_BLOCK_BYTES = 2 * HEADER;
/** Blocks go by their offset in the heap. None starts at 0, which therefore ends a list. */
const FIRST = HEADER;
const BINS = 32;

/** glibc's defaults for `M_TOP_PAD`, `M_TRIM_THRESHOLD` and `M_MMAP_THRESHOLD`, and the limit on the last. */
const TOP_PAD = 128 * 1024;
const DEFAULT_TRIM_THRESHOLD = 128 * 1024;
const DEFAULT_MMAP_THRESHOLD = 128 * 1024;
const MAX_MMAP_THRESHOLD = 32 * 2 ** 20;

function getBin(size: number): number {
  return 31 - Math.clz32(size);
}

/** Odd, so that no link can pass for it. */
function seal(block: number, size: number): number {
  return (0xa110c8ed ^ block ^ (size << 4)) >>> 0;
}

function corrupt(): never {
  raise({ kind: 'abort', cause: 'invalid-free' });
}

/** What has been handed out and not freed, lowest first. The walk ends at a header that has been overwritten. */
export function listAllocatedBlocks(memory: Memory, { heap }: LibraryAreas): { address: number; size: number }[] {
  const blocks = [];
  const field = (block: number, offset: number): number => Number(memory.peekValue(heap + block + offset, 4));
  for (const mapping of memory.mappings) {
    const start = mapping.address - heap;
    for (let block = start || FIRST; block < start + mapping.size; block += field(block, SIZE)) {
      const size = field(block, SIZE);
      if (size < MIN_BLOCK_BYTES) break;
      if (field(block, NEXT) === seal(block, size))
        blocks.push({ address: heap + block + HEADER, size: size - HEADER });
    }
  }
  return blocks;
}

/**
 * A boundary-tag allocator, with a list of free blocks for each power of two. It obtains and releases memory by glibc's
 * rules. The arena is a mapping that grows from the bottom of the heap's range, and ends in a sentinel: a header that
 * is marked as in use. A large block is a mapping of its own, taken from the top of the range.
 */
export class Heap {
  readonly #processor: Processor;
  readonly #areas: LibraryAreas;
  readonly #state: Pick<State, 'heapBins' | 'mmapThreshold'>;

  constructor(processor: Processor, areas: LibraryAreas, state: Pick<State, 'heapBins' | 'mmapThreshold'>) {
    this.#processor = processor;
    this.#areas = areas;
    this.#state = state;
  }

  /** Returns 0 if there is no space. `alignment` is a power of two. */
  allocate(bytes: bigint, alignment = HEADER): bigint {
    const size = Math.max(MIN_BLOCK_BYTES, HEADER + alignUp(Number(bytes), HEADER));
    const slack = alignment > HEADER ? alignment + MIN_BLOCK_BYTES : 0;
    if (size + slack >= this.#areas.heapSize) return 0n;
    // glibc's first request is a small one of its own.
    if (this.#getArenaSize() === 0) this.#growArena(MIN_BLOCK_BYTES);
    let block = this.#find(size + slack);
    if (!block && !slack && size >= (this.#getRaisedThreshold() || DEFAULT_MMAP_THRESHOLD)) {
      const mapped = this.#mapBlock(alignUp(size, PAGE_SIZE));
      if (mapped) return BigInt(this.#areas.heap + mapped + HEADER);
    }
    block ||= this.#growArena(size + slack);
    if (!block) return 0n;
    let capacity = this.#removeFree(block);
    if (slack) {
      const skipped = MIN_BLOCK_BYTES + (-(this.#areas.heap + block + HEADER + MIN_BLOCK_BYTES) & (alignment - 1));
      this.#addFree(block, skipped);
      block += skipped;
      capacity -= skipped;
    }
    const taken = capacity - size < MIN_BLOCK_BYTES ? capacity : size;
    this.#resize(block, taken);
    this.#set(block, NEXT, seal(block, taken));
    if (taken < capacity) this.#addFree(block + taken, capacity - taken);
    return BigInt(this.#areas.heap + block + HEADER);
  }

  /** For the library's own needs, where no null can be returned. */
  require(bytes: bigint): bigint {
    return this.allocate(bytes) || raise({ kind: 'limit', resource: 'memory', limit: this.#areas.heapSize });
  }

  free(pointer: bigint): void {
    if (pointer === 0n) return;
    let block = this.#blockOf(pointer);
    const arenaSize = this.#getArenaSize();
    if (block >= arenaSize) return this.#unmapBlock(block);
    let end = block + this.#get(block, SIZE);
    this.#set(block, NEXT, 0);
    if (this.#isFree(end)) end += this.#removeFree(end);
    const before = block - this.#get(block, SIZE_BEFORE);
    if (before < block && this.#isFree(before)) block -= this.#removeFree(before);
    const trims =
      end === arenaSize - HEADER && end - block >= (2 * this.#getRaisedThreshold() || DEFAULT_TRIM_THRESHOLD);
    const trimmedSize = alignUp(block + MIN_BLOCK_BYTES + HEADER + TOP_PAD, PAGE_SIZE);
    if (trims && trimmedSize < arenaSize) this.#resizeArena(block, trimmedSize);
    else this.#addFree(block, end - block);
  }

  usableSize(pointer: bigint): bigint {
    return BigInt(this.#get(this.#blockOf(pointer), SIZE) - HEADER);
  }

  #getArenaSize(): number {
    const first = this.#processor.mappings.at(0);
    return first?.address === this.#areas.heap ? first.size : 0;
  }

  /** Returns the last block, free and of at least `size` bytes, or 0 if the arena cannot grow that far. */
  #growArena(size: number): number {
    const { heap, heapSize } = this.#areas;
    const arenaSize = this.#getArenaSize();
    const sentinel = arenaSize - HEADER;
    const last = arenaSize && sentinel - this.#get(sentinel, SIZE_BEFORE);
    const extendsLast = last !== 0 && this.#isFree(last);
    const block = extendsLast ? last : Math.max(FIRST, sentinel);
    const limit = (this.#processor.mappings.find(({ address }) => address > heap)?.address ?? heap + heapSize) - heap;
    if (block + size + HEADER > limit) return 0;
    if (extendsLast) {
      this.#removeFree(last);
      // Memory that has never been allocated reads as zero.
      for (const field of [SIZE, SIZE_BEFORE, NEXT]) this.#set(sentinel, field, 0);
    }
    this.#resizeArena(block, Math.min(limit, alignUp(block + size + HEADER + TOP_PAD, PAGE_SIZE)));
    return block;
  }

  /** Everything from `lastBlock` to the new sentinel becomes one free block. */
  #resizeArena(lastBlock: number, arenaSize: number): void {
    const sentinel = arenaSize - HEADER;
    this.#processor.setMapping(this.#areas.heap, arenaSize);
    this.#set(sentinel, SIZE, HEADER);
    this.#set(sentinel, NEXT, seal(sentinel, HEADER));
    this.#addFree(lastBlock, sentinel - lastBlock);
  }

  /** Takes the highest gap of `size` bytes. Returns 0 if there is none. */
  #mapBlock(size: number): number {
    const { heap, heapSize } = this.#areas;
    let end = heap + heapSize;
    for (const mapping of this.#processor.mappings.toReversed()) {
      if (mapping.address + mapping.size + size <= end) break;
      end = mapping.address;
    }
    const block = end - size - heap;
    if (block <= 0) return 0;
    this.#processor.setMapping(heap + block, size);
    this.#set(block, SIZE, size);
    this.#set(block, NEXT, seal(block, size));
    return block;
  }

  /** Later blocks of the same size come from the arena. */
  #unmapBlock(block: number): void {
    const size = this.#get(block, SIZE);
    if (size > this.#getRaisedThreshold() && size <= MAX_MMAP_THRESHOLD)
      this.#processor.store(this.#state.mmapThreshold, 4, BigInt(size));
    this.#set(block, NEXT, 0);
    this.#processor.setMapping(this.#areas.heap + block, 0);
  }

  /** The size of the largest mapped block that has been freed, or 0. */
  #getRaisedThreshold(): number {
    return Number(this.#processor.load(this.#state.mmapThreshold, 4));
  }

  #blockOf(pointer: bigint): number {
    const block = Number(pointer) - this.#areas.heap - HEADER;
    return this.#isFree(block) ? corrupt() : block;
  }

  #isFree(block: number): boolean {
    return this.#get(block, NEXT) !== seal(block, this.#get(block, SIZE));
  }

  #find(size: number): number {
    const own = getBin(size);
    let block = this.#head(own);
    if (block && this.#get(block, SIZE) >= size) return block;
    for (let bin = own + 1; bin < BINS; bin++) if (this.#head(bin)) return this.#head(bin);
    for (let previous = 0; block; previous = block, block = this.#get(block, NEXT)) {
      if (this.#get(block, PREVIOUS) !== previous) corrupt();
      if (this.#get(block, SIZE) >= size) break;
    }
    return block;
  }

  #addFree(block: number, size: number): void {
    const next = this.#head(getBin(size));
    this.#resize(block, size);
    this.#set(block, NEXT, next);
    this.#set(block, PREVIOUS, 0);
    if (next) this.#set(next, PREVIOUS, block);
    this.#setHead(getBin(size), block);
  }

  /** Returns its size. */
  #removeFree(block: number): number {
    const [size, next, previous] = [SIZE, NEXT, PREVIOUS].map((field) => this.#get(block, field));
    if ((previous ? this.#get(previous, NEXT) : this.#head(getBin(size))) !== block) corrupt();
    if (previous) this.#set(previous, NEXT, next);
    else this.#setHead(getBin(size), next);
    if (next) this.#set(next, PREVIOUS, previous);
    return size;
  }

  #resize(block: number, size: number): void {
    this.#set(block, SIZE, size);
    this.#set(block + size, SIZE_BEFORE, size);
  }

  #head(bin: number): number {
    return Number(this.#processor.load(this.#state.heapBins + BigInt(4 * bin), 4));
  }

  #setHead(bin: number, block: number): void {
    this.#processor.store(this.#state.heapBins + BigInt(4 * bin), 4, BigInt(block));
  }

  #get(block: number, field: number): number {
    return Number(this.#processor.load(this.#address(block, field), 4));
  }

  #set(block: number, field: number, value: number): void {
    this.#processor.store(this.#address(block, field), 4, BigInt(value));
  }

  #address(block: number, field: number): bigint {
    if (block < FIRST || block >= this.#areas.heapSize || block % HEADER !== 0) corrupt();
    return BigInt(this.#areas.heap + block + field);
  }
}
