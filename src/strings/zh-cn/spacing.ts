const CODE = /`[^`]*`/g;
const HAN_THEN_LATIN = /(\p{Script=Han})(?=[\w`(&#$"'+-]|…[\da-f])/gu;
const LATIN_THEN_HAN = /([\w`)\]"'*])(?=\p{Script=Han})/gu;

/**
 * Puts a space wherever Chinese meets Latin letters, digits or code, which only the finished sentence shows.
 * What stands between backticks may be the reader's own text, and is left alone.
 */
export function addSpacing(text: string): string {
  const code: string[] = text.match(CODE) ?? [];
  return text
    .replace(CODE, '``')
    .replace(HAN_THEN_LATIN, '$1 ')
    .replace(LATIN_THEN_HAN, '$1 ')
    .replace(/``/g, () => code.shift() ?? '``');
}

/** 甲、乙和丙 */
export function formatList(items: readonly string[], last = '和'): string {
  return addSpacing(items.length < 2 ? items.join('') : `${items.slice(0, -1).join('、')}${last}${items.at(-1)}`);
}
