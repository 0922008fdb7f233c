import type { Processor } from '../../machine/processor.ts';
import { RegisterFile } from '../../machine/registers.ts';
import type { WordBits } from './definition.ts';

/** Register numbers, as encodings give them. */
export const [AX, CX, DX, BX, SP, BP, SI, DI] = [0, 1, 2, 3, 4, 5, 6, 7];

const LEGACY = ['ax', 'cx', 'dx', 'bx', 'sp', 'bp', 'si', 'di'];
export const HIGH_BYTES = ['ah', 'ch', 'dh', 'bh'];

/** Where each flag sits in rflags. */
export const FLAG_BITS = { cf: 0, pf: 2, af: 4, zf: 6, sf: 7, df: 10, of: 11 };
export type Flag = keyof typeof FLAG_BITS;
export const FLAGS = Object.keys(FLAG_BITS) as Flag[];
/** Bit 1 is always set, and a user program always runs with interrupts enabled. */
export const FIXED_FLAGS = 0x202;
/** Round to nearest, at full precision, with every exception masked. */
export const INITIAL_FCTRL = 0x37f;
export const INITIAL_MXCSR = 0x1f80;

export function getGeneralName(number: number, bits: number): string {
  if (number >= 8) return `r${number}${{ 8: 'b', 16: 'w', 32: 'd' }[bits] ?? ''}`;
  const name = LEGACY[number];
  return bits === 8 ? `${name.replace('x', '')}l` : `${{ 32: 'e', 64: 'r' }[bits] ?? ''}${name}`;
}

export function registerCount(wordBits: WordBits): number {
  return wordBits === 64 ? 16 : 8;
}

export function createRegisters(wordBits: WordBits): RegisterFile {
  const file = new RegisterFile();
  const numbers = [AX, BX, CX, DX, SI, DI, BP, SP, 8, 9, 10, 11, 12, 13, 14, 15].slice(0, registerCount(wordBits));
  for (const number of numbers) {
    const whole = file.add(getGeneralName(number, wordBits), wordBits, 'general');
    if (wordBits === 64) file.part(getGeneralName(number, 32), whole, 32, { clearsRest: true });
    file.part(getGeneralName(number, 16), whole, 16);
    if (wordBits === 64 || number < 4) file.part(getGeneralName(number, 8), whole, 8);
    if (number < 4) file.part(HIGH_BYTES[number], whole, 8, { offset: 8 });
  }
  for (const flag of FLAGS) file.add(flag, 1, 'flag');
  for (let number = 0; number < numbers.length; number++) file.add(`xmm${number}`, 128, 'float');
  for (let number = 0; number < 8; number++) file.add(`st${number}`, 80, 'float');
  file.add('fs_base', wordBits, 'system');
  file.add('gs_base', wordBits, 'system');
  file.add('fctrl', 16, 'system');
  file.add('fstat', 16, 'system');
  // Bit n is set while st(n) holds a value.
  file.add('ftag', 8, 'system');
  file.add('mxcsr', 32, 'system');
  return file;
}

export function composeFlags(processor: Pick<Processor, 'get'>): bigint {
  return FLAGS.reduce((all, flag) => all | (processor.get(flag) << BigInt(FLAG_BITS[flag])), BigInt(FIXED_FLAGS));
}
