import { expect, test } from 'vitest';
import { splitIntoSections } from './search-sections.ts';

test('a page splits at headings and at rows with ids, keeping listings and dropping controls', () => {
  const html = `<nav>Menu</nav><article><h1>Frames</h1><p>A &lt; <code>B</code>.</p><p>Next.</p>
    <h2 id="leaf">A <code>leaf</code></h2><pre><span>re</span><span>t</span></pre>
    <button data-action="step">Step</button><div data-search-ignore>x0 0</div>
    <table><tr id="bl"><th>bl</th><td>Branch</td><td>and link</td></tr></table></article>`;
  expect(splitIntoSections(html, 'f.html')).toEqual([
    { url: 'f.html', page: 'Frames', heading: 'Frames', text: 'A < B. Next.', code: '' },
    { url: 'f.html#leaf', page: 'Frames', heading: 'A leaf', text: '', code: 'ret' },
    { url: 'f.html#bl', page: 'Frames', heading: 'bl', text: 'Branch and link', code: '' },
  ]);
});
