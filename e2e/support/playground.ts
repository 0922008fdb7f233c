import { expect, type Page } from '@playwright/test';
import { wrapStepper } from './stepper.ts';

/** The playground on `page`, once it has hydrated. */
export async function getPlayground(page: Page) {
  await expect(page.locator('astro-island')).not.toHaveAttribute('ssr');
  const stepper = wrapStepper(page.locator('[data-listing]'));
  const programSelect = page.locator('[data-programs]');
  const type = async (text: string) => {
    await page.locator('[data-editor] :is(textarea, .cm-content)').focus();
    await page.locator('.cm-content').fill(text);
  };
  /** Runs the program once the stepper shows `sourceText`. */
  const expectExitCode = async (exitCode: number, sourceText = `$${exitCode}`) => {
    await expect(stepper.root).toContainText(sourceText);
    await stepper.press('run');
    await expect(stepper.sentence).toContainText(`exit code ${exitCode}`);
  };
  return {
    ...stepper,
    type,
    expectExitCode,
    programSelect,
    selectProgram: (label: string) => programSelect.selectOption({ label }),
    /** The saved programs, without the example. */
    programNames: programSelect.locator('option:not([value=""])'),
    notice: page.locator('[data-notice]'),
    programNotice: page.locator('[data-program-notice]'),
    editor: page.locator('[data-editor]'),
  };
}

export async function openPlayground(page: Page, url = 'playground.html') {
  await page.goto(url);
  return getPlayground(page);
}
