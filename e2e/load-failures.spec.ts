import AxeBuilder from '@axe-core/playwright';
import { expect, test, type Page } from '@playwright/test';
import { CHAPTER, openQuadruple } from './support/exercises.ts';
import { hydrateIsland } from './support/islands.ts';
import { openPlayground } from './support/playground.ts';
import { openListing } from './support/stepper.ts';

const NOTICE = '[data-load-failure]';
const ALL_SCRIPTS = /\.js$/;
const PROGRAM = 'main: movl $37, %eax\n ret';

/** Aborts the requests that match `pattern`, and returns a function that lets them through again. */
async function blockRequests(page: Page, pattern: RegExp) {
  await page.route(pattern, (route) => route.abort());
  return () => page.unroute(pattern);
}

/** Does `action`, and waits until the retry that it causes has failed. */
async function expectFailure(page: Page, action: () => Promise<unknown>) {
  const getFailureCount = () => page.evaluate<number>('callretLoader.failureCount');
  const previousCount = await getFailureCount();
  await action();
  await expect.poll(getFailureCount).toBeGreaterThan(previousCount);
  await page.waitForLoadState('networkidle');
}

/** Makes the browser fire `online`. */
async function reconnect(page: Page) {
  await page.context().setOffline(true);
  await page.waitForFunction(() => !navigator.onLine);
  await page.context().setOffline(false);
}

for (const [name, pattern] of [
  ['every script', ALL_SCRIPTS],
  ['the emulator, a static dependency of other modules', /\/emulator\.[^/]+\.js$/],
  ['the instruction set', /\/(x86|arm64)\.[^/]+\.js$/],
] as const) {
  test(`without ${name}, Step says so, and the next press takes one step`, async ({ page }) => {
    const unblock = await blockRequests(page, pattern);
    const listing = await openListing(page, 'index.html', 'first-call');
    const notice = page.locator('.listing', { has: listing.root }).locator(NOTICE);
    await expect(notice).toContainText('could not be loaded');
    await expectFailure(page, () => listing.press('step'));
    await expectFailure(page, () => listing.press('step'));
    await expect(notice).toBeInViewport();
    await unblock();
    await listing.press('step');
    await expect(notice).toHaveCount(0);
    await listing.atStep(1);
    await listing.press('back');
    await listing.atStep(0);
  });
}

test('a Step that waited for its libraries happens when the network returns', async ({ page }) => {
  const unblock = await blockRequests(page, /\/load\.[^/]+\.js$/);
  await page.goto('objc-msgsend.html');
  const listing = page.locator('[data-listing]', { has: page.locator('[data-action="into-library"]') }).first();
  await hydrateIsland(listing);
  const initialStep = await listing.getAttribute('data-step');
  await expectFailure(page, () => listing.locator('[data-action="step"]').click());
  await unblock();
  await reconnect(page);
  await expect(listing).not.toHaveAttribute('data-step', initialStep!);
  await expect(page.locator(NOTICE)).toHaveCount(0);
});

test('Edit opens after a retry, and runs the edit', async ({ page }) => {
  const listing = await openListing(page, 'index.html', 'first-call');
  await listing.press('step');
  await listing.atStep(1);
  const unblock = await blockRequests(page, /\.(js|css)$/);
  await expectFailure(page, () => listing.press('edit'));
  await unblock();
  await page.getByRole('button', { name: 'Try again' }).press('Enter');
  await listing.root.locator('.cm-content').fill('main:\n  mov w0, #7\n  ret');
  await listing.press('done');
  await listing.press('run');
  await expect(listing.sentence).toContainText('exit code 7');
});

test('the playground does not run the previous program while the assembler is missing', async ({ page }) => {
  const playground = await openPlayground(page);
  await playground.press('step');
  await playground.atStep(1);
  const unblock = await blockRequests(page, ALL_SCRIPTS);
  await playground.editor.locator('textarea').fill(PROGRAM);
  await expect(page.locator(NOTICE)).toBeInViewport();
  await expect(page.locator('[inert] [data-listing]')).toHaveCount(1);
  await unblock();
  await reconnect(page);
  await playground.expectExitCode(37);
});

