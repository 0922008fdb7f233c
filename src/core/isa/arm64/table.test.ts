import { expect, it } from 'vitest';
import { instructions } from '../../../strings/en/instructions/arm64.ts';
import { Random } from '../../testing/random.ts';
import { load } from './index.ts';
import { INSTRUCTIONS } from './table.ts';

const covers = (definition, word) =>
  definition.pattern.matches(word) && definition.formsFor(definition.fieldsOf(word)).length > 0;

it('gives no encoding to two rows, except that a named hint comes before `hint`', () => {
  const random = new Random(1);
  const clashes = INSTRUCTIONS.flatMap((definition, index) =>
    INSTRUCTIONS.slice(index + 1).flatMap((later) => {
      const [a, b] = [definition.pattern, later.pattern];
      if ((a.match ^ b.match) & a.mask & b.mask || later.name === 'hint') return [];
      const words = Array.from({ length: 64 }, () => a.match | b.match | (random.below(2 ** 32) & ~(a.mask | b.mask)));
      return words.some((word) => covers(definition, word) && covers(later, word))
        ? `${definition.encoding} / ${later.encoding}`
        : [];
    }),
  );
  expect(clashes).toEqual([]);
});

it('describes every row, and nothing else', () => {
  expect(Object.keys(instructions).sort()).toEqual([...new Set(INSTRUCTIONS.map(({ name }) => name))].sort());
});

it('leaves out floating point when asked for integers only', async () => {
  const fadd = Uint8Array.of(0x00, 0x28, 0x61, 0x1e);
  expect((await load({})).decode(fadd, 0, 0).text()).toBe('fadd d0, d0, d1');
  expect((await load({ integerOnly: true })).decode(fadd, 0, 0)).toBeUndefined();
});

// The words are from llvm-mc.
it.each([
  [0xa9bf7bfd, 'stp x29, x30, [sp, #-16]!'],
  [0x910003fd, 'mov x29, sp'],
  [0x12800000, 'mov w0, #-1'],
  [0x7100141f, 'cmp w0, #5'],
  [0x1a9f17e0, 'cset w0, eq'],
  [0x531e7420, 'lsl w0, w1, #2'],
  [0xb8627820, 'ldr w0, [x1, x2, lsl #2]'],
  [0x97fffffe, 'bl 0xff8'],
  [0xd503233f, 'paciasp'],
  [0xd65f03c0, 'ret'],
  [0x4ea28420, 'add v0.4s, v1.4s, v2.4s', 'add.4s v0, v1, v2'],
  [0x4eb1b820, 'addv s0, v1.4s', 'addv.4s s0, v1'],
  [0x0d409000, 'ld1 { v0.s }[1], [x0]', 'ld1.s { v0 }[1], [x0]'],
])('prints %i as %s', async (word, gnu, apple = gnu) => {
  const decoded = (await load({})).decode(new Uint8Array(Uint32Array.of(word).buffer), 0x1000, 0);
  expect([decoded.text(), decoded.text('apple')]).toEqual([gnu, apple]);
});
