import AxeBuilder from '@axe-core/playwright';
import { expect, test, type Page } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { listFiles } from '../src/build/files.ts';
import { outputDirectory } from '../src/build/settings.ts';
import { offlineTest } from './support/offline.ts';
import { openListing, wrapStepper } from './support/stepper.ts';

async function open(page: Page, slug: string, id: string) {
  const listing = await openListing(page, `${slug}.html`, id);
  const { root, press, line } = listing;
  const step = async () => {
    const before = (await root.getAttribute('data-step'))!;
    await press('step');
    await expect(root).not.toHaveAttribute('data-step', before);
  };
  return {
    ...listing,
    step,
    /** Returns how many presses it took to mark such a line. */
    async stepTo(text: RegExp) {
      for (let presses = 1; presses < 80; presses++) {
        await step();
        if (text.test(await line.innerText())) return presses;
      }
      throw new Error(`never reached ${text}`);
    },
    follow: (messages: string) => page.locator(`a[href="#${id}"]`, { hasText: messages }).click(),
    field: (card: string, name: string) => root.locator(`[data-card="${card}"] [data-field="${name}"]`),
    card: (name: string) => root.locator(`[data-card="${name}"]`),
    frames: () => root.locator('[data-frame]').evaluateAll((boxes) => boxes.map((box) => box.dataset.frame)),
    output: root.locator('samp'),
  };
}

test('one step crosses the runtime, and Back crosses it again', async ({ page }) => {
  const send = await open(page, 'objc-msgsend', 'send');
  await send.stepTo(/bl\s+_objc_msgSend/);
  await expect(send.register('x1')).toContainText('SEL areaTimes:');
  await send.step();
  await expect(send.sentence).toHaveText(/called _objc_msgSend.*jumped to -\[Square areaTimes:\]/);
  expect(await send.frames()).toEqual(['_loader', '_main', '-[Square areaTimes:]']);
  await send.press('back');
  await expect(send.line).toContainText('_objc_msgSend');
  await send.press('into-library');
  await send.step();
  await expect(send.line).toContainText('cbz');
  await expect(send.root).toContainText('objc/send.arm64.s');
  expect((await new AxeBuilder({ page }).include('[data-listing="send"]').analyze()).violations).toEqual([]);
});

test('a fake send leaves no frame', async ({ page }) => {
  const send = await open(page, 'objc-msgsend', 'fake-send');
  await send.stepTo(/add\s+x0, x2, x3/);
  expect(await send.frames()).toEqual(['_main', '_add']);
  await send.press('run');
  await expect(send.sentence).toContainText('exit code 47');
});

