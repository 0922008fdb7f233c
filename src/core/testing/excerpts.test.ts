import { expect, test } from 'vitest';
import { findDifferences } from './compiled-programs.ts';
import { readExcerpts } from './excerpts.ts';

test.each(readExcerpts().map((excerpt) => [excerpt.name, excerpt] as const))(
  '%s does what the real binary does',
  async (_, excerpt) => {
    expect(await findDifferences(excerpt)).toEqual([]);
  },
);
