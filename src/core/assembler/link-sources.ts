// Links what the reader wrote with what the book supplies, and puts every error on one of the reader's lines.
import { TARGETS, type TargetName } from '../abi/targets.ts';
import { exportLabels, exportMain } from '../linker/export-labels.ts';
import { link } from '../linker/link.ts';
import type { ObjectFile } from '../program/object-file.ts';
import { LIMITS } from '../syntax/limits.ts';
import type { Assembled, FileDiagnostic } from '../syntax/problem.ts';
import { inferFloatAbi } from './float-convention.ts';
import { createNameDiagnoser } from './undefined-names.ts';

export interface Dependencies {
  /** An exercise's code. It and the sources see each other's labels without `.globl`, and neither runs into the other. */
  supplied?: ObjectFile;
  /** Gives the guest libraries, once the target is known. They see `main` without `.globl`. */
  loadLibraries?: (target: TargetName) => Promise<readonly ObjectFile[]>;
}

async function listObjects(
  sources: readonly ObjectFile[],
  { supplied, loadLibraries }: Dependencies,
): Promise<ObjectFile[]> {
  const libraries = (await loadLibraries?.(sources[0].target)) ?? [];
  if (supplied) return [...[...sources, supplied].map((object) => exportLabels(object)), ...libraries];
  return libraries.length > 0 ? [...sources.map(exportMain), ...libraries] : [...sources];
}

/** An error in a dependency follows from the sources: they repeat one of its names, or lack one that it uses. */
function moveToSources(diagnostic: FileDiagnostic, sources: readonly ObjectFile[]): FileDiagnostic {
  const { problem, file, line } = diagnostic;
  const isSource = (name: string): boolean => sources.some((object) => object.file === name);
  if (isSource(file)) return diagnostic;
  if (problem.kind === 'multiple-definition' && isSource(problem.other.file))
    return { problem: { ...problem, other: { file, line } }, ...problem.other, column: 1 };
  return { problem, file: sources[0].file, line: 1, column: 1 };
}

/** Gives the likely cause of each undefined name in hand-written `source` that resembles a label or a register. */
async function findTypos(
  diagnostics: readonly FileDiagnostic[],
  source: ObjectFile,
  objects: readonly ObjectFile[],
): Promise<[original: FileDiagnostic, typo: FileDiagnostic][]> {
  const undeclared = new Set(
    source.symbols.flatMap((symbol) => (symbol.type === 'undefined' && !symbol.declared ? symbol.name : [])),
  );
  const suspects = diagnostics.flatMap((diagnostic) => {
    const { problem, file } = diagnostic;
    const isSuspect = file === source.file && problem.kind === 'undefined-symbol' && undeclared.has(problem.name);
    return isSuspect ? { diagnostic, name: problem.name } : [];
  });
  if (source.isCompiled || suspects.length === 0) return [];
  const labels = objects.flatMap((object) =>
    object.symbols.flatMap((symbol) =>
      'line' in symbol && (object.file === source.file || symbol.binding !== 'local') ? symbol.name : [],
    ),
  );
  const diagnoseName = await createNameDiagnoser(TARGETS[source.target], source.dialect, labels);
  return suspects.flatMap(({ diagnostic, name }) => {
    const problem = diagnoseName(name);
    return problem ? [[diagnostic, { ...diagnostic, problem }]] : [];
  });
}

/** A lone source may be a fragment, so a function that it calls need not exist. Several are a whole program. */
export async function linkSources(sources: readonly ObjectFile[], dependencies: Dependencies): Promise<Assembled> {
  const objects = await listObjects(sources, dependencies);
  const { program, diagnostics, undefinedCalls } = await link(objects, { isolatesFiles: !!dependencies.supplied });
  const found = await Promise.all(
    sources.map((source) => findTypos([...diagnostics, ...undefinedCalls], source, objects)),
  );
  const typos = new Map(found.flat());
  const errors = [...diagnostics, ...undefinedCalls.filter((call) => sources.length > 1 || typos.has(call))];
  if (program && errors.length === 0) {
    await inferFloatAbi(program, objects.find(({ convention }) => convention)?.convention);
    return { program, diagnostics: [] };
  }
  const getFileIndex = ({ file }: FileDiagnostic): number => sources.findIndex((source) => source.file === file);
  const sorted = errors
    .map((error) => moveToSources(typos.get(error) ?? error, sources))
    .sort((a, b) => getFileIndex(a) - getFileIndex(b) || a.line - b.line || a.column - b.column);
  return { program: undefined, diagnostics: sorted.slice(0, LIMITS.errors) };
}
