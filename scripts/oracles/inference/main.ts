// Records what the programs that test inference do when GCC builds them.
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { TARGETS } from '../../../src/core/abi/targets.ts';
import {
  INFERENCE_RESULTS,
  listInferencePrograms,
  type InferenceProgram,
  type InferenceResults,
} from '../../../src/core/assembler/testing/inference-programs.ts';
import { withTempDirectory, run, TOOLCHAINS } from '../toolchains.ts';

function recordResult({ target, bytes }: InferenceProgram): InferenceResults[string] {
  const { triple, emulator } = TOOLCHAINS[TARGETS[target].architecture];
  return withTempDirectory((directory) => {
    const [source, binary] = [join(directory, 'program.s'), join(directory, 'program')];
    writeFileSync(source, bytes);
    const libraries = Buffer.from(bytes).includes('_start:') ? '-nostdlib' : '-lm';
    run([`${triple}-gcc`, '-static', '-Wl,--no-warn-execstack', source, libraries, '-o', binary]);
    const [command, ...parameters] = [...emulator, binary];
    const { status, stdout } = spawnSync(command, parameters, { cwd: directory });
    return { exitCode: status, stdoutHex: stdout.toString('hex') };
  });
}

const results = Object.fromEntries(listInferencePrograms().map((program) => [program.name, recordResult(program)]));
writeFileSync(INFERENCE_RESULTS, `${JSON.stringify(results, null, 2)}\n`);
