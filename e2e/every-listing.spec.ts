// Both languages and both forms of the site share each listing's program, so one walk in each covers them.
import { expect, test } from '@playwright/test';
import { offlineTest } from './support/offline.ts';
import { builtPages } from './support/pages.ts';
import { watchForProblems } from './support/problems.ts';
import { walkListings } from './support/stepper.ts';

for (const url of builtPages.filter((path) => path !== '404.html')) {
  const [form, testForm] = url.startsWith('zh-cn/') ? ['offline', offlineTest] : ['hosted', test];
  testForm(`${form}: every listing of ${url} steps to its end at a constant height`, async ({ page, baseURL }) => {
    const problems = watchForProblems(page, baseURL!);
    await page.goto(url);
    await walkListings(page);
    expect(problems).toEqual([]);
  });
}
