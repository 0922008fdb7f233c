import { fileURLToPath } from 'node:url';
import type { ObjectFile, TargetName } from '../core/index.ts';
import { LibraryDirectory } from '../libraries/library-directory.ts';
import { BadInput } from './bad-input.ts';

export const LIBRARIES = new LibraryDirectory(fileURLToPath(new URL('../../content/libraries/', import.meta.url)));

/** Assembles the guest libraries that `--library` names, or throws `BadInput`. */
export async function assembleLibraries(names: readonly string[], target: TargetName): Promise<ObjectFile[]> {
  try {
    return await LIBRARIES.assemble(names, target);
  } catch (error) {
    throw new BadInput(`callret: ${(error as Error).message}`);
  }
}
