// Records which inputs a build was made from, so that an unchanged book need not be built again.
import type { AstroIntegration } from 'astro';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { listFiles } from './files.ts';
import { cacheDirectory, onlySlugs, outputDirectory, siteUrl } from './settings.ts';

const INPUT_DIRECTORIES = ['content', 'public', 'src'];
const INPUT_FILES = ['astro.config.mjs', 'package-lock.json', 'package.json', 'svelte.config.js', 'tsconfig.json'];
const RECORD_PATH = join(cacheDirectory, 'fingerprint');

function hashInputs(): string {
  const hash = createHash('sha256').update(JSON.stringify({ onlySlugs, siteUrl }));
  const paths = INPUT_DIRECTORIES.flatMap((directory) => listFiles(directory).map((path) => `${directory}/${path}`));
  for (const path of [...INPUT_FILES, ...paths]) hash.update(`\0${path}\0`).update(readFileSync(path));
  return hash.digest('hex');
}

/** Includes the output's file names, so that deleting any of it also makes the build stale. */
function formatRecord(inputHash: string): string {
  return [inputHash, ...listFiles(outputDirectory)].join('\n');
}

export function isBuildCurrent(): boolean {
  return (
    [RECORD_PATH, outputDirectory].every(existsSync) && readFileSync(RECORD_PATH, 'utf8') === formatRecord(hashInputs())
  );
}

/** Must be the last integration. Inputs are hashed at the start, so an edit during the build leaves it stale. */
export function createFingerprintIntegration(): AstroIntegration {
  let inputHash: string;
  return {
    name: 'callret:fingerprint',
    hooks: {
      'astro:build:start': () => {
        rmSync(RECORD_PATH, { force: true });
        inputHash = hashInputs();
      },
      'astro:build:done': () => writeFileSync(RECORD_PATH, formatRecord(inputHash)),
    },
  };
}
