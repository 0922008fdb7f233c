import { HTMLElement, parse, type Node } from 'node-html-parser';

/** The text under one heading. Its URL is relative to any page of the same language. */
export interface Section {
  url: string;
  page: string;
  heading: string;
  text: string;
  /** Its listings, which count for less than its prose. */
  code: string;
}

const IGNORED = 'script, style, svg, select, textarea, [data-action], [data-search-ignore], [aria-hidden="true"]';
const CODE = 'pre, [data-listing], .source';
const HEADINGS = new Set(['h2', 'h3', 'dt']);
const INLINE = new Set(['a', 'b', 'code', 'em', 'i', 'kbd', 'span', 'strong', 'sub', 'sup']);

function collapseWhitespace(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** A heading with an id starts a section, and so does a table row with one, named by its first cell. */
function findHeading(element: HTMLElement): HTMLElement | undefined {
  if (!element.id) return undefined;
  if (element.localName === 'tr') return element.firstElementChild;
  return HEADINGS.has(element.localName) ? element : undefined;
}

/** Splits a built page into the sections that search can link to. */
export function splitIntoSections(html: string, url: string): Section[] {
  const article = parse(html, { blockTextElements: { script: true, style: true } }).querySelector('article');
  if (!article) return [];
  for (const element of article.querySelectorAll(IGNORED)) element.remove();

  const title = article.querySelector('h1')!;
  const page = collapseWhitespace(title.text);
  const sections = [{ url, page, heading: page, text: '', code: '' }];
  const listings = new Set(article.querySelectorAll(CODE));
  let heading = title;

  function visit(node: Node, outer: 'text' | 'code'): void {
    if (!(node instanceof HTMLElement)) {
      sections.at(-1)![outer] += node.text;
      return;
    }
    const started = findHeading(node);
    if (started) {
      heading = started;
      sections.push({ url: `${url}#${node.id}`, page, heading: collapseWhitespace(heading.text), text: '', code: '' });
    }
    if (node === heading) return;
    const gap = INLINE.has(node.localName) ? '' : ' ';
    const field = listings.has(node) ? 'code' : outer;
    sections.at(-1)![field] += gap;
    for (const child of node.childNodes) visit(child, field);
    sections.at(-1)![field] += gap;
  }

  visit(article, 'text');
  return sections.map((section) => ({
    ...section,
    text: collapseWhitespace(section.text),
    code: collapseWhitespace(section.code),
  }));
}
