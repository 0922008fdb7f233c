import { readdirSync } from 'node:fs';
import { join, relative, sep } from 'node:path';

/** Every file under a directory, as a sorted list of URL paths relative to it. */
export function listFiles(directory: string): string[] {
  return readdirSync(directory, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(directory, join(entry.parentPath, entry.name)).replaceAll(sep, '/'))
    .sort();
}
