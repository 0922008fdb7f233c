import { describe, expect, test } from 'vitest';
import { readCompiled, type CompiledVariant } from '../../src/build/listings/compiled.ts';
import { assemble, drawStack, launch } from '../../src/core/index.ts';

function variantsOf(name: string) {
  const compiled = readCompiled(`scripts/listings/fixtures/${name}`);
  if (!compiled) throw new Error(`${name} is stale; run npm run listings`);
  return compiled.variants;
}

async function pausedInStop({ assembly, target }: CompiledVariant) {
  const { program, diagnostics } = await assemble(assembly.join('\n'), { target });
  expect(diagnostics).toEqual([]);
  const session = (await launch(program!)).session!;
  const frames = () => drawStack(session).boxes.map((box) => (box.kind === 'frame' ? box.name : ''));
  while (!session.stop && !(session.depth > 2 && /^_?stop$/.test(frames().at(-1)!))) session.step();
  return session;
}

async function expectRun(variant: CompiledVariant, variables: Record<string, number>, code: number) {
  const session = await pausedInStop(variant);
  const slots = drawStack(session, variant.debug).boxes.flatMap((box) => (box.kind === 'frame' ? box.slots : []));
  const values = slots.flatMap(({ content, address, size }) =>
    content.kind === 'variable' ? [[content.name, Number(session.machine.memory.peekValue(address, size))]] : [],
  );
  expect(Object.fromEntries(values)).toMatchObject(variables);
  session.run();
  expect(session.stop).toMatchObject({ kind: 'exit', code });
  expect(session.findings()).toEqual([]);
}

describe.each(variantsOf('frames.c'))('frames.c, $label', (variant) => {
  test('each variable holds what the source gave it', () => {
    const locals = { 'point.x': 21, 'point.y': 22, 'pair[0]': 31, 'pair[1]': 32, nested: 41, start: 61 };
    return expectRun(variant, { a: 1, d: 4, e: 5, h: 8, i: 9, count: 51, first: 52, ...locals }, 221);
  });

  test('globals and statics are found by their symbols', () => {
    const globals = Object.entries(variant.debug.globals);
    expect(globals.map(([, { name }]) => name).sort()).toEqual(['calls', 'total']);
    for (const [symbol, { name }] of globals) expect(symbol).toContain(name);
  });

  test('a call comes from its line, and the hidden file from none', () => {
    const lineOf = (pattern: RegExp) => variant.sourceLines[variant.assembly.findIndex((line) => pattern.test(line))];
    expect(lineOf(/ _?outer$/)).toBe(44);
    expect(lineOf(/ _?hidden$/)).toBe(0);
  });
});

test.each(variantsOf('optimised.c'))('a register holds its variable throughout its range, $label', async (variant) => {
  const session = await pausedInStop(variant);
  const [{ registers = [] }] = variant.debug.functions.outer ?? variant.debug.functions._outer;
  const seen = new Set();
  for (session.seek(0); !session.stop; session.step()) {
    const line = session.symbolIndex.findEntry(session.machine.pc)?.line ?? 0;
    for (const { name, first, last } of registers) {
      if (line >= first && line <= last) seen.add(session.machine.get(name));
    }
  }
  expect([...seen]).toEqual([7n]);
  expect(session.stop).toMatchObject({ kind: 'exit', code: 15 });
});

test.each(variantsOf('block.m'))('a method and a block run, $label', (variant) =>
  expectRun(variant, { start: 61, amount: 7 }, 70),
);
