import { basename, dirname, resolve } from 'node:path';
import { LIBRARIES_DIRECTORY } from '../../src/build/listings/compiled.ts';
import { TARGETS } from '../../src/core/index.ts';
import { CLANG_TRIPLES } from '../../src/debugger/compiler-explorer.ts';
import { run, TOOLCHAINS } from '../oracles/toolchains.ts';
import type { Build } from './variants.ts';

export const CLANG = 'clang-19';

/** How much the compiler is asked to say about its code. */
export type Detail = 'nothing' | 'lines' | 'variables';

const DETAIL_FLAGS: Record<Build['compiler'], Record<Detail, string[]>> = {
  gcc: { nothing: [], lines: ['-gdwarf-4', '-g1'], variables: ['-gdwarf-4', '-gno-variable-location-views'] },
  clang: { nothing: [], lines: ['-gdwarf-4', '-gline-tables-only'], variables: ['-gdwarf-4', '-fstandalone-debug'] },
};

function getCompilerCommand(build: Build): string {
  const { target, compiler } = build;
  const { architecture, system } = TARGETS[target];
  if (compiler === 'clang') return CLANG;
  if (system === 'apple' || system === 'windows') throw new Error(`only clang compiles for ${target}`);
  const isSoftFloat = getFlags(build)
    .findLast((flag) => flag.startsWith('-mfloat-abi='))
    ?.includes('soft');
  return `${isSoftFloat ? 'arm-linux-gnueabi' : TOOLCHAINS[architecture].triple}-gcc`;
}

/** Flags for plain code, and then the variant's own, which override them. */
export function getFlags({ target, compiler, flags }: Build): string[] {
  const { architecture, instructionSet, system } = TARGETS[target];
  const isClang = compiler === 'clang';
  const when = (condition: boolean, ...chosen: string[]): string[] => (condition ? chosen : []);
  return [
    ...when(isClang, '-target', CLANG_TRIPLES[target], '-nostdlibinc'),
    '-fno-stack-protector',
    // Otherwise printf turns into puts, and a loop into memset.
    '-fno-builtin',
    ...when(system === 'linux' || system === 'bare', '-fno-pie'),
    ...when(system === 'apple', '-fblocks'),
    ...when(instructionSet === 'x86', '-fcf-protection=none'),
    // Each global keeps its own name in the code.
    ...when(instructionSet !== 'x86', isClang ? '-mno-global-merge' : '-fno-section-anchors'),
    ...when(architecture === 'armv7' && !flags.includes('-mthumb'), '-marm'),
    ...when(architecture === 'armv7' && !isClang, '-march=armv7-a+fp'),
    ...when(system === 'bare', '-mfloat-abi=soft'),
    ...flags,
  ];
}

export function getCompilerName(build: Build): string {
  return `${build.compiler === 'gcc' ? 'GCC' : 'Clang'} ${run([getCompilerCommand(build), build.compiler === 'gcc' ? '-dumpfullversion' : '-dumpversion']).trim()}`;
}

export function compile(path: string, build: Build, detail: Detail): string {
  const warnings = detail === 'nothing' ? [] : ['-w'];
  const flags = [
    ...getFlags(build),
    ...DETAIL_FLAGS[build.compiler][detail],
    ...warnings,
    '-I',
    resolve(LIBRARIES_DIRECTORY),
  ];
  return run([getCompilerCommand(build), ...flags, '-S', '-o', '-', basename(path)], dirname(path));
}
