import * as fc from 'fast-check';
import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { describeProblem } from '../../strings/en/problems.ts';
import { FUZZ } from '../testing/fuzz.ts';
import { assemble } from './assemble.ts';
import { readFixture, FIXTURES } from './testing/helpers.ts';

const readFixtureLines = (pattern) =>
  readdirSync(FIXTURES, { recursive: true })
    .filter((path) => pattern.test(path))
    .sort()
    .map((path) => readFixture(path).split('\n'));
const SOURCES = readFixtureLines(/\.s$/);
const PASTES = readFixtureLines(/\.txt$/);
const SAMPLES = [...SOURCES, ...PASTES];
const WORDS = [
  ...new Set(SAMPLES.flat().flatMap((line) => line.split(/[\s,]+/))),
  ...String.raw`" ' \ ( ) [ ] { } , ; : @ # $ % /* */ . = - 0 -1 1<<63 0xffffffffffffffffff 1e999 constructor __proto__ 中 😀 .comm .lcomm .size .zerofill .section .req .inst`.split(
    ' ',
  ),
];

const edit = fc.record({
  lineIndex: fc.nat(),
  separator: fc.constantFrom(/\b/, /\b/, /\b/, /\b/, ''),
  pieceIndex: fc.nat(),
  deleteCount: fc.nat(2),
  word: fc.constantFrom(...WORDS),
  replacement: fc.constantFrom(...SAMPLES.flat()),
  replacesLine: fc.integer({ min: 0, max: 6 }).map((value) => value === 6),
});

/** A few consecutive lines of a sample, with a few edits. */
function createDamagedLines(samples) {
  return fc
    .tuple(
      fc.constantFrom(...samples),
      fc.nat(),
      fc.integer({ min: 1, max: 14 }),
      fc.array(edit, { minLength: 1, maxLength: 3 }),
    )
    .map(([sample, start, lineCount, edits]) => {
      const lines = sample.slice(start % sample.length).slice(0, lineCount);
      for (const { lineIndex, separator, pieceIndex, deleteCount, word, replacement, replacesLine } of edits) {
        const index = lineIndex % lines.length;
        const pieces = lines[index].split(separator);
        pieces.splice(pieceIndex % (pieces.length + 1), deleteCount, word);
        lines[index] = replacesLine ? replacement : pieces.join('');
      }
      return lines;
    });
}

test.each([
  ['source', SOURCES],
  ['disassembly', PASTES],
])('fuzz: damaged %s gives a program or located errors, and never throws', async (_, samples) => {
  const property = fc.asyncProperty(createDamagedLines(samples), async (lines) => {
    const { program, diagnostics } = await assemble(lines.join('\n'));
    expect(Boolean(program)).toBe(diagnostics.length === 0);
    for (const { line, column, problem } of diagnostics) {
      expect(line >= 1 && line <= lines.length && column >= 1).toBe(true);
      expect(describeProblem(problem)).not.toMatch(/`undefined`|NaN|\[object/);
    }
  });
  await fc.assert(property, { ...FUZZ, unbiased: true });
});
