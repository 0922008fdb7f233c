import { expect, type Locator, type Page } from '@playwright/test';
import { hydrateIsland } from './islands.ts';

export const CHAPTER = 'call-and-ret.html';

/** A code exercise, with the things that a reader looks at and presses. */
export async function openWorkbench(root: Locator) {
  const editor = root.locator('[data-editor]');
  await hydrateIsland(editor);
  const field = root.getByRole('textbox');
  const write = async (text: string) => {
    await field.click();
    await expect(root.locator('.cm-content')).toBeFocused();
    await root.page().keyboard.press('ControlOrMeta+a');
    await root.page().keyboard.insertText(text);
  };
  const run = async () => {
    await root.locator('[data-action="grade"]').click();
    await expect(root.locator('[data-summary]')).not.toBeEmpty();
  };
  const solution = async () => (await root.locator('[data-solution-code] code').allTextContents()).join('\n');
  return { root, editor, field, write, run, solution };
}

/** Opens the exercise in which the reader writes `int quadruple(int n)`, with `twice` to call. */
export async function openQuadruple(page: Page) {
  await page.goto(CHAPTER);
  return openWorkbench(page.locator('[data-exercise="quadruple"]'));
}
