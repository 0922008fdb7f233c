import { TARGETS } from '../../src/core/index.ts';
import { readChapters, takeFirstStep } from './book.ts';
import type { BenchmarkHarness, Tab } from './harness.ts';
import type { Rows } from './table.ts';

async function measureFetchedScript({ page }: Tab, url: string, id: string): Promise<string> {
  let bytes = 0;
  page.on('response', (response) => {
    if (response.url().endsWith('.js')) bytes += Number(response.headers()['content-length']);
  });
  // A hidden island never loads, so neighbours add nothing.
  await page.addInitScript((css) => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(css);
    document.adoptedStyleSheets = [sheet];
  }, `astro-island:not(:has([data-listing="${id}"])) { display: none !important }`);
  await page.goto(url);
  await takeFirstStep(page, id);
  return `${(bytes / 1000).toFixed(1)} kB`;
}

export async function measureDownload({ inTab }: BenchmarkHarness): Promise<Rows> {
  // A panel's script is not what a first Step needs.
  const listings = readChapters().flatMap(({ url, listings: all }) =>
    all
      .filter(({ variants: [{ program, launchOptions }] }) => program.libraries || !launchOptions.panel)
      .map(
        ({
          id,
          variants: [
            {
              program: { image, libraries },
              launchOptions,
            },
          ],
        }) => ({
          url,
          id,
          architecture: TARGETS[image.target].architecture,
          kind: libraries ? 4 : Number(image.imports.length > 0) + 2 * Number(!launchOptions.integerOnly),
        }),
      ),
  );
  const kinds = ['Integer code', 'With the C library', 'With floating point', 'With both', 'With a guest library'];
  const rows = [['Architecture', ...kinds]];
  for (const name of new Set(Object.values(TARGETS).map(({ architecture }) => architecture))) {
    const row: string[] = [name];
    for (const expected of kinds.keys()) {
      const found = listings.find(({ architecture, kind }) => architecture === name && kind === expected);
      row.push(found ? await inTab((tab) => measureFetchedScript(tab, found.url, found.id)) : 'no listing');
    }
    rows.push(row);
  }
  return rows;
}
