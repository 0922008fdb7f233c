// npm run listings [-- --all] [filter...]: see docs/compiled-listings.md.
import { globSync, readFileSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import {
  getCompiledPath,
  hashListing,
  LIBRARIES_DIRECTORY,
  readCompiled,
  type CompiledListing,
} from '../../src/build/listings/compiled.ts';
import { isLibraryCompiled, LIBRARIES } from '../../src/build/listings/library-files.ts';
import { formatDiffableJson } from './json.ts';
import { compileLibrary } from './library.ts';
import { compileVariant } from './listing.ts';
import { readRequests } from './variants.ts';

const SOURCES = ['content/listings/**/*.{c,m}', 'scripts/listings/fixtures/**/*.{c,m}'];

function getErrorMessage(error: unknown): string {
  // A compiler has already printed its own errors.
  if (error instanceof Error && 'status' in error && error.status !== null) return error.message.split('\n')[0];
  return error instanceof Error ? error.message : String(error);
}

function update(path: string, evenIfFresh: boolean): void {
  const { variants, companions } = readRequests(path, readFileSync(path, 'utf8'));
  if (variants.length === 0 || (!evenIfFresh && readCompiled(path))) return;
  const listing: CompiledListing = {
    sourceHash: hashListing(path),
    variants: variants.map((variant) => {
      try {
        return compileVariant(path, variant, companions);
      } catch (error) {
        throw new Error(`${path}:${variant.line}: ${getErrorMessage(error)}`, { cause: error });
      }
    }),
  };
  writeFileSync(getCompiledPath(path), `${formatDiffableJson(listing)}\n`);
  console.log(
    `${path}: ${listing.variants.map(({ label, assembly }) => `${label} (${assembly.length} lines)`).join(', ')}`,
  );
}

function updateLibrary(name: string, evenIfFresh: boolean): void {
  for (const target of LIBRARIES.readManifest(name).targets) {
    if (!evenIfFresh && isLibraryCompiled(name, target)) continue;
    const path = LIBRARIES.getCompiledPath(name, target);
    const library = compileLibrary(name, target);
    writeFileSync(path, `${formatDiffableJson(library)}\n`);
    console.log(`${path}: ${library.files.flatMap(({ assembly }) => assembly).length} lines`);
  }
}

function reportError(message: string): void {
  console.error(message);
  process.exitCode = 1;
}

const { values, positionals: filters } = parseArgs({ options: { all: { type: 'boolean' } }, allowPositionals: true });
const libraries = new Map(LIBRARIES.listNames().map((name) => [`${LIBRARIES_DIRECTORY}/${name}/`, name]));
const sources = [...libraries.keys(), ...globSync(SOURCES).sort()];
for (const filter of filters) {
  if (!sources.some((path) => path.includes(filter)))
    reportError(`No C or Objective-C listing has "${filter}" in its path.`);
}
for (const path of sources) {
  if (filters.length > 0 && !filters.some((filter) => path.includes(filter))) continue;
  try {
    const library = libraries.get(path);
    if (library) updateLibrary(library, values.all ?? false);
    else update(path, values.all ?? false);
  } catch (error) {
    reportError(getErrorMessage(error));
  }
}
