import type { Convention } from '../abi/convention.ts';
import type { History } from '../machine/history.ts';
import type { Machine } from '../machine/machine.ts';
import type { Register } from '../machine/registers.ts';
import type { Author } from '../program/program.ts';
import type { CallTracker } from './call-tracker.ts';
import type { FindingDetail } from './finding.ts';
import type { ReplayQueries } from './replay-queries.ts';

/** What an investigation has to work with. */
export interface AnalysisContext {
  readonly machine: Machine;
  readonly history: History;
  readonly tracker: CallTracker;
  readonly replay: ReplayQueries;
  /** The lowest address of the stack and the first above it; undefined where the program places its own. */
  readonly stack: { bottom: number; top: number } | undefined;
  getFunctionName(address: number): string;
  startsFunction(address: number): boolean;
  /** Who wrote the code at an address, as far as its text shows. */
  getAuthor(address: number): Author;
  isLibrary(address: number): boolean;
  getConventionAt(address: number): Convention;
}

/** A finding, with addresses in place of lines. */
export type Diagnosis = FindingDetail & { address: number; cause: number };

export function listsRegister({ machine }: AnalysisContext, names: readonly string[], register: Register): boolean {
  return names.some((name) => machine.architecture.registers.find(name)?.whole === register.whole);
}
