import type { Architecture, CodeLocation } from './architecture.ts';
import { CodeCache } from './code-cache.ts';
import type { CompiledCode } from './compiler/compiled-code.ts';
import { HostProcessor } from './host-processor.ts';
import type { Instruction } from './instruction.ts';
import { interpret } from './interpreter.ts';
import { Memory, type MemorySnapshot } from './memory.ts';
import { createIdleMonitor, type Monitor } from './monitor.ts';
import { Output, type OutputSnapshot } from './output.ts';
import type { Platform, Processor, HostFunction } from './processor.ts';
import { createEmptyRecord, type StepRecord } from './record.ts';
import { CONTEXT_WORD, joinWords, PC_WORD, readRegister, writeRegister, type Register } from './registers.ts';
import { raise, Trapped, type Trap } from './trap.ts';

export type Stop =
  | { kind: 'exit'; code: number }
  | { kind: 'fault'; trap: Trap }
  /** The whole state came round again after `period` steps. */
  | { kind: 'endless-loop'; period: number }
  /** Only an interrupt can change anything now. */
  | { kind: 'waiting' };

export interface MachineOptions {
  platform?: Platform;
  hostFunctions?: ReadonlyMap<number, HostFunction>;
  /** Makes the monitor, which reads the state it is given. */
  monitor?: (state: Int32Array) => Monitor;
  /** Arriving here ends the program, with the low byte of this register as its exit code. `finalize` runs first. */
  exit?: { address: number; register: Register; finalize?: HostFunction };
  /** Says why the bytes at an address must not be run, though they may be executable. */
  refuse?: (address: number) => Trap | undefined;
  /** Without one, everything is interpreted. */
  compiler?: (machine: Machine) => CompiledCode;
}

export interface MachineSnapshot {
  readonly steps: number;
  readonly stop: Stop | undefined;
  readonly state: Int32Array;
  readonly pendingInterrupts: readonly string[];
  readonly memory: MemorySnapshot;
  readonly output: OutputSnapshot;
  readonly monitor: unknown;
}

/** A program with no handler for a fault raises it again and again, and its state need never repeat. */
const MAX_NESTED_FAULTS = 10_000;

/** Fetches, decodes and runs. A step that faults is counted, and changes nothing but `stop`. */
export class Machine {
  readonly architecture: Architecture;
  readonly state: Int32Array;
  readonly memory = new Memory();
  readonly output = new Output();
  readonly monitor: Monitor;
  readonly code: CodeCache;
  steps = 0;
  stop: Stop | undefined;
  pendingInterrupts: readonly string[] = [];
  readonly #options: MachineOptions;
  readonly #compiled: CompiledCode | undefined;
  #breakpoints: ReadonlySet<number> = new Set();
  /** Whether the next instruction starts a block. */
  #afterBranch = true;

  constructor(architecture: Architecture, options: MachineOptions = {}) {
    this.architecture = architecture;
    this.state = new Int32Array(architecture.registers.words);
    this.monitor = options.monitor?.(this.state) ?? createIdleMonitor();
    this.code = new CodeCache(architecture, this.memory, this.monitor);
    this.#options = options;
    this.#compiled = options.compiler?.(this);
    this.memory.onCodeChange = (address, size) => {
      if (this.code.revalidate(address, size)) this.#compiled?.discard();
    };
  }

  /** Rounded, if a wild jump has taken it past 2^53; `exactPc` is not. */
  get pc(): number {
    return joinWords(this.state[PC_WORD], this.state[PC_WORD + 1]);
  }

  set pc(address: number) {
    this.state[PC_WORD] = address;
    this.state[PC_WORD + 1] = address / 2 ** 32;
  }

  get exactPc(): bigint {
    return (BigInt(this.state[PC_WORD + 1] >>> 0) << 32n) | BigInt(this.state[PC_WORD] >>> 0);
  }

  get context(): number {
    return this.state[CONTEXT_WORD];
  }

  /** For setting the machine up, as host code would. */
  get processor(): Processor {
    return new HostProcessor(this);
  }

  get breakpoints(): ReadonlySet<number> {
    return this.#breakpoints;
  }

  set breakpoints(addresses: ReadonlySet<number>) {
    this.#breakpoints = addresses;
    this.#compiled?.discard();
  }

  /** Whether an interrupt raised now would be taken. */
  get interruptible(): boolean {
    return this.#unmasked(this.#options.platform?.interrupts?.lines ?? []) !== undefined;
  }

  /** Whether a run must look up on arriving at this address. */
  stopsAt(address: number): boolean {
    return this.#breakpoints.has(address) || address === this.#options.exit?.address;
  }

  goTo({ address, context }: CodeLocation): void {
    this.pc = address;
    this.state[CONTEXT_WORD] = context;
  }

  /** A register by any of its names, as the current context banks it. */
  register(name: string): Register {
    const register = this.architecture.registers.get(name);
    return this.architecture.bank?.(register, this.context) ?? register;
  }

  get(register: Register | string): bigint {
    return readRegister(this.state, typeof register === 'string' ? this.register(register) : register);
  }

  set(which: Register | string, value: bigint): void {
    const register = typeof which === 'string' ? this.register(which) : which;
    this.monitor.willWrite(register);
    writeRegister(this.state, register, value);
  }

