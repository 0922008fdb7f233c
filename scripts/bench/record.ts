// Compiles programs/*.c for each architecture and for the peer, and runs them for real. It needs the cross toolchains.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { withTempDirectory, run, TOOLCHAINS } from '../oracles/toolchains.ts';
import { FLASH, RAM, type Workload } from './workload.ts';

const PROGRAMS = join(import.meta.dirname, 'programs');
const RECORD = join(import.meta.dirname, 'fixtures/workloads.json');
const PEER = 'arm-linux-gnueabi';

const REPORTER = `#include <stdio.h>
int work(void);
int main(void) { printf("%u", work()); }`;

function compile(file: string, level: string, cwd: string): Workload {
  const input = [level, '-fno-pie', '-fno-tree-vectorize', '-fno-asynchronous-unwind-tables', join(PROGRAMS, file)];
  const assembly = Object.entries(TOOLCHAINS).map(([name, { triple }]) => [
    name,
    run([`${triple}-gcc`, ...input, '-S', '-o', '-']),
  ]);

  const layout = [`-Wl,-Ttext=${FLASH.toString(16)},-Tbss=${RAM.toString(16)},-e,main`, '-nostdlib', '-static'];
  run([`${PEER}-gcc`, '-mcpu=cortex-m0plus', '-mthumb', ...input, ...layout, '-o', 'peer'], cwd);
  run([`${PEER}-objcopy`, '-O', 'binary', '-j', '.text', 'peer', 'image'], cwd);
  const [, entry] = /^(\w+) T main$/m.exec(run([`${PEER}-nm`, 'peer'], cwd))!;

  writeFileSync(join(cwd, 'reporter.c'), REPORTER);
  run(['gcc', '-Dmain=work', '-c', join(PROGRAMS, file), '-o', 'work.o'], cwd);
  run(['gcc', 'reporter.c', 'work.o', '-o', 'real'], cwd);
  return {
    name: `${basename(file, '.c')} ${level}`,
    result: Number(run(['./real'], cwd)),
    assembly: Object.fromEntries(assembly),
    image: readFileSync(join(cwd, 'image'), 'base64'),
    entry: parseInt(entry, 16),
  };
}

export function recordWorkloads(): void {
  const workloads = readdirSync(PROGRAMS).flatMap((file) =>
    ['-O0', '-O2'].map((level) => withTempDirectory((cwd) => compile(file, level, cwd))),
  );
  writeFileSync(RECORD, `${JSON.stringify(workloads, undefined, 2)}\n`);
}

export function readWorkloads(): Workload[] {
  return JSON.parse(readFileSync(RECORD, 'utf8')) as Workload[];
}
