import { expect, type Locator } from '@playwright/test';
import { encodeFragment } from '../../src/widgets/playground/link.ts';
import { readChapters, takeFirstStep } from './book.ts';
import type { BenchmarkHarness, Tab } from './harness.ts';
import { createFibonacciProgram } from './sources.ts';
import { count, computeMedian, formatMilliseconds, type Rows } from './table.ts';

const SLOWDOWN = 4;
const PRESSES = 25;

/** Clicks a button, or types into a field, as a frame begins, and times each until that frame has been painted. */
function measureTimeToPaint(target: Locator, times: number, keys = ''): Promise<number[]> {
  return target.evaluate(
    async (element: HTMLElement, input) => {
      const taken: number[] = [];
      for (let index = 0; index < input.times; index++) {
        await new Promise((resolve) => setTimeout(resolve, 30));
        await new Promise(requestAnimationFrame);
        const began = performance.now();
        if (input.keys) document.execCommand('insertText', false, input.keys[index]);
        else element.click();
        const { port1, port2 } = new MessageChannel();
        port2.postMessage(undefined);
        await new Promise((resolve) => (port1.onmessage = resolve));
        taken.push(performance.now() - began);
      }
      return taken;
    },
    { times, keys },
  );
}

async function throttleCpu({ devTools }: Tab): Promise<void> {
  await devTools.send('Emulation.setCPUThrottlingRate', { rate: SLOWDOWN });
}

function formatSummary(times: number[]): string[] {
  return [computeMedian(times), Math.max(...times)].map(formatMilliseconds);
}

async function stepAndBack(tab: Tab, figure: Locator, presses = PRESSES): Promise<string[]> {
  const press = (action: string): Promise<number[]> =>
    measureTimeToPaint(figure.locator(`[data-action="${action}"]`), presses);
  await figure.scrollIntoViewIfNeeded();
  await tab.page.waitForLoadState('networkidle');
  await throttleCpu(tab);
  return [...formatSummary(await press('step')), ...formatSummary(await press('back'))];
}

async function openPlayground({ page }: Tab, text: string): Promise<Locator> {
  await page.goto(`playground.html#${encodeFragment({ text, target: '', entry: '', registers: '' })}`);
  const figure = page.locator('[data-listing]').first();
  await expect(figure).toContainText('fib', { timeout: 20_000 });
  return figure;
}

export async function measureStepping({ inTab }: BenchmarkHarness): Promise<Rows> {
  const rows = [['Listing', 'Step, median', 'Step, worst', 'Back, median', 'Back, worst']];
  const [{ url, listings }] = readChapters();
  const isLongEnough = ({ variants: [{ dimensions }] }: (typeof listings)[number]): boolean =>
    (dimensions.steps ?? 0) > 10;
  const { id, variants } = listings
    .filter(isLongEnough)
    .reduce((largest, next) =>
      JSON.stringify(next.variants[0]).length > JSON.stringify(largest.variants[0]).length ? next : largest,
    );
  await inTab(async (tab) => {
    await tab.page.goto(url);
    const figure = await takeFirstStep(tab.page, id);
    const presses = Math.min(PRESSES, variants[0].dimensions.steps! - 1);
    rows.push(['The largest in the heaviest chapter', ...(await stepAndBack(tab, figure, presses))]);
  });
  await inTab(async (tab) => {
    const figure = await openPlayground(tab, createFibonacciProgram(25));
    await figure.locator('[data-action="run"]').click();
    await expect(figure).toHaveAttribute('data-stop', 'exit');
    await figure.locator('[data-action="seek"]').fill('1000000');
    await expect(figure).toHaveAttribute('data-step', '1000000');
    rows.push(['A million steps into a recursion', ...(await stepAndBack(tab, figure))]);
  });
  return rows;
}

export async function measureTyping({ inTab }: BenchmarkHarness): Promise<Rows> {
  const rows = [['Key typed into', 'Median', 'Worst']];
  const type = async (tab: Tab, name: string, field: Locator, keys: string): Promise<void> => {
    await expect(field).toBeFocused();
    await tab.page.waitForLoadState('networkidle');
    await throttleCpu(tab);
    rows.push([name, ...formatSummary(await measureTimeToPaint(field, keys.length, keys))]);
  };
  for (const lines of [20, 10_000]) {
    await inTab(async (tab) => {
      await openPlayground(tab, createFibonacciProgram(5, lines - 20));
      await tab.page.locator('[data-editor] textarea').focus();
      await type(tab, `The editor, ${count(lines)} lines`, tab.page.locator('.cm-content'), 'mov $1, %eax # a comment');
    });
  }
  await inTab(async (tab) => {
    await tab.page.goto(readChapters()[0].url);
    await tab.page.locator('#search-button').click();
    const field = tab.page.locator('#search-dialog input');
    await field.fill('stack');
    await expect(tab.page.locator('#search-dialog li')).not.toHaveCount(0);
    await field.clear();
    await type(tab, 'Search', field, 'the return address');
  });
  return rows;
}
