import { expect, test } from '@playwright/test';
import { openListing } from './support/stepper.ts';

/** Sums 1 to 100,000, which is 0x12a06b550, in a loop that is hot enough to be compiled. */
const SUM = `main:
  mov x0, #0
  ldr x1, =100000
1: add x0, x0, x1
  subs x1, x1, #1
  b.ne 1b
  ret`;

test('where the host forbids generated code, the trace compiler is tried and the interpreter finishes', async ({
  page,
}) => {
  await page.route('**/index.html', async (route) => {
    const response = await route.fetch();
    const policy = "script-src 'self' 'unsafe-inline'";
    await route.fulfill({ response, headers: { ...response.headers(), 'content-security-policy': policy } });
  });
  const blockedSources: string[] = [];
  await page.exposeFunction('recordViolation', (source: string) => blockedSources.push(source));
  await page.addInitScript('addEventListener("securitypolicyviolation", (event) => recordViolation(event.blockedURI))');

  const listing = await openListing(page, 'index.html', 'first-call');
  await listing.press('edit');
  await listing.root.locator('.cm-content').fill(SUM);
  await listing.press('done');
  await expect(listing.line).toContainText('mov x0, #0');
  await listing.press('run');
  await listing.atStep(300_003);
  await expect(listing.sentence).toContainText(`exit code ${0x50}`);
  // One attempt for each machine: a machine that kept trying would report thousands.
  await expect.poll(() => new Set(blockedSources)).toEqual(new Set(['eval']));
  expect(blockedSources.length).toBeLessThan(10);
});
