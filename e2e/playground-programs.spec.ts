// Each way of losing a playground program, ending with the program recovered and run.
import { AxeBuilder } from '@axe-core/playwright';
import { expect, test, type Page } from '@playwright/test';
import { offlineTest } from './support/offline.ts';
import { getPlayground, openPlayground } from './support/playground.ts';
import {
  delayScripts,
  fillStorage,
  openWorkDialog,
  seedVersion1Storage,
  VERSION_1_FILE,
} from './support/saved-work.ts';

/** Written by the first release: `twice`, with `x0=21`. */
const VERSION_1_LINK =
  'playground.html#p=1.q1YqSa0oUbJSKinPTE61UtDXV3iyY8nTht6YPAWFxJQUhXIDHSgGiRSllijpKJUkFqWngjQlFuWamejmZOaVVgCFU_NKiiphRgH5RanpmcUlqUXFQLEKA1sjQ6VaAA';

function createProgram(exitCode: number) {
  return `main:\n    movl $${exitCode}, %eax\n    ret`;
}

async function openWithProgram(page: Page, exitCode: number) {
  const playground = await openPlayground(page);
  await playground.type(createProgram(exitCode));
  return playground;
}

async function reloadPlayground(page: Page) {
  await page.reload();
  await getPlayground(page);
}

test('version 1’s draft opens first, and its set-aside draft is a program', async ({ page }) => {
  await seedVersion1Storage(page);
  const playground = await openPlayground(page);
  await playground.expectExitCode(41);
  await playground.selectProgram('Earlier draft');
  await playground.expectExitCode(22, 'twice');
});

test('a link opens as a new program, once, and editing it replaces nothing', async ({ page }) => {
  const playground = await openWithProgram(page, 11);
  await page.goto(VERSION_1_LINK);
  await playground.expectExitCode(42, 'twice');
  await reloadPlayground(page);
  await expect(playground.root).toContainText('twice');
  await playground.type('twice: mov w0, #12\n ret');
  await expect(playground.programNames).toHaveText(['My program', 'Shared program']);
  await reloadPlayground(page);
  await playground.expectExitCode(12, '#12');
  await playground.selectProgram('My program');
  await playground.expectExitCode(11);
});

test('a file opens as a new program, and the editor’s undo does not cross programs', async ({ page }) => {
  const playground = await openWithProgram(page, 11);
  await page
    .locator('[data-playground] input[type="file"]')
    .setInputFiles({ name: 'homework.s', mimeType: 'text/plain', buffer: Buffer.from(createProgram(12)) });
  await expect(playground.programNames).toHaveText(['My program', 'homework.s']);
  await playground.editor.getByRole('textbox').focus();
  await page.locator('.cm-content').press('ControlOrMeta+z');
  await reloadPlayground(page);
  await playground.expectExitCode(12);
  await playground.selectProgram('My program');
  await playground.expectExitCode(11);
});

test('an import adds programs, and replaces none', async ({ page }) => {
  await seedVersion1Storage(page);
  const playground = await openWithProgram(page, 11);
  await (await openWorkDialog(page)).locator('input').setInputFiles(VERSION_1_FILE);
  await expect(playground.programNames).toHaveText(['Draft', 'Earlier draft', 'Draft (2)']);
  await page.keyboard.press('Escape');
  await playground.expectExitCode(11);
  await playground.selectProgram('Draft (2)');
  await playground.expectExitCode(41);
});

test('text typed before the script loads is visible, is saved, and replaces nothing', async ({ page }) => {
  await seedVersion1Storage(page);
  const releaseScripts = await delayScripts(page);
  await page.goto(VERSION_1_LINK, { waitUntil: 'commit' });
  const textarea = page.locator('[data-editor] textarea');
  await textarea.fill(createProgram(11));
  await expect(textarea).not.toHaveCSS('-webkit-text-fill-color', 'rgba(0, 0, 0, 0)');
  releaseScripts();
  const playground = await getPlayground(page);
  await expect(playground.programNames).toHaveText(['Draft', 'Earlier draft', 'My program', 'Shared program']);
  await reloadPlayground(page);
  await playground.expectExitCode(11);
  await playground.selectProgram('Draft');
  await playground.expectExitCode(41);
});

