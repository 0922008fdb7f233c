import { expect, it } from 'vitest';
import { findDifferences, readCompiledPrograms, readExpected, hashSources } from './compiled-programs.ts';

it('was recorded from the sources as they are now', () => {
  expect(readExpected().sourceHash).toBe(hashSources());
});

for (const program of readCompiledPrograms()) {
  it(program.name, { timeout: 60_000 }, async () => {
    expect(await findDifferences(program)).toEqual([]);
  });
}
