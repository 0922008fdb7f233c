import { expect, test } from 'vitest';
import { renderSitemap } from './sitemap.ts';

test('pages are listed under the site, front pages by their directory', () => {
  const xml = renderSitemap(['index.html', 'zh-cn/index.html', 'glossary.html'], new URL('https://example.org/book/'));
  expect(xml.match(/(?<=<loc>)[^<]+/g)).toEqual([
    'https://example.org/book/',
    'https://example.org/book/zh-cn/',
    'https://example.org/book/glossary.html',
  ]);
});
