import loaders from 'virtual:libraries';
import type { ListingProgram } from '../variant.ts';
import type { LibraryText } from './library.ts';

/** Fetches the libraries that a listing links, which the whole book shares. */
export function loadLibraryTexts({ libraries = [], image }: ListingProgram): Promise<LibraryText[]> {
  return Promise.all(libraries.map(async (name) => (await loaders[name][image.target]()).default));
}
