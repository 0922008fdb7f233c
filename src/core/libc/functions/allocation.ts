import { JUNK, type Call } from '../call.ts';
import { defineProcedure, type Definitions } from '../definition.ts';
import { fill, move } from '../memory.ts';
import { ERRORS } from '../state.ts';

const MAX_CACHED_BYTES = 1024n;

function allocate(call: Call, size: bigint, alignment = 1n): bigint {
  return call.heap.allocate(size, Number(alignment)) || call.fail(ERRORS.ENOMEM, 0n);
}

function isPowerOfTwo(value: bigint): boolean {
  return value > 0n && (value & (value - 1n)) === 0n;
}

function reallocate(call: Call, old: bigint, size: bigint): bigint {
  if (old === 0n) return allocate(call, size);
  const held = call.heap.usableSize(old);
  if (size > 0n && size <= held) return old;
  const moved = size && allocate(call, size);
  if (moved) move(call.processor, moved, old, held);
  if (moved || size === 0n) call.heap.free(old);
  return moved;
}

/** glibc keeps its free list's link and a key in the first two words of a small block. */
function free(call: Call, block: bigint): void {
  if (block === 0n) return;
  const { heap, processor, wordSize } = call;
  if (heap.usableSize(block) <= MAX_CACHED_BYTES) processor.store(block, 2 * wordSize, JUNK);
  heap.free(block);
}

export const ALLOCATION: Definitions = {
  'ptr malloc(size)': allocate,
  'ptr calloc(size, size)': (call, count, size) => {
    const block = allocate(call, count * size);
    if (block) fill(call.processor, block, [0], count * size);
    return block;
  },
  'ptr realloc(ptr, size)': reallocate,
  'ptr reallocarray(ptr, size, size)': (call, old, count, size) => reallocate(call, old, count * size),
  'ptr aligned_alloc|memalign(size, size)': (call, alignment, size) =>
    isPowerOfTwo(alignment) ? allocate(call, size, alignment) : call.fail(ERRORS.EINVAL, 0),
  'int posix_memalign(ptr, size, size)': (call, result, alignment, size) => {
    if (!isPowerOfTwo(alignment) || alignment < call.wordSize) return ERRORS.EINVAL;
    const block = allocate(call, size, alignment);
    if (block) call.storePointer(result, block);
    return block ? 0 : ERRORS.ENOMEM;
  },
  // The mangled names are C++'s operators new and delete.
  'ptr _Znwm|_Znam|_Znwj|_Znaj|_Znwy|_Znay(size)': ({ heap }, size) => heap.require(size),
  'void free|_ZdlPv|_ZdaPv|_ZdlPvm|_ZdaPvm|_ZdlPvj|_ZdaPvj|_ZdlPvy|_ZdaPvy(ptr)': defineProcedure(free),
};
