import type { TargetName, Task } from '../../core/index.ts';
import type { Language } from '../../strings/index.ts';
import type { Token } from '../highlight.ts';
import { joinTokens } from '../source-text.ts';
import type { CBuild } from '../variant.ts';

/** What the build hands to a code exercise. */
export interface ExerciseSpec {
  /** Its page's slug and its id. */
  name: `${string}/${string}`;
  language: Language;
  target: TargetName;
  task: Task;
  cases: string;
  /** Each case's two sides, for showing. */
  captions: { input: string; expected: string }[];
  show: string[];
  /** Code that the reader cannot change. */
  support?: Token[][];
  /** Present if the answer is in C. */
  cBuild?: CBuild;
}

export function joinTokenLines(lines: Token[][]): string {
  return lines.map(joinTokens).join('\n');
}

export function getSuppliedText({ support }: ExerciseSpec): string | undefined {
  return support && joinTokenLines(support);
}
