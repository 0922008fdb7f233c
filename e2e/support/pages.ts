import { listFiles } from '../../src/build/files.ts';
import { outputDirectory } from '../../src/build/settings.ts';

/** Every built page, as a URL relative to the book's root. */
export const builtPages = listFiles(outputDirectory).filter((path) => path.endsWith('.html'));
