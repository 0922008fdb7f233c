// Links each directory of sources with GNU ld. Records the bytes of those named `*-fields`, and the exit code of the rest.
import { spawnSync } from 'node:child_process';
import { globSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Target } from '../../../src/core/abi/targets.ts';
import { findFixtureTarget, recordGnuBytes } from '../gnu-bytes.ts';
import { withTempDirectory, run, TOOLCHAINS } from '../toolchains.ts';

const FIXTURES = join(import.meta.dirname, '../../../src/core/linker/fixtures');

function recordExitCode(paths: readonly string[], { architecture }: Target): { exitCode: number | null } {
  const { triple, emulator } = TOOLCHAINS[architecture];
  return withTempDirectory((directory) => {
    run([`${triple}-gcc`, '-static', '-Wl,-z,noexecstack', ...paths, '-o', 'program'], directory);
    const [command, ...parameters] = [...emulator, join(directory, 'program')];
    return { exitCode: spawnSync(command, parameters).status };
  });
}

const recordings = globSync(join(FIXTURES, '*/'))
  .sort()
  .map((directory) => {
    const name = basename(directory);
    const record = name.endsWith('-fields') ? recordGnuBytes : recordExitCode;
    return [name, record(globSync(join(directory, '*.s')).sort(), findFixtureTarget(name))];
  });
writeFileSync(join(FIXTURES, 'gnu.json'), `${JSON.stringify(Object.fromEntries(recordings), null, 2)}\n`);
