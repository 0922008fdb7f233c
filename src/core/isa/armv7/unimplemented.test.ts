import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { findUnimplemented } from './unimplemented.ts';

const { formats } = JSON.parse(readFileSync(new URL('fixtures/undefined.json', import.meta.url), 'utf8'));

describe.each(formats)(
  '$name words that no definition decodes, against QEMU',
  ({ thumb, length, trapped, executed }) => {
    const classify = (word) => findUnimplemented(parseInt(word, 16), length, thumb);

    it('are never UNDEFINED if QEMU executes them', () => {
      expect(executed.split(' ').filter((word) => !classify(word))).toEqual([]);
    });

    // QEMU also traps UNPREDICTABLE words, such as those with a wrong should-be-zero bit.
    it('are mostly UNDEFINED if QEMU traps them', () => {
      const words = trapped.split(' ');
      expect(words.filter((word) => !classify(word)).length / words.length).toBeGreaterThan(0.65);
    });
  },
);
