import { expect, test } from 'vitest';
import { getConvention } from './symbol-convention.ts';
import { TARGETS } from './targets.ts';

test.each([
  ['_add@8', 'i386-linux', { name: 'stdcall' }],
  ['@add@8', 'i386-linux', { name: 'fastcall' }],
  ['puts@plt', 'i386-linux', { name: 'cdecl' }],
  ['__x86.get_pc_thunk.bx', 'i386-linux', { integerResults: ['ebx'], calleeSaved: ['esi', 'edi', 'ebp'] }],
  ['___chkstk_ms', 'x86-64-windows', { scratch: [], shadowSpace: 0 }],
  ['__chkstk', 'x86-64-windows', { scratch: [] }],
  ['_$s4Shop4CartC3add1nS2i_tF', 'arm64-apple', { name: 'swift-arm64' }],
  ['$s4main1fyyF', 'x86-64-linux', { name: 'swift-x86-64' }],
  ['__aeabi_ldivmod', 'armv7-linux', { name: 'aapcs32-soft', integerResults: ['r0', 'r1', 'r2', 'r3'] }],
  ['main', 'armv7-linux', { name: 'aapcs32-hard' }],
])('%s on %s', (symbol, target, expected) => {
  expect(getConvention(symbol, TARGETS[target])).toMatchObject(expected);
});
