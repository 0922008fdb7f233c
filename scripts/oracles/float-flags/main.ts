// Records the floating-point exception flags that compiled code and glibc's functions leave, on each Linux target.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { withTempDirectory, run, TOOLCHAINS } from '../toolchains.ts';

const FIXTURE = join(import.meta.dirname, '../../../src/core/libc/fixtures/float-flags.json.gz');

export function main(): void {
  const recordings = Object.entries(TOOLCHAINS).map(([architecture, { triple, emulator }]) => {
    const compile = [`${triple}-gcc`, '-O1', '-fno-builtin', '-fno-asynchronous-unwind-tables', 'program.c'];
    const stdout = withTempDirectory((directory) => {
      const binary = join(directory, 'program');
      run([...compile, '-static', '-lm', '-o', binary], import.meta.dirname);
      return run([...emulator, binary]);
    });
    return {
      target: `${architecture}-linux`,
      assembly: run([...compile, '-S', '-o', '-'], import.meta.dirname),
      stdout,
    };
  });
  writeFileSync(FIXTURE, gzipSync(JSON.stringify(recordings), { level: 9 }));
}
