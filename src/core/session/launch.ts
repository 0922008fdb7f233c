import { getConvention } from '../abi/symbol-convention.ts';
import type { Convention, ConventionName } from '../abi/convention.ts';
import { CONVENTIONS } from '../abi/conventions.ts';
import { createHostedPlatform } from '../abi/system-calls.ts';
import { getAuthor, getTarget, type Program } from '../program/program.ts';
import { CallTracker, type TrackerOptions } from '../calls/call-tracker.ts';
import { RegisterRoles } from '../calls/register-roles.ts';
import { loadArchitecture } from '../isa/load.ts';
import { lookUp } from '../look-up.ts';
import type { LoadOptions } from '../machine/architecture.ts';
import { Machine } from '../machine/machine.ts';
import type { Processor, HostFunction } from '../machine/processor.ts';
import { DEFAULT_STACK_SIZE, mapAddressSpace, planAddressSpace, type AddressSpace } from './address-space.ts';
import { SymbolIndex } from './symbol-index.ts';
import { reliesOnStartupCode } from './bare-startup.ts';
import { enter, findEntry, type LaunchProblem } from './entry.ts';
import { findRefusal } from './refusal.ts';
import { Session } from './session.ts';
import { resetContext, disassembleProgram } from '../isa/disassemble-program.ts';

export interface LaunchOptions extends LoadOptions {
  /** How many visits make code worth compiling: 0 for at once, `Infinity` for never, which saves the download. */
  compileAfter?: number;
  /** Leave out the search for findings, and its download, for a run known to draw none. */
  knownCorrect?: boolean;
  entry?: string;
  /** Starting values by register name; a negative one is taken as two's complement. */
  registers?: Readonly<Record<string, bigint>>;
  /** Starting contents of memory. */
  memory?: readonly { address: number; bytes: readonly number[] }[];
  /** Interrupts that will arrive, in order, each after that many steps. */
  interrupts?: readonly { step: number; line: string }[];
  stackSize?: number;
  /** For functions that follow another convention than the target's, by symbol. */
  conventions?: Readonly<Record<string, ConventionName>>;
  /** Runs just before the first step, to pass arguments for instance. */
  prepare?: (processor: Processor) => void;
}

export type Launched = { session: Session; problem?: undefined } | { session?: undefined; problem: LaunchProblem };

/** On a bare target only accesses through sp are checked, and no instruction reaches further from it than this. */
const BARE_GUARD_BYTES = 4096;

function setRegisters(machine: Machine, registers: LaunchOptions['registers'] = {}): LaunchProblem | undefined {
  for (const [typed, value] of Object.entries(registers)) {
    const name = typed.toLowerCase().replace(/^%/, '');
    const bits = machine.architecture.registers.find(name)?.bits;
    if (bits === undefined) return { kind: 'unknown-register', name: typed };
    if (BigInt.asUintN(bits, value) !== value && BigInt.asIntN(bits, value) !== value)
      return { kind: 'value-too-wide', name, bits };
    machine.set(name, value);
  }
  return undefined;
}

function endOfCode({ lineTable }: Program): number {
  return lineTable.reduce(
    (end, { kind, address, size }) => (kind === 'instruction' ? Math.max(end, address + size) : end),
    0,
  );
}

/** What the call tracker needs to know of the program and its stack. */
function createTrackerOptions(program: Program, { stack }: AddressSpace, symbolIndex: SymbolIndex): TrackerOptions {
  const { system, convention } = getTarget(program);
  const isBare = system === 'bare';
  const isCompiled = program.files.every((file) => getAuthor(program, file) === 'compiler');
  const reach = isBare ? BARE_GUARD_BYTES : stack.top - stack.bottom;
  return {
    guard: { redZone: CONVENTIONS[convention].redZone, reach, onlyThroughSp: isBare, checksPushes: !isCompiled },
    isCompiled,
    startsFunction: (address) => symbolIndex.startsFunction(address),
    holdsData: (address) => symbolIndex.findEntry(address)?.kind === 'data',
    stackFloor: isBare ? endOfCode(program) : 0,
  };
}

