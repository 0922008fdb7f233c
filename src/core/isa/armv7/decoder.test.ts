import { describe, expect, it } from 'vitest';
import { Graph } from '../../machine/graph.ts';
import { IrBuilder } from '../../machine/ir-builder.ts';
import { Random } from '../../testing/random.ts';
import { toBytes } from './assembler/encode.ts';
import { INSTRUCTIONS } from './assembler/table.ts';
import { MODES } from './banks.ts';
import { THUMB } from './context.ts';
import { Decoder } from './decoder.ts';
import { load } from './index.ts';
import { PRINTERS } from './printers.ts';
import { registers } from './registers.ts';
import { EXTENSION_PRINTERS, EXTENSION_INSTRUCTIONS } from './instructions/extension.ts';

const architecture = await load();
const entries = INSTRUCTIONS.flatMap((definition) =>
  definition.encodings.map((encoding) => ({
    encoding,
    alone: new Decoder([{ ...definition, encodings: [encoding] }], { ...PRINTERS, ...EXTENSION_PRINTERS }),
  })),
);

const randomWord = (random, bits, mask, match) => ((random.below(2 ** bits) & ~mask) | match) >>> 0;

function lowerWord(word, length, context) {
  const builder = new IrBuilder(new Graph(), 0x1000, length, context);
  architecture.decode(toBytes(word, length, (context & THUMB) !== 0), 0x1000, context)?.lower(builder);
  return builder;
}

describe('the table', () => {
  it('lets two encodings take the same word only if one is a special case of the other', () => {
    const random = new Random(1);
    const clashes = entries.flatMap((a, index) =>
      entries.slice(0, index).flatMap((b) => {
        const [{ thumb, length, pattern: p }, q] = [a.encoding, b.encoding.pattern];
        const shared = p.mask & q.mask;
        if (thumb !== b.encoding.thumb || p.bits !== q.bits || (p.match ^ q.match) & shared) return [];
        if (p.mask !== q.mask && (shared === p.mask || shared === q.mask)) return [];
        const words = Array.from({ length: 64 }, () => randomWord(random, p.bits, p.mask | q.mask, p.match | q.match));
        const both = words.some((word) =>
          [a, b].every(({ alone }) => alone.match(word, { address: 0, thumb, length }, 0)),
        );
        return both ? [[a.encoding.text, b.encoding.text]] : [];
      }),
    );
    expect(clashes).toEqual([]);
  });

  it('lowers whatever it decodes, however unpredictable, in any mode', { timeout: 60_000 }, () => {
    const random = new Random(2);
    for (const { encoding } of entries) {
      const { thumb, length, pattern } = encoding;
      for (let round = 0; round < 6; round++) {
        const word = randomWord(random, pattern.bits, pattern.mask, pattern.match);
        const context = random.pick(Object.values(MODES)).code | (thumb ? THUMB : 0);
        expect(() => lowerWord(word, length, context), word.toString(16)).not.toThrow();
      }
    }
  });

  it('never mistakes a row that it left out for one that it loaded', async () => {
    const [random, small] = [new Random(3), await load({ integerOnly: true })];
    for (const { thumb, length, pattern } of EXTENSION_INSTRUCTIONS.flatMap(({ encodings }) => encodings)) {
      const bytes = toBytes(randomWord(random, pattern.bits, pattern.mask, pattern.match), length, thumb);
      const [part, whole] = [small, architecture].map((set) => set.decode(bytes, 0, thumb ? THUMB : 0)?.text());
      expect([undefined, whole]).toContain(part);
    }
    expect(small.decode(toBytes(0xee300a81, 4, false), 0, 0)).toBeUndefined();
  });

  it('has the architecture’s 43 registers', () => {
    const banked = registers.physical.filter(({ name, group }) => group === 'general' || /^(spsr|elr)_/.test(name));
    expect([...banked, 'pc', 'cpsr']).toHaveLength(43);
  });
});

describe('a write to pc', () => {
  it.each([
    ['bx lr', 0xe12fff1e, 'return'],
    ['mov pc, lr', 0xe1a0f00e, 'return'],
    ['pop {r4, pc}', 0xe8bd8010, 'return'],
    ['pop {pc}', 0xe49df004, 'return'],
    ['ldmdb fp, {fp, sp, pc}', 0xe91ba800, 'return'],
    ['bx r3', 0xe12fff13, 'jump'],
    ['ldr pc, [pc, r0, lsl #2]', 0xe79ff100, 'jump'],
    ['blx r3', 0xe12fff33, 'call'],
    ['movs pc, lr', 0xe1b0f00e, 'exception-return'],
    ['ldm sp!, {pc}^', 0xe8fd8000, 'exception-return'],
  ])('by %s', (_, word, kind) => {
    expect(lowerWord(word, 4, MODES.svc.code).transfer.kind).toBe(kind);
  });
});
