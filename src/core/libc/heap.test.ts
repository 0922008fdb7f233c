import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Heap } from './heap.ts';

const SIZE = 1 << 14;

function newHeap() {
  const memory = new DataView(new ArrayBuffer(0x1000 + SIZE));
  const processor = {
    mappings: [],
    setMapping(address, size) {
      this.mappings = size > 0 ? [{ address, size }] : [];
    },
    load: (address) => BigInt(memory.getUint32(Number(address))),
    store: (address, _size, value) => memory.setUint32(Number(address), Number(value)),
  };
  return new Heap(processor, { heap: 0x1000, heapSize: SIZE }, { heapBins: 0n, mmapThreshold: 0x800n });
}

test('blocks are aligned and apart, and freeing them all gives the whole heap back', async () => {
  const request = fc.tuple(fc.bigInt(0n, 2000n), fc.constantFrom(16, 16, 32, 256), fc.nat(12));
  const property = fc.property(fc.array(request, { maxLength: 60, size: 'max' }), (requests) => {
    const heap = newHeap();
    const live = [];
    for (const [size, alignment, victim] of requests) {
      const start = heap.allocate(size, alignment);
      if (start) {
        expect(start % BigInt(alignment)).toBe(0n);
        expect(start + size).toBeLessThanOrEqual(0x1000 + SIZE);
        expect(live.filter((other) => start <= other.end && other.start <= start + size)).toEqual([]);
        live.push({ start, end: start + size });
      }
      for (const block of live.splice(victim, 1)) heap.free(block.start);
    }
    for (const block of live) heap.free(block.start);
    expect(heap.allocate(BigInt(SIZE - 48))).not.toBe(0n);
    expect(heap.allocate(1n)).toBe(0n);
  });
  await fc.assert(property, { seed: 1 });
});

test('a freed block is handed out again', () => {
  const heap = newHeap();
  const [, block] = [24n, 24n, 24n].map((size) => heap.allocate(size));
  heap.free(block);
  expect(heap.allocate(24n)).toBe(block);
});

test.each([
  ['a block already freed', (block) => block],
  ['the inside of a block', (block) => block - 32n],
  ['a misaligned pointer', (block) => block + 1n],
  ['a pointer outside the heap', () => 0x7fff0000n],
])('freeing %s aborts', (_, pointer) => {
  const heap = newHeap();
  const [, block] = [64n, 64n].map((size) => heap.allocate(size));
  heap.free(block);
  expect(() => heap.free(pointer(block))).toThrow(
    expect.objectContaining({ trap: { kind: 'abort', cause: 'invalid-free' } }),
  );
});
