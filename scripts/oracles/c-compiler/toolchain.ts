// The real compilers, assemblers and linkers that the book's C compiler is compared with.
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { listFrameOffsets, type FrameOffsets } from '../../../src/core/c/codegen/testing/recording.ts';
import { TARGETS, type SourceFile, type TargetName } from '../../../src/core/index.ts';
import type { Result } from '../../../src/core/testing/compiled-programs.ts';
import { CLANG, compile } from '../../listings/compilers.ts';
import { CLANG_TRIPLES } from '../../../src/debugger/compiler-explorer.ts';
import { readDwarf } from '../../listings/dwarf.ts';
import { readStatements } from '../../listings/statements.ts';
import { readDebugInfo } from '../../listings/variables.ts';
import { withTempDirectory, run, TOOLCHAINS } from '../toolchains.ts';

export const TARGET_NAMES = Object.keys(TARGETS) as TargetName[];
export const LINUX_TARGETS = TARGET_NAMES.filter((name) => TARGETS[name].system === 'linux');

/** Every operation is rounded to its type: no fused multiply-add, and no excess precision on the x87. */
function listFloatFlags(target: TargetName): string[] {
  return ['-ffp-contract=off', ...(TARGETS[target].architecture === 'i386' ? ['-msse2', '-mfpmath=sse'] : [])];
}

function withSources<Value>(sources: readonly SourceFile[], work: (directory: string) => Value): Value {
  return withTempDirectory((directory) => {
    for (const { name, text } of sources) writeFileSync(join(directory, name), text);
    return work(directory);
  });
}

export function compileWithClang(text: string, target: TargetName): string {
  const flags = [
    '-target',
    CLANG_TRIPLES[target],
    '-nostdlibinc',
    '-w',
    '-O1',
    '-fno-inline',
    '-fno-slp-vectorize',
    '-fno-addrsig',
  ];
  return withSources([{ name: 'clang.c', text }], (directory) =>
    run([CLANG, ...flags, ...listFloatFlags(target), '-S', 'clang.c', '-o', '-'], directory),
  );
}

/** Assembles `text` with Clang, and with GNU as where there is one. Throws if either rejects it. */
export function assembleForReal(text: string, target: TargetName): void {
  const { system, architecture } = TARGETS[target];
  const triple = system === 'windows' ? 'x86_64-w64-mingw32' : TOOLCHAINS[architecture].triple;
  withSources([{ name: 'ours.s', text }], (directory) => {
    run([CLANG, '-target', CLANG_TRIPLES[target], '-Werror', '-c', 'ours.s'], directory);
    if (system !== 'apple') run([`${triple}-as`, '--fatal-warnings', 'ours.s'], directory);
  });
}

/** Links `sources` as Debian's GCC does by default, into a PIE, and runs it. A file named `clang.*` is Clang's to translate. */
export function runForReal(sources: readonly SourceFile[], target: TargetName): Result {
  const { triple, emulator } = TOOLCHAINS[TARGETS[target].architecture];
  const flags = ['-w', ...listFloatFlags(target)];
  return withSources(sources, (directory) => {
    const inputs = sources.map(({ name }) => {
      if (!name.startsWith('clang.')) return name;
      run([CLANG, '-target', CLANG_TRIPLES[target], '-nostdlibinc', ...flags, '-c', name], directory);
      return 'clang.o';
    });
    run(
      [`${triple}-gcc`, ...flags, '-Wno-psabi', '-Wl,--fatal-warnings', ...inputs, '-lm', '-o', 'program'],
      directory,
    );
    const root = `/usr/${triple}`;
    const loader = triple.startsWith('i686') ? [`${root}/lib/ld-linux.so.2`, '--library-path', `${root}/lib`] : [];
    const [command, ...parameters] = [...(emulator.length > 0 ? [...emulator, '-L', root] : loader), './program'];
    const { stdout, status } = spawnSync(command, parameters, { cwd: directory, encoding: 'utf8', timeout: 20_000 });
    return { stdout, exitCode: status };
  });
}

/** The offsets in the DWARF of `clang -O0`, with the flags of the book's listings. */
export function readClangOffsets(source: SourceFile, targetName: TargetName): FrameOffsets {
  const target = TARGETS[targetName];
  return withSources([{ ...source, name: 'source.c' }], (directory) => {
    const assembly = compile(
      join(directory, 'source.c'),
      { target: targetName, compiler: 'clang', flags: ['-O0'] },
      'variables',
    );
    const statements = readStatements(assembly, 'source.c', target);
    return listFrameOffsets(
      readDebugInfo({ target, statements, entries: readDwarf(statements, target) }, () => undefined),
    );
  });
}
