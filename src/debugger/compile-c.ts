// The book's C compiler, for a reader's text. Import it on demand.
import { compileC, type CompiledUnit, type SourceFile, type TargetName } from '../core/index.ts';
import { loadStrings, type Language } from '../strings/index.ts';
import type { LocalizedDiagnostic } from './load-source.ts';
import type { CBuild } from './variant.ts';

const MAIN_FILE = 'main.c';

export interface CompiledC {
  /** Absent if there is an error. */
  assembly?: string;
  /** For each line of `assembly`, the line of the reader's text that it came from, or 0. */
  sourceLines: number[];
  unit?: CompiledUnit;
  /** The companion file, compiled. */
  companion?: CompiledUnit;
  errors: LocalizedDiagnostic[];
  warnings: LocalizedDiagnostic[];
}

export async function compileReaderC(
  text: string,
  { companion, headers = [], flags }: CBuild,
  target: TargetName | undefined,
  language: Language,
): Promise<CompiledC> {
  const resolveInclude = (path: string): SourceFile | undefined => headers.find(({ name }) => name === path);
  const options = { ...flags, target, resolveInclude };
  const [{ unit, diagnostics }, companionResult, { describeCDiagnostic }] = await Promise.all([
    compileC({ name: MAIN_FILE, text }, options),
    companion && compileC(companion, options),
    loadStrings(language, 'c-diagnostics'),
  ]);
  const localize = (severity: string): LocalizedDiagnostic[] =>
    diagnostics
      .filter((diagnostic) => diagnostic.severity === severity)
      .map((diagnostic) => {
        const { file, line, column } = diagnostic;
        const message = describeCDiagnostic(diagnostic);
        return file === MAIN_FILE
          ? { line, column, message }
          : { line: 1, column: 1, message: `${file}:${line}: ${message}` };
      });
  return {
    assembly: unit?.assembly.trimEnd(),
    sourceLines: unit?.locations.map((location) => (location?.file === MAIN_FILE ? location.line : 0)) ?? [],
    unit,
    companion: companionResult?.unit,
    errors: localize('error'),
    warnings: localize('warning'),
  };
}
