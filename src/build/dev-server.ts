// What `npm run dev` needs beyond Astro's own server.
import { readdirSync } from 'node:fs';
import { posix, relative } from 'node:path';
import { normalizePath, type Plugin } from 'vite';
import { DEFAULT_LANGUAGE, LANGUAGES } from '../strings/index.ts';
import { renderSearchIndex } from './search-index.ts';
import { onlySlugs, SEARCH_INDEX_NAME } from './settings.ts';

/** The build reads these with `node:fs` and caches the result, so Vite's module graph does not know of them. */
const UNTRACKED_SOURCE = /^content\/(listings|libraries)\//;

async function fetchSearchIndex(origin: string, language: string): Promise<string> {
  const root = new URL(language === DEFAULT_LANGUAGE ? '' : `${language}/`, origin);
  const slugs = onlySlugs ?? readdirSync(`content/${language}`).map((file) => posix.basename(file, '.mdx'));
  const pages = new Map<string, string>();
  for (const slug of slugs) pages.set(`${slug}.html`, await (await fetch(new URL(`${slug}.html`, root))).text());
  return renderSearchIndex(pages);
}

export function createDevServerPlugin(): Plugin {
  return {
    name: 'callret:dev-server',
    enforce: 'pre',
    configureServer(server) {
      for (const language of Object.keys(LANGUAGES)) {
        const path = posix.join('/', language === DEFAULT_LANGUAGE ? '' : language, SEARCH_INDEX_NAME);
        server.middlewares.use(path, (_request, response, next) => {
          fetchSearchIndex(server.resolvedUrls!.local[0], language).then(
            (script) => response.setHeader('Content-Type', 'text/javascript').end(script),
            next,
          );
        });
      }
    },
    hotUpdate({ file }) {
      if (!UNTRACKED_SOURCE.test(normalizePath(relative('.', file)))) return undefined;
      return [...this.environment.moduleGraph.idToModuleMap.values()].filter(({ id }) =>
        /\/src\/build\/(listings|exercises)\/|virtual:libraries/.test(id ?? ''),
      );
    },
  };
}
