import { execFileSync } from 'node:child_process';
import { mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { ArchitectureName } from '../../src/core/abi/targets.ts';

interface Toolchain {
  /** The GNU tools are named `<triple>-gcc` and so on. */
  triple: string;
  /** What runs its binaries on an x86-64 Linux host. */
  emulator: string[];
}

export const TOOLCHAINS: Record<ArchitectureName, Toolchain> = {
  'x86-64': { triple: 'x86_64-linux-gnu', emulator: [] },
  i386: { triple: 'i686-linux-gnu', emulator: [] },
  arm64: { triple: 'aarch64-linux-gnu', emulator: ['qemu-aarch64', '-cpu', 'max,sve=off,sme=off', '-seed', '1'] },
  armv7: { triple: 'arm-linux-gnueabihf', emulator: ['qemu-arm', '-cpu', 'cortex-a15'] },
};

/** Runs a command that must succeed, and gives what it printed. */
export function run([command, ...parameters]: string[], cwd?: string): string {
  return execFileSync(command, parameters, { cwd, encoding: 'utf8', maxBuffer: Infinity });
}

export function getVersion(command: string): string {
  return run([command, '--version']).split('\n')[0];
}

export function withTempDirectory<Result>(work: (directory: string) => Result): Result {
  using directory = mkdtempDisposableSync(join(tmpdir(), 'callret-'));
  return work(directory.path);
}
