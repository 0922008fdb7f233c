import AxeBuilder from '@axe-core/playwright';
import { expect, test } from '@playwright/test';
import { openListing, wrapStepper } from './support/stepper.ts';

test('the front page shows a call leave and come home', async ({ page }) => {
  const call = await openListing(page, 'index.html', 'first-call');
  await expect(call.root).toBeInViewport({ ratio: 1 });
  await call.press('step', 3);
  await expect(call.sentence).toHaveText(
    'bl put 0x40000c, the address of the next instruction, in x30 and jumped to twice.',
  );
  await expect(call.line).toContainText('add');
  await expect(call.register('x30')).toContainText('main+0xc');
  await expect(call.frame('main')).toContainText(/return to\s*startup.*saved x29/s);
  await call.press('step');
  await expect(call.register('w0')).toHaveText(/42\s*was 21/);
  await call.press('back');
  await expect(call.register('w0')).toContainText('21');
  await call.press('run');
  await expect(call.sentence).toContainText('exit code 42');
  await call.press('reset');
  await call.atStep(0);
});

test('clicks made before the script arrives are not lost', async ({ page }) => {
  const { promise: released, resolve: release } = Promise.withResolvers<void>();
  await page.route('**/*.js', (route) => released.then(() => route.continue()));
  await page.goto('index.html', { waitUntil: 'commit' });
  const call = wrapStepper(page.locator('[data-listing="first-call"]'));
  await call.press('step', 2);
  await call.atStep(0);
  release();
  await call.atStep(2);
});

test('a listing is whole with scripts off', async ({ browser, baseURL }) => {
  const page = await browser.newPage({ baseURL, javaScriptEnabled: false });
  await page.goto('index.html');
  await expect(page.locator('[data-listing]')).toContainText(/bl\s+twice/);
  await expect(page.locator('[data-action="step"]')).toBeHidden();
});

test('the listing that loses x30 loops, and says why', async ({ page }) => {
  const lost = await openListing(page, 'bl-and-ret.html', 'lost-link');
  await lost.press('run');
  await expect(lost.sentence).toContainText('for ever');
  await expect(lost.root.locator('[data-finding="return-address-lost"]')).toContainText(
    'replaced its return address in x30',
  );
  await expect(lost.root.locator('.flagged')).toHaveText([/bl/, /ret/]);
  await lost.root.getByRole('link', { name: 'Return address lost' }).click();
  await expect(page.locator('h2:target')).toHaveText('Return address lost');
});

test('Over, Out, breakpoints and the timeline', async ({ page }) => {
  const nested = await openListing(page, 'call-and-ret.html', 'nested');
  await nested.press('over', 2);
  await expect(nested.register('eax')).toContainText('43');
  await nested.press('reset');
  await nested.root
    .locator('[data-line]', { hasText: /addl\s+%edi/ })
    .locator('.gutter')
    .click();
  await nested.press('run');
  await expect(nested.line).toContainText(/addl\s+%edi/);
  await expect(nested.root.locator('[data-frame]')).toHaveText([/^main/, /^odd/, /^twice/]);
  await nested.press('out');
  await expect(nested.line).toContainText(/addl\s+\$1/);
  await expect(nested.root.locator('[data-role="dead"]')).toContainText('odd+0x5');
  await nested.root.getByRole('slider').fill('2');
  await nested.atStep(2);
  await expect(nested.root.locator('.bars span')).toHaveText(['main', 'odd', 'twice']);
});

test('a register or a slot leads to the step that wrote it', async ({ page }) => {
  const nested = await openListing(page, 'call-and-ret.html', 'nested');
  await nested.press('step', 6);
  await nested.register('eax').locator('.value').click();
  await expect(nested.sentence).toContainText('= 42 in eax');
  await nested.frame('odd').locator('.cell').click();
  await expect(nested.sentence).toContainText('jumped to odd');
});

test('syntax, bytes, number formats and the other registers are a click away', async ({ page }) => {
  const nested = await openListing(page, 'call-and-ret.html', 'nested');
  await nested.root.getByRole('button', { name: 'Intel' }).click();
  await expect(nested.line).toContainText(/mov\s+edi, 21/);
  await nested.press('bytes');
  await expect(nested.line).toContainText('bf 15 00 00 00');
  await nested.press('step');
  await nested.root.getByRole('combobox').selectOption('hex');
  await expect(nested.register('edi')).toContainText('0x15');
  await nested.press('all-registers');
  await expect(nested.register('r15')).toBeAttached();
});

test('mnemonics and registers explain themselves, to the mouse and the keyboard', async ({ page }) => {
  const call = await openListing(page, 'index.html', 'first-call');
  await call.press('step');
  await call.root.locator('[data-item="r"]', { hasText: 'w0' }).first().hover();
  await expect(page.getByRole('tooltip')).toContainText(/w0 is the low half of x0.*Caller-saved/);
  await page.mouse.move(0, 0);
  await call.root.getByRole('group', { name: 'Assembly' }).focus();
  for (const key of ['ArrowDown', 'ArrowDown', 'ArrowRight']) await page.keyboard.press(key);
  await expect(page.getByRole('tooltip')).toContainText('Branch with link');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('tooltip')).toBeHidden();
  await page.keyboard.press('Enter');
  await call.press('run');
  await expect(call.line).toContainText('bl');
});

