import { expect, it } from 'vitest';
import { createCursor } from '../../assembler/cursor.ts';
import { matchTemplate } from './match.ts';
import { parseTemplate, printTemplate } from './template.ts';

const ADDRESS = parseTemplate('[<base>{, #<offset>}]');

function match(text) {
  const cursor = createCursor(text);
  return matchTemplate(ADDRESS, cursor, (name, fields) => {
    fields[name] = Number(cursor.next().text);
    return !Number.isNaN(fields[name]);
  });
}

it('prints an optional part only if it says something', () => {
  expect(printTemplate(ADDRESS, (name) => (name === 'base' ? 'sp' : '8'))).toBe('[sp, #8]');
  expect(printTemplate(ADDRESS, (name) => (name === 'base' ? 'sp' : '0'))).toBe('[sp]');
});

it.each([
  ['[1, #8]', { base: 1, offset: 8 }],
  ['[1,8]', { base: 1, offset: 8 }],
  ['[1]', { base: 1 }],
  ['[1, x]', undefined],
  ['[1]!', undefined],
])('matches %s', (text, fields) => {
  expect(match(text)).toEqual(fields);
});
