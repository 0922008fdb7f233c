// Splits text into preprocessing tokens (C17 6.4). Line splices are removed first, and positions still refer to the
// text as it was written. A character that starts no token becomes one of kind `other`, which only the parser rejects.
import type { Diagnostics, Position } from './diagnostics.ts';

export interface Token extends Position {
  kind: 'identifier' | 'number' | 'character' | 'string' | 'punctuator' | 'other' | 'end';
  text: string;
  hasLeadingSpace: boolean;
  isLineStart: boolean;
  /** Set on a macro's name that was met inside that macro's own expansion. It never expands. */
  isExpansionDisabled?: boolean;
  /** The `#pragma pack` value in force. */
  packing?: number;
}

const KINDS = ['string', 'character', 'identifier', 'number', 'punctuator', 'other'] as const;
const TOKEN = new RegExp(
  [
    /(?:u8|[uUL])?"(?:[^"\\\n]|\\[^\n])*"/u,
    /[uUL]?'(?:[^'\\\n]|\\[^\n])*'/u,
    /[\p{ID_Start}_$][\p{ID_Continue}$]*/u,
    /\.?\d(?:[eEpP][+-]|[\w.])*/u,
    /\.\.\.|<<=|>>=|->|\+\+|--|<<|>>|&&|\|\||##|%:%:|<[:%]|[:%]>|%:|[-+*/%&|^<>=!]=|[-+*/%&|^<>=!~?:;,.#()[\]{}]/u,
    /["'](?:[^/\n]|\/(?![/*]))*|[^]/u,
  ]
    .map(({ source }) => `(${source})`)
    .join('|'),
  'uy',
);
const SPACE = /[^\S\n]+|\u200b|\/\/[^\n]*/y;
const DIGRAPHS = new Map(Object.entries({ '<:': '[', ':>': ']', '<%': '{', '%>': '}', '%:': '#', '%:%:': '##' }));

function matchToken(text: string, index: number): Pick<Token, 'kind' | 'text'> {
  TOKEN.lastIndex = index;
  const match = TOKEN.exec(text) as RegExpExecArray;
  return { kind: KINDS[match.indexOf(match[0], 1) - 1], text: match[0] };
}

/** The kind of token that `text` is, if it is exactly one. */
export function classifyToken(text: string): Token['kind'] | undefined {
  const match = matchToken(text, 0);
  return match.text === text ? match.kind : undefined;
}

/** The last token is of kind `end`. In assembly, a leading `$` marks an immediate and is no part of a name. */
export function tokenize(source: string, file: string, diagnostics: Diagnostics, isAssembly = false): Token[] {
  const lineStarts: number[] = [];
  let text = '';
  for (const line of source.replace(/^\ufeff/, '').split(/\r\n?|\n/)) {
    lineStarts.push(text.length);
    const trimmed = line.trimEnd();
    text += trimmed.endsWith('\\') ? trimmed.slice(0, -1) : `${line}\n`;
  }
  const tokens: Token[] = [];
  let [index, line, hasLeadingSpace, isLineStart] = [0, 1, false, true];
  const createToken = (kind: Token['kind'], spelling: string): Token => {
    while (lineStarts[line] <= index) line++;
    return { kind, text: spelling, file, line, column: index - lineStarts[line - 1] + 1, hasLeadingSpace, isLineStart };
  };
  while (index < text.length) {
    SPACE.lastIndex = index;
    if (text[index] === '\n') {
      index++;
      hasLeadingSpace = isLineStart = true;
    } else if (SPACE.test(text)) {
      index = SPACE.lastIndex;
      hasLeadingSpace = true;
    } else if (text.startsWith('/*', index)) {
      const end = text.indexOf('*/', index + 2);
      if (end < 0) diagnostics.abort('unterminated-comment', createToken('other', '/*'));
      index = end + 2;
      hasLeadingSpace = true;
    } else {
      const match =
        isAssembly && text[index] === '$' ? ({ kind: 'other', text: '$' } as const) : matchToken(text, index);
      tokens.push(createToken(match.kind, DIGRAPHS.get(match.text) ?? match.text));
      index += match.text.length;
      hasLeadingSpace = isLineStart = false;
    }
  }
  index = text.trimEnd().length;
  isLineStart = true;
  tokens.push({ ...createToken('end', ''), column: Math.max(1, index - lineStarts[line - 1] + 1) });
  return tokens;
}

export function joinTokens(tokens: readonly Token[]): string {
  return tokens.map(({ text, hasLeadingSpace }, index) => (index > 0 && hasLeadingSpace ? ` ${text}` : text)).join('');
}
