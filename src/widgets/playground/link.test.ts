import * as fc from 'fast-check';
import { deflateRawSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { FUZZ } from '../../core/testing/fuzz.ts';
import { encodeFragment, decodeFragment } from './link.ts';
import { parseRegisters } from './registers.ts';

const PROGRAM = {
  text: 'twice: // 两倍\n  add w0, w0, w0\n  ret',
  target: 'arm64-linux',
  entry: 'twice',
  registers: 'x0=21',
} as const;

function encodeWithZlib(json: string) {
  return `p=1.${deflateRawSync(json).toString('base64url')}`;
}

test('a version 1 link opens whole', () => {
  expect(
    decodeFragment(
      'p=1.q1YqSa0oUbJSKinPTE61UtDXV3iyY8nTht6YPAWFxJQUhXIDHSgGiRSllijpKJUkFqWngjQlFuWamejmZOaVVgCFU_NKiiphRgH5RanpmcUlqUXFQLEKA1sjQ6VaAA',
    ),
  ).toEqual(PROGRAM);
});

test('any program survives a link', async () => {
  const text = fc.string({ unit: 'grapheme' });
  const checkRoundTrip = (source: string, entry: string) => {
    const program = { ...PROGRAM, text: source, entry };
    expect(decodeFragment(encodeFragment(program)!)).toEqual(program);
  };
  await fc.assert(fc.property(text, text, checkRoundTrip), { seed: 3 });
});

test.each([
  ['a heading', 'the-stack', undefined],
  ['a cut link', encodeFragment(PROGRAM)!.slice(0, -9), 'damaged'],
  ['other JSON', encodeWithZlib('{"text":1}'), 'damaged'],
  ['null', encodeWithZlib('null'), 'damaged'],
  ['a later version', 'p=2.abc', 'newer'],
  ['a small link to a huge text', encodeWithZlib(`{"text":"${' '.repeat(40_000_000)}"}`), 'too-long'],
])('%s', (_, fragment, expected) => {
  expect(decodeFragment(fragment)).toBe(expected);
});

test('fuzz: a damaged link gives a program or a reason, and never throws', async () => {
  const fragment = encodeFragment(PROGRAM)!;
  const checkDamagedLink = (offset: number, removedLength: number, insertion: string) => {
    const result = decodeFragment(fragment.slice(0, offset) + insertion + fragment.slice(offset + removedLength));
    expect(typeof result === 'object' ? typeof result.text : result).toMatch(/^(string|damaged|newer)$/);
  };
  await fc.assert(
    fc.property(fc.integer({ min: 2, max: fragment.length }), fc.nat(9), fc.string({ maxLength: 4 }), checkDamagedLink),
    FUZZ,
  );
});

test('starting registers are read as people type them', () => {
  expect(parseRegisters(' x0 = 3，X1＝-0x10; w2=7 ')).toEqual({ x0: '3', X1: '-0x10', w2: '7' });
  expect(parseRegisters('x0=3 x1=ten')).toBe('x1=ten');
});
