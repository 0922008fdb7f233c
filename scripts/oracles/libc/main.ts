// Records the fixtures of the soft-float and the C library. See docs/library.md.
// It needs an x86-64 Linux host with GCC's cross compilers, Clang 19 and qemu-user.
import { spawnSync } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { withTempDirectory, run } from '../toolchains.ts';

interface BuildConfiguration {
  target: string;
  compile: string;
  /** What runs a binary. Without it the configuration cannot run here, and must print what the first one does. */
  runner?: string;
  /** The one program that it is for. */
  only?: string;
}

const HARDENED = '-O2 -D_FORTIFY_SOURCE=2 -fstack-protector-all';
const FLAVOURS: BuildConfiguration[] = [
  { target: 'x86-64-linux', compile: `gcc ${HARDENED}`, runner: 'env' },
  { target: 'i386-linux', compile: 'i686-linux-gnu-gcc -O1 -fstack-protector-all', runner: 'qemu-i386' },
  { target: 'arm64-linux', compile: `aarch64-linux-gnu-gcc ${HARDENED}`, runner: 'qemu-aarch64' },
  { target: 'armv7-linux', compile: 'arm-linux-gnueabihf-gcc -Os -fstack-protector-all', runner: 'qemu-arm' },
  { target: 'armv7-linux', compile: 'arm-linux-gnueabi-gcc -Os -mthumb', runner: 'qemu-arm', only: 'helpers.c' },
  { target: 'armv7-bare', compile: 'arm-linux-gnueabi-gcc -O1 -fno-pie -march=armv7-a' },
  { target: 'x86-64-apple', compile: 'clang-19 -O1 --target=x86_64-apple-macos13' },
  { target: 'arm64-apple', compile: 'clang-19 -O1 --target=arm64-apple-macos13' },
  { target: 'x86-64-windows', compile: 'x86_64-w64-mingw32-gcc -O1' },
];

const NEEDS_LINUX = ['glibc.c', 'helpers.c'];

const here = import.meta.dirname;
const core = join(here, '../../../src/core');

function compile(command: string, source: string, ...more: string[]): string {
  return run([...command.split(' '), '-w', source, ...more], here);
}

function execute(command: string, runner: string, source: string): { stdout: string; status: number | null } {
  return withTempDirectory((directory) => {
    const binary = join(directory, 'program');
    compile(command, source, '-static', '-lm', '-o', binary);
    const { stdout, status } = spawnSync(runner, [binary], { encoding: 'utf8' });
    return { stdout, status };
  });
}

writeFileSync(join(core, 'machine/float/fixtures/x86-64.txt'), execute('gcc', 'env', 'float.c').stdout);
writeFileSync(
  join(core, 'machine/float/fixtures/arm64.txt'),
  execute('aarch64-linux-gnu-gcc', 'qemu-aarch64', 'float.c').stdout,
);

const programs = readdirSync(join(here, 'programs')).filter((name) => name.endsWith('.c'));
const recordings = programs.flatMap((name) => {
  const source = `programs/${name}`;
  const configurations = FLAVOURS.filter(
    ({ runner, only = name }) => only === name && (runner ?? !NEEDS_LINUX.includes(name)),
  );
  const results = configurations.map(
    (configuration) => configuration.runner && execute(configuration.compile, configuration.runner, source),
  );
  return configurations.map((configuration, index) => ({
    name,
    target: configuration.target,
    assembly: compile(configuration.compile, source, '-S', '-fno-asynchronous-unwind-tables', '-o', '-'),
    expected: results[index] ?? results[0],
  }));
});
writeFileSync(join(core, 'libc/fixtures/programs.json.gz'), gzipSync(JSON.stringify(recordings), { level: 9 }));
