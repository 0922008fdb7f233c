import type { ArchitectureName } from '../../../src/core/abi/targets.ts';
import { TOOLCHAINS } from '../toolchains.ts';

export interface BuildConfiguration {
  name: string;
  command: string[];
  /** Set if its output can be linked and run on Linux. */
  runsOn: ArchitectureName | undefined;
}

type Compiler = Omit<BuildConfiguration, 'name'>;

// Vectorised loops are beyond the emulator's scope. Vectorised straight-line code is within it.
function configureGcc(runsOn: ArchitectureName | undefined, flags = ''): Compiler {
  const triple = runsOn ? TOOLCHAINS[runsOn].triple : 'x86_64-w64-mingw32';
  return { runsOn, command: `${triple}-gcc -fno-tree-loop-vectorize ${flags}`.trim().split(' ') };
}

function configureClang(runsOn: ArchitectureName | undefined, triple: string, ...flags: string[]): Compiler {
  return { runsOn, command: ['clang-19', '-target', triple, '-fno-vectorize', ...flags] };
}

/** A level's name may go on with these. */
const VARIANTS: Record<string, string[]> = {
  pic: ['-fPIC'],
  debug: ['-g'],
  hardened: ['-fstack-protector-strong', '-fstack-clash-protection'],
  cet: ['-fcf-protection'],
  pac: ['-mbranch-protection=standard'],
};

function expandLevels(name: string, { runsOn, command }: Compiler, list: string): BuildConfiguration[] {
  return list.split(' ').map((level) => {
    const [optimisation, ...variants] = level.split('-');
    const flags = [`-${optimisation}`, ...variants.flatMap((variant) => VARIANTS[variant])];
    return { name: `${name}-${level}`, runsOn, command: [...command, ...flags] };
  });
}

export const BUILD_CONFIGURATIONS: BuildConfiguration[] = [
  ...expandLevels('x86-64-gcc-att', configureGcc('x86-64'), 'O0 O2 O1-debug O3-pic-hardened-cet'),
  ...expandLevels('x86-64-gcc-intel', configureGcc('x86-64', '-masm=intel -fno-pie'), 'O0 Os'),
  ...expandLevels('x86-64-clang', configureClang('x86-64', 'x86_64-linux-gnu'), 'O0 O2'),
  ...expandLevels('x86-64-clang-intel', configureClang('x86-64', 'x86_64-linux-gnu', '-masm=intel'), 'Os-pic'),
  ...expandLevels('x86-64-apple', configureClang(undefined, 'x86_64-apple-macos12'), 'O0 O2'),
  ...expandLevels('x86-64-windows', configureClang(undefined, 'x86_64-pc-windows-msvc'), 'O0 O2'),
  ...expandLevels('x86-64-mingw', configureGcc(undefined), 'O0 O2'),
  ...expandLevels('i386-gcc-att', configureGcc('i386'), 'O0 Os-pic-hardened'),
  ...expandLevels('i386-gcc-intel', configureGcc('i386', '-masm=intel -fno-pie'), 'O0 O2'),
  ...expandLevels('i386-clang', configureClang('i386', 'i686-linux-gnu'), 'O2'),
  ...expandLevels('arm64-gcc', configureGcc('arm64'), 'O0 O2 Os O3-pic-hardened-pac'),
  ...expandLevels('arm64-clang', configureClang('arm64', 'aarch64-linux-gnu'), 'O1'),
  ...expandLevels('arm64-apple', configureClang(undefined, 'arm64-apple-macos12'), 'O0 O2 Os-debug'),
  ...expandLevels('armv7-gcc-arm', configureGcc('armv7', '-marm -fno-pie'), 'O0 O2'),
  ...expandLevels('armv7-gcc-thumb', configureGcc('armv7', '-mthumb'), 'O0 O2 Os-pic-hardened'),
  ...expandLevels('armv7-clang-arm', configureClang('armv7', 'armv7a-linux-gnueabihf', '-marm'), 'O1'),
  ...expandLevels('armv7-clang-thumb', configureClang('armv7', 'armv7a-linux-gnueabihf', '-mthumb'), 'O2'),
];
