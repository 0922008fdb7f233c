import { expect, test } from '@playwright/test';
import { offlineTest } from './support/offline.ts';
import { openPlayground } from './support/playground.ts';

const XCODE = `0x104a51f10 <+0>: mul w0, w0, w1 ; <img src=x onerror=alert(1)>
-> 0x104a51f14 <+4>: ret`;

for (const [where, testThere] of [
  ['hosted', test],
  ['offline', offlineTest],
] as const) {
  testThere(
    `${where}: a paste runs with starting registers, and a link carries all of it`,
    async ({ page, context }) => {
      const mine = await openPlayground(page);
      await mine.type(XCODE);
      await page.getByLabel('Starting registers').fill('w0=6, w1=7');
      await expect(mine.register('w1')).toContainText('7');
      await expect(page.locator('[data-target]')).toHaveText('arm64-apple');
      await page.getByRole('button', { name: 'Copy link' }).click();
      await expect(mine.notice).toContainText('link');
      const link = page.url();
      await mine.type('main: movl $1, %eax\n ret');

      const other = await context.newPage();
      const theirs = await openPlayground(other, link);
      await expect(theirs.line).toContainText('<img src=x onerror=alert(1)>');
      await theirs.press('run');
      await expect(theirs.sentence).toContainText('exit code 42');
      // Following a link has not cost the draft.
      await expect((await openPlayground(page)).editor).toContainText('movl $1, %eax');
    },
  );
}

test('a file opens, as Windows saved it, at a chosen entry', async ({ page }) => {
  const playground = await openPlayground(page);
  const text = '\uFEFFone:\r\n\tMOV R0, #1\r\n\tBX LR\r\ntwo:\r\n\tMOV R0, #2 @ 二\r\n\tBX LR\r\n';
  await page
    .locator('[data-playground] input[type="file"]')
    .setInputFiles({ name: 'a.s', mimeType: 'text/plain', buffer: Buffer.from(text) });
  await page.getByLabel('Start at').fill('two');
  await expect(playground.line).toContainText('#2');
  await playground.press('run');
  await expect(playground.sentence).toContainText('exit code 2');
});

test('a GBK file keeps its bytes, and what was inferred is shown', async ({ page }) => {
  const playground = await openPlayground(page);
  const text = 'main: ldrb r0, text @ \xb1\xa3\xb4\xe6\nbx lr\ntext: .ascii "\xc4\xe3"\n';
  await page
    .locator('[data-playground] input[type="file"]')
    .setInputFiles({ name: 'a.s', mimeType: 'text/plain', buffer: Buffer.from(text, 'latin1') });
  await expect(page.locator('[data-inference]')).toContainText('target armv7-linux, instruction set .arm, entry main');
  await playground.press('run');
  await expect(playground.sentence).toContainText('exit code 196');
});

test('what is wrong is said, and nothing is lost', async ({ page }) => {
  const playground = await openPlayground(page, 'playground.html#p=1.cut-short');
  await expect(playground.notice).toContainText('damaged');
  await page.getByLabel('Start at').fill('nowhere');
  await expect(playground.notice).toContainText(/nowhere.*factorial/);
  await page.getByLabel('Starting registers').fill('x0=ten');
  await expect(playground.notice).toContainText('x0=ten is not a starting value');
  await expect(playground.editor).toContainText('factorial');
});

test('a long run can be paused, and gone back through', async ({ page }) => {
  const playground = await openPlayground(page);
  await playground.type('main: incq %rax\n pushq %rax\n fildq (%rsp)\n fsqrt\n fstpl (%rsp)\n popq %rcx\n jmp main');
  await expect(playground.line).toContainText('incq');
  await playground.press('run');
  await expect(playground.root).toHaveAttribute('data-step', /\d{5}/);
  await playground.press('pause');
  await expect(playground.root.locator('[data-action="run"]')).toBeVisible();
  const step = Number(await playground.root.getAttribute('data-step'));
  await playground.press('back');
  await playground.atStep(step - 1);
});

test('a bare-metal program gets the register banks, and can be interrupted', async ({ page }) => {
  const playground = await openPlayground(page);
  await playground.type('b reset\n.org 0x18\nmov r4, #9\nsubs pc, lr, #4\nreset: cpsie i\nidle: wfi\nb idle');
  await expect(page.locator('[data-target]')).toHaveText('armv7-bare');
  await playground.press('run');
  await expect(playground.sentence).toContainText('waiting for an interrupt');
  await playground.root.getByRole('button', { name: /IRQ/ }).click();
  await playground.press('run');
  await expect(playground.register('r4').first()).toContainText('9');
});
