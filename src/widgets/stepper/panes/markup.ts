import type { Token } from '../../../debugger/highlight.ts';

/** A highlighted line as one string. Drawn token by token, a chapter's lines would take ten thousand effects. */
export function renderMarkup(tokens: readonly Token[]): string {
  return tokens
    .map(([kind, text]) => {
      const escaped = text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
      const item = kind === 'm' || kind === 'r' ? ` data-item="${kind}"` : '';
      return kind ? `<span class="${kind}"${item}>${escaped}</span>` : escaped;
    })
    .join('');
}
