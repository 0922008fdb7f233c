import { expect, test, type Page } from '@playwright/test';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeServiceWorker } from '../src/build/service-worker.ts';
import { outputDirectory } from '../src/build/settings.ts';
import { serve } from '../src/cli/serve.ts';
import { CHAPTER, openWorkbench } from './support/exercises.ts';
import { hydrateIsland } from './support/islands.ts';
import { offlineTest } from './support/offline.ts';
import { builtPages } from './support/pages.ts';
import { watchForProblems } from './support/problems.ts';
import { openListing } from './support/stepper.ts';

/** Opens a page and scrolls to each island on show, which must hydrate. */
async function visit(page: Page, url: string) {
  await page.goto(url);
  for (const island of await page.locator('astro-island:has(> :visible)').all()) {
    await hydrateIsland(island.locator('> :visible').first());
  }
  await expect(page.locator('h1')).toHaveCSS('font-family', /Source Serif/);
}

async function searchAndFollow(page: Page) {
  await page.getByRole('button', { name: 'Search' }).click();
  await page.keyboard.type('borrow another processor');
  await page.getByRole('dialog').getByRole('link').first().click();
  await expect(page).toHaveURL(/on-your-machine\.html#borrow-another-processor$/);
}

/** Does what needs code that is loaded on demand: steps, edits and is graded. Then finds the work saved. */
async function exerciseLazyFeatures(page: Page, root: string) {
  const call = await openListing(page, `${root}index.html`, 'first-call');
  await call.press('step');
  await call.atStep(1);
  await call.press('edit');
  await call.root.locator('.cm-content').fill('main:\n  mov w0, #7\n  ret');
  await call.press('done');
  await call.press('run');
  await expect(call.sentence).toContainText('exit code 7');

  await page.goto(root + CHAPTER);
  const { write, run, solution } = await openWorkbench(page.locator('[data-exercise="quadruple"]'));
  await write(await solution());
  await run();

  await page.goto(`${root}index.html`);
  await expect(page.locator('main [data-slug="call-and-ret"]').getByRole('img')).toHaveAccessibleName(/solved 1\//);
  await expect((await openListing(page, `${root}index.html`, 'first-call')).line).toContainText('#7');
}

/** Serves a private copy of the built book under a sub-path. */
async function hostCopy(directory: string) {
  const subdirectory = join(directory, 'shelf/book');
  cpSync(outputDirectory, subdirectory, { recursive: true });
  writeFileSync(join(directory, '404.html'), '');
  const { url, close } = await serve(directory, 0);
  return { folder: subdirectory, root: `${url}shelf/book/`, close };
}

// every-listing.spec.ts opens the Chinese pages from files.
for (const path of builtPages.filter((path) => path !== '404.html' && !path.includes('/'))) {
  offlineTest(`${path} hydrates from a file`, async ({ page, baseURL }) => {
    const problems = watchForProblems(page, baseURL!);
    await visit(page, path);
    expect(problems).toEqual([]);
  });
}

offlineTest('search works from a file', async ({ page }) => {
  await page.goto('index.html');
  await searchAndFollow(page);
});

offlineTest('stepping, editing, exercises and saved progress work from a file', async ({ page, baseURL }) => {
  const problems = watchForProblems(page, baseURL!);
  await exerciseLazyFeatures(page, baseURL!);
  expect(problems).toEqual([]);
});

test('the site offers the offline copy', async ({ page }) => {
  await page.goto('index.html');
  const download = page.waitForEvent('download');
  await page.getByRole('link', { name: 'Download the book' }).click();
  expect((await download).suggestedFilename()).toBe('call-and-return.zip');
});

test.describe('hosted under a sub-path', () => {
  test.use({ serviceWorkers: 'allow' });

  const untilCached = (page: Page) => page.waitForFunction(() => navigator.serviceWorker.controller);

  test('one visit keeps the whole book after the server has gone', async ({ page }, info) => {
    const { root, close } = await hostCopy(info.outputPath());
    const problems = watchForProblems(page, root);
    try {
      await visit(page, root);
      await expect(page.getByText('Ready offline')).toBeVisible();
    } finally {
      close();
    }
    await visit(page, root);
    await searchAndFollow(page);
    await expect(page.locator('h1')).toHaveText('On your own machine');
    await exerciseLazyFeatures(page, root);
    expect(problems).toEqual([]);
  });

  test('a new release takes over only once the old one is closed', async ({ page, context }, info) => {
    const { folder: subdirectory, root, close } = await hostCopy(info.outputPath());
    try {
      await page.goto(root);
      await untilCached(page);

      const front = join(subdirectory, 'index.html');
      writeFileSync(front, readFileSync(front, 'utf8').replace('<title>', '<title>Second edition '));
      await writeServiceWorker(subdirectory);
      await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
      await expect.poll(() => page.evaluate(async () => !!(await navigator.serviceWorker.ready).waiting)).toBe(true);
      await page.reload();
      await expect(page).toHaveTitle(/^Call and Return/);
      await page.close();

      await expect(async () => {
        const reopened = await context.newPage();
        await reopened.goto(root);
        const title = await reopened.title();
        await reopened.close();
        expect(title).toMatch(/^Second edition/);
      }).toPass();
    } finally {
      close();
    }
  });
});
