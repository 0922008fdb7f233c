import type { ArchitectureName } from '../../../src/core/abi/targets.ts';
import type { ByteSource } from '../../../src/core/abi/testing/fixtures.ts';

/** The address of the image that runner.c reads and writes, and the offsets within it. General registers come first. */
export const MAP = {
  IMAGE: 0x70000000,
  VECTORS: 128,
  STACK: 256,
  STACK_SIZE: 768,
  FUNCTION: 1024,
  STUB: 1032,
  RETURNED: 1040,
  POPPED: 1048,
  VECTOR_COUNT: 1056,
  INPUT: 1152,
  OUTPUT: 2048,
  BUFFERS: 4096,
  IMAGE_SIZE: 8192,
};

/** The space for one value in the input and output areas. */
export const VALUE_SIZE = 128;

interface Registers {
  word: number;
  general: string[];
  vector: [prefix: string, size: number];
}

export const REGISTERS: Record<ArchitectureName, Registers> = {
  'x86-64': { word: 8, general: ['rax', 'rcx', 'rdx', 'rsi', 'rdi', 'r8', 'r9'], vector: ['xmm', 16] },
  i386: { word: 4, general: ['eax', 'ecx', 'edx'], vector: ['xmm', 16] },
  arm64: { word: 8, general: Array.from({ length: 9 }, (_, index) => `x${index}`), vector: ['v', 16] },
  armv7: { word: 4, general: ['r0', 'r1', 'r2', 'r3'], vector: ['d', 8] },
};

/** What the byte at an offset in the image is loaded into. */
export function findSource(offset: number, { word, general, vector: [prefix, size] }: Registers): ByteSource {
  if (offset >= MAP.STACK) return ['sp', offset - MAP.STACK];
  if (offset < MAP.VECTORS) return [general[Math.floor(offset / word)], offset % word];
  return [prefix + String(Math.floor((offset - MAP.VECTORS) / size)), offset % size];
}
