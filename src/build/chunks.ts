import type { Plugin, Rolldown } from 'vite';
import { LANGUAGES } from '../strings/index.ts';

type Group = Rolldown.CodeSplittingGroup;

/** A file of these modules and all that they import, except what an earlier file has taken. */
function withImports(name: string, ...modules: string[]): Group {
  return { name, test: (id) => modules.some((module) => id.replaceAll('\\', '/').endsWith(module)) };
}

/** Keeps modules out of the file that would otherwise take them, because its index names them. */
function withoutImports(name: string, ...modules: string[]): Group {
  return { ...withImports(name, ...modules), includeDependenciesRecursively: false };
}

/** Left alone, the script for a first Step would be thirty files, which compress worse and wait on one another. */
const GROUPS: Group[] = [
  withoutImports(
    'run-analysis',
    'views/run-analysis.ts',
    'views/observed-slots.ts',
    'views/call-spans.ts',
    'views/passed-arguments.ts',
  ),
  withoutImports('heap', 'libc/heap.ts'),
  withImports(
    'page',
    'preload-helper.js',
    'storage/progress.ts',
    'storage/warnings.ts',
    'exercises/question.ts',
    'search/dialog.ts',
  ),
  withImports('stepper', 'stepper/BookListing.svelte', 'dist/client.svelte.js'),
  withImports(
    'emulator',
    'debugger/debugger.ts',
    'machine/arithmetic.ts',
    'machine/saturation.ts',
    'shared/steps.ts',
    'shared/stops.ts',
    'shared/numbers.ts',
  ),
  withImports('fixed-width', 'fixed-width/pattern.ts', 'fixed-width/template.ts', 'fixed-width/conditions.ts'),
  // The linker needs these on every target, and must not bring the ARMv7 instruction set with them.
  withImports('armv7-operands', 'armv7/constants.ts', 'armv7/context.ts'),
  ...['x86', 'arm64', 'armv7'].map((name) => withImports(name, `isa/${name}/index.ts`)),
  ...Object.keys(LANGUAGES).map((name) => withImports(`words-${name}`, `${name}/steps.ts`, `${name}/stops.ts`)),
];

export function createChunksPlugin(): Plugin {
  return {
    name: 'callret:chunks',
    applyToEnvironment: ({ name }) => name === 'client',
    options: (options) => ({ ...options, preserveEntrySignatures: 'allow-extension' }),
    outputOptions: (options) => ({ ...options, codeSplitting: { groups: GROUPS } }),
  };
}
