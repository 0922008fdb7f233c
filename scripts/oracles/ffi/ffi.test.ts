// The book's FFI library, run by the emulator.
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { readCompiled } from '../../../src/build/listings/compiled.ts';
import { LIBRARIES } from '../../../src/build/listings/library-files.ts';
import { assemble, launch, type TargetName } from '../../../src/core/index.ts';
import { formatExpectedOutput, RECORDING_PATH, type Recording } from './recording.ts';

const recordings = JSON.parse(gunzipSync(readFileSync(RECORDING_PATH)).toString()) as Recording[];

async function outputOf(assembly: string, target: TargetName) {
  const { program, diagnostics } = await assemble(assembly, {
    target,
    loadLibraries: () => LIBRARIES.assemble(['ffi'], target),
  });
  expect(diagnostics).toEqual([]);
  const session = (await launch(program!, {})).session!;
  session.run();
  expect(session.findings()).toEqual([]);
  return session.machine.output.text('stdout');
}

test.each(recordings)('calls and closures agree with direct calls on $target', async ({ assembly, target, direct }) => {
  expect(await outputOf(assembly, target)).toBe(formatExpectedOutput(direct));
});

test('bad descriptions and a ninth closure are refused, and a result can be thrown away', async () => {
  const [{ assembly, target }] = readCompiled('scripts/listings/fixtures/ffi-limits.c')!.variants;
  expect((await outputOf(assembly.join('\n'), target)).split('\n')).toEqual([
    'typedef 1 1 1',
    'abi 2',
    'argtype 3 3',
    'closures 8, reused 1, oversized 0',
    'called',
    '',
  ]);
});
