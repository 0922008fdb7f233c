import { expect, test, type Page } from '@playwright/test';
import { parse } from 'node-html-parser';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { listFiles } from '../src/build/files.ts';
import { outputDirectory } from '../src/build/settings.ts';
import { findAxeViolations } from './support/accessibility.ts';
import { builtPages } from './support/pages.ts';
import { watchForProblems } from './support/problems.ts';

test('every link and asset is relative and leads somewhere', () => {
  const root = 'https://book.invalid/under/a/path/';
  const documents = builtPages.map((path) => ({ path, dom: parse(readFileSync(join(outputDirectory, path), 'utf8')) }));
  const targets = new Set([
    ...listFiles(outputDirectory),
    ...documents.flatMap(({ path, dom }) => dom.querySelectorAll('[id]').map(({ id }) => `${path}#${id}`)),
  ]);
  const broken = documents.flatMap(({ path, dom }) =>
    ['href', 'src', 'component-url', 'renderer-url']
      .flatMap((name) => dom.querySelectorAll(`[${name}]`).map((element) => element.getAttribute(name)!))
      .filter((url) => !/^https?:/.test(url))
      .filter((url) => {
        const target = new URL(url, root + path);
        // A fragment with a value in it is state for a script, not an anchor.
        if (target.hash.includes('=')) target.hash = '';
        target.search = '';
        return !targets.has(decodeURI(target.href).replace(root, ''));
      })
      .map((url) => `${path}: ${url}`),
  );
  expect(documents.length).toBeGreaterThan(1);
  expect(broken).toEqual([]);
});

test('no page has two elements with one id, which would misdirect its links', () => {
  const repeated = builtPages.flatMap((path) => {
    const ids = parse(readFileSync(join(outputDirectory, path), 'utf8'))
      .querySelectorAll('[id]')
      .map(({ id }) => id);
    return ids.filter((id, index) => ids.indexOf(id) < index).map((id) => `${path}#${id}`);
  });
  expect(repeated).toEqual([]);
});

async function expectNoOverflow(page: Page) {
  for (const width of [360, 768, 1024, 1366]) {
    await page.setViewportSize({ width, height: 800 });
    const layout = await page.evaluate(() => {
      const listBoxes = (selector: string) =>
        Array.from(document.querySelectorAll(selector), (element) => element.getBoundingClientRect());
      const wideBoxes = listBoxes('.wide');
      return {
        width: document.documentElement.scrollWidth,
        collisions: listBoxes('.aside').filter((a) => wideBoxes.some((b) => a.top < b.bottom && b.top < a.bottom)),
      };
    });
    expect.soft(layout).toEqual({ width, collisions: [] });
  }
}

async function expectWholeInPrint(page: Page) {
  // A4, less the margins.
  await page.setViewportSize({ width: 643, height: 971 });
  await page.emulateMedia({ media: 'print' });
  await page.evaluate(() => document.fonts.ready);
  const cutOff = await page.locator('.code code, .source code, pre').evaluateAll((lines) =>
    lines
      .filter((line) => {
        const [inner, outer] = [line, line.closest('.code, .shared, [data-editor], main')!].map((element) =>
          element.getBoundingClientRect(),
        );
        const overflows = line.scrollWidth > line.clientWidth + 1;
        return inner.width > 0 && (overflows || inner.right > outer.right + 1 || inner.bottom > outer.bottom + 1);
      })
      .map((line) => line.textContent),
  );
  expect(cutOff).toEqual([]);
  expect(await page.locator('button:visible:not([aria-pressed="true"])').allTextContents()).toEqual([]);
}

// Loading a page takes longer than most checks, so they share one load.
for (const path of builtPages) {
  test(`${path} loads cleanly, is accessible, never scrolls sideways, and prints whole`, async ({ page, baseURL }) => {
    const problems = watchForProblems(page, baseURL!);
    // The two languages share their colours, so between them they cover both themes.
    await page.emulateMedia({ colorScheme: path.includes('/') ? 'dark' : 'light' });
    await page.goto(path);
    await expect(page.locator('meta[name="description"]')).toHaveAttribute('content', /\S/);
    expect.soft(await findAxeViolations(page)).toEqual([]);
    await expectNoOverflow(page);
    await expectWholeInPrint(page);
    expect(problems).toEqual([]);
  });
}