test('prose moves its listing to a moment', async ({ page }) => {
  await page.goto('call-and-ret.html');
  await page.getByRole('link', { name: 'The second call', exact: true }).click();
  const nested = wrapStepper(page.locator('[data-listing="nested"]'));
  await nested.atStep(3);
  await expect(nested.root).toBeInViewport();
});

test('C steps by line, beside its assembly, with its variables named', async ({ page }) => {
  const area = await openListing(page, 'stack-frames.html', 'area');
  await area.root.getByRole('button', { name: 'By line' }).click();
  await area.press('step', 2);
  const current = area.root.locator('.compiled-from .current');
  const [text, step] = [await current.innerText(), await area.root.getAttribute('data-step')];
  expect(Number(step)).toBeGreaterThan(2);
  await area.press('step');
  await expect(current).not.toHaveText(text);
  await area.press('back');
  await area.atStep(Number(step));
  await expect(area.frame('main').locator('[data-role="local"]').first()).toBeVisible();
  await area.root.locator('.compiled-from [data-line]', { hasText: 'return' }).first().hover();
  await expect(area.root.locator('.assembly .linked').first()).toContainText('%eax');
});

test('the red zone is marked where it is used', async ({ page }) => {
  const leaf = await openListing(page, 'stack-frames.html', 'red-zone');
  await leaf.press('step', 4);
  await expect(leaf.frame('square')).toContainText('red zone');
  await expect(page.locator('[data-listing="red-zone-2"]')).toBeVisible();
});

test('hundreds of frames fold to a few rows', async ({ page }) => {
  const overflow = await openListing(page, 'findings.html', 'overflow');
  await overflow.press('run');
  await expect(overflow.root.locator('[data-finding="stack-overflow"]')).toBeVisible();
  await expect(overflow.root.locator('[data-frame]')).toHaveCount(7);
  await expect(overflow.root).toContainText('505 more frames');
});

test('an edit shows its errors, runs, survives a reload and can be undone', async ({ page }) => {
  let call = await openListing(page, 'index.html', 'first-call');
  await call.press('edit');
  const editor = call.root.locator('.cm-content');
  await editor.fill('main:\n  mov w0, #7\n  addd w0, w0, w0\n  ret');
  await expect(call.root.locator('[data-editor] [role="status"]')).toContainText(/Line 3.*addd/);
  await call.press('done');
  await expect(editor).toBeFocused();
  await editor.fill('main:\n  mov w0, #7 // <b>seven</b>\n  ret');
  await call.press('done');
  await call.press('run');
  await expect(call.sentence).toContainText('exit code 7');

  call = await openListing(page, 'index.html', 'first-call');
  await expect(call.line).toContainText('// <b>seven</b>');
  await call.press('original');
  await expect(call.line).toContainText('stp');
  await call.press('edit');
  await call.press('restore');
  await call.press('done');
  await expect(call.root.locator('[data-action="yours"]')).toBeHidden();
  await call.press('run');
  await expect(call.sentence).toContainText('exit code 42');
});

for (const colorScheme of ['light', 'dark'] as const) {
  test(`mid-run on a phone, in ${colorScheme}, the controls are in reach and axe finds nothing`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width: 360, height: 640 });
    const area = await openListing(page, 'stack-frames.html', 'area');
    await area.press('step', 14);
    await area.root.evaluate((figure) => figure.scrollIntoView());
    await expect(area.root.locator('[data-action="step"]')).toBeInViewport();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    const axe = new AxeBuilder({ page })
      .include('[data-listing="area"]')
      .withTags(['wcag2a', 'wcag2aa', 'wcag21aa', 'wcag22aa']);
    expect((await axe.analyze()).violations).toEqual([]);
  });
}

test('the names of the frames line up', async ({ page }) => {
  const listing = await openListing(page, 'stack-frames.html', 'frame-pointer');
  await listing.press('step');
  await listing.atStep(1);
  const names = listing.root.locator('.box .owner');
  await expect(names).toHaveText(['startup', 'main']);
  const [caller, callee] = await names.evaluateAll((all) => all.map((name) => name.getBoundingClientRect().left));
  expect(callee).toBe(caller);
});

test('in a compared listing, the frame chain’s arrow leaves from the saved frame pointer’s row', async ({ page }) => {
  await page.goto('stack-frames.html');
  const listing = wrapStepper(page.locator('.compared [data-listing^="red-zone"]').first());
  await listing.root.scrollIntoViewIfNeeded();
  await listing.press('step', 3);
  await listing.atStep(3);
  const arrow = (await listing.root.locator('.arrow').last().boundingBox())!;
  const row = (await listing.root.locator('.slot', { hasText: 'saved rbp' }).last().boundingBox())!;
  const distances = [arrow.y, arrow.y + arrow.height].map((end) => Math.abs(end - row.y - row.height / 2));
  expect(Math.min(...distances)).toBeLessThan(5);
});
