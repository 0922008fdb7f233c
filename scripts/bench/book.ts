import { expect, type Locator, type Page } from '@playwright/test';
import { parse } from 'node-html-parser';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { outputDirectory } from '../../src/build/settings.ts';
import type { Listing } from '../../src/debugger/variant.ts';

export interface Chapter {
  url: string;
  listings: Listing[];
}

/** The built English pages that have listings, the largest first. */
export function readChapters(): Chapter[] {
  return readdirSync(outputDirectory)
    .filter((url) => url.endsWith('.html'))
    .map((url) => ({ url, html: readFileSync(join(outputDirectory, url), 'utf8') }))
    .sort((a, b) => b.html.length - a.html.length)
    .map(({ url, html }) => ({
      url,
      listings: parse(html)
        .querySelectorAll('astro-island[component-url*="Listing"]')
        .map((island) => JSON.parse(JSON.parse(island.getAttribute('props')!).json[1]).listing as Listing),
    }))
    .filter(({ listings }) => listings.length > 0);
}

/** Presses Step once, and waits until it has worked. */
export async function takeFirstStep(page: Page, id: string): Promise<Locator> {
  const figure = page.locator(`[data-listing="${id}"]`);
  await figure.locator('[data-action="step"]').click();
  await expect(figure).not.toHaveAttribute('data-step', '0');
  return figure;
}
