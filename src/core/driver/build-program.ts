// Makes a program from C and assembly files, as `cc a.c b.s` does.
import { inferTarget } from '../abi/infer-target.ts';
import { TARGETS, type TargetName } from '../abi/targets.ts';
import { assemble, type AssembleOptions, type SourceFile } from '../assembler/assemble.ts';
import { splitLines } from '../assembler/statements.ts';
import type { Program } from '../program/program.ts';
import type { SourceLocation } from '../program/source-location.ts';
import type { FileDiagnostic } from '../syntax/problem.ts';
import type { CompiledUnit } from '../c/codegen/generate.ts';
import { compileC, DEFAULT_C_TARGET, type CompileOptions, type CompileResult } from '../c/compile.ts';
import { preprocessAssembly } from '../c/preprocessor/print.ts';
import { isCFile } from './is-c-file.ts';
import { needsPreprocessor } from './needs-preprocessor.ts';

export type BuildOptions = AssembleOptions & CompileOptions;

export interface BuildResult {
  /** Absent if there is an error. Its line table and symbols refer to lines of the C. */
  program: Program | undefined;
  /** The compiler's errors and warnings. */
  cDiagnostics: CompileResult['diagnostics'];
  /** The assembler's and the linker's errors. */
  diagnostics: FileDiagnostic[];
  /** By the name of each C file. */
  units: Map<string, CompiledUnit>;
}

function chooseTarget(sources: readonly SourceFile[]): TargetName {
  const assemblyFiles = sources.filter(({ name }) => !isCFile(name)).map(({ text }) => splitLines(text));
  return assemblyFiles.length > 0 ? inferTarget(assemblyFiles).target : DEFAULT_C_TARGET;
}

/** Replaces a line of generated assembly with the line of C that it came from. */
function moveToC<Item extends SourceLocation>(item: Item, units: BuildResult['units']): Item {
  const unit = units.get(item.file);
  return unit ? { ...item, line: 1, ...unit.locations[item.line - 1] } : item;
}

function moveProgramToC(program: Program, units: BuildResult['units']): Program {
  const entries = program.lineTable.map((entry) => moveToC(entry, units));
  const files = [...new Set([...program.files, ...entries.map(({ file }) => file)])];
  const lineTable = entries.sort((a, b) => files.indexOf(a.file) - files.indexOf(b.file) || a.line - b.line);
  return { ...program, files, lineTable, symbols: program.symbols.map((symbol) => moveToC(symbol, units)) };
}

function moveDiagnosticToC(diagnostic: FileDiagnostic, units: BuildResult['units']): FileDiagnostic {
  const { problem } = diagnostic;
  return {
    ...moveToC(diagnostic, units),
    column: units.has(diagnostic.file) ? 1 : diagnostic.column,
    problem: problem.kind === 'multiple-definition' ? { ...problem, other: moveToC(problem.other, units) } : problem,
  };
}

/** A file is C if its name ends in `.c`. Without `options.target`, the assembly files decide the target. */
export async function buildProgram(sources: readonly SourceFile[], options: BuildOptions = {}): Promise<BuildResult> {
  const target = options.target ?? chooseTarget(sources);
  const result: BuildResult = { program: undefined, cDiagnostics: [], diagnostics: [], units: new Map() };
  const { units } = result;
  const cSources = sources.filter(({ name }) => isCFile(name));
  for (const source of cSources) {
    const { unit, diagnostics } = await compileC(source, { ...options, target });
    result.cDiagnostics.push(...diagnostics);
    if (unit) units.set(source.name, unit);
  }
  const assemblySources = sources.map((source) => {
    const { name } = source;
    if (!needsPreprocessor(source)) return { name, text: units.get(name)?.assembly ?? source.text };
    const { text = '', diagnostics } = preprocessAssembly(source, { ...options, target: TARGETS[target] });
    result.cDiagnostics.push(...diagnostics);
    return { name, text };
  });
  if (result.cDiagnostics.some(({ severity }) => severity === 'error')) return result;
  const { program, diagnostics } = await assemble(assemblySources, { ...options, target });
  return {
    ...result,
    program: program && moveProgramToC(program, units),
    diagnostics: diagnostics.map((diagnostic) => moveDiagnosticToC(diagnostic, units)),
  };
}
