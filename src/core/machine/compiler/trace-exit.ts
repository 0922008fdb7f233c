import type { Instruction } from '../instruction.ts';

/** Where compiled code goes next: on to more of it, or back to the machine. */
export class TraceExit {
  /** The trace that starts here, once it has been compiled. */
  run: (() => TraceExit) | undefined = undefined;
  readonly kind: 'left' | 'side-exit' | 'paused';
  /** Undefined if the program counter is already set. */
  readonly address: number | undefined;
  /** Steps that were paid for and not taken. */
  readonly unexecutedSteps: number;
  /** The instruction whose group of accesses lay on two pages, and the start of its trace. */
  readonly pageCrossing: { by: Instruction; entry: Instruction } | undefined;

  constructor(
    kind: TraceExit['kind'],
    address?: number,
    unexecutedSteps = 0,
    pageCrossing?: TraceExit['pageCrossing'],
  ) {
    this.kind = kind;
    this.address = address;
    this.unexecutedSteps = unexecutedSteps;
    this.pageCrossing = pageCrossing;
  }
}
