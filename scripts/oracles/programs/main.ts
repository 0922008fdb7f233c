// programs [filter...]        runs the emulator on the recorded assembly whose name holds every filter
// programs print [filter...]  prints that assembly
// programs record             compiles and runs the sources for real
import {
  findDifferences,
  readCompiledPrograms,
  type CompiledProgram,
} from '../../../src/core/testing/compiled-programs.ts';
import { record } from './record.ts';

const DIFFERENCES_SHOWN = 4;

async function compare(programs: CompiledProgram[]): Promise<void> {
  let agreeing = 0;
  for (const program of programs) {
    const differences = await findDifferences(program).catch((error: Error) => String(error.stack).split('\n'));
    if (differences.length === 0) agreeing++;
    for (const difference of differences.slice(0, DIFFERENCES_SHOWN)) console.log(`${program.name}: ${difference}`);
  }
  console.log(`${agreeing} of ${programs.length} give the real result`);
  if (agreeing < programs.length || agreeing === 0) process.exitCode = 1;
}

function filterByName(filters: string[]): CompiledProgram[] {
  return readCompiledPrograms().filter(({ name }) => filters.every((filter) => name.includes(filter)));
}

export async function main(parameters: string[]): Promise<void> {
  const [action, ...filters] = parameters;
  if (action === 'record') record();
  else if (action === 'print') for (const { assembly } of filterByName(filters)) process.stdout.write(assembly);
  else await compare(filterByName(parameters));
}
