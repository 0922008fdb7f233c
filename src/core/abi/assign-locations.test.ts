import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parsePrototypeUnder, layOutCallUnder } from '../c/prototype/compare.ts';
import { CONVENTIONS } from './conventions.ts';
import { describeBytes, describeSource, getFixtureUrl } from './testing/fixtures.ts';

const linesOf = (name) => readFileSync(getFixtureUrl(name), 'utf8').trim().split('\n').slice(1);

function sourceOf(piece, convention, byte = 0) {
  if ('stack' in piece) return ['sp', piece.stack + byte];
  const [, prefix, number] = /^([sdq])(\d+)$/.exec(piece.register) ?? [];
  if (!prefix) return [piece.register, byte];
  if (!convention.startsWith('aapcs32')) return [`v${number}`, byte];
  return prefix === 's' ? [`d${number >> 1}`, 4 * (number & 1) + byte] : [piece.register, byte];
}

function describeValue(value, convention) {
  if (!value) return 'void';
  const { pieces, byReference, fields } = value;
  if (byReference) return `*${describeSource(sourceOf(pieces[0], convention))}`;
  if (pieces[0].register === 'st0') return 'st0';
  const bytes = new Array(value.size).fill(undefined);
  for (const { type, offset, size } of fields) {
    const isX87 = type.kind === 'float' && size > 8 && convention !== 'aapcs64';
    for (let at = offset; at < offset + (isX87 ? 10 : size); at++) {
      const piece = pieces.find((piece) => at >= piece.offset && at < piece.offset + piece.size);
      bytes[at] = sourceOf(piece, convention, at - piece.offset);
    }
  }
  return describeBytes(bytes);
}

function answer(text, convention) {
  const placement = layOutCallUnder(convention, parsePrototypeUnder(convention, text).prototype.signature);
  if (typeof placement === 'string') return '-';
  const { result, parameters, calleePops, resultPointerEcho, vectorCount } = placement;
  const parts = [result, ...parameters].map((value) => describeValue(value, convention));
  if (calleePops > 0) parts.push(`pops ${calleePops}`);
  if (resultPointerEcho) parts.push('echo');
  if (vectorCount !== undefined) parts.push(`al ${vectorCount}`);
  return parts.join(' | ');
}

// Clang 19 wastes r9 when an __int128 finds only that register free. The psABI, GCC 12 and we give it to the next
// argument. This maps Clang's answer to GCC's, for the one recorded prototype that shows it.
const FROM_GCC = [
  'sp+16/24 | sp+40/8 | sp+48/8 | sp+64/16 | xmm1/4 | xmm2/8 | sp+80/8 | xmm3/8',
  'sp+16/24 | r9/8 | sp+40/8 | sp+48/16 | xmm1/4 | xmm2/8 | sp+64/8 | xmm3/8',
];

test.each(Object.keys(CONVENTIONS))('%s puts every byte where Clang does', (convention) => {
  const recorded = linesOf(convention).map((line) => (convention === 'sysv-x86-64' ? line.replace(...FROM_GCC) : line));
  const differences = linesOf('prototypes')
    .map((text, index) => ({ text, clang: recorded[index], ours: answer(text, convention) }))
    .filter(({ clang, ours }) => clang !== ours);
  expect(differences).toEqual([]);
  expect(recorded.filter((line) => line !== '-').length).toBeGreaterThan(300);
});
