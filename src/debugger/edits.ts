// Makes a reader's edit of a listing steppable, keeping as much of the original's metadata as still holds.
import { diffArrays } from 'diff';
import type { Language } from '../strings/index.ts';
import { compileVariant, type CompileResult } from './load-source.ts';
import { getPlainText } from './source-text.ts';
import type { CFlags, Variant } from './variant.ts';

/** A text that differs by more lines than this is another program, and comparing it would hold up the page. */
const MAX_CHANGED_LINES = 500;

/** For each edited line, the index of the same line in the original, unless the edit added or changed it. */
export function matchLines(original: string[], edited: string[]): (number | undefined)[] {
  const changes = diffArrays(original, edited, { maxEditLength: MAX_CHANGED_LINES });
  if (!changes) return edited.map(() => undefined);
  let index = 0;
  return changes.flatMap(({ value, added, removed }) => {
    const indexes = value.map(() => (added ? undefined : index++));
    return removed ? [] : indexes;
  });
}

export async function prepareEditedVariant(
  original: Variant,
  text: string,
  language: Language,
): Promise<CompileResult> {
  const { label, program, launchOptions, dimensions } = original;
  const { image, assembly, source, debug, libraries } = program;
  const matches = matchLines(getPlainText(assembly).split('\n'), text.split('\n'));
  const sourceLines = matches.map((index) => (index === undefined ? 0 : (assembly.lines[index]?.sourceLine ?? 0)));
  const folds = assembly.folds.flatMap((fold) => {
    const first = matches.indexOf(fold.first - 1) + 1;
    const last = first + fold.last - fold.first;
    const isUnchanged =
      first > 0 && matches[last - 1] === fold.last - 1 && !matches.slice(first, last).includes(undefined);
    return isUnchanged ? [{ ...fold, first, last }] : [];
  });
  // Which register holds a variable was recorded by line, and cannot be trusted now.
  const functions = Object.entries(debug?.functions ?? {}).map(([name, variables]) => [
    name,
    variables.map(({ registers: _, ...rest }) => rest),
  ]);
  return compileVariant(text, {
    label,
    language,
    launchOptions,
    // A library's own start-up code is no place to open.
    startLocators: [launchOptions.startLocator, libraries && 'main'].filter((locator) => locator !== undefined),
    folds,
    target: image.target,
    show: [...dimensions.registers, ...dimensions.flags],
    compiled: source && { provenance: '', source, sourceLines },
    debug: debug && { ...debug, functions: Object.fromEntries(functions) },
    libraries: libraries && {
      names: libraries,
      texts: await (await import('./libraries/load.ts')).loadLibraryTexts(program),
    },
  });
}

/** Compiles `text`, or else the listing's own C, with `flags` or else the listing's. */
export function prepareEditedC(
  original: Variant,
  text: string | undefined,
  flags: CFlags | undefined,
  language: Language,
): Promise<CompileResult> {
  const { label, program, launchOptions } = original;
  const { image, source, cBuild } = program;
  if (!cBuild) throw new Error(`the variant "${label}" has no C to edit`);
  return compileVariant(text ?? getPlainText(cBuild.source ?? source ?? { lines: [] }), {
    label,
    language,
    launchOptions,
    startLocators: launchOptions.startLocator === undefined ? [] : [launchOptions.startLocator],
    target: image.target,
    cBuild: { ...cBuild, flags: flags ?? cBuild.flags },
  });
}