test('a prototype typed into an explorer that never hydrated survives Reload', async ({ page }) => {
  const unblock = await blockRequests(page, ALL_SCRIPTS);
  await page.goto('conventions.html');
  await expectFailure(page, () => page.getByLabel('C prototype').fill('int f(float ratio)'));
  await Promise.all([page.waitForEvent('load'), page.getByRole('button', { name: 'Reload' }).click()]);
  await expect(page.getByLabel('C prototype')).toHaveValue('int f(float ratio)');
  await unblock();
  await page.getByLabel('C prototype').click();
  await expect(page.locator('[data-convention="sysv-x86-64"]').first()).toContainText('ratio');
});

test('an exercise grades the latest text once the grader arrives', async ({ page }) => {
  const { root, field, run, solution } = await openQuadruple(page);
  const unblock = await blockRequests(page, ALL_SCRIPTS);
  await expectFailure(page, () => root.locator('[data-action="grade"]').click());
  await expect(root.locator(NOTICE)).toBeInViewport();
  await field.fill(await solution());
  await unblock();
  await run();
  await expect(root).toHaveAttribute('data-solved');
});

test('a prediction typed before any script arrived is checked on the next press', async ({ page }) => {
  const unblock = await blockRequests(page, ALL_SCRIPTS);
  await page.goto(CHAPTER);
  const exercise = page.locator('[data-exercise]:has([data-answer])').first();
  await exercise.getByRole('textbox').fill((await exercise.locator('[data-shown-answer]').textContent())!);
  await expectFailure(page, () => exercise.locator('[data-action="check"]').click());
  await expect(exercise.locator(NOTICE)).toBeVisible();
  await unblock();
  await exercise.locator('[data-action="check"]').click();
  await expect(exercise.locator('form')).toHaveAttribute('data-verdict', 'right');
});

for (const isBlockedFromStart of [true, false]) {
  test(`Your work opens on the next press, blocked ${isBlockedFromStart ? 'before' : 'after'} the page loaded`, async ({
    page,
  }) => {
    if (!isBlockedFromStart) await page.goto('conventions.html');
    const unblock = await blockRequests(page, ALL_SCRIPTS);
    if (isBlockedFromStart) await page.goto('conventions.html');
    const button = page.locator('nav [data-your-work]');
    await expectFailure(page, () => button.click());
    await expect(page.locator('nav').locator(NOTICE)).toBeInViewport();
    await unblock();
    await button.click();
    await expect(page.getByRole('dialog', { name: 'Your work' })).toBeVisible();
  });
}

test('search keeps its query, in Chinese', async ({ page }) => {
  await page.goto('zh-cn/conventions.html');
  const unblock = await blockRequests(page, ALL_SCRIPTS);
  await page.locator('#search-button').click();
  const dialog = page.getByRole('dialog');
  await expectFailure(page, () => dialog.getByRole('textbox').fill('寄存器'));
  await expect(dialog.locator(NOTICE)).toContainText('加载失败');
  await unblock();
  await dialog.getByRole('button', { name: '重试' }).click();
  await expect(dialog.getByRole('link').first()).toContainText('寄存器');
});

test('the explorer draws nothing for text that it cannot parse yet, and the notice fits a phone', async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  const unblock = await blockRequests(page, /\/explore\.[^/]+\.js$/);
  await page.goto('conventions.html');
  const explorer = page.locator('[data-convention-explorer]');
  await hydrateIsland(explorer);
  await expectFailure(page, () => explorer.getByLabel('C prototype').fill('int f(float ratio)'));
  await expect(explorer.locator('[data-convention]')).toHaveCount(0);
  await expect(page.locator(NOTICE)).toBeInViewport();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  expect((await new AxeBuilder({ page }).include(NOTICE).analyze()).violations).toEqual([]);
  await unblock();
  await reconnect(page);
  await expect(explorer.locator('[data-convention="sysv-x86-64"]')).toContainText('ratio');
});
