import { assemble, hasThumb, isCFile, needsPreprocessor, TARGETS, type SourceFile } from '../core/index.ts';
import { BatchRun } from '../debugger/batch/batch-run.ts';
import { BadInput } from './bad-input.ts';
import { buildWithC } from './compile.ts';
import { assembleLibraries, LIBRARIES } from './libraries.ts';
import type { Options } from './options.ts';
import { readSource } from './read-source.ts';

/** Reads, translates and launches source files, or throws `BadInput`. */
export async function load(
  files: readonly string[],
  { target, instructionSet, entry, registers, libraries, codeOptions }: Options,
): Promise<BatchRun> {
  const repeated = files.find((file, index) => files.indexOf(file) < index);
  if (repeated) throw new BadInput(`callret: ${repeated} is given twice`);
  const sources: SourceFile[] = [];
  for (const name of files) sources.push({ name, text: await readSource(name) });
  const build = files.some(isCFile) || sources.some(needsPreprocessor) ? buildWithC : assemble;
  const { program, diagnostics } = await build(sources, {
    ...codeOptions,
    target,
    instructionSet,
    loadLibraries: (known) => assembleLibraries(libraries, known),
  });
  if (!program) {
    const { describeProblem } = await import('../strings/en/problems.ts');
    throw new BadInput(
      diagnostics
        .map(({ file, line, column, problem }) => `${file}:${line}:${column}: ${describeProblem(problem)}`)
        .join('\n'),
    );
  }
  if (instructionSet && !hasThumb(TARGETS[program.target]))
    throw new BadInput(`callret: --instruction-set is for ARMv7, and the target is ${program.target}`);
  const batchRun = await BatchRun.launch(program, { entry: entry ?? LIBRARIES.findEntry(libraries), registers });
  if (typeof batchRun === 'string') throw new BadInput(`${files[0]}:1:1: ${batchRun}`);
  return batchRun;
}
