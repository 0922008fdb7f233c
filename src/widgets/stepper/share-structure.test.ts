import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { shareStructure } from './share-structure.ts';

test('parts that did not change keep their identity', () => {
  const shown = { step: 1, registers: [{ value: '1' }, { value: '2' }], waiting: [4] };
  const kept = shareStructure(shown, { step: 2, registers: [{ value: '1' }, { value: '3' }], waiting: [4] });
  expect(kept.waiting).toBe(shown.waiting);
  expect(kept.registers[0]).toBe(shown.registers[0]);
  expect(kept.registers[1]).toEqual({ value: '3' });
});

test('the result always equals the new data', async () => {
  const row = fc.dictionary(fc.constantFrom('value', 'was', 'role'), fc.constantFrom(undefined, '', 1));
  const rows = fc.array(row, { maxLength: 2 });
  await fc.assert(
    fc.property(rows, rows, (shown, next) => void expect(shareStructure(shown, next)).toEqual(next)),
    { seed: 1, numRuns: 500 },
  );
});
