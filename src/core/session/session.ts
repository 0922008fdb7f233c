import type { Convention } from '../abi/convention.ts';
import type { Target } from '../abi/targets.ts';
import { getAuthor, type Author, type Program } from '../program/program.ts';
import { formatHex } from '../bytes.ts';
import type { CallTracker } from '../calls/call-tracker.ts';
import type { Finding } from '../calls/finding.ts';
import type { FindingAnalyzer } from '../calls/findings.ts';
import { ReplayQueries } from '../calls/replay-queries.ts';
import type { HostLibc, LibraryFunction } from '../libc/library.ts';
import { History } from '../machine/history.ts';
import type { Instruction } from '../machine/instruction.ts';
import type { Machine, Stop } from '../machine/machine.ts';
import type { StepRecord } from '../machine/record.ts';
import type { AddressSpace } from './address-space.ts';
import type { SymbolIndex } from './symbol-index.ts';
import type { Entry } from './entry.ts';
import type { DisassembledEntry } from '../isa/disassemble-program.ts';

export const DEFAULT_MAX_STEPS = 100_000_000;

const ADDRESS_BITS = 48;

export interface SessionParts {
  program: Program;
  target: Target;
  machine: Machine;
  tracker: CallTracker;
  symbolIndex: SymbolIndex;
  space: AddressSpace;
  entryAddress: number;
  entryKind: Entry['kind'];
  library: HostLibc | undefined;
  getConventionAt: (address: number) => Convention;
  disassemble: () => Iterable<DisassembledEntry>;
  Findings: typeof FindingAnalyzer | undefined;
}

export type SymbolicAddress =
  | { kind: 'code' | 'data'; name: string; offset: number }
  | { kind: 'library'; name: string }
  /** The code that called the entry. */
  | { kind: 'startup' }
  | { kind: 'stack' | 'heap' };

/** One run of one program, which can be moved to any of its steps. */
export class Session {
  readonly program: Program;
  readonly target: Target;
  readonly machine: Machine;
  readonly tracker: CallTracker;
  readonly symbolIndex: SymbolIndex;
  readonly space: AddressSpace;
  /** The program's own first instruction to run, after any startup code. */
  readonly entryAddress: number;
  readonly entryKind: Entry['kind'];
  readonly history: History;
  readonly replay: ReplayQueries;
  readonly getConventionAt: SessionParts['getConventionAt'];
  readonly disassemble: SessionParts['disassemble'];
  readonly #library: HostLibc | undefined;
  readonly #findings: FindingAnalyzer | undefined;

  constructor(parts: SessionParts) {
    const { machine, tracker, symbolIndex, getConventionAt } = parts;
    const history = new History(machine);
    const replay = new ReplayQueries(history, tracker);
    this.program = parts.program;
    this.target = parts.target;
    this.space = parts.space;
    this.entryAddress = parts.entryAddress;
    this.entryKind = parts.entryKind;
    this.disassemble = parts.disassemble;
    this.#library = parts.library;
    this.machine = machine;
    this.tracker = tracker;
    this.symbolIndex = symbolIndex;
    this.getConventionAt = getConventionAt;
    this.history = history;
    this.replay = replay;
    const stack = this.target.system === 'bare' ? undefined : this.space.stack;
    const getFunctionName = (address: number): string => this.getFunctionName(address);
    const startsFunction = (address: number): boolean => symbolIndex.startsFunction(address);
    const isLibrary = (address: number): boolean => this.findLibraryFunction(address) !== undefined;
    const findAuthor = (address: number): Author => getAuthor(this.program, symbolIndex.findLocation(address)?.file);
    const analysis = {
      getAuthor: findAuthor,
      machine,
      history,
      tracker,
      replay,
      stack,
      getFunctionName,
      startsFunction,
      isLibrary,
      getConventionAt,
    };
    this.#findings = parts.Findings && new parts.Findings(analysis, (address) => symbolIndex.findLocation(address));
  }

  get steps(): number {
    return this.machine.steps;
  }

  get stop(): Stop | undefined {
    return this.machine.stop;
  }

  /** Whether the process is gone. A program in an endless loop has stopped, and has not ended. */
  get hasEnded(): boolean {
    return this.stop?.kind === 'exit' || this.stop?.kind === 'fault';
  }

  /** How many calls are in progress, the entry included. */
  get depth(): number {
    return this.tracker.frames.depth;
  }

