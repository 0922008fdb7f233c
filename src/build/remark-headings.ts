import Slugger from 'github-slugger';
import type { Heading, Root } from 'mdast';
import { toString } from 'mdast-util-to-string';
import { basename, join, relative } from 'node:path';
import type { Processor, Transformer } from 'unified';
import { visit } from 'unist-util-visit';
import { DEFAULT_LANGUAGE } from '../strings/index.ts';
import { parseOriginal } from './listings/remark-listings.ts';
import { fail } from './listings/spec.ts';

function listHeadings(tree: Root): Heading[] {
  const headings: Heading[] = [];
  visit(tree, 'heading', (heading) => void headings.push(heading));
  return headings;
}

/** Gives every heading the anchor of the original page's, so that a link means the same place in each language. */
export function remarkHeadings(this: Processor): Transformer<Root> {
  return (tree, { path }) => {
    const file = relative('.', path);
    const original = join('content', DEFAULT_LANGUAGE, basename(file));
    const headings = listHeadings(tree);
    const originals = original === file ? headings : listHeadings(parseOriginal(this, original));
    const levels = (all: Heading[]): string => all.map(({ depth }) => depth).join();
    if (levels(headings) !== levels(originals)) {
      const outline = originals.map((heading) => `${'#'.repeat(heading.depth)} ${toString(heading)}`);
      fail({ file, line: 1 }, `its headings must be the original's: ${outline.join(', ')}`);
    }
    const slugger = new Slugger();
    headings.forEach((heading, index) => {
      heading.data = Object.assign({}, heading.data, { hProperties: { id: slugger.slug(toString(originals[index])) } });
    });
  };
}
