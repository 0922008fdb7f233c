import type { AstroIntegration } from 'astro';
import { readFileSync, writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { fileURLToPath } from 'node:url';
import { listFiles } from './files.ts';
import { buildOfflineArchive } from './offline/archive.ts';
import { relativizeCss, relativizeHtml } from './relative-urls.ts';
import { renderSearchIndex } from './search-index.ts';
import { writeServiceWorker } from './service-worker.ts';
import { ARCHIVE_NAME, onlySlugs, SEARCH_INDEX_NAME, siteUrl } from './settings.ts';
import { renderSitemap } from './sitemap.ts';
import { findMissingStrings } from './string-parity.ts';

function makeUrlsRelative(directory: string): void {
  for (const path of listFiles(directory)) {
    const file = join(directory, path);
    if (path.endsWith('.html')) writeFileSync(file, relativizeHtml(readFileSync(file, 'utf8'), path));
    if (path.endsWith('.css')) writeFileSync(file, relativizeCss(readFileSync(file, 'utf8')));
  }
}

function writeSearchIndexes(directory: string, pages: string[]): void {
  for (const [languageDirectory, paths] of Map.groupBy(pages, (path) => posix.dirname(path))) {
    const htmlByName = new Map(
      paths.map((path) => [posix.basename(path), readFileSync(join(directory, path), 'utf8')]),
    );
    writeFileSync(join(directory, languageDirectory, SEARCH_INDEX_NAME), renderSearchIndex(htmlByName));
  }
}

/** Everything that is derived from the rendered pages. */
export function createFinishSiteIntegration(): AstroIntegration {
  return {
    name: 'callret:finish',
    hooks: {
      'astro:build:start': () => {
        const missing = onlySlugs ? [] : findMissingStrings();
        if (missing.length > 0) throw new Error(`These strings need translating:\n${missing.join('\n')}`);
      },
      'astro:build:done': async ({ dir }) => {
        const directory = fileURLToPath(dir);
        const pages = listFiles(directory).filter((path) => path.endsWith('.html') && path !== '404.html');
        makeUrlsRelative(directory);
        writeSearchIndexes(directory, pages);
        if (onlySlugs) return;
        // The archive lists the directory at once, so it never holds the service worker.
        const [archive] = await Promise.all([buildOfflineArchive(directory), writeServiceWorker(directory)]);
        writeFileSync(join(directory, ARCHIVE_NAME), archive);
        if (siteUrl) writeFileSync(join(directory, 'sitemap.xml'), renderSitemap(pages, siteUrl));
      },
    },
  };
}
