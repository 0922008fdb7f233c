// Each way of losing an answer or an edited listing, ending with the text recovered and run.
import { expect, test, type Locator, type Page } from '@playwright/test';
import { CHAPTER, openQuadruple, openWorkbench } from './support/exercises.ts';
import { delayScripts, fillStorage, openWorkDialog, seedVersion1Storage } from './support/saved-work.ts';
import { openListing } from './support/stepper.ts';

const ANSWER = 'quadruple:\n    leal (,%rdi,4), %eax\n    ret';

async function expectAnswerToPass({ root, run }: Awaited<ReturnType<typeof openWorkbench>>) {
  await run();
  await expect(root.locator('[data-summary]')).toHaveClass(/passed/);
}

async function openEditableListing(page: Page) {
  const listing = await openListing(page, CHAPTER, 'one-caller');
  await expect(listing.root.locator('xpath=ancestor::astro-island[1]')).not.toHaveAttribute('ssr');
  return listing;
}

async function pressItemButton(dialog: Locator, itemName: string, buttonName: string) {
  const item = dialog.locator('details', { hasText: itemName }).first();
  await item.locator('summary').click();
  await item.getByRole('button', { name: buttonName }).click();
}

test('Start again is undone after a reload', async ({ page }) => {
  const { root, write, field } = await openQuadruple(page);
  await write(ANSWER);
  await root.getByRole('button', { name: 'Start again' }).click();
  await expect(field).not.toContainText('leal');
  const exercise = await openQuadruple(page);
  await root.getByRole('button', { name: 'Bring my code back' }).click();
  await expectAnswerToPass(exercise);
});

test('Restore the original is undone after a reload', async ({ page }) => {
  const listing = await openEditableListing(page);
  await listing.press('edit');
  await listing.root.locator('.cm-content').fill('main: movl $77, %eax\n ret');
  await listing.root.getByRole('button', { name: 'Restore the original' }).click();
  await expect(listing.root.locator('.cm-content')).not.toContainText('$77');
  await openEditableListing(page);
  await listing.press('edit');
  await listing.root.getByRole('button', { name: 'Bring my edit back' }).click();
  await listing.press('done');
  await listing.press('run');
  await expect(listing.sentence).toContainText('exit code 77');
});

test('version 1’s set-aside answer and edit are restored, also after Discard and a reload', async ({ page }) => {
  await seedVersion1Storage(page);
  await page.goto(CHAPTER);
  const dialog = await openWorkDialog(page);
  await pressItemButton(dialog, 'one-caller', 'Discard');
  await dialog.getByRole('button', { name: 'Undo' }).click();
  await pressItemButton(dialog.locator('[data-part="conflicts"]'), 'one-caller', 'Restore');
  await pressItemButton(dialog, 'quadruple', 'Discard');

  const listing = await openEditableListing(page);
  await expect(listing.line).toContainText('$43');
  await listing.press('run');
  await expect(listing.sentence).toContainText('exit code 43');
  await pressItemButton(await openWorkDialog(page), 'quadruple', 'Restore');
  await page.keyboard.press('Escape');
  await expectAnswerToPass(await openWorkbench(page.locator('[data-exercise="quadruple"]')));
});

test('answers typed before the script loads are saved, and the earlier one is set aside', async ({ page }) => {
  const { root, write } = await openQuadruple(page);
  await write(ANSWER);
  const releaseScripts = await delayScripts(page);
  await page.reload({ waitUntil: 'commit' });
  const prediction = page.locator('[data-exercise="top"]').getByRole('textbox');
  await prediction.fill('12');
  await root.getByRole('textbox').fill('quadruple: # early');
  releaseScripts();
  await expect(page.getByRole('alert')).toContainText('set aside');

  const exercise = await openQuadruple(page);
  await expect(exercise.field).toHaveValue('quadruple: # early');
  await expect(prediction).toHaveValue('12');
  await pressItemButton(await openWorkDialog(page), 'quadruple', 'Restore');
  await page.keyboard.press('Escape');
  await expectAnswerToPass(exercise);
});

test('an answer typed while the script fails to load is set aside', async ({ page }) => {
  await page.route('**/*.js', (route) => route.abort());
  await page.goto(CHAPTER);
  await page.locator('[data-exercise="quadruple"]').getByRole('textbox').fill(ANSWER);
  await page.unrouteAll();
  const exercise = await openQuadruple(page);
  await pressItemButton(await openWorkDialog(page), 'quadruple', 'Restore');
  await page.keyboard.press('Escape');
  await expectAnswerToPass(exercise);
});

test('with storage full, Start again is refused, and the answer survives', async ({ page }) => {
  const { root, write } = await openQuadruple(page);
  await write(ANSWER);
  await fillStorage(page);
  await root.getByRole('button', { name: 'Start again' }).click();
  await expect(page.getByRole('alert')).toContainText('nothing was changed');
  await expectAnswerToPass(await openQuadruple(page));
});
