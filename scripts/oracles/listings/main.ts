// Builds each of the book's Linux listings with GCC, runs it natively or under QEMU, and records how it ends.
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createServer } from 'vite';
import type { ArchitectureName } from '../../../src/core/abi/targets.ts';
import { run, TOOLCHAINS, withTempDirectory } from '../toolchains.ts';
import type * as programs from './programs.ts';
import type { LinuxListing, ListingResult, Records } from './programs.ts';

const TIMEOUT_MS = 2000;

/** The listing's entry is exported under this name, so that it may itself be called `main`. */
const ENTRY = 'listing_entry';

interface Caller {
  /** Put before the listing. Hand-written listings leave out what compilers always say. */
  preamble: string;
  setRegister(name: string, value: string): string;
  /** A `main` that sets the starting registers, calls the entry with sp aligned, and exits with its result. */
  formatMain(setup: string): string;
}

const setX86Register = (name: string, value: string): string => `mov $${value}, %${name}`;
const setArmRegister = (name: string, value: string): string => `ldr ${name}, =${value}`;

const CALLERS: Record<ArchitectureName, Caller> = {
  'x86-64': {
    preamble: '',
    setRegister: setX86Register,
    formatMain: (setup) =>
      `push %rbp\nxor %ebp, %ebp\n${setup}\ncall ${ENTRY}\nand $-16, %rsp\nmov %eax, %edi\ncall exit`,
  },
  i386: {
    preamble: '',
    setRegister: setX86Register,
    formatMain: (setup) =>
      `sub $4, %esp\npush 12(%esp)\npush 12(%esp)\n${setup}\ncall ${ENTRY}\nand $-16, %esp\nsub $12, %esp\npush %eax\ncall exit`,
  },
  arm64: {
    preamble: '.arch armv8.5-a',
    setRegister: setArmRegister,
    formatMain: (setup) => `${setup}\nbl ${ENTRY}\nbl exit`,
  },
  armv7: {
    preamble: '.syntax unified\n.cpu cortex-a15\n.fpu neon-vfpv4\n.arm',
    setRegister: setArmRegister,
    formatMain: (setup) => `${setup}\nldr r12, =${ENTRY}\nblx r12\nbl exit`,
  },
};

function recordListing({ target, text, variant }: LinuxListing, directory: string): ListingResult {
  const { triple, emulator } = TOOLCHAINS[target.architecture];
  const { preamble, setRegister, formatMain } = CALLERS[target.architecture];
  const { registers = {}, entry: givenEntry } = variant.launchOptions;
  const { symbols, imports, dialect } = variant.program.image;
  const names = symbols.filter(({ kind }) => kind === 'code').map(({ name }) => name);
  const entry = givenEntry ?? ['_start', 'main'].find((name) => names.includes(name)) ?? 'first_instruction';
  const syntax = dialect === 'intel' ? '.intel_syntax noprefix' : '';
  const exported = entry === '_start' ? '.globl _start' : `.globl ${ENTRY}\n.set ${ENTRY}, ${entry}`;
  writeFileSync(join(directory, 'listing.s'), [preamble, syntax, 'first_instruction:', text, exported, ''].join('\n'));
  const setup = Object.entries(registers).map(([name, value]) => setRegister(name, value));
  writeFileSync(
    join(directory, 'main.s'),
    `${preamble}\n.globl main\n.type main, %function\nmain:\n${formatMain(setup.join('\n'))}\n`,
  );
  run([`${triple}-gcc`, '-c', 'listing.s'], directory);
  run([`${triple}-objcopy`, '--localize-symbol=main', 'listing.o'], directory);
  const inputs =
    entry === '_start' ? ['-nostartfiles', imports.length > 0 ? '-no-pie' : '-static'] : ['-static', 'main.s'];
  run([`${triple}-gcc`, '-Wl,-z,noexecstack', ...inputs, 'listing.o', '-lm', '-o', 'program'], directory);
  const [command, ...commandArguments] = [...emulator, './program'];
  const { status, error, stdout } = spawnSync(command, commandArguments, {
    cwd: directory,
    timeout: TIMEOUT_MS,
    encoding: 'utf8',
  });
  return status === null
    ? { stop: error ? 'endless-loop' : 'fault', output: stdout }
    : { stop: 'exit', exitCode: status, output: stdout };
}

export async function main(): Promise<void> {
  // The build's modules load their strings through Vite.
  const server = await createServer({ configFile: false, server: { middlewareMode: true, ws: false, watch: null } });
  const { listLinuxListings, RECORD_PATH } = (await server.ssrLoadModule(
    join(import.meta.dirname, 'programs.ts'),
  )) as typeof programs;
  const listings = await listLinuxListings().finally(() => server.close());
  const records: Records = {};
  for (const listing of listings) {
    try {
      const result = withTempDirectory((directory) => recordListing(listing, directory));
      records[listing.name] = { sourceHash: listing.sourceHash, ...result };
    } catch (error) {
      console.error(`${listing.name}: ${(error as Error).message}`);
      process.exitCode = 1;
    }
  }
  writeFileSync(RECORD_PATH, `${JSON.stringify(records, undefined, 2)}\n`);
}
