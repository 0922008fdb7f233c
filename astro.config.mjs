import { unified } from '@astrojs/markdown-remark';
import mdx from '@astrojs/mdx';
import svelte from '@astrojs/svelte';
import { defineConfig } from 'astro/config';
import remarkCjkFriendly from 'remark-cjk-friendly';
import { createChunksPlugin } from './src/build/chunks.ts';
import { consoleCommands } from './src/build/console-commands.ts';
import { createDevServerPlugin } from './src/build/dev-server.ts';
import { remarkExercises } from './src/build/exercises/remark-exercises.ts';
import { createFingerprintIntegration } from './src/build/fingerprint.ts';
import { createFinishSiteIntegration } from './src/build/finish-site.ts';
import { createLibraryModulesPlugin } from './src/build/listings/library-text.ts';
import { createPrefetchIntegration } from './src/build/listings/prefetch.ts';
import { remarkListings } from './src/build/listings/remark-listings.ts';
import { createPageModulesPlugin } from './src/build/page-modules.ts';
import { remarkHeadings } from './src/build/remark-headings.ts';
import { createRetryImportsPlugin } from './src/build/retry-imports.ts';
import { cacheDirectory, outputDirectory, port } from './src/build/settings.ts';

export default defineConfig({
  outDir: outputDirectory,
  cacheDir: cacheDirectory,
  build: { format: 'preserve', inlineStylesheets: 'never' },
  integrations: [
    mdx(),
    svelte(),
    createPrefetchIntegration(),
    createFinishSiteIntegration(),
    createFingerprintIntegration(),
  ],
  server: { host: '127.0.0.1', port },
  devToolbar: { enabled: false },
  markdown: {
    processor: unified({ remarkPlugins: [remarkCjkFriendly, remarkHeadings, remarkExercises, remarkListings] }),
    shikiConfig: { theme: 'css-variables', transformers: [consoleCommands] },
  },
  vite: {
    cacheDir: `${cacheDirectory}/vite`,
    // An engine folds a `const` into the code that reads it, and loads a `var` every time.
    environments: { client: { build: { rolldownOptions: { output: { topLevelVar: false } } } } },
    plugins: [
      createChunksPlugin(),
      createPageModulesPlugin(),
      createLibraryModulesPlugin(),
      createDevServerPlugin(),
      createRetryImportsPlugin(),
    ],
    experimental: { renderBuiltUrl: (_file, { ssr, hostType }) => ({ relative: !ssr && hostType === 'js' }) },
  },
});
