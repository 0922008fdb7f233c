// Records which of many words that no row decodes raise an undefined-instruction exception on QEMU's Cortex-A15.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { toBytes } from '../../../src/core/isa/armv7/assembler/encode.ts';
import { DECODER, INSTRUCTIONS } from '../../../src/core/isa/armv7/assembler/table.ts';
import { getThumbLength } from '../../../src/core/isa/armv7/decoder.ts';
import { Random } from '../../../src/core/testing/random.ts';
import { withTempDirectory, run, TOOLCHAINS, getVersion } from '../toolchains.ts';

const FIXTURE = join(import.meta.dirname, '../../../src/core/isa/armv7/fixtures/undefined.json');
const DEFAULT_WORD_COUNT = 2000;
const SLOT_SIZE = 16;
/** QEMU takes these for semihosting calls, on any processor. */
const SEMIHOSTING_WORDS = [0xbabc, 0xe10f0070];
const { triple, emulator } = TOOLCHAINS.armv7;

const FORMATS = {
  arm: { thumb: false, length: 4, breakpoint: 0xe1200070 },
  'thumb-narrow': { thumb: true, length: 2, breakpoint: 0xbe00be00 },
  'thumb-wide': { thumb: true, length: 4, breakpoint: 0xbe00be00 },
};
type Format = (typeof FORMATS)[keyof typeof FORMATS];

/** Half are uniform, and half differ from a row's pattern in about one bit. An ARM word's condition always passes. */
function drawWords(random: Random, { thumb, length }: Format, wordCount: number): number[] {
  const encodings = INSTRUCTIONS.flatMap((row) => row.encodings).filter(
    (it) => it.thumb === thumb && it.length === length,
  );
  const words = new Set<number>();
  for (let attempt = 0; attempt < 20 * wordCount && words.size < wordCount; attempt++) {
    const { mask, match } = random.pick(encodings).pattern;
    let word = random.below(2 ** (8 * length));
    if (random.chance()) word = (((word & ~mask) | match) ^ (1 << random.below(8 * length))) >>> 0;
    if (!thumb && word >>> 28 !== 15) word = ((word & 0x0fffffff) | 0xe0000000) >>> 0;
    if (thumb && getThumbLength(word >>> (8 * length - 16)) !== length) continue;
    // QEMU 7.2 emulates Linux's FPA on coprocessors 1 and 2, and wrongly runs ARMv8.2's `vldr.16` on coprocessor 9.
    const isEmulated = length === 4 && ((word >>> 26) & 3) === 3 && [1, 2, 9].includes((word >>> 8) & 15);
    if (isEmulated || SEMIHOSTING_WORDS.includes(word)) continue;
    if (!DECODER.match(word, { address: 0, thumb, length }, 0)) words.add(word);
  }
  return [...words];
}

function classifyWords(runner: string, { thumb, length, breakpoint }: Format, words: number[]): Record<string, string> {
  const input = new Uint8Array(new Uint32Array((words.length * SLOT_SIZE) / 4).fill(breakpoint).buffer);
  words.forEach((word, index) => input.set(toBytes(word, length, thumb), index * SLOT_SIZE));
  const [command, ...options] = emulator;
  const results = execFileSync(command, [...options, runner, String(Number(thumb))], { input, encoding: 'utf8' });
  if (results.length !== words.length) throw new Error(`${results.length} results for ${words.length} words`);
  const listWords = (result: string): string =>
    words.flatMap((word, index) => (results[index] === result ? word.toString(16) : [])).join(' ');
  return { trapped: listWords('1'), executed: listWords('0') };
}

/** Takes the number of words to draw in each format. */
export function main([wordCount = String(DEFAULT_WORD_COUNT)]: string[]): void {
  const random = new Random(0);
  const formats = withTempDirectory((directory) => {
    const runner = join(directory, 'runner');
    run([`${triple}-gcc`, '-static', '-O1', join(import.meta.dirname, 'runner.c'), '-o', runner]);
    return Object.entries(FORMATS).map(([name, format]) => {
      const { thumb, length } = format;
      return { name, thumb, length, ...classifyWords(runner, format, drawWords(random, format, Number(wordCount))) };
    });
  });
  writeFileSync(FIXTURE, `${JSON.stringify({ recordedWith: getVersion(emulator[0]), formats }, undefined, 2)}\n`);
}
