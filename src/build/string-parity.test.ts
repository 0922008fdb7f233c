import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { DEFAULT_LANGUAGE, LANGUAGES } from '../strings/index.ts';
import { findMissingStrings } from './string-parity.ts';

test('a missing topic, a missing key and an empty string are each named', () => {
  const root = mkdtempSync(join(tmpdir(), 'strings-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const language of Object.keys(LANGUAGES)) mkdirSync(join(root, language));
  writeFileSync(join(root, 'en/a.mjs'), "export const a = { one: 'One', more: { two: () => 'Two' }, three: 'Three' };");
  writeFileSync(join(root, 'en/b.mjs'), "export const b = 'B';");
  writeFileSync(join(root, 'zh-cn/a.mjs'), "export const a = { one: '一', more: {}, three: '' };");
  expect(findMissingStrings(root).sort()).toEqual(
    ['a.mjs a more two', 'a.mjs a three', 'b.mjs b'].map((key) => `${root}/zh-cn/${key}`),
  );
});

test('every language has every string', () => {
  expect(findMissingStrings()).toEqual([]);
});

test.each(Object.keys(LANGUAGES).filter((language) => language !== DEFAULT_LANGUAGE))(
  '%s has every page',
  (language) => {
    expect(readdirSync(`content/${language}`)).toEqual(readdirSync(`content/${DEFAULT_LANGUAGE}`));
  },
);
