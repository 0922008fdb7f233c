// What the stepper draws for one step. All of it is plain data, with its text already localised.
import type { FindingKind } from '../core/index.ts';
import type { SourceText } from './source-text.ts';

/** The library function that is running, shown in place of the listing. */
export interface LibraryExcerpt {
  file: string;
  assembly: SourceText;
  source?: SourceText;
}

export type NumberFormat = 'auto' | 'hex' | 'signed' | 'unsigned' | 'float';

export interface RegisterRow {
  name: string;
  alias?: string;
  value: string;
  /** What the value means, such as `main+0x14`. */
  meaning?: string;
  /** What it held before the last step, if that wrote it. */
  was?: string;
  role?: Role;
}

export type Role = 'return-address' | 'saved-register' | 'argument' | 'local' | 'canary' | 'padding' | 'dead';

export interface SlotRow {
  address: number;
  size: number;
  /** Its height, in rows. */
  rows: number;
  shortAddress: string;
  /** Its distance from its frame's frame pointer. */
  offset?: string;
  role: Role;
  label: string;
  value: string;
  /** A sentence on all of it. */
  tooltip: string;
  written: boolean;
  /** Set on the first slot that lies in the red zone. */
  zone?: string;
  inRedZone?: boolean;
  touched?: 'stored' | 'loaded';
  /** The registers that point at it. */
  markers: string[];
  /** The address of the slot that it points at. */
  pointsTo?: number;
}

export interface StackBox {
  kind: 'frame' | 'running' | 'outside' | 'fold';
  name: string;
  slots: SlotRow[];
  /** Said in place of slots, when there are none. */
  note?: string;
}

/** What fits beside a frame's slots, in characters. */
const MAX_SIDE_NAME_CHARS = 9;

/** Whether a box's name takes a row of its own. */
export function hasHeading({ kind, name, slots }: StackBox): boolean {
  return slots.length === 0 || (kind !== 'outside' && name.length > MAX_SIDE_NAME_CHARS);
}

export interface FindingView {
  kind: FindingKind;
  title: string;
  text: string;
  line: number;
  causeLine: number;
}

/** The state of a run after one step. */
export interface StepperViewModel {
  /** Counted from the listing's start. */
  step: number;
  stop?: 'exit' | 'fault' | 'endless-loop' | 'waiting';
  /** The line of the next instruction, or of the one that faulted. */
  line?: number;
  /** The library function that the next step will run. */
  inLibrary?: string;
  /** The next instruction, if its line does not say it: it was written as data, or by the run. */
  unlisted?: string;
  excerpt?: LibraryExcerpt;
  sourceLine?: number;
  /** Where the next instruction could go. */
  branch?: { line: number; taken: boolean };
  /** The lines of calls that have not returned. */
  callerLines: number[];
  canStepOut: boolean;
  /** Lines of data that the run has changed. */
  data: { line: number; value: string; isNew: boolean }[];
  registers: RegisterRow[];
  flags: RegisterRow[];
  stack: StackBox[];
  sentence: string;
  findings: FindingView[];
  output: string;
  /** Text in the library's buffers. It `isLost` once the program has ended. */
  unflushed?: { text: string; isLost: boolean; label: string; description: string };
  /** What the extra pane shows. */
  panel?: unknown;
}
