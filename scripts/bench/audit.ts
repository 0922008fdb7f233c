import lighthouse from 'lighthouse';
import { readChapters } from './book.ts';
import type { BenchmarkHarness } from './harness.ts';
import { count, measureMedianOfThree, type Rows } from './table.ts';

const CATEGORIES = ['performance', 'accessibility', 'best-practices', 'seo'];

export async function runAudit({ bookUrl, debuggingPort }: BenchmarkHarness): Promise<Rows> {
  const [{ url }] = readChapters();
  const lhr = await measureMedianOfThree(
    async () => (await lighthouse(bookUrl + url, { port: debuggingPort, onlyCategories: CATEGORIES }))!.lhr,
    (report) => report.categories.performance.score!,
  );
  const categories = CATEGORIES.map((name) => lhr.categories[name]);
  const failed = Object.values(lhr.audits).filter(({ score }) => score !== null && score < 0.9);
  for (const { title, displayValue = '' } of failed) console.error(`Lighthouse: ${title} ${displayValue}`);
  const shift = lhr.audits['cumulative-layout-shift'].numericValue!;
  return [
    ['Page', ...categories.map(({ title }) => title), 'Layout shift'],
    [url, ...categories.map(({ score }) => count(100 * score!)), shift.toFixed(3)],
  ];
}
