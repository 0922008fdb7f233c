import { describe, expect, it } from 'vitest';
import { assemble, launch } from '../../index.ts';

const THUMB = '.syntax unified; .thumb;';
const range = (minimum, maximum, multipleOf = 1) => ({
  kind: 'out-of-range',
  minimum: BigInt(minimum),
  maximum: BigInt(maximum),
  multipleOf,
});

async function getProblems(text) {
  return (await assemble(`.arm\nmain:\n${text}`, { target: 'armv7-linux' })).diagnostics;
}

describe('a statement that cannot be encoded', () => {
  it.each([
    ['mov r0, #0x12345', '0x', { kind: 'unencodable-constant', scheme: 'rotated' }],
    [`${THUMB} and r0, r1, #0x101`, '0x', { kind: 'unencodable-constant', scheme: 'thumb' }],
    ['vmov.f32 s0, #0.1', '0.1', { kind: 'unencodable-constant', scheme: 'float' }],
    ['vmov.i32 d0, #0x101', '0x', { kind: 'unencodable-constant', scheme: 'byte-mask' }],
    ['ldr r0, [r1, #4096]', '4096', range(-4095, 4095)],
    ['ldrh r0, [r1, #-256]', '-', range(-255, 255)],
    [`${THUMB} ldr r0, [r1, #-256]`, '-', range(-255, 4095)],
    [`${THUMB} ldr r0, [r1, r2, lsl #4]`, '4', range(0, 3)],
    [`${THUMB} adds.n r0, #256`, '256', range(0, 255)],
    ['vldr d0, [r0, #2]', '2', range(-1020, 1020, 4)],
    ['lsl r0, r1, #32', '32', range(0, 31)],
    ['movw r0, #65536', '6', range(0, 65535)],
    ['svc #0x100000000', '0x', range(0, 0xffffff)],
    ['ubfx r0, r1, #30, #4', '4', range(1, 2)],
    ['mov r0, #main', 'main', { kind: 'address-as-constant' }],
    [`${THUMB} 1: cbz r0, 1b`, '1b', { kind: 'target-out-of-reach', distance: -4, minimum: 0, maximum: 126 }],
    [`${THUMB} cbz r8, .+8`, 'r8', { kind: 'register-not-allowed', name: 'r8' }],
    ['mul pc, r1, r2', 'pc', { kind: 'register-not-allowed', name: 'pc' }],
    ['ldrd r1, r2, [r0]', 'ldrd', { kind: 'odd-register-pair' }],
    ['ldr r0, [r0], #4', 'ldr', { kind: 'register-conflict' }],
    ['ldr r0, r1', 'r0', { kind: 'bad-operands' }],
    ['vadd.f64 s0, s1, s2', 's0', { kind: 'bad-operands', forms: ['vadd.f64 {Dd, }Dn, Dm'] }],
    ['setend be', 'setend', { kind: 'unknown-instruction' }],
    [`${THUMB} rsc r0, r1, r2`, 'rsc', { kind: 'not-encodable', state: 'thumb' }],
    [`${THUMB} addeq r0, #1`, 'add', { kind: 'wrong-condition', expected: undefined, found: 'eq' }],
    [`${THUMB} ite eq; moveq r0, #1; moveq r0, #2`, 'moveq r0, #2', { kind: 'wrong-condition', expected: 'ne' }],
    [`${THUMB} itt eq; bxeq lr; moveq r0, #1`, 'bx', { kind: 'branch-inside-it' }],
    [`nop; ${THUMB} cbz r0, main`, 'main', { kind: 'branch-changes-state', state: 'arm' }],
  ])('%s', async (text, blamed, problem) => {
    expect(await getProblems(text)).toMatchObject([{ line: 3, column: text.indexOf(blamed) + 1, problem }]);
  });
});

it('calls through a register, and a function named like one', async () => {
  const text = 'main: push {r4, lr}; adr r4, d2; mov r0, #1; blx r4; bl d2; pop {r4, pc}\nd2: lsl r0, #1; bx lr';
  const { session } = await launch((await assemble(text, { target: 'armv7-linux' })).program, {});
  session.run();
  expect(session.stop).toEqual({ kind: 'exit', code: 4 });
});

it('reads Thumb text as unified if a later line could be nothing else', async () => {
  const firstHalfword = async (last) => {
    const { program } = await assemble(`.thumb\nmain: mov r0, #1\n${last}`, { target: 'armv7-linux' });
    return new DataView(program.segments[0].bytes.slice().buffer).getUint16(0, true);
  };
  expect(await firstHalfword('add r0, #1')).toBe(0x2001);
  expect(await firstHalfword('adds r0, #1')).toBe(0xf04f);
});
