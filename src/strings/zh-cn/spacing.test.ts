import { expect, test } from 'vitest';
import { formatList, addSpacing } from './spacing.ts';

test.each([
  ['把-8放入`x0`里', '把 -8 放入 `x0` 里'],
  ['存入…dfe8，再跳转', '存入 …dfe8，再跳转'],
  ['`x0`（5）的值', '`x0`（5）的值'],
  ['把 21 放入', '把 21 放入'],
  ['却出现了`标号1`和`a甲`', '却出现了 `标号1` 和 `a甲`'],
])('%s is spaced as %s', (text, expected) => {
  expect(addSpacing(text)).toBe(expected);
});

test('a list takes 、 and one last conjunction', () => {
  expect([formatList(['a']), formatList(['a', 'b', 'c']), formatList(['甲', '乙'], '或')]).toEqual([
    'a',
    'a、b 和 c',
    '甲或乙',
  ]);
});
