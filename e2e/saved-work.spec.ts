import { AxeBuilder } from '@axe-core/playwright';
import { expect, test, type Page } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { CHAPTER, openQuadruple } from './support/exercises.ts';
import { watchForProblems } from './support/problems.ts';
import { openWorkDialog } from './support/saved-work.ts';

const DRAFT = 'quadruple: # 草稿 <b>';

async function exportWork(page: Page) {
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Export', exact: true }).click();
  return (await download).path();
}

test('answers and progress outlast the page, and show in the contents', async ({ page }) => {
  await page.goto('index.html');
  const entry = page.locator('main [data-slug="call-and-ret"]');
  const { height } = (await page.evaluate(() => document.fonts.ready).then(() => entry.boundingBox()))!;
  const { write, run, solution } = await openQuadruple(page);
  await write(`${await solution()} # mine`);
  await run();
  await page.locator('[data-exercise="top"]').getByRole('textbox').fill('12');
  await page.locator('.sheet > footer').scrollIntoViewIfNeeded();
  await expect(page.locator('[data-progress="call-and-ret"]')).toHaveAttribute('data-read');

  await page.goto('index.html');
  await expect(entry.getByRole('img')).toHaveAccessibleName(/^Read · Exercises solved 1\/\d+$/);
  expect((await entry.boundingBox())!.height).toBe(height);
  const { root, field } = await openQuadruple(page);
  await expect(field).toHaveValue(/# mine$/);
  await expect(root.getByText('Solved', { exact: true })).toBeVisible();
  await expect(page.locator('[data-exercise="top"]').getByRole('textbox')).toHaveValue('12');
});

test('two tabs follow each other', async ({ page, context }) => {
  const [first, second] = [await openQuadruple(page), await openQuadruple(await context.newPage())];
  await first.write(DRAFT);
  await expect(second.field).toHaveValue(DRAFT);
  await second.write('quadruple: # second');
  await expect(first.field).toHaveText('quadruple: # second');
});

test('export, erase and import bring work back, and a clash is kept', async ({ page }) => {
  const { field, write } = await openQuadruple(page);
  await write(DRAFT);
  const dialog = await openWorkDialog(page);
  const file = await exportWork(page);
  page.once('dialog', (confirmation) => confirmation.accept());
  await dialog.getByRole('button', { name: 'Erase all' }).click();
  await expect(dialog).toContainText('0 answers and edits');
  await dialog.locator('input').setInputFiles(file);
  await page.keyboard.press('Escape');
  await expect(field).toHaveText(DRAFT);

  await write('quadruple: # newer');
  await openWorkDialog(page);
  await dialog.locator('input').setInputFiles(file);
  await dialog.getByText('quadruple', { exact: true }).click();
  await expect(dialog.getByRole('textbox')).toHaveValue(DRAFT);
  expect((await new AxeBuilder({ page }).include('#your-work').analyze()).violations).toEqual([]);
  await dialog
    .locator('input')
    .setInputFiles({ name: 'notes.json', mimeType: 'application/json', buffer: Buffer.from('{') });
  await expect(dialog.getByRole('status')).toContainText('Nothing was changed');
  await page.keyboard.press('Escape');
  await expect(field).toHaveText('quadruple: # newer');
});

test('a version 1 export opens', async ({ page }) => {
  await page.goto('index.html');
  const dialog = await openWorkDialog(page);
  await dialog.locator('input').setInputFiles('src/widgets/storage/fixtures/version-1.json');
  await expect(dialog).toContainText('1 chapter read, 1 exercise solved, 2 answers and edits saved.');
});

test('with storage blocked, the reader is told and can still export', async ({ page, baseURL }) => {
  const problems = watchForProblems(page, baseURL!);
  await page.addInitScript(() =>
    Object.defineProperty(window, 'localStorage', {
      get() {
        throw new DOMException('', 'SecurityError');
      },
    }),
  );
  await (await openQuadruple(page)).write(DRAFT);
  await page.getByRole('alert').getByRole('button', { name: 'Export it' }).click();
  expect(readFileSync(await exportWork(page), 'utf8')).toContain(DRAFT);
  expect(problems).toEqual([]);
});

test('damaged items break nothing', async ({ page, baseURL }) => {
  const problems = watchForProblems(page, baseURL!);
  await page.addInitScript(() => {
    for (const key of ['', '1:', '1:answer/call-and-ret/after-ret', '1:solved/call-and-ret/gone', '9:x'])
      localStorage.setItem(`callret:work:${key}`, '"]\0<img src=x>');
  });
  await page.goto(CHAPTER);
  await expect(page.locator('[data-exercise="after-ret"] :checked')).toHaveCount(0);
  await expect(await openWorkDialog(page)).toContainText('A newer edition saved');
  expect(problems).toEqual([]);
});
