import type { Diagnostic } from '../syntax/problem.ts';
import type { Statement } from './statements.ts';

/** What a compiler writes once in a file, at its start or its end. */
const FILE_BOUNDARY = /^\.(?:file\s+"|ident\b|build_version\b|subsections_via_symbols\b|addrsig$)/;
/** Compilers number these from the start in each file, and people do not write them. */
const COMPILER_LABEL =
  /^(?:\.L(?:C|F[BE]|ANCHOR)\d|\.?L(?:BB|CPI|JTI)\d+_\d|\.?Lfunc_(?:begin|end)\d|(?:\.L|[lL]_)\.str)/;

/** One diagnostic that explains the duplicate symbols among `diagnostics`, if the text is several files joined. */
export function findConcatenation(
  diagnostics: readonly Diagnostic[],
  statements: readonly Statement[],
): Diagnostic | undefined {
  const boundaries = statements.filter(({ text }) => FILE_BOUNDARY.test(text)).map(({ line }) => line);
  for (const { problem, line, column } of diagnostics) {
    if (problem.kind !== 'duplicate-symbol' || problem.firstLine === line) continue;
    const { name, firstLine } = problem;
    // Where the text still has its directives, only they are evidence: a function may have been copied within a file.
    const isAcrossFiles =
      boundaries.length > 0
        ? boundaries.some((boundary) => boundary > firstLine && boundary < line)
        : COMPILER_LABEL.test(name);
    if (isAcrossFiles) return { problem: { kind: 'concatenated-files', name, firstLine }, line, column };
  }
  return undefined;
}
