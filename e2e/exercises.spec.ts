import { AxeBuilder } from '@axe-core/playwright';
import { expect, test, type Locator } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { outputDirectory } from '../src/build/settings.ts';
import { CHAPTER, openQuadruple, openWorkbench } from './support/exercises.ts';
import { offlineTest } from './support/offline.ts';
import { builtPages } from './support/pages.ts';
import { watchForProblems } from './support/problems.ts';
import { wrapStepper } from './support/stepper.ts';

const CLOBBERS_RBX = 'quadruple:\n    lea (,%rdi,4), %ebx\n    mov %ebx, %eax\n    ret';

async function solve(root: Locator) {
  if (await root.locator('[data-editor]').count()) {
    const { write, run, solution } = await openWorkbench(root);
    await write(await solution());
    return run();
  }
  const shown = root.locator('[data-shown-answer]');
  if (await shown.count()) await root.getByRole('textbox').fill((await shown.textContent())!);
  else await root.locator('[data-correct]').check();
  await root.locator('[data-action="check"]').click();
}

for (const path of builtPages.filter((path) =>
  readFileSync(join(outputDirectory, path), 'utf8').includes('data-exercise='),
)) {
  test(`the exercises in ${path} are solved by their own solutions`, async ({ page, baseURL }) => {
    const problems = watchForProblems(page, baseURL!);
    await page.goto(path);
    // The build grades every solution with the same grader. One for each page shows that its target's code loads.
    const questions = await page.locator('[data-exercise]:not(:has([data-editor]))').all();
    const codeExercises = await page.locator('[data-exercise]:has([data-editor])').all();
    for (const root of [...questions, ...codeExercises.splice(path.includes('/') ? 0 : -1, 1)]) {
      await expect(root).not.toHaveAttribute('data-solved');
      await solve(root);
      await expect(root).toHaveAttribute('data-solved');
    }
    expect(problems).toEqual([]);
  });
}

test('a prediction is judged, and then watched', async ({ page }) => {
  await page.goto(CHAPTER);
  const root = page.locator('[data-exercise="top"]');
  const watch = root.getByRole('link', { name: 'Watch it happen' });
  await expect(watch).toBeHidden();
  for (const [typed, verdict] of [
    ['soon', /^Type a number/],
    ['main+5', /^Not quite/],
    ['ｍａｉｎ＋１０', /^Right/],
  ] as const) {
    await root.getByRole('textbox').fill(typed);
    await page.keyboard.press('Enter');
    await expect(root.getByRole('status')).toHaveText(verdict);
  }
  await watch.click();
  await expect(wrapStepper(page.locator((await watch.getAttribute('href'))!)).line).toContainText('ret');
});

test('a wrong choice is answered with its reason', async ({ page }) => {
  await page.goto(CHAPTER);
  const root = page.locator('[data-exercise="after-ret"]');
  await root.getByRole('radio', { name: 'Zero' }).check();
  await root.getByRole('button', { name: 'Check' }).click();
  await expect(root.getByRole('status')).toHaveText(/^Not quite\. \S/);
  await expect(root).not.toHaveAttribute('data-solved');
});

test('a right answer that breaks the convention fails at its line, and opens in the stepper', async ({ page }) => {
  const { root, write, run } = await openQuadruple(page);
  await write(CLOBBERS_RBX);
  await run();
  await expect(root.locator('[data-case="failed"]').first()).toContainText(
    /answer is right.*Callee-saved.*rbx.*line 2/s,
  );
  await expect(root.locator('.cm-line.flagged').first()).toContainText('lea');
  await expect(root).not.toHaveAttribute('data-solved');

  const opener = root.locator('[data-case]', { hasText: 'quadruple(21)' }).getByRole('button');
  await opener.click();
  const stepper = wrapStepper(root.locator('[data-listing]'));
  await stepper.press('step');
  await expect(stepper.register('ebx')).toContainText('84');
  await stepper.press('run');
  await expect(root.locator('[data-finding="callee-saved-clobbered"]')).toBeVisible();
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await new AxeBuilder({ page }).include('[data-exercise="quadruple"]').analyze();
    expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
  }
  await page.setViewportSize({ width: 360, height: 700 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  await stepper.press('close');
  await expect(opener).toBeFocused();
});

test('code that never ends is stopped', async ({ page }) => {
  const { root, write, run } = await openQuadruple(page);
  await write('quadruple:\n    inc %rax\n    jmp quadruple');
  await run();
  await expect(root.locator('[data-case]').first()).toContainText('still running');
});

test('the editor arrives on focus, moves nothing, marks errors and lets Tab out', async ({ page }) => {
  const { root, editor, field, write } = await openQuadruple(page);
  await page.evaluate(() => document.fonts.ready);
  await expect(page.locator('.cm-editor')).toHaveCount(0);
  const before = [await editor.boundingBox(), await editor.locator('.l:visible').first().boundingBox()];
  await field.focus();
  await expect(root.locator('.cm-content')).toBeFocused();
  const after = [await editor.boundingBox(), await editor.locator('.cm-content .l').first().boundingBox()];
  after.forEach((box, index) => {
    for (const side of ['x', 'y', 'height'] as const)
      expect(Math.abs(box![side] - before[index]![side])).toBeLessThan(1);
  });

  await write('quadruple:');
  await page.keyboard.type('\nmvo %edi, %eax');
  await expect(editor.getByRole('status')).toContainText(/Line 2, column 5.*mvo/s);
  await expect(editor.locator('.mistake')).toHaveText('mvo');
  await page.keyboard.press('Tab');
  await expect(field).not.toBeFocused();

  await root.getByRole('button', { name: 'Start again' }).click();
  await expect(editor.getByRole('status')).toBeEmpty();
  await root.getByRole('button', { name: 'Bring my code back' }).click();
  await expect(field).toContainText('mvo');
});

offlineTest('the worked solution steps, from a file', async ({ page }) => {
  const { root } = await openQuadruple(page);
  await root.locator('[data-solution] > summary').click();
  await root.getByRole('button', { name: 'Step through the solution' }).click();
  const stepper = wrapStepper(root.locator('[data-listing]'));
  await stepper.press('run');
  await expect(stepper.root).toHaveAttribute('data-stop', 'exit');
});

test.describe('without scripts', () => {
  test.use({ javaScriptEnabled: false });

  test('hints open one by one, and print shows everything', async ({ page }) => {
    await page.goto(CHAPTER);
    const root = page.locator('[data-exercise="triple"]');
    const [first, second] = await root.locator('[data-hint]').all();
    await expect(root.locator('[data-editor]')).toContainText('triple:');
    await expect(second).toBeHidden();
    await first.locator('summary').click();
    await expect(second).toBeVisible();
    await page.emulateMedia({ media: 'print' });
    await expect(root).toContainText('pop', { useInnerText: true });
    expect((await root.locator('[data-solution]').boundingBox())!.height).toBeGreaterThan(100);
  });
});
