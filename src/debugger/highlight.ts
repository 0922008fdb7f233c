import type { Vocabulary } from '../core/index.ts';

/** Mnemonic, register, number, label, directive, string, comment, keyword, or plain. */
export type TokenKind = 'm' | 'r' | 'n' | 'l' | 'd' | 's' | 'c' | 'k' | '';

export type Token = [kind: TokenKind, text: string];

/** The earliest match wins, and the first rule among equals. Patterns suit both JavaScript and TextMate. */
export interface Rule {
  kind: TokenKind;
  pattern: string;
}

function createAlternation(messages: readonly string[]): string {
  const longestFirst = messages.toSorted((a, b) => b.length - a.length);
  return longestFirst.map(RegExp.escape).join('|');
}

/** A group of a disassembly's bytes. One mnemonic is spelled like two of them. */
const BYTES = '(?!fadd )(?:[\\da-f]{2}){1,4}(?: |$)';
/** A disassembly's address. A short one could be a label, unless bytes follow. */
const ADDRESS = `(?:\\s+[\\da-f]|\\d)[\\da-f]{3,}|\\s+[\\da-f]+(?=:\\s+${BYTES})`;

/** The grammar of one architecture's assembly, from its own tables. It is matched without regard to case. */
export function createAssemblyRules({ mnemonics, registers, comments }: Vocabulary): Rule[] {
  const [before, after] = ['(?<![\\w.$])', '(?![\\w$])'];
  return [
    { kind: 'c', pattern: `(?:${createAlternation(['//', ...comments])}).*|/\\*.*?\\*/|^\\s*#(?![\\d-]).*` },
    { kind: 's', pattern: '"(?:[^"\\\\]|\\\\.)*"' },
    { kind: 'c', pattern: `^(?:${ADDRESS}):\\s+(?:${BYTES})*` },
    { kind: 'l', pattern: '^\\s*[\\w.$@]+:|<[^<>\\s]+>:?' },
    { kind: 'd', pattern: `(?<=^|\\s)(?<![,\\w] )\\.(?!L)[a-z_]\\w*` },
    { kind: 'r', pattern: `%?${before}(?:${createAlternation(registers)})(?:\\.\\d*[bhsd])?${after}` },
    { kind: 'm', pattern: `${before}(?:${createAlternation(mnemonics)})(?:\\.\\w+)*${after}(?![,\\]])` },
    {
      kind: 'n',
      pattern: `[$#]?-?${before.replace('$', '')}(?:0x[\\da-f]+|[\\da-f]+(?= <[^<\\s])|\\d+(?:\\.\\d+(?:e[+-]?\\d+)?)?)${after}`,
    },
  ];
}

const C_KEYWORDS =
  `_Alignas _Alignof _Bool _Generic _Noreturn _Static_assert auto bool break case char const continue default
do double else enum extern float for goto if inline int long register restrict return short signed sizeof static struct
switch typedef union unsigned void volatile while`.split(/\s/);

/** A line is highlighted alone, so the inside of a block comment is known only by its leading star. */
export const C_RULES: Rule[] = [
  { kind: 'c', pattern: String.raw`//.*|/\*.*?(?:\*/|$)|^\s*\*(?:\s.*|/|$)` },
  { kind: 's', pattern: String.raw`"(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.)*'|(?<=#\s*include\s*)<.*?>` },
  { kind: 'd', pattern: String.raw`#\s*\w+` },
  { kind: 'k', pattern: String.raw`\b(?:${C_KEYWORDS.join('|')})\b` },
  { kind: 'l', pattern: String.raw`\b[a-z_]\w*(?=\()` },
  { kind: 'n', pattern: String.raw`\b\d[\w.]*` },
];

/** Returns a function from one line to its tokens. */
export function createHighlighter(rules: readonly Rule[]): (line: string) => Token[] {
  const pattern = new RegExp(rules.map((rule) => `(${rule.pattern})`).join('|'), 'gi');
  return (line) => {
    const tokens: Token[] = [];
    let end = 0;
    for (const { index, 0: text, ...groups } of line.matchAll(pattern)) {
      if (index > end) tokens.push(['', line.slice(end, index)]);
      tokens.push([rules.find((_, rule) => groups[rule + 1] !== undefined)?.kind ?? '', text]);
      end = index + text.length;
    }
    return end < line.length ? [...tokens, ['', line.slice(end)]] : tokens;
  };
}
