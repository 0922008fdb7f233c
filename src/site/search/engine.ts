import MiniSearch from 'minisearch';
import type { Section } from '../../build/search-sections.ts';

export interface Hit extends Omit<Section, 'text' | 'code'> {
  /** Plain text and matches in turn: the odd entries are matches. */
  excerpt: string[];
}

const MAX_HITS = 20;
const EXCERPT_LEAD = 50;
const EXCERPT_LENGTH = 170;
const PHRASE_BOOST = 10;
/** The first section to mention something this often is taken to be the one that teaches it. */
const MIN_TEACHING_MENTIONS = 3;
const TEACHING_BOOST = 2;

/** Words, with Han characters taken singly and in pairs: word segmenters mis-split technical terms. */
function tokenize(text: string): string[] {
  const messages = text.match(/\p{sc=Han}|(?:(?!\p{sc=Han})[\p{L}\p{N}])+/gu) ?? [];
  const pairs = Array.from(text.matchAll(/(?=(\p{sc=Han}{2}))/gu), ([, pair]) => pair);
  return [...messages, ...pairs];
}

function createExcerpt(text: string, phrase: string, terms: string[]): string[] {
  // Terms hold only letters and digits, so they need no escaping.
  const alternatives = terms
    .toSorted((a, b) => b.length - a.length)
    .map((term) => (/^\w+$/.test(term) ? `(?<![a-z0-9])${term}(?![a-z0-9])` : term));
  const matcher = new RegExp(`(${alternatives.join('|')})`, 'i');
  const phraseAt = text.toLowerCase().indexOf(phrase);
  const matchAt = phraseAt >= 0 ? phraseAt : text.search(matcher);
  const start = matchAt > EXCERPT_LEAD ? matchAt - EXCERPT_LEAD : 0;
  const end = start + EXCERPT_LENGTH;

  let excerpt = text.slice(start, end);
  if (start > 0) excerpt = excerpt.replace(/^\w{0,20} ?/, '…');
  if (end < text.length) excerpt = excerpt.replace(/ ?\w{0,20}$/, '…');
  return excerpt.split(matcher);
}

function countMentions(text: string, phrase: string): number {
  const between = text.toLowerCase().split(phrase);
  return between.filter((after, index) => index > 0 && !/^\w/.test(after) && !/\w/.test(between[index - 1].slice(-1)))
    .length;
}

/** The sections come in reading order. */
export function createSearch(sections: Section[]): (query: string) => Hit[] {
  const index = new MiniSearch({
    fields: ['heading', 'text', 'code'],
    tokenize,
    searchOptions: {
      combineWith: 'AND',
      boost: { heading: 4, code: 0.2 },
      prefix: (_term, position, terms) => position === terms.length - 1,
    },
  });
  index.addAll(sections.map((section, id) => ({ id, ...section })));
  const wholeTexts = sections.map(({ heading, text, code }) => `${heading} ${text} ${code}`.toLowerCase());

  return (typed) => {
    // NFKC turns the full-width letters and digits of a Chinese keyboard into ASCII.
    const phrase = typed.normalize('NFKC').trim().replace(/\s+/g, ' ').toLowerCase();
    const teaching = sections.findIndex(({ text }) => countMentions(text, phrase) >= MIN_TEACHING_MENTIONS);
    const boostDocument = (id: number): number =>
      (wholeTexts[id].includes(phrase) ? PHRASE_BOOST : 1) * (id === teaching ? TEACHING_BOOST : 1);
    return index
      .search(phrase, { boostDocument })
      .slice(0, MAX_HITS)
      .map(({ id, terms }) => {
        const { text, code, ...place } = sections[id];
        return { ...place, excerpt: createExcerpt(`${text} ${code}`.trim(), phrase, terms) };
      });
  };
}