  findLibraryFunction(address: number): LibraryFunction | undefined {
    return this.#library?.functions.get(address);
  }

  /** The stack protector's secret, if the program has the library. */
  get canary(): bigint | undefined {
    return this.#library?.canary;
  }

  /** What the library holds in its streams' buffers: printed by the program, and not yet written. */
  getUnflushedOutput(): Uint8Array {
    return this.#library?.peekUnflushedOutput(this.machine.memory) ?? new Uint8Array();
  }

  /** Where a code pointer leads, without any Thumb bit or signature. */
  getCodeAddress(pointer: bigint): number {
    const { architecture, context } = this.machine;
    return architecture.follow?.(pointer, context).address ?? Number(BigInt.asUintN(ADDRESS_BITS, pointer));
  }

  /** Undefined once the machine has stopped. */
  step(): StepRecord | undefined {
    return this.stop ? undefined : this.history.step();
  }

  /** Takes one step at a time, until the step count reaches `end` or the machine stops. */
  *stepsUntil(end: number): Generator<StepRecord> {
    while (this.steps < end) {
      const record = this.step();
      if (!record) return;
      yield record;
    }
  }

  /**
   * Takes up to `count` steps. Returns true if it paused early: at a breakpoint, or at a return that left `untilDepth`
   * calls or fewer in progress.
   */
  run(count = DEFAULT_MAX_STEPS, untilDepth = -1): boolean {
    this.tracker.pauseAtDepth = untilDepth;
    const paused = this.history.run(count);
    this.tracker.pauseAtDepth = -1;
    return paused;
  }

  seek(steps: number): void {
    this.history.seek(Math.max(0, steps));
  }

  /** Runs a callback that may move the machine, and restores the machine. */
  withRestoredState<Result>(callback: () => Result): Result {
    return this.history.withRestoredState(callback);
  }

  /** Runs a callback with the machine at step count `steps`, and restores the machine. */
  evaluateAtStep<Result>(steps: number, callback: () => Result): Result {
    return this.withRestoredState(() => {
      this.seek(steps);
      return callback();
    });
  }

  /** The instruction that the next step will run, if it is one. */
  peekInstruction(): Instruction | undefined {
    return this.#library?.functions.has(this.machine.pc) ? undefined : this.machine.peek();
  }

  /** The step that led here. */
  replayLastStep(): StepRecord | undefined {
    return this.steps === 0 ? undefined : this.replay.replay(this.steps - 1);
  }

  findings(): Finding[] {
    return this.#findings?.list() ?? [];
  }

  /** Raises an interrupt line now. Whatever the run did after this step is forgotten. */
  interrupt(line: string): void {
    this.#applyExternalEvent(() => this.machine.raiseInterrupt(line));
  }

  /** Raises interrupts at later steps, in order, and comes back. */
  schedule(interrupts: readonly { step: number; line: string }[] = []): void {
    const { steps } = this;
    for (const { step, line } of interrupts) {
      this.seek(step);
      this.interrupt(line);
    }
    this.seek(steps);
  }

  /** Forgets the interrupts raised at this step or later. */
  truncateHistory(): void {
    this.#applyExternalEvent(() => (this.machine.pendingInterrupts = []));
  }

  /** Decides what an address means, if anything. */
  locate(address: number): SymbolicAddress | undefined {
    const { symbolIndex, space } = this;
    if (address === space.exitAddress) return { kind: 'startup' };
    const name = this.#library?.functions.get(address)?.name ?? symbolIndex.findImport(address)?.name;
    if (name !== undefined) return { kind: 'library', name };
    const owner = symbolIndex.findContainingSymbol(address);
    if (owner)
      return { kind: owner.kind === 'code' ? 'code' : 'data', name: owner.name, offset: address - owner.address };
    if (address >= space.library.heap && address < space.library.heap + space.library.heapSize) return { kind: 'heap' };
    return address >= space.stack.bottom && address <= space.stack.top ? { kind: 'stack' } : undefined;
  }

  #applyExternalEvent(change: () => void): void {
    this.tracker.candidates.truncate(this.steps);
    this.history.applyExternalEvent(change);
  }

  /** Its address in hex, if it has no name. */
  getFunctionName(address: number): string {
    const place = this.locate(address);
    return place && 'name' in place ? place.name : formatHex(address);
  }
}
