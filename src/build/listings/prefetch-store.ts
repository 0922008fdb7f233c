// Where the worker of prefetch.ts leaves variants. Pages run a bundled copy of this module, so the environment names the directory.
import { hash } from 'node:crypto';
import { existsSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import type { Variant } from '../../debugger/variant.ts';
import type { Language } from '../../strings/index.ts';

/** The store lasts as long as the process. */
export function createPrefetchStore(): void {
  const directory = mkdtempSync(join(tmpdir(), 'callret-listings-'));
  process.env.CALLRET_PREFETCH_DIRECTORY = directory;
  process.once('exit', () => rmSync(directory, { recursive: true, force: true }));
}

function getPrefetchPath(key: string, language: Language): string | undefined {
  const directory = process.env.CALLRET_PREFETCH_DIRECTORY;
  return directory && join(directory, hash('sha256', language + key));
}

export function readPrefetchedVariants(key: string, language: Language): Variant[] | undefined {
  const path = getPrefetchPath(key, language);
  return path && existsSync(path) ? (deserialize(readFileSync(path)) as Variant[]) : undefined;
}

export function writePrefetchedVariants(key: string, language: Language, variants: Variant[]): void {
  const path = getPrefetchPath(key, language)!;
  writeFileSync(`${path}.partial`, serialize(variants));
  renameSync(`${path}.partial`, path);
}
