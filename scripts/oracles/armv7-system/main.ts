// Runs the ARMv7 system-level programs on qemu-system-arm, and records the words that each one notes.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { withTempDirectory, run, TOOLCHAINS, getVersion } from '../toolchains.ts';

const FIXTURES = join(import.meta.dirname, '../../../src/core/isa/armv7/fixtures/system');
const BOARD = '-M virt,secure=on,virtualization=on -cpu cortex-a15 -nic none -display none -monitor none -serial stdio';
const { triple } = TOOLCHAINS.armv7;

function recordLog(program: string): string {
  const sources = [join(import.meta.dirname, 'host.inc'), join(FIXTURES, 'prelude.inc'), join(FIXTURES, program)];
  return withTempDirectory((cwd) => {
    writeFileSync(join(cwd, 'program.s'), sources.map((source) => readFileSync(source, 'utf8')).join(''));
    run([`${triple}-as`, 'program.s', '-o', 'program.o'], cwd);
    run([`${triple}-ld`, '-Ttext=0x40010000', 'program.o', '-o', 'program'], cwd);
    const options = [...BOARD.split(' '), '-semihosting-config', 'enable=on,userspace=on', '-kernel', 'program'];
    const log = execFileSync('qemu-system-arm', options, {
      cwd,
      timeout: 10_000,
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    return Array.from({ length: log.length / 4 }, (_, index) => log.readUInt32LE(4 * index).toString(16)).join(' ');
  });
}

export function main(): void {
  const programs = readdirSync(FIXTURES).filter((name) => name.endsWith('.s'));
  const logs = Object.fromEntries(programs.map((program) => [program, recordLog(program)]));
  const recorded = { recordedWith: getVersion('qemu-system-arm'), logs };
  writeFileSync(join(FIXTURES, 'recorded.json'), `${JSON.stringify(recorded, undefined, 2)}\n`);
}
