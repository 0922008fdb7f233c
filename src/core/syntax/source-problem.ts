import type { TargetName } from '../abi/targets.ts';
import type { Limit } from './limits.ts';

/** What the assembler can find wrong apart from instructions. */
export type SourceProblem =
  | { kind: 'unknown-directive'; name: string; suggestion?: string }
  | { kind: 'not-utf-8' }
  | { kind: 'over-limit'; limit: Limit; maximum: number }
  | { kind: 'stray-character'; character: string; meant: string | undefined }
  | { kind: 'unclosed'; opener: string; closer: string }
  | { kind: 'unopened'; opener: string; closer: string }
  | { kind: 'bad-number'; text: string }
  | { kind: 'division-by-zero' }
  | { kind: 'not-constant' }
  | { kind: 'unrelocatable-expression' }
  | { kind: 'unknown-modifier'; name: string }
  | { kind: 'duplicate-symbol'; name: string; firstLine: number }
  /** A duplicate symbol, where the text seems to be several files joined into one. */
  | { kind: 'concatenated-files'; name: string; firstLine: number }
  | { kind: 'undefined-symbol'; name: string; suggestion?: string }
  | { kind: 'undefined-numeric-label'; label: string; direction: 'before' | 'after' }
  | { kind: 'misspelt-register'; name: string; suggestion: string }
  | { kind: 'circular-definition'; name: string }
  | { kind: 'bad-alignment'; value: bigint }
  | { kind: 'misaligned-instruction'; multipleOf: number }
  | { kind: 'moves-backwards'; distance: number }
  | { kind: 'contents-in-bss'; section: string }
  | { kind: 'unsettled-layout' }
  | { kind: 'macro-arguments'; name: string; parameters: readonly string[] }
  /** From `.error`. */
  | { kind: 'requested-error'; message: string }
  | { kind: 'foreign-comment'; marker: string; comment: string }
  /** Text after `;` is prose here, and a valid statement on `statementLine`. */
  | { kind: 'mixed-semicolons'; statementLine: number }
  | { kind: 'ambiguous-target'; targets: readonly [TargetName, TargetName] }
  | { kind: 'ambiguous-instruction-set' }
  | { kind: 'hidden-data'; name: string }
  | { kind: 'c-source' }
  | { kind: 'unsupported'; feature: Unsupported; name: string }
  | { kind: 'wrong-target'; given: TargetName; likely: TargetName }
  | { kind: 'overlapping-paste'; address: number; firstLine: number };

type Unsupported = 'thread-local' | 'other-files' | 'preprocessor' | 'other-assembler';
