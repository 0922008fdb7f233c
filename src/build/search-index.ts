import { parse } from 'node-html-parser';
import { posix } from 'node:path';
import { splitIntoSections } from './search-sections.ts';

/** Returns the search index, a classic script, for one language's pages. `pages` maps a file name to its HTML. */
export function renderSearchIndex(pages: Map<string, string>): string {
  // Any page lists the contents, which give the reading order. The front page is not among them, and so comes first.
  const [anyPage] = pages.values();
  const order = parse(anyPage)
    .querySelectorAll('#contents-panel a[href]')
    .map((entry) => posix.basename(entry.getAttribute('href')!));
  const sections = [...pages]
    .sort(([a], [b]) => order.indexOf(a) - order.indexOf(b))
    .flatMap(([name, html]) => splitIntoSections(html, name));
  return `callretSections = ${JSON.stringify(sections)};\n`;
}
