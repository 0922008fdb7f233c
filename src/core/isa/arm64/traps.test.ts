// What QEMU cannot record: it does not check sp's alignment, and its signatures use other keys.
import { describe, expect, it } from 'vitest';
import { assemble } from '../../assembler/assemble.ts';
import { setUp } from '../testing/check-state.ts';
import { CODE, STACK } from '../testing/sample.ts';
import { createStartingState } from '../testing/state.ts';
import { load } from './index.ts';

const CALLER = BigInt(CODE - 0x100);

/** Runs each instruction once, and stops at the first trap. */
async function run(...lines) {
  const { program } = await assemble(lines.join('\n'), { target: 'arm64-linux' });
  const { bytes } = program.segments.find(({ executable }) => executable);
  const subject = { name: 'arm64', architecture: await load({}), sampleSet: {} };
  const registers = { x30: CALLER, x1: CALLER, sp: BigInt(STACK) };
  const machine = setUp(subject, bytes, createStartingState('arm64', { seed: 1, registers, memory: [] }));
  while (!machine.stop && machine.steps < lines.length) machine.step();
  return machine;
}

describe('a misaligned sp', () => {
  it.each(['ldr x0, [sp]', 'stp x0, x1, [sp, #-8]!', 'ldrb w0, [sp, #8]', 'ld1 {v0.4s}, [sp]'])(
    'faults in %s',
    async (access) => {
      expect((await run('sub sp, sp, #8', access)).stop.trap).toEqual({ kind: 'misaligned-sp' });
    },
  );

  it('is harmless until it is the base of an access', async () => {
    const machine = await run('str x0, [sp, #-8]!', 'mov x1, sp', 'ldr x0, [x1]', 'prfm pldl1keep, [sp]');
    expect(machine.stop).toBeUndefined();
  });
});

describe('pointer authentication', () => {
  it('signs in the bits above the address', async () => {
    const signed = (await run('paciasp')).get('x30');
    expect(BigInt.asUintN(48, signed)).toBe(CALLER);
    expect(signed).not.toBe(CALLER);
  });

  it.each([
    ['paciasp', 'autiasp', 'ret'],
    ['pacibsp', 'retab'],
    ['pacia x30, sp', 'retaa'],
    ['paciaz', 'xpaclri', 'ret'],
    ['pacib x1, x2', 'blrab x1, x2'],
    ['paciza x1', 'braaz x1'],
    ['pacda x1, x2', 'autda x1, x2', 'br x1'],
  ])('passes %s then %s', async (...lines) => {
    expect((await run(...lines)).pc).toBe(Number(CALLER));
  });

  it.each([
    ['an unsigned address', ['autiasp']],
    ['another address', ['paciasp', 'add x30, x30, #4', 'retaa']],
    ['another sp', ['paciasp', 'sub sp, sp, #16', 'autiasp']],
    ['another key', ['paciasp', 'autibsp']],
    ['a data signature', ['pacdza x1', 'blraaz x1']],
  ])('fails for %s', async (_, lines) => {
    expect((await run(...lines)).stop.trap).toEqual({ kind: 'authentication-failed' });
  });
});

it('refuses to flush subnormal numbers to zero', async () => {
  expect((await run('mov x0, #1 << 24', 'msr fpcr, x0')).stop.trap.kind).toBe('unsupported');
});