test('text typed while the script fails to load survives a reload', async ({ page }) => {
  await page.route('**/*.js', (route) => route.abort());
  await page.goto('playground.html');
  await page.locator('[data-editor] textarea').fill(createProgram(11));
  await page.unrouteAll();
  await page.reload();
  await (await getPlayground(page)).expectExitCode(11);
});

for (const [location, testAtLocation] of [
  ['hosted', test],
  ['offline', offlineTest],
] as const) {
  testAtLocation(`${location}: after a paste in a second tab, each tab has its program`, async ({ page, context }) => {
    const first = await openWithProgram(page, 11);
    const secondPage = await context.newPage();
    const second = await openWithProgram(secondPage, 12);
    await expect(first.programNotice).toContainText('saved as “My program (2)”');
    await reloadPlayground(page);
    await reloadPlayground(secondPage);
    await first.expectExitCode(11);
    await second.expectExitCode(12);
  });
}

test('a program that was pasted over can be restored after a reload', async ({ page }) => {
  const playground = await openWithProgram(page, 11);
  await playground.type('twice: add w0, w0, w0');
  await reloadPlayground(page);
  const dialog = await openWorkDialog(page);
  await dialog.getByText('My program').click();
  await dialog.getByRole('button', { name: 'Restore' }).click();
  await page.keyboard.press('Escape');
  await playground.selectProgram('My program (2)');
  await playground.expectExitCode(11);
});

test('by keyboard: new, rename, delete and undo; and restore after a reload', async ({ page }) => {
  const playground = await openWithProgram(page, 11);
  await page.getByRole('button', { name: 'New program' }).press('Enter');
  await expect(playground.notice).toContainText('Type or paste');
  await expect(page.locator('.cm-content')).toBeFocused();
  await page.keyboard.insertText(createProgram(12));
  await page.getByRole('button', { name: 'Rename' }).press('Enter');
  await page.keyboard.insertText('作业 <b>$&');
  await page.keyboard.press('Enter');
  await expect(playground.programSelect).toBeFocused();
  await page.getByRole('button', { name: 'Delete' }).press('Enter');
  await expect(playground.programNotice).toContainText('“作业 <b>$&” was deleted.');
  expect((await new AxeBuilder({ page }).include('.editor-panel').analyze()).violations).toEqual([]);
  await page.keyboard.press('Enter');
  await playground.expectExitCode(12);

  await page.getByRole('button', { name: 'Delete' }).press('Enter');
  await reloadPlayground(page);
  await playground.expectExitCode(11);
  const dialog = await openWorkDialog(page);
  await dialog.locator('summary', { hasText: '作业' }).press('Enter');
  await dialog.getByRole('button', { name: 'Restore' }).press('Enter');
  await page.keyboard.press('Escape');
  await playground.selectProgram('作业 <b>$&');
  await playground.expectExitCode(12);
});

test('with storage full, the reader is warned, and the stored program survives', async ({ page }) => {
  const playground = await openWithProgram(page, 11);
  await fillStorage(page);
  await playground.type(`${createProgram(12)} # longer`);
  await expect(page.getByRole('alert')).toContainText('storage is full');
  await page.goto(VERSION_1_LINK);
  await playground.expectExitCode(42, 'twice');
  await playground.selectProgram('My program');
  await playground.expectExitCode(12);

  const dialogTypes: string[] = [];
  page.on('dialog', (dialog) => {
    dialogTypes.push(dialog.type());
    return dialog.type() === 'confirm' ? dialog.dismiss() : dialog.accept();
  });
  await page.getByRole('button', { name: 'Delete' }).press('Enter');
  await reloadPlayground(page);
  expect(dialogTypes).toEqual(['confirm', 'beforeunload']);
  await playground.expectExitCode(11);
});

test('with storage full, erasing a program lets the pending one be saved', async ({ page }) => {
  await seedVersion1Storage(page);
  const playground = await openPlayground(page);
  await fillStorage(page);
  await playground.type(`${createProgram(12)} # a longer comment`);
  await expect(page.getByRole('alert')).toBeVisible();
  await playground.selectProgram('Earlier draft');
  page.once('dialog', (confirmation) => confirmation.accept());
  await page.getByRole('button', { name: 'Delete' }).press('Enter');
  await expect(page.getByRole('alert')).toBeHidden();
  await reloadPlayground(page);
  await playground.expectExitCode(12);
});
