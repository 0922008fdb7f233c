import { Debugger } from '../../debugger/debugger.ts';
import { LibraryDebugger } from '../../debugger/libraries/library-debugger.ts';
import type { Variant } from '../../debugger/variant.ts';
import type { Language } from '../../strings/index.ts';
import { readLibraryTexts } from './library-text.ts';

/** Starts a variant as a page does, from what JSON carries of it. */
export async function createDebugger(built: Variant, language: Language = 'en'): Promise<Debugger> {
  const variant = JSON.parse(JSON.stringify(built)) as Variant;
  const { libraries, image } = variant.program;
  return libraries
    ? LibraryDebugger.createLinked(variant, await readLibraryTexts(libraries, image.target), language)
    : Debugger.create(variant, language);
}
