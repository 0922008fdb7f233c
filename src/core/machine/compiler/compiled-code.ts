import type { Instruction } from '../instruction.ts';
import { scratch } from '../helper.ts';
import type { Machine } from '../machine.ts';
import { CONTEXT_WORD, PC_WORD } from '../registers.ts';
import { TraceExit } from './trace-exit.ts';
import { TraceWriter } from './trace-writer.ts';
import { findTrace } from './trace.ts';

const DEFAULT_HOT_THRESHOLD = 60;
const MAX_FUEL = 2 ** 29;
const DISPATCH_SLOTS = 4096;
const LEFT = new TraceExit('left');

/** An engine shares code between equal sources, and then cannot treat what each one holds as constant. */
let serialNumber = 0;

function follow(first: TraceExit): TraceExit {
  let exit = first;
  while (exit.run !== undefined) exit = exit.run();
  return exit;
}

/**
 * Decides what to compile, and enters it. Each trace is a small function without loops that names the next, because
 * an engine optimises those within milliseconds, and one large function only after most runs have ended.
 */
export class CompiledCode {
  readonly #machine: Machine;
  /** By address, then context. */
  readonly #exits = new Map<number, Map<number, TraceExit>>();
  readonly #compiled = new Set<Instruction>();
  /** `last` is the index of the last step allowed. */
  readonly #clock = { fuel: 0, last: 0 };
  /** For computed targets, by the low bits of the address: its two words and the context, and the link for those. */
  readonly #slotKeys = new Int32Array(3 * DISPATCH_SLOTS);
  readonly #slots = new Array<TraceExit>(DISPATCH_SLOTS).fill(LEFT);
  #hotThreshold: number;

  constructor(machine: Machine, hotThreshold = DEFAULT_HOT_THRESHOLD) {
    this.#machine = machine;
    this.#hotThreshold = hotThreshold;
  }

  /** Takes up to `count` steps. `none` means that it took none, and the interpreter must take the next. */
  run(count: number): TraceExit['kind'] | 'none' {
    const machine = this.#machine;
    const instruction = this.#hotThreshold > 0 ? machine.code.find(machine.pc, machine.context) : machine.peek();
    if (!instruction) return 'none';
    if (!this.#isStart(instruction) && instruction.heat++ >= this.#hotThreshold) this.#compile(instruction);
    if (!this.#isStart(instruction)) return 'none';
    const clock = this.#clock;
    const fuel = Math.min(count, MAX_FUEL) | 0;
    clock.fuel = fuel;
    clock.last = machine.steps + fuel - 1;
    const { kind, address, unexecutedSteps, pageCrossing } = follow(this.#remember(instruction));
    const taken = fuel - clock.fuel - unexecutedSteps;
    if (address !== undefined) machine.pc = address;
    machine.steps += taken;
    if (pageCrossing) {
      pageCrossing.by.crossesPage = true;
      this.#compile(pageCrossing.entry);
    }
    return taken > 0 ? kind : 'none';
  }

  discard(): void {
    for (const instruction of this.#compiled) [instruction.heat, instruction.isCompiled] = [0, false];
    this.#compiled.clear();
    this.#exits.clear();
    this.#slots.fill(LEFT);
  }

  readonly #isStart = ({ address, context }: Instruction): boolean =>
    this.#exits.get(address)?.get(context)?.run !== undefined;

  readonly #getExit = (address: number, context: number): TraceExit => {
    const byContext = this.#exits.get(address) ?? new Map<number, TraceExit>();
    const exit = byContext.get(context) ?? new TraceExit('left', address);
    this.#exits.set(address, byContext.set(context, exit));
    return exit;
  };

  /** Finds the trace at the program counter. */
  readonly #dispatch = (): TraceExit => {
    const { state } = this.#machine;
    const keys = this.#slotKeys;
    const slot = state[PC_WORD] & (DISPATCH_SLOTS - 1);
    const matches =
      keys[3 * slot] === state[PC_WORD] &&
      keys[3 * slot + 1] === state[PC_WORD + 1] &&
      keys[3 * slot + 2] === state[CONTEXT_WORD];
    return matches ? this.#slots[slot] : LEFT;
  };

  #remember({ address, context }: Instruction): TraceExit {
    const slot = address % DISPATCH_SLOTS;
    this.#slotKeys[3 * slot] = address;
    this.#slotKeys[3 * slot + 1] = address / 2 ** 32;
    this.#slotKeys[3 * slot + 2] = context;
    const exit = this.#getExit(address, context);
    this.#slots[slot] = exit;
    return exit;
  }

  #compile(entry: Instruction): void {
    const machine = this.#machine;
    if (machine.stopsAt(entry.address)) return;
    const { state, memory, monitor } = machine;
    const trace = findTrace(entry, machine, this.#isStart);
    const writer = new TraceWriter(trace, monitor.guard, this.#getExit);
    const body = writer.write();
    const shared = { R: state, T: memory.tlb, K: monitor.registerMasks, S: scratch.i32, memory, monitor };
    const named = { ...shared, clock: this.#clock, dispatch: this.#dispatch };
    const { held } = writer.script;
    const names = [...Object.keys(named), ...held.map((_, index) => `h${index}`)];
    const source = `'use strict';const [${names.join()}]=held;return (function trace${serialNumber++}(){${body}});`;
    try {
      this.#getExit(entry.address, entry.context).run = new Function('held', source)([
        ...Object.values(named),
        ...held,
      ]);
    } catch (error) {
      if (!(error instanceof EvalError)) throw error;
      // The host's content security policy forbids it.
      this.#hotThreshold = Infinity;
    }
    for (const instruction of trace) {
      instruction.isCompiled = true;
      this.#compiled.add(instruction);
    }
  }
}
