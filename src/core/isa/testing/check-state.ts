import type { ArchitectureName } from '../../abi/targets.ts';
import type { Syntax } from '../../syntax/syntax.ts';
import type { Architecture } from '../../machine/architecture.ts';
import { CompiledCode } from '../../machine/compiler/compiled-code.ts';
import { Machine } from '../../machine/machine.ts';
import { PAGE_SIZE } from '../../machine/memory.ts';
import type { Trap } from '../../machine/trap.ts';
import type { Outcome, Recording } from './recording.ts';
import { CODE, type Accessor, type SampleSet } from './sample.ts';
import {
  listChanges,
  OBSERVED,
  applyPatches,
  SEEDED_PAGES,
  createStartingState,
  TRAP_FILL,
  type State,
} from './state.ts';

/** An instruction set under test. */
export interface Subject {
  name: ArchitectureName;
  architecture: Architecture;
  syntax: Syntax;
  sampleSet: SampleSet;
}

/** Enough for a `rep` instruction to cross a page. */
const STEP_LIMIT = 10_000;

/** The traps that Linux reports with each signal. */
const TRAPS: Record<string, Trap['kind'][]> = {
  SIGFPE: ['divide-error'],
  SIGTRAP: ['breakpoint'],
  SIGILL: ['undefined-instruction', 'privileged-instruction', 'authentication-failed'],
  SIGSEGV: ['unmapped', 'protected', 'misaligned-access', 'privileged-instruction'],
  SIGBUS: ['misaligned-access', 'misaligned-sp'],
};

function getAccessor({ sampleSet }: Subject, name: string): Accessor {
  const direct: Accessor = { get: (machine) => machine.get(name), set: (machine, value) => machine.set(name, value) };
  return sampleSet.accessors?.[name] ?? direct;
}

/** A machine about to run the recorded bytes from the given state. */
export function setUp(subject: Subject, bytes: Uint8Array, state: State, compileAfter = Infinity): Machine {
  const machine = new Machine(subject.architecture, { compiler: (owner) => new CompiledCode(owner, compileAfter) });
  const { memory, processor } = machine;
  subject.architecture.reset?.(processor, 'hosted');
  const codePage = CODE - (CODE % PAGE_SIZE);
  memory.map({ address: codePage, size: PAGE_SIZE, writable: false, executable: true });
  memory.poke(codePage, new Uint8Array(PAGE_SIZE).fill(TRAP_FILL[subject.name]));
  memory.poke(CODE, bytes);
  SEEDED_PAGES.forEach((address, index) => {
    memory.map({ address, size: PAGE_SIZE, writable: true, executable: false });
    memory.poke(address, state.pages[index]);
  });
  for (const { name } of OBSERVED[subject.name]) getAccessor(subject, name).set(processor, state.registers[name]);
  machine.pc = CODE;
  return machine;
}

function captureState(subject: Subject, { processor, memory }: Machine): State {
  const registers = OBSERVED[subject.name].map(
    ({ name }) => [name, getAccessor(subject, name).get(processor)] as const,
  );
  return {
    registers: Object.fromEntries(registers),
    pages: SEEDED_PAGES.map((address) => memory.peek(address, PAGE_SIZE)),
  };
}

function findControlDifferences({ stop, exactPc }: Machine, length: number, { pc, signal }: Outcome): string[] {
  const trap = stop?.kind === 'fault' ? stop.trap : undefined;
  const inside = exactPc >= CODE && exactPc < CODE + length;
  const ours = inside ? `stopped by ${trap?.kind ?? 'the step limit'}` : `went to ${exactPc.toString(16)}`;
  if (signal)
    return inside && trap && TRAPS[signal].includes(trap.kind) ? [] : [`control: real ${signal}, ours ${ours}`];
  const target = pc ?? BigInt(CODE + length);
  return exactPc === target ? [] : [`control: real went to ${target.toString(16)}, ours ${ours}`];
}

function findStateDifferences(before: State, real: State, ours: State, unknown: readonly string[]): string[] {
  const { registers, memory } = listChanges(real, ours);
  const wrongRegisters = Object.keys(registers).filter((name) => !unknown.includes(name));
  const labelled = (show: (state: State) => string): string =>
    `before ${show(before)}, real ${show(real)}, ours ${show(ours)}`;
  return [
    ...wrongRegisters.map((name) => `${name}: ${labelled((state) => state.registers[name].toString(16))}`),
    ...memory.map(
      ({ address, bytes }) =>
        `@${address.toString(16)}: ${labelled((state) => getBytes(state, address, bytes.length).toHex())}`,
    ),
  ];
}

function getBytes({ pages }: State, address: number, size: number): Uint8Array {
  const offset = address % PAGE_SIZE;
  return pages[SEEDED_PAGES.indexOf(address - offset)].subarray(offset, offset + size);
}

/** The starting values of whatever our emulator reads in the sample, since most come from the seed. */
function formatInputs(subject: Subject, bytes: Uint8Array, before: State): string {
  const machine = setUp(subject, bytes, before);
  const inputs = new Set<string>();
  while (!machine.stop && machine.steps < 5 && machine.pc >= CODE && machine.pc < CODE + bytes.length) {
    const { reads, loads } = machine.step();
    for (const { register, value } of reads) inputs.add(`${register.name}=${value.toString(16)}`);
    for (const { address, value } of loads) inputs.add(`[${address.toString(16)}]=${value.toString(16)}`);
  }
  return [...inputs].join(' ');
}

/** How our run of the real assembler's bytes differs from the real run: nothing, if all is well. */
export function checkState(subject: Subject, recording: Recording, engine: 'interpreter' | 'compiler'): string[] {
  const { bytes, given, outcome } = recording;
  if (!outcome) return [];
  const before = createStartingState(subject.name, given);
  const machine = setUp(subject, bytes, before, engine === 'compiler' ? 0 : Infinity);
  // As on the real processor, the run ends at the first trap, which is usually on arrival outside the sample.
  machine.run(STEP_LIMIT);
  const differences = [
    ...findControlDifferences(machine, bytes.length, outcome),
    ...findStateDifferences(before, applyPatches(before, outcome), captureState(subject, machine), outcome.undefined),
  ];
  if (differences.length === 0) return [];
  return [`in the ${engine}, having read ${formatInputs(subject, bytes, before)}`, ...differences];
}
