import { removeCommentsAndStrings } from '../abi/evidence.ts';
import { CHARACTER, NAME, STRING } from './lexer.ts';
import type { Diagnostic } from '../syntax/problem.ts';
import { parseStringText } from './strings.ts';

export interface Statement {
  text: string;
  line: number;
  column: number;
  /** It follows a `;` that starts the line or follows a space, so its author may have meant a comment. */
  afterSemicolon: boolean;
}

const LABEL = new RegExp(
  String.raw`^(${NAME}|\d+|${STRING})\s*:(?!(?:lo12|got|lower16|upper16|abs_g|pg_hi)\w*:)\s*`,
  'iu',
);

/** What web pages leave in copied text, and a terminal's colour codes. */
// eslint-disable-next-line no-control-regex -- colour codes start with ESC
const INVISIBLE = /[\u200b\u2060\ufeff]|\u001b\[[\d;]*m/g;

/** Strings keep such characters, unless the code has them too, which shows that copying put them there. */
export function splitLines(text: string): string[] {
  const body = text.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
  const isClean = (part: string): boolean => !part.includes('\u00a0') && part.search(INVISIBLE) < 0;
  if (isClean(body) || isClean(removeCommentsAndStrings(body, 'comment'))) return body.split('\n');
  return body.replace(INVISIBLE, '').replaceAll('\u00a0', ' ').split('\n');
}

interface SplitText {
  statements: Statement[];
  /** The comments that are whole lines and start with `#`. */
  hashLines: Statement[];
  diagnostics: Diagnostic[];
}

/** Takes out comments, and splits at `;` where that starts none. */
export function splitStatements(lines: readonly string[], comments: readonly string[]): SplitText {
  const markers = ['//', ...comments];
  const landmark = new RegExp(String.raw`${STRING}|${CHARACTER}|\\.|/\*|${markers.join('|')}|[;#]`, 'g');
  const statements: Statement[] = [];
  const hashLines: Statement[] = [];
  const diagnostics: Diagnostic[] = [];
  const lastCloserLine = lines.findLastIndex((text) => text.includes('*/')) + 1;
  let openComment: { line: number; column: number } | undefined;

  lines.forEach((source, index) => {
    const line = index + 1;
    let text = source;
    let start = 0;
    let afterSemicolon = false;
    let hasOperation = false;

    function finish(end: number): void {
      const piece = text.slice(start, end).trimStart();
      if (piece) statements.push({ text: piece.trimEnd(), line, column: end - piece.length + 1, afterSemicolon });
    }

    /** Blanks keep the columns of what follows. */
    function blankComment(from: number, inside: number): void {
      const close = text.indexOf('*/', inside);
      const end = close < 0 ? text.length : close + 2;
      openComment = close < 0 ? (openComment ?? { line, column: from + 1 }) : undefined;
      text = text.slice(0, from) + ' '.repeat(end - from) + text.slice(end);
    }

    if (openComment) blankComment(0, 0);
    landmark.lastIndex = 0;
    for (let match; (match = landmark.exec(text));) {
      if (match[0] === '#' && !hasOperation) {
        const before = text.slice(start, match.index).trim();
        if (!before && start === 0)
          hashLines.push({ text: text.slice(match.index).trimEnd(), line, column: match.index + 1, afterSemicolon });
        // On every target, `#` starts a comment where a statement could start.
        if (!splitLabels({ text: before, line, column: 1, afterSemicolon }).rest.text) return finish(match.index);
        hasOperation = true;
      }
      if (markers.includes(match[0])) return finish(match.index);
      // After a `;` that may start a comment, `/*` must not hide the lines below unless something closes it.
      if (match[0] === '/*' && afterSemicolon && line > lastCloserLine) continue;
      if (match[0] === '/*') blankComment(match.index, match.index + 2);
      else if (match[0] === ';') {
        finish(match.index);
        afterSemicolon ||= /\s/.test(text[match.index - 1] ?? ' ');
        hasOperation = false;
        start = match.index + 1;
      }
    }
    finish(text.length);
  });
  if (openComment) diagnostics.push({ problem: { kind: 'unclosed', opener: '/*', closer: '*/' }, ...openComment });
  return { statements, hashLines, diagnostics };
}

/** The labels at the start of a statement, each with its name for text, and what is left. */
export function splitLabels(statement: Statement): { labels: Statement[]; rest: Statement } {
  const labels: Statement[] = [];
  let rest = statement;
  for (let match; rest.text.includes(':') && (match = LABEL.exec(rest.text));) {
    labels.push({ ...rest, text: parseStringText(match[1]) });
    rest = { ...rest, text: rest.text.slice(match[0].length), column: rest.column + match[0].length };
  }
  return { labels, rest };
}

/** The first word of a statement, in lower case. */
export function getHead(text: string): string {
  return /^[\p{L}\d_.$]*/u.exec(text)?.[0].toLowerCase() ?? '';
}
