import { expect, it } from 'vitest';
import { Pattern, signExtend } from './pattern.ts';

it('reads and writes the fields of an encoding', () => {
  const add = new Pattern('sf 0 0 100010 sh imm12:12 Rn:5 Rd:5');
  const fields = { sf: 1, sh: 0, imm12: 16, Rn: 31, Rd: 29 };
  expect(add.pack(fields)).toBe(0x910043fd);
  expect(add.unpack(0x910043fd)).toEqual(fields);
  expect([add.matches(0x910043fd), add.matches(0xd10043fd)]).toEqual([true, false]);
});

it('joins the parts of a field, the first high unless it is marked low', () => {
  expect(new Pattern('a:4 00000000 a:4').unpack(0x1002)).toEqual({ a: 0x12 });
  expect(new Pattern('a.low:4 00000000 a:4').unpack(0x1002)).toEqual({ a: 0x21 });
  expect(new Pattern('a.low:4 00000000 a:4').pack({ a: 0x21 })).toBe(0x1002);
});

it('does not truncate a value that is too wide', () => {
  expect(new Pattern('a:4 000000000000').pack({ a: 16 })).toBeUndefined();
});

it('refuses an encoding of the wrong length', () => {
  expect(() => new Pattern('a:4 000')).toThrow('7 bits');
});

it('reads a field as signed', () => {
  expect([signExtend(0x1ff, 9), signExtend(0xff, 9)]).toEqual([-1, 255]);
});
