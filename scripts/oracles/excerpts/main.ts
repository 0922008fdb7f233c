// Records programs in the forms that readers paste, with what the real binaries do. See docs/testing.md.
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Result } from '../../../src/core/testing/compiled-programs.ts';
import { EXCERPTS } from '../../../src/core/testing/excerpts.ts';
import { withTempDirectory, run } from '../toolchains.ts';
import { strip } from './strip.ts';

const COMPILERS: Record<string, string> = {
  'hard-gcc': 'arm-linux-gnueabihf-gcc',
  'hard-clang': 'clang-19 -target armv7a-linux-gnueabihf',
  'soft-gcc': 'arm-linux-gnueabi-gcc',
  'softfp-gcc': 'arm-linux-gnueabi-gcc -march=armv7-a+fp -mfloat-abi=softfp -mthumb',
  'softfp-clang': 'clang-19 -target armv7a-linux-gnueabi -mfloat-abi=softfp',
  'x86-64-gcc': 'gcc',
  'x86-64-clang': 'clang-19',
  'windows-gcc': 'x86_64-w64-mingw32-gcc',
  'windows-clang': 'clang-19 -target x86_64-pc-windows-msvc',
  'i386-gcc': 'i686-linux-gnu-gcc',
  'arm64-gcc': 'aarch64-linux-gnu-gcc',
  'arm64-apple': 'clang-19 -target arm64-apple-macos13',
};

type Form = 'source' | 'stripped' | 'objdump';

const ARMV7 = /^(?:hard|soft)/;
const PROGRAMS: [name: string, compilers: RegExp, levels: string[], forms: Form[]][] = [
  ['mathematics', ARMV7, ['O0', 'O2'], ['stripped', 'objdump']],
  ['power', ARMV7, ['O0', 'Os'], ['stripped', 'objdump']],
  ['function-table', ARMV7, ['O0', 'O1'], ['stripped']],
  ['other-convention', /^(?:x86-64|windows)/, ['O0', 'O2'], ['source', 'stripped']],
  ['long-jumps', /^(?!soft)/, ['O0', 'O1'], ['source']],
  ['builtin-jump', /^(?:hard|arm64|x86-64)-gcc/, ['O0', 'O2'], ['source']],
  ['vector-result', /^(?:hard|soft)-/, ['O0', 'O2'], ['source']],
  ['globals', /^hard/, ['O3'], ['stripped']],
  ['vectors', /^(?:x86-64|arm64)/, ['O3'], ['stripped']],
  ['variadic', /^(?!soft)/, ['O0', 'O2'], ['source']],
];

const here = join(import.meta.dirname, 'programs');

function linkBinary<Answer>(command: string[], use: (binary: string) => Answer): Answer {
  return withTempDirectory((directory) => {
    const binary = join(directory, 'program');
    run([...command, '-lm', '-o', binary], here);
    return use(binary);
  });
}

/** ARMv7 programs run under QEMU. The others print the same everywhere, so the host's binary answers for them. */
function execute(name: string, command: string[], isArm: boolean): Result {
  return linkBinary(isArm ? [...command, '-static'] : ['gcc', '-w', `${name}.c`], (binary) => {
    const { stdout, status } = spawnSync(isArm ? 'qemu-arm' : 'env', [binary], { encoding: 'utf8' });
    return { stdout, exitCode: status };
  });
}

function recordText(form: Form, command: string[]): string {
  if (form === 'objdump')
    return linkBinary(command, (binary) =>
      run(['arm-linux-gnueabihf-objdump', '-d', binary]).replace(binary, 'program'),
    );
  const assembly = run([...command, '-S', '-o', '-'], here);
  return form === 'stripped' ? strip(assembly) : assembly;
}

const excerpts = PROGRAMS.flatMap(([name, compilers, levels, forms]) =>
  Object.entries(COMPILERS)
    .filter(([compiler]) => compilers.test(compiler))
    .flatMap(([compiler, line]) =>
      levels.flatMap((level) => {
        const command = [...line.split(' '), '-w', `-${level}`, `${name}.c`];
        const expected = execute(name, command, ARMV7.test(compiler));
        return forms.map((form) => ({
          name: `${name}/${compiler}-${level}/${form}`,
          assembly: recordText(form, command),
          expected,
        }));
      }),
    ),
);
writeFileSync(EXCERPTS, gzipSync(JSON.stringify(excerpts), { level: 9 }));
