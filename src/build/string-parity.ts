import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { DEFAULT_LANGUAGE, LANGUAGES } from '../strings/index.ts';
import { listFiles } from './files.ts';

const require = createRequire(import.meta.url);

function listKeys(value: unknown, path: string): string[] {
  if (typeof value !== 'object' || value === null) return value === undefined || value === '' ? [] : [path];
  return Object.entries(value).flatMap(([key, inner]) => listKeys(inner, `${path} ${key}`));
}

function listStrings(directory: string): Set<string> {
  const files = listFiles(directory).filter((file) => !file.endsWith('.test.ts'));
  return new Set(files.flatMap((file) => listKeys(require(resolve(directory, file)), file)));
}

/** Each string that the default language has and another lacks, as its file and keys. */
export function findMissingStrings(root = 'src/strings'): string[] {
  const expected = [...listStrings(`${root}/${DEFAULT_LANGUAGE}`)];
  return Object.keys(LANGUAGES).flatMap((language) => {
    const given = listStrings(`${root}/${language}`);
    return expected.filter((key) => !given.has(key)).map((key) => `${root}/${language}/${key}`);
  });
}
