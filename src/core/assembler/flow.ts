// Follows a register through a program's instructions, without running them.
import type { Architecture } from '../machine/architecture.ts';
import type { IrBuilder } from '../machine/ir-builder.ts';
import { countWords, type Register } from '../machine/registers.ts';
import { resetContext, disassembleProgram } from '../isa/disassemble-program.ts';
import type { Program } from '../program/program.ts';

export interface FlowStep {
  address: number;
  ir: IrBuilder;
  /** Where a direct jump or call goes. */
  target: number | undefined;
  /** Words of the machine's state. A push may be padding and a pop may undo it, so neither counts. */
  reads: number[];
  writes: number[];
}

/** What becomes of the value in a word, over all paths. */
export interface Liveness {
  isRead: boolean;
  /** It lasts until a return, or until code that cannot be followed. */
  escapes: boolean;
  /** The calls that it reaches, and the jumps out of the program. */
  calls: FlowStep[];
}

/** A compiler uses a value soon, or moves it out of the registers that calls destroy. */
const REACH = 200;

export function listStateWords({ word, offset, bits }: Register): number[] {
  return Array.from({ length: countWords(bits) }, (_, index) => word + (offset >> 5) + index);
}

function isCertain({ when }: { when: IrBuilder['when'] }): boolean {
  return when.words[0].kind === 'constant';
}

export class Flow {
  readonly steps = new Map<number, FlowStep>();

  constructor(program: Program, architecture: Architecture) {
    const sp = architecture.registers.get(architecture.stackPointer);
    for (const { address, ir, target } of disassembleProgram(
      program,
      architecture,
      resetContext(architecture, 'hosted'),
    )) {
      if (!ir) continue;
      const movesSp = ir.writes.some(({ register }) => register === sp);
      const [reads, writes] = [ir.reads, ir.writes].map((uses) =>
        movesSp ? [] : uses.flatMap(({ register }) => listStateWords(register)),
      );
      this.steps.set(address, { address, ir, target, reads, writes });
    }
  }

  /** Starts at an address. With `intoCalls`, it goes on into the program's own functions. */
  follow(word: number, start: number, intoCalls: boolean): Liveness {
    const liveness: Liveness = { isRead: false, escapes: false, calls: [] };
    const reached = new Set([start]);
    for (const address of reached) {
      const step = this.steps.get(address);
      if (!step || reached.size > REACH) {
        liveness.escapes = true;
        continue;
      }
      const { ir, target, reads } = step;
      const { transfer, writes, next } = ir;
      liveness.isRead ||= reads.includes(word);
      if (writes.some(({ register }) => listStateWords(register).includes(word))) continue;
      if (!transfer || !isCertain(transfer)) reached.add(next);
      if (!transfer) continue;
      const isCall = transfer.kind === 'call';
      if (target !== undefined && this.steps.has(target) && (intoCalls || !isCall)) reached.add(target);
      else if (isCall || target !== undefined) liveness.calls.push(step);
      else liveness.escapes = true;
    }
    return liveness;
  }
}
