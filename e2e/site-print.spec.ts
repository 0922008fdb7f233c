import { expect, test } from '@playwright/test';

/** A4, less the margins. */
test.use({ viewport: { width: 643, height: 971 } });
test.beforeEach(({ page }) => page.emulateMedia({ media: 'print' }));

test('a fold prints what it hides', async ({ page }) => {
  await page.goto('stack-frames.html');
  const listing = page.locator('[data-listing]', { has: page.locator('.fold', { hasText: 'main' }) }).first();
  const hiddenCall = listing.getByText(/call\s+square/);
  await expect(hiddenCall).toBeVisible();
  await page.emulateMedia({ media: 'screen' });
  await expect(hiddenCall).toBeHidden();
});
