import { spawnSync } from 'node:child_process';
import { closeSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { constants } from 'node:os';
import { join } from 'node:path';
import type { ArchitectureName } from '../../../src/core/abi/targets.ts';
import { toLittleEndian } from '../../../src/core/bytes.ts';
import { CODE } from '../../../src/core/isa/testing/sample.ts';
import { OBSERVED, SEEDED_PAGES, TRAP_FILL } from '../../../src/core/isa/testing/state.ts';
import { type State } from '../../../src/core/isa/testing/state.ts';
import { PAGE_SIZE } from '../../../src/core/machine/memory.ts';
import { withTempDirectory, run, TOOLCHAINS } from '../toolchains.ts';

interface Start {
  bytes: Uint8Array;
  state: State;
}

export interface End {
  state: State;
  pc: bigint;
  signal: string;
}

const SLOT_SIZE = 16;
const [STACK_PAGE, DATA_PAGE] = SEEDED_PAGES;
const SIGNAL_NAMES = new Map(Object.entries(constants.signals).map(([name, number]) => [number, name]));

function buildRunner(architecture: ArchitectureName, output: string): void {
  const SLOTS = OBSERVED[architecture].length + 1;
  const macros = { SLOTS, STACK_PAGE, DATA_PAGE, CODE, PAGE_BYTES: PAGE_SIZE, TRAP_FILL: TRAP_FILL[architecture] };
  const definitions = Object.entries(macros).map(([name, value]) => `-D${name}=${value}`);
  const source = join(import.meta.dirname, 'runner.c');
  run([`${TOOLCHAINS[architecture].triple}-gcc`, '-O1', '-static', ...definitions, source, '-o', output]);
}

/** Lays out runner.c's `frame`. */
function pack(architecture: ArchitectureName, { bytes, state }: Start): Buffer {
  const values = [...OBSERVED[architecture].map(({ name }) => state.registers[name]), BigInt(CODE)];
  const code = Buffer.alloc(DATA_PAGE - CODE, TRAP_FILL[architecture]);
  code.set(bytes);
  return Buffer.concat([
    ...values.map((value) => toLittleEndian(value, SLOT_SIZE)),
    Buffer.alloc(4),
    ...state.pages,
    code,
  ]);
}

function unpack(architecture: ArchitectureName, frame: Buffer): End {
  const observed = OBSERVED[architecture];
  const slot = (index: number): bigint =>
    frame.readBigUInt64LE(index * SLOT_SIZE) | (frame.readBigUInt64LE(index * SLOT_SIZE + 8) << 64n);
  const signalAt = (observed.length + 1) * SLOT_SIZE;
  const registers = Object.fromEntries(observed.map(({ name }, index) => [name, slot(index)]));
  const pages = SEEDED_PAGES.map((_, index) => frame.subarray(signalAt + 4 + index * PAGE_SIZE).subarray(0, PAGE_SIZE));
  const signal = SIGNAL_NAMES.get(frame.readUInt32LE(signalAt)) ?? '';
  return { state: { registers, pages }, pc: slot(observed.length), signal };
}

/** Runs them all in one process. If one of them kills it, the result stops short of that one. */
export function executeForReal(architecture: ArchitectureName, starts: Start[]): End[] {
  const frames = starts.map((start) => pack(architecture, start));
  const output = withTempDirectory((directory) => {
    const [runner, before, after] = ['runner', 'before', 'after'].map((name) => join(directory, name));
    buildRunner(architecture, runner);
    writeFileSync(before, Buffer.concat(frames));
    const files = [openSync(before, 'r'), openSync(after, 'w')];
    const [command, ...parameters] = [...TOOLCHAINS[architecture].emulator, runner];
    spawnSync(command, parameters, { cwd: directory, stdio: [...files, 'inherit'] });
    files.forEach((file) => closeSync(file));
    return readFileSync(after);
  });
  const finished = frames.filter(({ length }, index) => (index + 1) * length <= output.length);
  return finished.map(({ length }, index) => unpack(architecture, output.subarray(index * length)));
}
