import { expect, test } from '@playwright/test';
import { openListing } from './support/stepper.ts';

const PAGE = 'memory-layout.html';

test('each variable is shown in its region, with its value as it changes', async ({ page }) => {
  const { root, press } = await openListing(page, PAGE, 'everywhere');
  const entry = (region: string, name: string) =>
    root.locator(`[data-region="${region}"] [data-entry="${name}"] .value`);
  await expect(entry('data', 'score')).toHaveText('7');
  await expect(entry('bss', 'visits')).toHaveText('0');
  await expect(entry('stack', 'bonus')).toHaveText('?');
  await expect(root.locator('[data-region="constants"]')).toContainText('"Ada"');
  await press('run');
  await expect(entry('data', 'score')).toHaveText('12');
  await expect(entry('heap', 'block')).toHaveText('41 00 00 00');
});

test('heap blocks come with malloc and go with free', async ({ page }) => {
  const { root } = await openListing(page, PAGE, 'heap');
  const blocks = root.locator('[data-entry="block"]');
  await expect(root.locator('xpath=ancestor::astro-island[1]')).not.toHaveAttribute('ssr');
  await expect(blocks).toHaveCount(0);
  await page.getByRole('link', { name: 'After two calls' }).click();
  await expect(blocks).toHaveCount(2);
  await page.getByRole('link', { name: 'After free(a)' }).click();
  await expect(blocks).toHaveCount(1);
});

test('a fault is marked on its region, and the arrow keys explore the map', async ({ page }) => {
  const { root, press } = await openListing(page, PAGE, 'literal');
  await press('run');
  await expect(root.locator('[data-region="constants"]')).toContainText('fault');
  await expect(root.locator('[data-note]')).toContainText('in constants. Read only.');
  await root.getByRole('group', { name: 'Memory map' }).press('ArrowDown');
  await expect(root.locator('[data-note]')).toContainText('functions that are running now');
});

test('a call’s name on the timeline is shown whole or not at all', async ({ page }) => {
  const { root } = await openListing(page, 'memory-layout.html', 'heap');
  const livenessByRegister = await root.locator('.timeline .bars span').evaluateAll((bars) =>
    bars.map((bar) => {
      const range = document.createRange();
      range.selectNodeContents(bar);
      const [box, label] = [bar.getBoundingClientRect(), range.getBoundingClientRect()];
      if (label.top > box.bottom - 1) return 'hidden';
      return label.right <= box.right + 0.5 ? 'whole' : 'cut';
    }),
  );
  expect(new Set(livenessByRegister)).toEqual(new Set(['whole', 'hidden']));
});
