/** What Apple's <ctype.h> macros reach for. */
import type { Definitions } from '../definition.ts';
import { classify } from './characters.ts';

/** From bit 8 up. */
const CLASSES = ['alpha', 'cntrl', 'digit', 'graph', 'lower', 'punct', 'space', 'upper', 'xdigit', 'blank', 'print'];
/** The words of a `_RuneLocale` before its table of classes. */
const HEADER_WORDS = 15;
const CACHED_RUNES = 256;

/** The low byte is the value of a hexadecimal digit. */
function getRuneType(code: number): number {
  const value = classify('xdigit', code) ? parseInt(String.fromCharCode(code), 16) : 0;
  return CLASSES.reduce((bits, name, index) => (classify(name, code) ? bits | (0x100 << index) : bits), value);
}

/** `_DefaultRuneLocale`, as far as the macros read it. */
export function createRuneLocale(): Uint8Array {
  const words = Uint32Array.from({ length: HEADER_WORDS + CACHED_RUNES }, (_, index) =>
    getRuneType(index - HEADER_WORDS),
  );
  return new Uint8Array(words.buffer);
}

export const RUNES: Definitions = {
  'int __maskrune(int, ulong)': (_, code, mask) => BigInt(getRuneType(Number(code))) & mask,
};
