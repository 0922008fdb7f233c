import { createHighlighter, type Highlighter } from 'shiki';
import type { Target } from '../../core/index.ts';
import type { Token, TokenKind } from '../../debugger/highlight.ts';
import { loadLineHighlighter } from '../../debugger/load-source.ts';

const SCOPES: Record<Exclude<TokenKind, '' | 'm' | 'r'>, string[]> = {
  n: ['constant.numeric', 'keyword.other.unit'],
  l: ['entity.name.function'],
  d: ['keyword.control.directive'],
  s: ['string', 'punctuation.definition.string'],
  c: ['comment', 'punctuation.definition.comment'],
  k: ['keyword.control', 'keyword.other', 'storage'],
};
const KINDS = Object.keys(SCOPES) as (keyof typeof SCOPES)[];

/** The book's colours live in its style sheets, so this theme's "colours" only number the kinds of token. */
const THEME = {
  name: 'kinds',
  fg: '#ffffff',
  bg: '#ffffff',
  settings: KINDS.map((kind, index) => ({ scope: SCOPES[kind], settings: { foreground: `#00000${index}` } })),
};

let shiki: Promise<Highlighter> | undefined;

const tokenCache = new Map<string, Token[][]>();

/** Returns a function from text to the tokens of each line. Assembly is highlighted as the browser highlights an edit. */
export async function loadHighlighter(language: Target | 'c' | 'objective-c'): Promise<(text: string) => Token[][]> {
  if (typeof language !== 'string') {
    const highlightLine = await loadLineHighlighter(language.name);
    return (text) => text.split(/\r?\n/).map(highlightLine);
  }
  const highlighter = await (shiki ??= createHighlighter({ themes: [THEME], langs: ['c', 'objective-c'] }));
  return (text) =>
    tokenCache.getOrInsertComputed(`${language} ${text}`, () =>
      highlighter
        .codeToTokensBase(text, { lang: language, theme: THEME, tokenizeTimeLimit: 0 })
        .map((line) =>
          line.map(({ content, color }): Token => [KINDS[parseInt(color?.slice(1) ?? '', 16)] ?? '', content]),
        ),
    );
}
