import * as fc from 'fast-check';
import { parse } from 'node-html-parser';
import { expect, test } from 'vitest';
import { renderMarkup } from './markup.ts';

test('markup in a line stays text', async () => {
  const text = fc.string({ unit: fc.constantFrom('<img src=x>', '</span>', '<!--', '&lt;', '&', '"', '>', ' ') });
  await fc.assert(
    fc.property(text, text, (plain, comment) => {
      const line = parse(
        renderMarkup([
          ['', plain],
          ['c', comment],
        ]),
      );
      expect(line.text).toBe(plain + comment);
      expect(line.querySelectorAll('*')).toHaveLength(1);
    }),
    { seed: 1 },
  );
});
