// The book's Objective-C runtime, run by the emulator from committed compiler output.
import { expect, test } from 'vitest';
import { readCompiled } from '../../src/build/listings/compiled.ts';
import { LIBRARIES } from '../../src/build/listings/library-files.ts';
import { assemble, launch } from '../../src/core/index.ts';

/** Each program ends by asking for something that the runtime must refuse by name. */
function testProgram(file: string, libraries: string[], lines: string[]) {
  const compiled = readCompiled(`scripts/listings/fixtures/runtime/${file}`);
  if (!compiled) throw new Error(`${file} is stale; run npm run listings`);
  test.each(compiled.variants)(`${file}, $label`, async ({ assembly, target }) => {
    const entry = LIBRARIES.findEntry(libraries);
    const { program, diagnostics } = await assemble(assembly.join('\n'), {
      target,
      loadLibraries: () => LIBRARIES.assemble(libraries, target),
    });
    expect(diagnostics).toEqual([]);
    const session = (await launch(program!, { entry })).session!;
    session.run();
    expect(session.machine.output.text('stdout').trimEnd().split('\n')).toEqual(lines);
    expect(session.getFunctionName(session.machine.pc)).toBe('abort');
    expect(session.findings()).toEqual([]);
  });
}

// The first round misses the cache and grows it; the second mostly hits.
const round = '11 2 3 4 101 3 2.5 77.5';
testProgram(
  'messages.m',
  ['objc'],
  [
    round,
    round,
    'nil 0 0 0',
    'swapped 12 1',
    'replaced 3 1',
    'refused 0 0',
    '-[Derived absent]: unrecognized selector',
  ],
);

testProgram(
  'blocks.m',
  ['objc', 'blocks'],
  ['11 21', '12 102.5 d28@?0@8i16d20', '1', 'imp_implementationWithBlock: all are in use'],
);

// A direct call first, then the same answers by each way of forwarding.
const answers = '-4 3 1.5 4.5 b 2.5 -760';
testProgram(
  'forwarding.m',
  ['objc', 'forwarding'],
  [answers, answers, answers, '-[Copier absent]: unrecognized selector'],
);
