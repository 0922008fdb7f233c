import { expect, test } from '@playwright/test';
import { findAxeViolations } from './support/accessibility.ts';
import { offlineTest } from './support/offline.ts';
import { watchForProblems } from './support/problems.ts';
import { openListing, wrapStepper } from './support/stepper.ts';

const FIVE_INTS = `int four(int a, int b) {
  int c = a + b;
  int d = c + c;
  int extra = d + 1;
  return extra;
}`;

for (const [form, testForm] of [
  ['hosted', test],
  ['offline', offlineTest],
] as const) {
  testForm(`${form}: the assembly and the frame follow the C as it is typed`, async ({ page, baseURL }) => {
    const problems = watchForProblems(page, baseURL!);
    let listing = await openListing(page, 'arm64-frames.html', 'four');
    await listing.press('edit');
    await listing.root.locator('.cm-content').fill(FIVE_INTS);
    // Clang's frame for five ints, as the chapter prints it.
    await expect(listing.root.locator('.assembly')).toContainText(/sub\s+sp, sp, #32/);
    await expect(listing.root.locator('.assembly')).toContainText('the book’s compiler, unoptimised');
    await expect(listing.root.locator('.stack').first()).toContainText(/extra\s*61/);
    await expect(listing.root.locator('.cm-content')).toBeFocused();

    listing = await openListing(page, 'arm64-frames.html', 'four');
    await expect(listing.root).toContainText('extra');
    await listing.press('run');
    await expect(listing.sentence).toContainText('exit code 61');
    expect(problems).toEqual([]);
  });
}

test('an error in the C is located, and the switches change the code', async ({ page }) => {
  const listing = await openListing(page, 'stack-frames.html', 'area');
  await listing.press('edit');
  const editor = listing.root.locator('.cm-content');
  await editor.fill('int main(void) {\n  return side;\n}');
  await expect(listing.root.locator('[data-editor]')).toContainText(/Line 2, column 10:.*side/s);
  await editor.fill('int main(void) {\n  char name[8] = "hi";\n  return name[0];\n}');
  await listing.root.getByLabel('Stack protector').check();
  await expect(listing.root.locator('.assembly')).toContainText('__stack_chk_fail');
  await expect(listing.root.getByRole('link', { name: 'Open in Compiler Explorer' })).toHaveAttribute(
    'href',
    /^https:\/\/godbolt.org\/clientstate\//,
  );
  expect(await findAxeViolations(page)).toEqual([]);
  await listing.press('restore');
  await expect(listing.root.locator('.assembly')).toContainText('GCC');
});

test('an edit of the assembly that version 1 saved still opens', async ({ page }) => {
  await page.goto('index.html');
  await page.evaluate(() =>
    localStorage.setItem('callret:work:1:edit/stack-frames/area/x86-64-linux/x86-64', 'main: movl $9, %eax\n ret'),
  );
  const listing = await openListing(page, 'stack-frames.html', 'area');
  await expect(listing.line.last()).toContainText('$9');
  await listing.press('edit');
  await expect(listing.root.locator('[data-action="edit-assembly"]')).toHaveAttribute('aria-pressed', 'true');
  await listing.press('edit-c');
  await expect(listing.root.locator('.cm-content')).toContainText('int side = 6;');
});

test('the playground runs C', async ({ page }) => {
  await page.goto('playground.html');
  await page.locator('[data-editor] :is(textarea, .cm-content)').focus();
  await page.locator('.cm-content').fill('#include <stdio.h>\nint main(void) {\n  printf("%d\\n", 6 * 7);\n}');
  const listing = wrapStepper(page.locator('[data-listing]'));
  await expect(listing.root.locator('.assembly')).toContainText('printf');
  await listing.press('run');
  await expect(listing.root.getByRole('log')).toHaveText('42');
});
