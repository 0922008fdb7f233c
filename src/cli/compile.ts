// C on the command line: `callret compile`, and the C files of the other commands.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import { buildProgram, compileC, decodeSource, SOURCE_LIMIT, TARGETS } from '../core/index.ts';
import type { BuildOptions, BuildResult, CompiledUnit, CompileResult, SourceFile, Target } from '../core/index.ts';
import { BadInput } from './bad-input.ts';
import type { Options } from './options.ts';
import { escapeControlCharacters } from './printable.ts';
import { readSource } from './read-source.ts';

/** Prints warnings, or throws `BadInput` if there is an error among `diagnostics`. */
async function reportDiagnostics(diagnostics: CompileResult['diagnostics']): Promise<void> {
  if (diagnostics.length === 0) return;
  const { describeCDiagnostic } = await import('../strings/en/c-diagnostics.ts');
  const lines = diagnostics.map((diagnostic) => {
    const { file, line, column, severity } = diagnostic;
    return `${file}:${line}:${column}: ${severity}: ${describeCDiagnostic(diagnostic)}`;
  });
  if (diagnostics.some(({ severity }) => severity === 'error')) throw new BadInput(lines.join('\n'));
  process.stderr.write(escapeControlCharacters(`${lines.join('\n')}\n`));
}

/** `#include "path"` looks beside the including file. */
function resolveInclude(path: string, includer: string): SourceFile | undefined {
  const name = isAbsolute(path) ? path : join(dirname(includer), path);
  const isReadable = existsSync(name) && statSync(name).isFile() && statSync(name).size <= SOURCE_LIMIT;
  return isReadable ? { name, text: decodeSource(readFileSync(name)) } : undefined;
}

export async function buildWithC(sources: readonly SourceFile[], options: BuildOptions): Promise<BuildResult> {
  const result = await buildProgram(sources, { ...options, resolveInclude });
  await reportDiagnostics(result.cDiagnostics);
  return result;
}

/** The `functions` of `compile --json`, by their names in C. */
function describeFrames({ debug, frameSizes }: CompiledUnit, { symbolPrefix }: Target): object {
  const frames = Object.entries(debug.functions).map(([symbol, variables]) => [
    symbol.slice(symbolPrefix.length),
    { frameSize: frameSizes[symbol], variables: variables.map(({ name, frameOffset }) => ({ name, frameOffset })) },
  ]);
  return Object.fromEntries(frames) as object;
}

/** Returns the lines that `callret compile` prints. */
export async function compile({ files, target, codeOptions, json }: Options): Promise<string[]> {
  if (files.length !== 1) throw new BadInput('callret: compile needs one file');
  const [name] = files;
  const { unit, diagnostics } = await compileC(
    { name, text: await readSource(name) },
    { ...codeOptions, target, resolveInclude },
  );
  await reportDiagnostics(diagnostics);
  if (!unit) return [];
  if (!json) return unit.assembly.trimEnd().split('\n');
  return [JSON.stringify({ assembly: unit.assembly, functions: describeFrames(unit, TARGETS[unit.target]) })];
}