  raiseInterrupt(line: string): void {
    if (!this.pendingInterrupts.includes(line)) this.pendingInterrupts = [...this.pendingInterrupts, line];
    if (this.stop?.kind === 'waiting') this.stop = undefined;
  }

  /** Takes one step in the interpreter. The machine must not have stopped. */
  step(): StepRecord {
    const record = createEmptyRecord(this.steps, this.pc);
    this.#advance(record);
    return record;
  }

  /** Takes up to `count` steps. Returns true if it paused early, at a breakpoint or at the monitor's wish. */
  run(count: number, heedBreakpoints = true): boolean {
    const end = this.steps + count;
    while (this.steps < end && !this.stop) {
      const mayEnter = this.#afterBranch && this.pendingInterrupts.length === 0;
      const outcome = (mayEnter && this.#compiled?.run(end - this.steps)) || 'none';
      let paused = outcome === 'paused';
      if (outcome === 'none') paused = this.#advance(undefined);
      else {
        this.#afterBranch = outcome !== 'side-exit';
        this.#checkExit();
      }
      if (paused || (heedBreakpoints && this.#breakpoints.size > 0 && this.#breakpoints.has(this.pc))) return true;
    }
    return false;
  }

  /** The instruction that the program counter points at. Raises the trap that fetching it would. */
  #fetch(): Instruction {
    const known = this.code.find(this.pc, this.context);
    const refusal = known ? undefined : this.#options.refuse?.(this.pc);
    return known ?? (refusal ? raise(refusal) : this.code.decode(this.exactPc, this.context));
  }

  /** The same, or undefined where fetching would trap. */
  peek(): Instruction | undefined {
    try {
      return this.#fetch();
    } catch (thrown) {
      if (thrown instanceof Trapped) return undefined;
      throw thrown;
    }
  }

  snapshot(): MachineSnapshot {
    const { steps, stop, pendingInterrupts } = this;
    const [memory, output, monitor] = [this.memory.snapshot(), this.output.snapshot(), this.monitor.snapshot()];
    return { steps, stop, pendingInterrupts, state: this.state.slice(), memory, output, monitor };
  }

  restore(snapshot: MachineSnapshot): void {
    ({ steps: this.steps, stop: this.stop, pendingInterrupts: this.pendingInterrupts } = snapshot);
    this.state.set(snapshot.state);
    this.memory.restore(snapshot.memory);
    this.output.restore(snapshot.output);
    this.monitor.restore(snapshot.monitor);
  }

  #advance(record: StepRecord | undefined): boolean {
    let next = this.pc;
    let paused = false;
    this.#afterBranch = true;
    try {
      const line = this.pendingInterrupts.length > 0 ? this.#unmasked(this.pendingInterrupts) : undefined;
      const hostFunction = this.#options.hostFunctions?.get(next);
      if (line) {
        this.pendingInterrupts = this.pendingInterrupts.filter((pending) => pending !== line);
        this.#options.platform?.interrupts?.take(new HostProcessor(this, record), line);
      } else if (hostFunction) {
        const processor = new HostProcessor(this, record, true);
        hostFunction(processor);
        paused = processor.paused;
      } else {
        const instruction = this.#fetch();
        next = instruction.ir.next;
        paused = interpret(instruction, this, record);
        this.#afterBranch = instruction.ir.transfer !== undefined;
      }
    } catch (thrown) {
      this.#handle(thrown, next, record);
    }
    this.steps++;
    this.#checkExit();
    return paused;
  }

  #handle(thrown: unknown, next: number, record: StepRecord | undefined, nested = false): void {
    if (!(thrown instanceof Trapped)) throw thrown;
    const { trap } = thrown;
    const { platform } = this.#options;
    const processor = new HostProcessor(this, record, trap.kind === 'system-call');
    if (record) record.trap = trap;
    const isFatal = nested || (trap.kind !== 'system-call' && this.monitor.hasNestedExceptions(MAX_NESTED_FAULTS));
    try {
      if (trap.kind !== 'wait' && (isFatal || !platform?.handle(processor, trap, next)))
        this.stop = { kind: 'fault', trap };
      else if (!processor.transferred) this.#skip(next);
      if (trap.kind === 'wait' && platform?.interrupts && this.pendingInterrupts.length === 0)
        this.stop = { kind: 'waiting' };
    } catch (again) {
      this.#handle(again, next, record, true);
    }
  }

  /** Goes past an instruction that trapped, in the context it leaves behind: an IT block moves on. */
  #skip(next: number): void {
    const instruction = this.code.find(this.pc, this.context);
    if (instruction) this.state[CONTEXT_WORD] = instruction.values[instruction.ir.graph.state(CONTEXT_WORD).id];
    this.pc = next;
  }

  #unmasked(candidates: readonly string[]): string | undefined {
    const interrupts = this.#options.platform?.interrupts;
    return interrupts?.lines.find((line) => candidates.includes(line) && !interrupts.isMasked(this.processor, line));
  }

  #checkExit(): void {
    const { exit } = this.#options;
    if (exit?.address !== this.pc || this.stop) return;
    try {
      exit.finalize?.(this.processor);
      this.stop = { kind: 'exit', code: Number(this.get(exit.register) & 0xffn) };
    } catch (thrown) {
      if (!(thrown instanceof Trapped)) throw thrown;
      this.stop = { kind: 'fault', trap: thrown.trap };
    }
  }
}
