import type { SourceLocation } from '../program/source-location.ts';

/** What can be wrong between the files of a program. */
export type LinkProblem =
  | { kind: 'multiple-definition'; name: string; other: SourceLocation }
  /** Another file defines the name, and does not export it. */
  | { kind: 'not-global'; name: string; definition: SourceLocation }
  | { kind: 'paste-among-files' };
