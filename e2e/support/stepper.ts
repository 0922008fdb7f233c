import { expect, type Locator, type Page } from '@playwright/test';
import { hydrateIsland } from './islands.ts';

/** A listing, with the things that a reader looks at and presses. */
export function wrapStepper(root: Locator) {
  const press = async (action: string, times = 1) => {
    for (let done = 0; done < times; done++) await root.locator(`[data-action="${action}"]`).click();
  };
  return {
    root,
    press,
    atStep: (step: number) => expect(root).toHaveAttribute('data-step', `${step}`),
    line: root.locator('[aria-current]'),
    sentence: root.locator('[data-sentence]'),
    register: (name: string) => root.locator(`[data-register="${name}"]`),
    frame: (name: string) => root.locator(`[data-frame="${name}"]`),
  };
}

export async function openListing(page: Page, url: string, id: string) {
  await page.goto(url);
  const root = page.locator(`[data-listing="${id}"]`);
  await root.scrollIntoViewIfNeeded();
  return wrapStepper(root);
}

/** Longer runs are stepped this far, and then run. */
const MAX_SINGLE_STEPS = 120;

/** The unit tests take every step back through the debugger. These few show that the DOM follows. */
const BACK_STEP_COUNT = 3;

/** Steps a listing to its declared end inside the page, and returns the faults that only its DOM and layout show. */
function walkListing(root: Locator) {
  return root.evaluate(
    async (figure: HTMLElement, [maxSteps, backStepCount]) => {
      const problems: string[] = [];
      const getStep = () => Number(figure.dataset.step);
      // Waiting on a mutation, not a timer, lets steps follow one another without a paint between them.
      const press = async (action: string, isDone: () => boolean) => {
        const { promise, resolve, reject } = Promise.withResolvers<void>();
        const observer = new MutationObserver(() => isDone() && resolve());
        const timeout = setTimeout(
          () => reject(new Error(`${action} did nothing at step ${getStep()} of ${figure.id}`)),
          30_000,
        );
        observer.observe(figure, { attributes: true });
        figure.querySelector<HTMLElement>(`[data-action="${action}"]`)!.click();
        if (!isDone()) await promise;
        observer.disconnect();
        clearTimeout(timeout);
      };
      const getPaneText = () => figure.querySelector<HTMLElement>('.panes')!.textContent;
      const [height, lastStep] = [figure.offsetHeight, Number(figure.dataset.steps)];
      const history = [{ step: 0, paneText: getPaneText() }];
      while (!figure.dataset.stop && history.length <= maxSteps) {
        const previousStep = getStep();
        await press('step', () => getStep() > previousStep);
        history.push({ step: getStep(), paneText: getPaneText() });
        if (!/\p{L}.*[.。]\s*$/u.test(figure.querySelector('[data-sentence]')!.textContent))
          problems.push(`step ${getStep()} shows no sentence`);
        if (figure.offsetHeight !== height)
          problems.push(`step ${getStep()} changed the height from ${height} to ${figure.offsetHeight}`);
      }
      for (const { step, paneText } of history.slice(-1 - backStepCount, -1).reverse()) {
        await press('back', () => getStep() === step);
        if (getPaneText() !== paneText) problems.push(`step ${step} looks different on the way back`);
      }
      await press('run', () => figure.dataset.stop !== undefined);
      if (getStep() !== lastStep) problems.push(`it stopped after ${getStep()} steps, not ${lastStep}`);
      await press('reset', () => getStep() === 0);
      if (getPaneText() !== history[0].paneText) problems.push('step 0 looks different after Reset');
      return problems.slice(0, 3);
    },
    [MAX_SINGLE_STEPS, BACK_STEP_COUNT],
  );
}

/** Walks every tab of every listing on the open page. */
export async function walkListings(page: Page) {
  for (const root of await page.locator('[data-listing]:visible').all()) {
    await hydrateIsland(root);
    await page.evaluate(() => document.fonts.ready);
    const tabs = await root.locator('[data-variant]').all();
    for (const tab of tabs.length > 0 ? tabs : [undefined]) {
      await tab?.dispatchEvent('click');
      expect
        .soft(await walkListing(root), `${await root.getAttribute('id')} ${(await tab?.textContent()) ?? ''}`)
        .toEqual([]);
    }
  }
}
