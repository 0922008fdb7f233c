// What a client can ask of a `Debugger`. All of it is plain data.
import type { NumberFormat } from './view-model.ts';

export interface StepOptions {
  /** Step by line of C, not by instruction. */
  bySourceLine?: boolean;
  /** Stop inside guest libraries, rather than cross each call to one in a single step. */
  entersLibraries?: boolean;
}

/** A register's name, or a range of memory. */
export type WriteTarget = string | { address: number; size: number };

export type Command =
  | ({ kind: 'step' | 'back' | 'over' | 'out' } & StepOptions)
  | { kind: 'run' | 'pause' }
  /** Goes to the listing's start, and forgets the interrupts that the reader raised. */
  | { kind: 'reset' }
  /** `step` is counted from the listing's start. */
  | { kind: 'seek'; step: number }
  /** Goes to just after the last step of the listing that wrote `target`, if there was one. */
  | { kind: 'seek-last-write'; target: WriteTarget }
  /** Goes to just after the first run of this line of C, or of the next that has code. Otherwise goes to the start. */
  | { kind: 'seek-past-source-line'; line: number }
  /** The only command that lets a run go on. */
  | { kind: 'set-breakpoints'; lines: readonly number[] }
  | { kind: 'interrupt'; line: string };

export interface ViewOptions extends Pick<StepOptions, 'entersLibraries'> {
  format?: NumberFormat;
  allRegisters?: boolean;
  usesAlternateDialect?: boolean;
}

export type TooltipQuery = { kind: 'instruction'; definitionName: string } | { kind: 'register'; name: string };
