/** A cell with no more Han characters than this is a word or two. */
const MAX_TERM_CHARS = 5;

/**
 * Chinese may break between any two characters, so a narrow table would squeeze a column down to one or two.
 * CSS cannot tell a term, which should stay whole, from a phrase, which must wrap; this marks each cell as one of them.
 */
export function markChineseCells(html: string): string {
  return html.replace(/<(t[hd])\b(?=[^>]*>(.*?)<\/\1>)/gs, (tag, _name, content: string) => {
    const length = content.replace(/<[^>]*>/g, '').match(/\p{Script=Han}/gu)?.length;
    return length ? `${tag} data-cell="${length > MAX_TERM_CHARS ? 'phrase' : 'term'}"` : tag;
  });
}
