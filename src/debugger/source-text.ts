// Highlighted, annotated lines of assembly or C, as a pane shows them.
import type { Token } from './highlight.ts';

export interface CodeLine {
  tokens: Token[];
  /** The same instruction in the architecture's other dialect. */
  alternateTokens?: Token[];
  address?: string;
  bytes?: string;
  /** The name of its instruction definition, which keys its description. */
  definitionName?: string;
  /** The line of C that it was compiled from. */
  sourceLine?: number;
}

export interface LineRange {
  first: number;
  last: number;
}

/** Lines that are folded away until the reader asks for them. */
export interface Fold extends LineRange {
  label: string;
}

export interface SourceText {
  lines: CodeLine[];
  /** The part to show, if not all. */
  range?: LineRange;
  folds: Fold[];
}

export function joinTokens(tokens: readonly Token[]): string {
  return tokens.map(([, text]) => text).join('');
}

export function getPlainText({ lines }: Pick<SourceText, 'lines'>): string {
  return lines.map(({ tokens }) => joinTokens(tokens)).join('\n');
}

export function containsLine({ first, last }: LineRange, line: number | undefined): boolean {
  return line !== undefined && line >= first && line <= last;
}
