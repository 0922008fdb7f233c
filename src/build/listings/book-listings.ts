// The book's listings as the Markdown plugin finds them, without Astro.
import { createProcessor } from '@mdx-js/mdx';
import { globSync, readFileSync } from 'node:fs';
import type { Processor } from 'unified';
import { findListings } from './remark-listings.ts';
import type { Found } from './spec.ts';

function readChapterNumber(path: string): number {
  return Number(/^chapter: (\d+)/m.exec(readFileSync(path, 'utf8'))?.[1] ?? 0);
}

/** The English pages: those without a chapter number, and then the chapters in order. */
export function listChapterPaths(): string[] {
  return globSync('content/en/*.mdx')
    .sort()
    .sort((a, b) => readChapterNumber(a) - readChapterNumber(b));
}

export function findChapterListings(path: string): Found[] {
  return findListings(createProcessor() as unknown as Processor, path);
}

/** In the order of the file names. */
export function findBookListings(): Found[] {
  return listChapterPaths()
    .sort()
    .flatMap((path) => findChapterListings(path));
}