test('a miss fills the cache, and the next send hits', async ({ page }) => {
  const send = await open(page, 'objc-msgsend', 'miss-then-hit');
  await send.stepTo(/ldr\s+x10/);
  await expect(send.field('a Square', 'isa')).toHaveClass(/read/);
  await send.stepTo(/bl\s+_lookUpImpOrForward/);
  await expect(send.card('cache of Square')).not.toContainText('area');
  await send.stepTo(/bl\s+_class_getInstanceMethod/);
  await expect(send.root).toContainText('IMP lookUpImpOrForward(Class cls');
  await expect(send.frame('_lookUpImpOrForward')).toContainText(/cls\s*class Square.*sel\s*SEL area/s);
  await send.press('out');
  await expect(send.card('cache of Square')).toContainText(/area\s*-\[Square area\]/);
  await send.stepTo(/cbz\s+x0/);
  expect(await send.stepTo(/ldr\s+w8, \[x0/)).toBe(10);
  await send.press('run');
  await expect(send.sentence).toContainText('exit code 18');
});

test('a message to nil clears the result', async ({ page }) => {
  const send = await open(page, 'objc-msgsend', 'nil');
  await send.stepTo(/cbz/);
  await expect(send.register('d0')).toContainText('2.5');
  await send.stepTo(/str\s+d0/);
  await expect(send.register('d0')).toHaveText(/d0\s*0\.0/);
  await send.press('run');
  await expect(send.output).toHaveText('0');
});

test('a variadic call crashes inside objc_msgSend on Apple arm64', async ({ page }) => {
  const send = await open(page, 'objc-msgsend', 'variadic');
  await send.stepTo(/ldr\s+x16, \[x0\]/);
  await expect(send.root).toHaveAttribute('data-stop', 'fault');
  await expect(send.register('x1')).toContainText('SEL legs');
  expect(await send.frames()).toEqual(['_loader', '_main', '-[Pet legsWith:]', '_objc_msgSend']);
});

test('a block becomes a method, through a trampoline that leaves no frame', async ({ page }) => {
  const method = await open(page, 'blocks-and-trampolines', 'method');
  await method.follow('the second trampoline');
  await expect(method.line).toContainText('adr');
  await expect(method.field('heap block', 'k')).toHaveText([/\b100$/, /\b10$/]);
  await method.stepTo(/sub\s+sp/);
  await expect(method.register('x0')).toContainText('heap block');
  await expect(method.register('x1')).toContainText('a Meter');
  await method.follow('a single call');
  await expect(method.line).toContainText('callq');
  await method.stepTo(/pushq\s+%rbp/);
  expect(await method.frames()).toEqual(['_loader', '_main', '___add_block_invoke']);
  await method.press('run');
  await expect(method.output).toHaveText('27 207');
});

test('a swizzle exchanges two methods and empties the cache', async ({ page }) => {
  const door = await open(page, 'forwarding', 'swizzle');
  await door.stepTo(/bl\s+_method_exchange/);
  await expect(door.card('cache of Door')).toContainText('-[Door open]');
  await door.step();
  await expect(door.field('class Door', '-open')).toContainText('-[Door spy]');
  await expect(door.field('class Door', '-open')).toHaveClass(/write/);
  await expect(door.card('cache of Door')).not.toContainText('open');
  await door.press('run');
  await expect(door.output).toHaveText('opening');
});

test('a forwarded message is read, changed and sent on', async ({ page }) => {
  const offer = await open(page, 'forwarding', 'proxy');
  await offer.follow('forwardInvocation: begins');
  await expect(offer.card('an NSInvocation')).toContainText(/an Offer.*SEL cost:at:.*x2\s*3.*d0\s*2\.5/s);
  await offer.stepTo(/scvtf/);
  await expect(offer.card('an NSInvocation')).toContainText(/a Till.*x2\s*2/s);
  await offer.press('run');
  await expect(offer.output).toHaveText('5');
});

test('entering a library does not change the figure’s size', async ({ page }) => {
  const send = await open(page, 'objc-msgsend', 'send');
  await send.stepTo(/bl\s+_objc_msgSend/);
  const { height } = (await send.root.boundingBox())!;
  await send.press('into-library');
  await send.step();
  await expect(send.root).toContainText('objc/send.arm64.s');
  expect((await send.root.boundingBox())!.height).toBe(height);
});

for (const [where, it] of [
  ['hosted', test],
  ['offline', offlineTest],
] as const) {
  it(`${where}, an edit is linked with the runtime, and opens where the original does`, async ({ page }) => {
    const send = await open(page, 'objc-msgsend', 'send');
    const opening = await send.line.locator('code').innerText();
    await send.step();
    await send.press('edit');
    await expect(send.root.locator('.cm-content')).toBeFocused();
    await page.keyboard.press('ControlOrMeta+Home');
    await page.keyboard.insertText('    b _objc_msgSend\n');
    await send.press('done');
    await expect(send.root.locator('[data-action="yours"]')).toHaveAttribute('aria-pressed', 'true');
    expect(await send.line.locator('code').innerText()).toBe(opening);
    await send.stepTo(/bl\s+_objc_msgSend/);
    await send.step();
    await expect(send.sentence).toHaveText(/called _objc_msgSend.*jumped to -\[Square areaTimes:\]/);
    await send.press('run');
    await expect(send.sentence).toContainText('exit code 18');
  });
}

test('a chapter without libraries fetches none of their code', async ({ page }) => {
  const scripts: Promise<string>[] = [];
  page.on('response', (response) => response.url().endsWith('.js') && scripts.push(response.text()));
  await page.goto('bl-and-ret.html');
  const listing = wrapStepper(page.locator('[data-listing]').first());
  await listing.press('step');
  await listing.atStep(1);
  const code = (await Promise.all(scripts)).join();
  expect(code).toContain('seek-last-write');
  const everyScript = listFiles(outputDirectory)
    .filter((path) => path.startsWith('_astro/') && path.endsWith('.js'))
    .map((path) => readFileSync(join(outputDirectory, path), 'utf8'))
    .join();
  for (const marker of ['findRangeEndingAt', 'selector_names', 'The library ran for', 'does not link']) {
    // A marker that has been renamed would otherwise pass.
    expect([everyScript.includes(marker), code.includes(marker)], marker).toEqual([true, false]);
  }
});
