import { expect, type Page } from '@playwright/test';
import { readFileSync } from 'node:fs';

/** An export written by the first release: a draft, and conflict copies of a draft, an answer and an edit. */
export const VERSION_1_FILE = 'src/widgets/storage/fixtures/version-1-playground.json';

export async function openWorkDialog(page: Page) {
  await page.locator('#contents-panel').getByRole('button', { name: 'Your work' }).click();
  const dialog = page.getByRole('dialog', { name: 'Your work' });
  await expect(dialog).toBeVisible();
  return dialog;
}

/** Puts the items of `VERSION_1_FILE` in localStorage before the first page's scripts run. */
export async function seedVersion1Storage(page: Page) {
  const { items } = JSON.parse(readFileSync(VERSION_1_FILE, 'utf8')) as { items: Record<string, string> };
  await page.addInitScript((entries) => {
    if (localStorage.length === 0) for (const [key, text] of entries) localStorage.setItem(`callret:work:${key}`, text);
  }, Object.entries(items));
}

/** Uses up the browser's real quota, to the last character. */
export function fillStorage(page: Page) {
  return page.evaluate(() => {
    let length = 0;
    for (let increment = 2 ** 23; increment >= 1; increment /= 2) {
      try {
        localStorage.setItem('filler', 'x'.repeat(length + increment));
        length += increment;
      } catch {
        // Over the quota: try a smaller increment.
      }
    }
  });
}

/** Holds back every script until the returned function is called. */
export async function delayScripts(page: Page) {
  const { promise, resolve } = Promise.withResolvers<void>();
  await page.route('**/*.js', (route) => promise.then(() => route.continue()));
  return resolve;
}
