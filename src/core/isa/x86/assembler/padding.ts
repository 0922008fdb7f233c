import type { Target } from '../../../abi/targets.ts';
import { toLittleEndian } from '../../../bytes.ts';

function patterns(...texts: string[]): number[][] {
  return texts.map((text) => text.split(' ').map((byte) => parseInt(byte, 16)));
}

/** The nop of each length, from one byte up. */
const LONG_NOPS = patterns(
  '90',
  '66 90',
  '0f 1f 00',
  '0f 1f 40 00',
  '0f 1f 44 00 00',
  '66 0f 1f 44 00 00',
  '0f 1f 80 00 00 00 00',
  '0f 1f 84 00 00 00 00 00',
  '66 0f 1f 84 00 00 00 00 00',
  '66 2e 0f 1f 84 00 00 00 00 00',
  '66 66 2e 0f 1f 84 00 00 00 00 00',
);

/** Early i386 processors had no long nop, so GNU as adds zero to esi instead. */
const I386_NOPS = patterns(
  '90',
  '66 90',
  '8d 76 00',
  '8d 74 26 00',
  '8d 74 26 00 90',
  '8d b6 00 00 00 00',
  '8d b4 26 00 00 00 00',
);

function fill(length: number, nops: number[][]): number[] {
  const bytes: number[] = [];
  while (bytes.length < length) bytes.push(...nops[Math.min(length - bytes.length, nops.length) - 1]);
  return bytes;
}

export function createPadding(length: number, { architecture, system }: Target): number[] {
  if (system === 'apple') return fill(length, LONG_NOPS.slice(0, 10));
  const [nops, limit] = architecture === 'i386' ? [I386_NOPS, 2] : [LONG_NOPS, 7];
  if (Math.floor(length / nops.length) <= limit) return fill(length, nops);
  // GNU as jumps over a long run.
  const jump = length - 2 < 128 ? [0xeb, length - 2] : [0xe9, ...toLittleEndian(BigInt(length - 5), 4)];
  return [...jump, ...fill(length - jump.length, nops)];
}
