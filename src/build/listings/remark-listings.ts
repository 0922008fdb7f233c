import type { Code, Root } from 'mdast';
import type { MdxJsxAttribute, MdxJsxFlowElement, MdxJsxTextElement } from 'mdast-util-mdx-jsx';
import { readFileSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import type { Processor, Transformer } from 'unified';
import { visit } from 'unist-util-visit';
import { DEFAULT_LANGUAGE } from '../../strings/index.ts';
import { fail, type Attributes, type Found } from './spec.ts';

export type Element = MdxJsxFlowElement | MdxJsxTextElement;

/** Elements that speak of a listing: the one that `listing` names, or else the last one before them. */
const POINTERS = new Set(['At', 'Value', 'Predict', 'Choice']);

export function createAttribute(name: string, value: unknown): MdxJsxAttribute {
  return { type: 'mdxJsxAttribute', name, value: JSON.stringify(value) };
}

export function readAttributes({ attributes }: Element): Attributes {
  const entries = attributes.flatMap((entry) => (entry.type === 'mdxJsxAttribute' ? [entry] : []));
  return Object.fromEntries(
    entries.map(({ name, value }) => [name, typeof value === 'object' ? (value?.value ?? '') : (value ?? '')]),
  );
}

function readFenceAttributes({ lang, meta, value }: Code): Attributes {
  const options = [...(meta ?? '').matchAll(/([^\s=]+)(?:="([^"]*)"|=(\S+))?/g)];
  return {
    target: lang ?? '',
    code: value,
    ...Object.fromEntries(options.map(([, name, quoted, bare]) => [name, quoted ?? bare ?? ''])),
  };
}

/** Turns every fence into a `Listing` element, and returns all the listings in order. */
function collect(tree: Root, file: string): Map<Element, Found> {
  const listings = new Map<Element, Found>();
  visit(tree, (node, index, parent) => {
    const isFence = node.type === 'code' && node.lang !== 'console';
    if (!isFence && !(node.type === 'mdxJsxFlowElement' && node.name === 'Listing')) return;
    const element: MdxJsxFlowElement = { type: 'mdxJsxFlowElement', name: 'Listing', attributes: [], children: [] };
    const given = node.type === 'code' ? readFenceAttributes(node) : readAttributes(node);
    const found = {
      attributes: { id: `listing-${listings.size + 1}`, ...given },
      file,
      line: node.position?.start.line ?? 1,
    };
    if ([...listings.values()].some(({ attributes }) => attributes.id === found.attributes.id)) {
      fail(found, `two listings are named ${found.attributes.id}`);
    }
    listings.set(element, found);
    if (parent && index !== undefined) parent.children[index] = element;
  });
  return listings;
}

/** A translation names each listing and may retitle it; all else comes from the original, in the same order. */
function share(listings: Map<Element, Found>, originals: Found[], file: string): void {
  const ids = (all: Found[]): string => all.map(({ attributes }) => attributes.id).join(', ');
  if (ids([...listings.values()]) !== ids(originals))
    fail({ file, line: 1 }, `its listings must be the original's: ${ids(originals)}`);
  [...listings].forEach(([element, found], index) => {
    const { id: _id, title, captions, ...copied } = found.attributes;
    if (Object.keys(copied).length > 0) fail(found, 'a translated listing takes only `id`, `title` and `captions`');
    if (title === undefined && originals[index].attributes.title !== undefined)
      fail(found, 'the title needs translating');
    listings.set(element, {
      ...originals[index],
      attributes: { ...originals[index].attributes, ...(title && { title }), ...(captions && { captions }) },
    });
  });
}

/** By source text. Three plugins read each original, and parsing costs far more than a copy. */
const originalTrees = new Map<string, Root>();

/** The page that a translation follows. */
export function parseOriginal(processor: Processor, path: string): Root {
  // Blank lines in place of the frontmatter keep the line numbers.
  const text = readFileSync(path, 'utf8').replace(/^---\n.*?\n---/s, (head) => head.replace(/.+/g, ''));
  return structuredClone(originalTrees.getOrInsertComputed(text, () => processor.parse(text) as Root));
}

/** The listings of an English page, in order. */
export function findListings(processor: Processor, path: string): Found[] {
  return [...collect(parseOriginal(processor, path), path).values()];
}

/** Gives each listing, and each element that speaks of one, all that was said about it. */
export function remarkListings(this: Processor): Transformer<Root> {
  return (tree, { path }) => {
    const file = relative('.', path);
    const listings = collect(tree, file);
    const original = join('content', DEFAULT_LANGUAGE, basename(file));
    if (original !== file) {
      share(listings, findListings(this, original), file);
    }
    const all = [...listings.values()];
    let nearest = all.at(0);
    visit(tree, (node) => {
      if (node.type !== 'mdxJsxFlowElement' && node.type !== 'mdxJsxTextElement') return;
      const here = { file, line: node.position?.start.line ?? 1 };
      if (listings.has(node)) {
        nearest = listings.get(node);
        node.attributes = [createAttribute('found', nearest)];
      }
      if (!POINTERS.has(node.name ?? '')) return;
      const { listing, at } = readAttributes(node);
      if (node.name === 'Choice' && at === undefined) return;
      const meant = listing === undefined ? nearest : all.find(({ attributes }) => attributes.id === listing);
      node.attributes.push(
        createAttribute('found', meant ?? fail(here, `there is no listing ${listing ?? 'on this page'}`)),
        createAttribute('here', here),
      );
    });
  };
}
