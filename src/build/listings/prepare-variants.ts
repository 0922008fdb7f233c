import { assemble, isConventionName, TARGETS, type ConventionName, type Program } from '../../core/index.ts';
import { BookVariant } from '../../debugger/authoring/book-variant.ts';
import { getLibraryObjects } from '../../debugger/libraries/link.ts';
import type { Variant } from '../../debugger/variant.ts';
import { describeProblem } from '../../strings/en/problems.ts';
import type { Language } from '../../strings/index.ts';
import { LIBRARIES } from './library-files.ts';
import { readLibraryTexts } from './library-text.ts';
import { loadHighlighter } from './shiki.ts';
import { readSources, type Source } from './sources.ts';
import { fail, type Spec } from './spec.ts';

/** Fails the build at the line of the first error. */
async function assembleSource({ text, target, origin }: Source, libraries: readonly string[]): Promise<Program> {
  const { program, diagnostics } = await assemble(text, {
    target,
    loadLibraries: async (inferredTarget) =>
      getLibraryObjects(await readLibraryTexts(libraries, inferredTarget), text.trimEnd().split('\n').length),
  });
  if (program) return program;
  const [{ line, problem }] = diagnostics;
  return fail({ file: origin.file, line: origin.line + line - 1 }, describeProblem(problem));
}

function failVariant(spec: Spec, label: string, message: string): never {
  return fail(spec, label ? `${label}: ${message}` : message);
}

async function verifyVariant(spec: Spec, source: Source): Promise<BookVariant> {
  const throwError = (message: string): never => failVariant(spec, source.label, message);
  const libraryEntry = LIBRARIES.findEntry(spec.libraries);
  const program = await assembleSource(source, spec.libraries);
  const texts = await readLibraryTexts(spec.libraries, program.target);
  const highlight = await loadHighlighter(TARGETS[program.target]);
  const conventions = Object.entries(spec.conventions).map(([symbol, name]): [string, ConventionName] => [
    symbol,
    isConventionName(name) ? name : throwError(`no convention is named ${name}`),
  ]);
  return BookVariant.verify(program, {
    ...source,
    launchOptions: {
      entry: spec.entry ?? libraryEntry,
      stackSize: spec.stack,
      registers: spec.set,
      conventions: Object.fromEntries(conventions),
      entersLibraries: spec.into || undefined,
      format: spec.format,
      panel: spec.panel,
    },
    startLocator: spec.start ?? (libraryEntry && 'main'),
    highlight: (line) => highlight(line)[0],
    foldedFunctions: spec.fold,
    show: spec.show,
    signatures: spec.signatures,
    libraries: texts.length > 0 ? { names: spec.libraries, texts } : undefined,
    expectations: spec,
  }).catch((error: Error) => throwError(error.message));
}

const variantCache = new Map<string, Promise<BookVariant>>();

/** Assembles, runs and checks each variant once for all languages. `key` is from `getListingKey`. */
export async function prepareVariants(spec: Spec, key: string, language: Language): Promise<Variant[]> {
  const variants: Variant[] = [];
  for (const source of await readSources(spec)) {
    const bookVariant = await variantCache.getOrInsertComputed(key + source.label, () => verifyVariant(spec, source));
    variants.push(
      await bookVariant.prepare(language).catch((error: Error) => failVariant(spec, source.label, error.message)),
    );
  }
  return variants;
}
