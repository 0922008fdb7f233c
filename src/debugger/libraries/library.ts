// The text of a guest library, which every listing that links it shares. See docs/guest-libraries.md.
import type { DebugInfo } from '../../core/index.ts';
import type { PackedObjectFile } from './objects.ts';
import type { CodeLine, LineRange } from '../source-text.ts';

/** One function: what the panes show while it runs. */
export interface GuestFunctionRange {
  file: string;
  assembly: LineRange;
  /** Absent if it was written in assembly. */
  source?: LineRange;
}

/** Files one after another. Lines outside every function are never shown, and so are empty. */
export interface LibraryText {
  assembly: CodeLine[];
  source: CodeLine[];
  /** `lineOffset` counts the lines of `assembly` before the file's first. */
  files: { object: PackedObjectFile; lineOffset: number }[];
  functions: GuestFunctionRange[];
  debug: DebugInfo;
}

export const NO_TEXT: LibraryText = {
  assembly: [],
  source: [],
  files: [],
  functions: [],
  debug: { functions: {}, globals: {} },
};

function shift<Range extends LineRange>(range: Range, by: number): Range {
  return { ...range, first: range.first + by, last: range.last + by };
}

/** Two files may each have a static of one name. The name then does not say which is meant, so neither is described. */
function mergeBySymbol<Entry>(first: Record<string, Entry>, second: Record<string, Entry>): Record<string, Entry> {
  const entries = Object.entries({ ...first, ...second });
  return Object.fromEntries(entries.filter(([name]) => !(Object.hasOwn(first, name) && Object.hasOwn(second, name))));
}

/** Sets one text after another, renumbering its lines. */
export function append(earlier: LibraryText, later: LibraryText): LibraryText {
  const [lines, sourceLines] = [earlier.assembly.length, earlier.source.length];
  const functions = Object.entries(later.debug.functions).map(([name, variables]) => [
    name,
    variables.map((variable) => ({ ...variable, registers: variable.registers?.map((range) => shift(range, lines)) })),
  ]);
  return {
    assembly: [
      ...earlier.assembly,
      ...later.assembly.map((line) =>
        line.sourceLine ? { ...line, sourceLine: line.sourceLine + sourceLines } : line,
      ),
    ],
    source: [...earlier.source, ...later.source],
    files: [...earlier.files, ...later.files.map((file) => ({ ...file, lineOffset: file.lineOffset + lines }))],
    functions: [
      ...earlier.functions,
      ...later.functions.map(({ file, assembly, source }) => ({
        file,
        assembly: shift(assembly, lines),
        source: source && shift(source, sourceLines),
      })),
    ],
    debug: {
      functions: mergeBySymbol(earlier.debug.functions, Object.fromEntries(functions)),
      globals: mergeBySymbol(earlier.debug.globals, later.debug.globals),
    },
  };
}
