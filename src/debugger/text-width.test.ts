import { expect, test } from 'vitest';
import { findLongest } from './text-width.ts';

test('the longest sentence is the widest, with Chinese counting double', () => {
  expect(findLongest(['把返回地址放入链接寄存器。', 'add x0, x1, 0x1000'])).toBe('把返回地址放入链接寄存器。');
});
