// Checks the book's FFI library under QEMU against direct calls, and records them. See docs/testing.md.
import { globSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { LIBRARIES_DIRECTORY } from '../../../src/build/listings/compiled.ts';
import { LIBRARIES } from '../../../src/build/listings/library-files.ts';
import { TARGETS, type TargetName } from '../../../src/core/index.ts';
import { CLANG, getFlags } from '../../listings/compilers.ts';
import { CLANG_TRIPLES } from '../../../src/debugger/compiler-explorer.ts';
import { withTempDirectory, run, TOOLCHAINS } from '../toolchains.ts';
import { generate } from './generate.ts';
import { formatExpectedOutput, RECORDING_PATH, type Recording } from './recording.ts';

const CASE_COUNT = 120;
const { triple, emulator } = TOOLCHAINS.arm64;

function record(target: TargetName, source: string, directory: string): Recording {
  const libraries = resolve(LIBRARIES_DIRECTORY);
  const flags = getFlags({ target, compiler: 'clang', flags: ['-I', libraries, '-I', import.meta.dirname] });
  const clang = (...more: string[]): string => run([CLANG, ...flags, ...more], directory);
  writeFileSync(join(directory, 'cases.c'), source);

  // Asked for ELF, Clang still follows Apple's convention, and the result links and runs on Linux.
  const elf = TARGETS[target].system === 'apple' ? ['-target', `${CLANG_TRIPLES[target]}-elf`] : [];
  clang(...elf, '-O1', '-c', 'cases.c');
  clang(...elf, '-O0', '-c', ...globSync(join(libraries, 'ffi/*.c')));
  const inputs = [...globSync(join(directory, '*.o')), ...globSync(join(libraries, 'ffi/*.s'))];
  run([`${triple}-gcc`, '-static', '-Wl,--no-warn-rwx-segments', ...inputs, '-o', 'cases'], directory);

  const output = run([...emulator, 'cases'], directory);
  const lines = output.trimEnd().split('\n');
  const direct = lines.filter((_, index) => index % 3 === 0);
  if (direct.length !== CASE_COUNT || output !== formatExpectedOutput(direct)) {
    const wrong = lines.findIndex((line, index) => line !== direct[Math.floor(index / 3)]);
    throw new Error(`${target}: case ${Math.floor(wrong / 3)} differs from its direct call`);
  }
  console.log(`${target}: ${CASE_COUNT} signatures agree`);
  return { target, assembly: clang('-O1', '-S', '-fno-verbose-asm', '-o', '-', 'cases.c'), direct };
}

export function main([seed = '0']: string[]): void {
  const source = generate(Number(seed), CASE_COUNT);
  const recordings = LIBRARIES.readManifest('ffi').targets.map((target) =>
    withTempDirectory((directory) => record(target, source, directory)),
  );
  writeFileSync(RECORDING_PATH, gzipSync(JSON.stringify(recordings), { level: 9 }));
}
