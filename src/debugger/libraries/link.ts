// A listing travels as its own object file, and is linked with those of its libraries when it is first run.
import { linkWithLibraries, type ObjectFile } from '../../core/index.ts';
import { packProgram } from '../packing.ts';
import type { LineRange } from '../source-text.ts';
import type { ListingProgram, PackedProgram } from '../variant.ts';
import { append, NO_TEXT, type GuestFunctionRange, type LibraryText } from './library.ts';
import { offsetLines, packObject, unpackObject } from './objects.ts';

export interface LinkedProgram extends ListingProgram {
  functions: GuestFunctionRange[];
  /** Where the listing itself lies in `assembly`. */
  listingLines: LineRange;
}

/** The libraries' object files, with the line numbers that they have in a pane after `listingLineCount` lines. */
export function getLibraryObjects(texts: readonly LibraryText[], listingLineCount: number): ObjectFile[] {
  return texts
    .reduce(append, NO_TEXT)
    .files.map(({ object, lineOffset }) => offsetLines(unpackObject(object), listingLineCount + lineOffset));
}

/** Replaces the image, which is mostly the libraries', with the listing's `object`, from which it can be linked again. */
export function stripImage(program: ListingProgram, object: ObjectFile): ListingProgram {
  const emptyTables = { files: [], libraryFiles: [], segments: [], symbols: [], lineTable: [], imports: [], got: [] };
  return { ...program, image: { ...program.image, ...emptyTables }, object: packObject(object) };
}

async function linkImage(
  { image, object, assembly }: ListingProgram,
  texts: readonly LibraryText[],
): Promise<PackedProgram> {
  if (!object) return image;
  const linked = await linkWithLibraries(unpackObject(object), getLibraryObjects(texts, assembly.lines.length));
  if (!linked.program) throw new Error(`The listing does not link: ${linked.diagnostics[0].problem.kind}`);
  return packProgram(linked.program);
}

/** `texts` are those of the libraries that `own` names, in order. */
export async function linkLibraries(own: ListingProgram, texts: readonly LibraryText[]): Promise<LinkedProgram> {
  const { assembly, source, functions, debug } = texts.reduce(append, {
    ...NO_TEXT,
    assembly: own.assembly.lines,
    source: own.source?.lines ?? [],
    debug: own.debug ?? NO_TEXT.debug,
  });
  return {
    ...own,
    image: await linkImage(own, texts),
    assembly: { lines: assembly, folds: own.assembly.folds },
    source: own.source && { lines: source, folds: own.source.folds },
    debug,
    functions,
    listingLines: { first: 1, last: own.assembly.lines.length },
  };
}
