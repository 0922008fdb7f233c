// Records the bytes that GNU as and ld make of the assembler's sample sources.
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findFixtureTarget, recordGnuBytes } from '../gnu-bytes.ts';

const DIRECTORY = join(import.meta.dirname, '../../../src/core/assembler/fixtures/sources');

const recordings = readdirSync(DIRECTORY)
  .filter((file) => file.endsWith('.s'))
  .map((file) => [file, recordGnuBytes([join(DIRECTORY, file)], findFixtureTarget(file))]);
writeFileSync(join(DIRECTORY, 'gnu.json'), `${JSON.stringify(Object.fromEntries(recordings), null, 2)}\n`);
