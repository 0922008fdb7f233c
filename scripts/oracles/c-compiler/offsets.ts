// Measures in how many functions every variable lies where `clang -O0` puts it.
import { globSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { generateProgram } from '../../../src/core/c/codegen/testing/generate-program.ts';
import { compareFrames, type RecordedFrames } from '../../../src/core/c/codegen/testing/recording.ts';
import type { SourceFile } from '../../../src/core/index.ts';
import { readClangOffsets, TARGET_NAMES } from './toolchain.ts';

/** Reads `path`, with each `#include "…"` replaced by its file. */
function readSource(path: string): SourceFile {
  const include = (_: string, name: string): string => readFileSync(join(dirname(path), name), 'utf8');
  return { name: path, text: readFileSync(path, 'utf8').replace(/^#include "(.*)"/gm, include) };
}

export function listFrameSources(seeds: readonly number[], paths: readonly string[]): Record<string, SourceFile[]> {
  // The listings that use a guest library are written with blocks or for Swift's convention.
  const listings = globSync('content/listings/*/*.c').sort().map(readSource);
  return {
    book: listings.filter(({ text }) => !/^#include <\w+\//m.test(text)),
    programs: globSync('src/core/testing/programs/*.c').sort().map(readSource),
    generated: seeds.map((seed) => ({ name: `seed-${seed}.c`, text: generateProgram(seed) })),
    ...(paths.length > 0 && { files: paths.map(readSource) }),
  };
}

/** A source is left out for a target on which Clang rejects it. */
export function recordFrames(sources: readonly SourceFile[]): RecordedFrames[] {
  return sources.map((source) => {
    const offsets: RecordedFrames['offsets'] = {};
    for (const target of TARGET_NAMES) {
      try {
        offsets[target] = readClangOffsets(source, target);
      } catch {
        console.error(`Clang rejects ${source.name} for ${target}`);
      }
    }
    return { ...source, offsets };
  });
}

export async function printAgreement(sets: Record<string, SourceFile[]>): Promise<void> {
  const table: Record<string, Record<string, string>> = Object.fromEntries(TARGET_NAMES.map((target) => [target, {}]));
  for (const [setName, sources] of Object.entries(sets)) {
    const recorded = recordFrames(sources);
    for (const target of TARGET_NAMES) {
      const lists = await Promise.all(
        recorded.map((source) => compareFrames(source, target, source.offsets[target] ?? {})),
      );
      const comparisons = lists.flat();
      const different = comparisons.filter(({ ours, clang }) => ours !== clang);
      for (const { name, ours, clang } of different)
        console.log(`${target} ${name}\n  ours  ${ours}\n  Clang ${clang}`);
      table[target][setName] = `${comparisons.length - different.length} of ${comparisons.length}`;
    }
  }
  console.table(table);
}
