// The book's guest libraries, and whether their compiled forms are up to date.
import type { TargetName } from '../../core/index.ts';
import { LibraryDirectory } from '../../libraries/library-directory.ts';
import { hashListing, LIBRARIES_DIRECTORY } from './compiled.ts';

export const LIBRARIES = new LibraryDirectory(LIBRARIES_DIRECTORY);

export function hashLibrary(name: string, target: TargetName): string {
  return hashListing(...LIBRARIES.listCompilableSources(name, target));
}

export function isLibraryCompiled(name: string, target: TargetName): boolean {
  return LIBRARIES.readCompiled(name, target)?.sourceHash === hashLibrary(name, target);
}
