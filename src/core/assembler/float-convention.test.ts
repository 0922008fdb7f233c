import { expect, test } from 'vitest';
import { start } from '../testing/start.ts';

const NINE = 0x4022000000000000n;
const THREE = 0x4008000000000000n;

async function ran(text, options = {}) {
  const session = await start(text, { target: 'armv7-linux', ...options });
  session.run();
  return session;
}

test('a call that shows neither convention is refused', async () => {
  expect((await ran('root: b sqrt')).stop).toMatchObject({ trap: { kind: 'floats-unplaced' } });
});

test('the attribute that the refusal asks for settles it', async () => {
  const hard = await ran('.eabi_attribute 28, 1\nroot: b sqrt', { registers: { d0: NINE } });
  const soft = await ran('.eabi_attribute 28, 0\nroot: b sqrt', { registers: { r1: NINE >> 32n } });
  expect([hard.machine.get('d0'), soft.machine.get('r1')]).toEqual([THREE, THREE >> 32n]);
});

test.each(['armv7-linux', 'armv7-bare'])('%s: an argument alone shows it, before a tail call', async (target) => {
  const convert = 'root: vmov s14, r0\nvcvt.f64.s32 d7, s14\n';
  const hard = await ran(`${convert}vmov.f64 d0, d7\nb sqrt`, { target, entry: 'root', registers: { r0: 9n } });
  const soft = await ran(`${convert}vmov r0, r1, d7\nb sqrt`, { target, entry: 'root', registers: { r0: 9n } });
  expect([hard.machine.get('d0'), soft.machine.get('r1')]).toEqual([THREE, THREE >> 32n]);
});

test('code that passes in d0 and looks for the result in r0 is hard-float code with an error', async () => {
  const { machine } = await ran('main: push {r4, lr}\nvmov.f64 d0, #9.0\nbl sqrt\nmov r2, r0\npop {r4, pc}');
  expect(machine.get('d0')).toBe(THREE);
});

test('a disassembly takes the attribute too', async () => {
  const paste = '00010400 <root>:\n   10400:\teaffffbe \tb\t10300 <sqrt@plt>';
  expect((await ran(paste)).stop).toMatchObject({ trap: { kind: 'floats-unplaced' } });
  const { machine } = await ran(`.eabi_attribute 28, 1\n${paste}`, { registers: { d0: NINE } });
  expect(machine.get('d0')).toBe(THREE);
});
