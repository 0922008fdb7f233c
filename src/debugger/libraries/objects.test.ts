import { expect, test } from 'vitest';
import { assembleObject } from '../../core/index.ts';
import { packObject, unpackObject } from './objects.ts';

test('an object file is the same after packing, JSON and unpacking', async () => {
  const text = '.thumb\nf: ldr r0, =n\n.byte 1, 2\n.balign 16\nbx lr\n.data\nn: .word f\n.space 9\n.text\nb other';
  const { object } = await assembleObject({ name: 'a.s', text }, 'armv7-linux');
  expect(unpackObject(JSON.parse(JSON.stringify(packObject(object))))).toEqual(object);
});
