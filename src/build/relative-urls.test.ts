import { expect, test } from 'vitest';
import { relativizeHtml } from './relative-urls.ts';

test.each([
  ['a.html', '<a href="/b.html">', '<a href="./b.html">'],
  ['zh-cn/a.html', '<a title="a > b" hidden href="/b.html">', '<a title="a > b" hidden href="../b.html">'],
  ['zh-cn/a.html', '<astro-island component-url="/_astro/x.js">', '<astro-island component-url="../_astro/x.js">'],
])('on %s, %s becomes %s', (path, html, expected) => {
  expect(relativizeHtml(html, path)).toBe(expected);
});

test.each(['<a href="//example.org/">', '<a href="#top">', '<code>a href="/b"</code>'])('%s is left alone', (html) => {
  expect(relativizeHtml(html, 'a.html')).toBe(html);
});
