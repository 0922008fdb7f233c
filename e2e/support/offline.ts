import { test as base } from '@playwright/test';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { extractOfflineCopy } from '../../src/build/offline/extract.ts';

/** A `test` whose base URL is the downloadable zip, unpacked into an awkwardly named directory, with no network. */
export const offlineTest = base.extend<object, { offlineUrl: string }>({
  offlineUrl: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's dependencies from this pattern
    async ({}, use, { project, workerIndex }) => {
      const directory = resolve(project.outputDir, `我的 books ${workerIndex}`);
      extractOfflineCopy(directory);
      await use(pathToFileURL(join(directory, '/')).href);
    },
    { scope: 'worker' },
  ],
  baseURL: ({ offlineUrl }, use) => use(offlineUrl),
  offline: true,
});
