import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { isDeepStrictEqual } from 'node:util';
import { brotliCompressSync, constants } from 'node:zlib';
import type { ArchitectureName } from '../../../src/core/abi/targets.ts';
import {
  ARCHIVE,
  EXPECTED,
  listSourceFiles,
  hashSources,
  SOURCES,
} from '../../../src/core/testing/compiled-programs.ts';
import type { Compiled, Expected, Result } from '../../../src/core/testing/compiled-programs.ts';
import { withTempDirectory, run, TOOLCHAINS, getVersion } from '../toolchains.ts';
import { BUILD_CONFIGURATIONS, type BuildConfiguration } from './configurations.ts';

function compile(program: string, { command }: BuildConfiguration): string {
  const directory = fileURLToPath(SOURCES);
  return run(
    [...command, '-w', `-fdebug-prefix-map=${directory.slice(0, -1)}=.`, '-S', `${program}.c`, '-o', '-'],
    directory,
  );
}

function readFunctionSizes(symbolTable: string): Record<string, number> {
  const functions = [...symbolTable.matchAll(/^(\S+) [tT] \d+ (\d+)$/gm)];
  // An alias made by .set has no size of its own.
  const own = functions.filter(([, name]) => !name.endsWith('.localalias'));
  return Object.fromEntries(own.map(([, name, size]) => [name, Number(size)]));
}

function runForReal(
  assembly: string,
  { command }: BuildConfiguration,
  architecture: ArchitectureName,
): Result & Pick<Compiled, 'sizes'> {
  const { triple, emulator } = TOOLCHAINS[architecture];
  const driver = command.slice(0, command[1] === '-target' ? 3 : 1);
  return withTempDirectory((cwd) => {
    writeFileSync(join(cwd, 'program.s'), assembly);
    run([...driver, '-c', 'program.s'], cwd);
    run([...driver, '-static', 'program.o', '-o', 'program'], cwd);
    const sizes = readFunctionSizes(run([`${triple}-nm`, '--portability', '--radix=d', 'program.o'], cwd));
    const [runner, ...parameters] = [...emulator, './program'];
    const { stdout, status } = spawnSync(runner, parameters, { cwd, encoding: 'utf8', timeout: 20_000 });
    return { stdout, exitCode: status, sizes };
  });
}

/** Compiles every program in every configuration. All the build configurations that can run here are run, and must agree. */
export function record(): void {
  const programs = listSourceFiles().flatMap((file) => (file.endsWith('.c') ? [file.slice(0, -2)] : []));
  const archive: Record<string, Compiled> = {};
  const results: Record<string, Result> = {};
  for (const program of programs) {
    for (const configuration of BUILD_CONFIGURATIONS) {
      const name = `${program}/${configuration.name}`;
      const assembly = compile(program, configuration);
      archive[name] = { assembly };
      if (!configuration.runsOn) continue;
      const { sizes, ...result } = runForReal(assembly, configuration, configuration.runsOn);
      archive[name].sizes = sizes;
      results[program] ??= result;
      if (isDeepStrictEqual(result, results[program])) continue;
      console.error(`${name} is left out, since it disagrees with ${BUILD_CONFIGURATIONS[0].name}:`, result);
      delete archive[name];
      process.exitCode = 1;
    }
    console.log(`recorded ${program}`);
  }
  const compilers = [...new Set(BUILD_CONFIGURATIONS.map(({ command }) => command[0]))].map(getVersion);
  const expected: Expected = { compilers, sourceHash: hashSources(), results };
  writeFileSync(EXPECTED, `${JSON.stringify(expected, undefined, 2)}\n`);
  const params = { [constants.BROTLI_PARAM_LGWIN]: 24, [constants.BROTLI_PARAM_QUALITY]: 10 };
  writeFileSync(ARCHIVE, brotliCompressSync(JSON.stringify(archive), { params }));
}
