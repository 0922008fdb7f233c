import { RAW_BYTE } from '../syntax/decode-source.ts';
import { LIMITS } from '../syntax/limits.ts';
import { createLimitProblem, reject } from '../syntax/problem.ts';
import { parseStringBytes, parseStringText } from './strings.ts';
import type { Token } from '../syntax/syntax.ts';

/** COFF has a few names with `@` in them: `__real@3fc00000` and `@feat.00`. */
export const NAME = String.raw`(?:__(?:real|xmm|ymm)@|@feat\.|[\p{L}_.])(?:[\p{L}\p{N}_.$]|::(?=[\p{L}_$]))*`;
export const STRING = String.raw`"(?:[^"\\]|\\.)*"`;
/** GNU as lets the closing quote be left out. */
export const CHARACTER = String.raw`'(?:\\(?:[0-7]{1,3}|x[\da-fA-F]{1,2}|.)|[^\\])'?`;
const FLOAT = String.raw`(?:(?:\d+\.\d*|\.\d+)(?:[eE][-+]?\d+)?|\d+[eE][-+]?\d+)(?![\w.])`;
const PUNCTUATION = String.raw`<<|>>|<=|>=|==|!=|<>|&&|\|\||[!#-&(-~]`;
const TOKEN = new RegExp(
  String.raw`\s*(?:(${FLOAT})|(${NAME})|(\d\w*)|(${STRING})|(${CHARACTER})|(${PUNCTUATION})|(\S))`,
  'uy',
);

/** What word processors and web pages put in place of plain characters, where NFKC does not undo it. */
const TYPOGRAPHY: Readonly<Record<string, string>> = {
  '“': '"',
  '”': '"',
  '‘': "'",
  '’': "'",
  '–': '-',
  '—': '-',
  '−': '-',
  '。': '.',
  '、': ',',
  '【': '[',
  '】': ']',
};

/** An integer's spelling as `BigInt` reads it, or undefined if it is none. */
function normalizeInteger(word: string): string | undefined {
  if (/^(?:0|[1-9]\d*|0x[\da-f]+|0b[01]+)$/.test(word)) return word;
  if (/^0[0-7]+$/.test(word)) return `0o${word}`;
  return /^[\da-f]+h$/.test(word) ? `0x${word.slice(0, -1)}` : undefined;
}

function rejectCharacter(character: string, column: number): never {
  if (character === '"' || character === "'")
    reject({ kind: 'unclosed', opener: character, closer: character }, column);
  if (RAW_BYTE.test(character)) reject({ kind: 'not-utf-8' }, column);
  const plain = TYPOGRAPHY[character] ?? character.normalize('NFKC');
  return reject({ kind: 'stray-character', character, meant: plain === character ? undefined : plain }, column);
}

function getCharacterCode(literal: string, column: number): string {
  const [wide] = /[^\0-\x7f]/u.exec(literal) ?? [];
  return wide && !RAW_BYTE.test(wide) ? rejectCharacter(wide, column + 1) : `${parseStringBytes(`${literal}'`)[0]}`;
}

/**
 * Splits a statement that starts at `firstColumn`. The last token is `end`. `BigInt` can read the text of any
 * integer token. Where `quotesNames`, as in an instruction, text in double quotes is a name.
 */
export function tokenize(statement: string, firstColumn: number, quotesNames: boolean): Token[] {
  const tokens: Token[] = [];
  TOKEN.lastIndex = 0;
  for (let match; (match = TOKEN.exec(statement));) {
    const [, float, name, number, string, character, punctuation, stray] = match;
    let text = float ?? name ?? number ?? string ?? character ?? punctuation ?? stray;
    const column = firstColumn + TOKEN.lastIndex - text.length;
    let word = text.toLowerCase();
    let kind: Token['kind'] = float ? 'float' : punctuation ? 'punctuation' : 'name';
    if (stray) rejectCharacter(stray, column);
    if (string && quotesNames) text = parseStringText(string);
    else if (string) kind = 'string';
    else if (number ?? character) {
      const integer = number ? normalizeInteger(word) : getCharacterCode(text, column);
      if (integer) [kind, text, word] = ['integer', integer, integer];
    }
    // Each instruction set has parsers of its own, and this bounds how deep any of them goes.
    if (quotesNames && tokens.length > LIMITS.operators * 2) reject(createLimitProblem('operators'), column);
    tokens.push({ kind, text, word, column });
  }
  tokens.push({ kind: 'end', text: '', word: '', column: firstColumn + statement.length });
  return tokens;
}
