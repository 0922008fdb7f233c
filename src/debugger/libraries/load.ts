import type { ObjectFile } from '../../core/index.ts';
import type { Language } from '../../strings/index.ts';
import type { ListingProgram, Variant } from '../variant.ts';
import { LibraryDebugger } from './library-debugger.ts';
import { getLibraryObjects } from './link.ts';
import { loadLibraryTexts } from './texts.ts';

export async function loadLibraryDebugger(variant: Variant, language: Language): Promise<LibraryDebugger> {
  return LibraryDebugger.createLinked(variant, await loadLibraryTexts(variant.program), language);
}

/** What an edit of the listing is linked with. */
export async function loadLibraryObjects(program: ListingProgram): Promise<ObjectFile[]> {
  return getLibraryObjects(await loadLibraryTexts(program), 0);
}

export { loadLibraryTexts };
