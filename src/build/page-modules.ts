import { readdirSync } from 'node:fs';
import type { Plugin } from 'vite';
import { LANGUAGES } from '../strings/index.ts';
import { onlySlugs } from './settings.ts';

const MODULE_ID = 'virtual:pages';

function listPageFiles(): { language: string; slug: string }[] {
  const languages = readdirSync('content').filter((directory) => directory in LANGUAGES);
  return languages.flatMap((language) =>
    readdirSync(`content/${language}`).flatMap((file) => {
      if (file.endsWith('.md')) throw new Error(`content/${language}/${file}: pages must be .mdx files.`);
      return file.endsWith('.mdx') ? [{ language, slug: file.slice(0, -'.mdx'.length) }] : [];
    }),
  );
}

/**
 * Lists the book's MDX files as the module `virtual:pages`. Unlike a content collection, this writes nothing
 * to the project, and a page left out of a draft build is never even compiled.
 */
export function createPageModulesPlugin(): Plugin {
  return {
    name: 'callret:pages',
    resolveId: (id) => (id === MODULE_ID ? `\0${MODULE_ID}` : undefined),
    load(id) {
      if (id !== `\0${MODULE_ID}`) return undefined;
      const files = listPageFiles().filter(({ slug }) => onlySlugs?.includes(slug) ?? true);
      const unknown = onlySlugs?.find((expected) => !files.some(({ slug }) => slug === expected));
      if (unknown) throw new Error(`CALLRET_ONLY names "${unknown}", but there is no such page.`);

      const imports = files.map(
        ({ language, slug }, i) => `import * as m${i} from '/content/${language}/${slug}.mdx';`,
      );
      const entries = files.map((file, i) => `{ ...${JSON.stringify(file)}, module: m${i} }`);
      return `${imports.join('\n')}\nexport default [${entries.join(', ')}];`;
    },
  };
}