/** Loads a program into a new machine, fetching only the instruction set and library that it needs. */
export async function launch(program: Program, options: LaunchOptions = {}): Promise<Launched> {
  const target = getTarget(program);
  const hosted = target.system !== 'bare';
  const convention = CONVENTIONS[target.convention];
  const space = planAddressSpace(program, target, options.stackSize ?? DEFAULT_STACK_SIZE);
  const [compiler, analyzerModule, architecture, library] = await Promise.all([
    options.compileAfter === Infinity ? undefined : import('../machine/compiler/compiled-code.ts'),
    options.knownCorrect ? undefined : import('../calls/findings.ts'),
    loadArchitecture(target.architecture, options),
    program.imports.length > 0 || program.lifetime
      ? import('../libc/index.ts').then(({ createHostLibc }) => createHostLibc(program, space.library))
      : undefined,
  ]);
  const platform = hosted ? 'hosted' : 'bare';
  const disassemble = (): ReturnType<typeof disassembleProgram> =>
    disassembleProgram(program, architecture, resetContext(architecture, platform));
  const symbolIndex = new SymbolIndex(program, disassemble);
  const entry = findEntry(program, target, symbolIndex, disassemble(), options.entry);
  if (!('pointer' in entry)) return { problem: entry };
  const entryAddress = architecture.follow?.(entry.pointer, 0).address ?? Number(entry.pointer);
  if (entry.isMain && library) entry.pointer = library.startAt(entry.pointer);

  const hostFunctions = new Map<number, HostFunction>();
  const exit = {
    address: space.exitAddress,
    register: architecture.registers.get(convention.integerResults[0]),
    finalize: library?.flushStreams,
  };
  const machine: Machine = new Machine(architecture, {
    platform: hosted ? createHostedPlatform(target) : architecture.bare,
    hostFunctions: hostFunctions,
    exit: entry.kind === 'process' ? undefined : exit,
    compiler: compiler && ((owner) => new compiler.CompiledCode(owner, options.compileAfter)),
    refuse: (address) => findRefusal(address, program, target, symbolIndex, machine),
    monitor: (state) =>
      new CallTracker(
        state,
        architecture,
        new RegisterRoles(architecture, convention),
        createTrackerOptions(program, space, symbolIndex),
      ),
  });
  const tracker = machine.monitor as CallTracker;
  for (const [address, { run, isEntry, convention: own }] of library?.functions ?? []) {
    hostFunctions.set(address, (processor) => {
      if (isEntry) tracker.enteredLibrary(own.stackAlignment, machine.steps);
      run(processor);
    });
  }

  mapAddressSpace(machine.memory, program, target, space, symbolIndex, library?.variables ?? new Map());
  architecture.reset?.(machine.processor, platform);
  if (!hosted && reliesOnStartupCode(program, options.entry, symbolIndex, disassemble()))
    architecture.enableFloatUnit?.(machine.processor);
  machine.set(architecture.threadPointer, BigInt(hosted ? space.library.state : 0));
  library?.initialize(machine.processor);
  const returnAddress = enter(machine, entry, target, convention, space);
  const problem = setRegisters(machine, options.registers);
  if (problem) return { problem };
  for (const { address, bytes } of options.memory ?? [])
    machine.processor.storeBytes(BigInt(address), Uint8Array.from(bytes));
  options.prepare?.(machine.processor);
  tracker.begin(returnAddress);

  const conventionAt = (address: number): Convention => {
    const name = symbolIndex.findContainingSymbol(address)?.name ?? '';
    const named = lookUp(options.conventions, name);
    return library?.functions.get(address)?.convention ?? (named ? CONVENTIONS[named] : getConvention(name, target));
  };
  const session = new Session({
    program,
    target,
    machine,
    tracker,
    symbolIndex,
    entryAddress,
    library,
    getConventionAt: conventionAt,
    disassemble: disassemble,
    Findings: analyzerModule?.FindingAnalyzer,
    space,
    entryKind: entry.kind,
  });
  session.schedule(options.interrupts);
  return { session };
}
