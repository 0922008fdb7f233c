import { expect, test } from '@playwright/test';
import { openPlayground } from './support/playground.ts';

const PROGRAM = `main:
    pushq %rax
    leaq text(%rip), %rdi
    xorl %eax, %eax
    call printf
    xorl %edi, %edi
    call _exit
text: .asciz "first\\nsecond"`;
const STEPS_THROUGH_PRINTF = 5;

for (const [url, bufferedLabel, lostLabel] of [
  ['playground.html', 'buffered', 'lost'],
  ['zh-cn/playground.html', '在缓冲区中', '已丢失'],
]) {
  test(`${url} marks a partial line as buffered, and then as lost`, async ({ page }) => {
    const playground = await openPlayground(page, url);
    const unflushed = playground.root.locator('[data-unflushed]');
    await playground.type(PROGRAM);
    await expect(playground.root).toContainText('second');
    for (let step = 0; step < STEPS_THROUGH_PRINTF; step++) await playground.press('step');
    await expect(unflushed).toHaveText(`second${bufferedLabel}`);
    await expect(playground.root.locator('samp')).toContainText('first');
    await playground.press('back');
    await expect(unflushed).toHaveCount(0);
    await playground.press('run');
    await expect(unflushed).toContainText(lostLabel);
  });
}
