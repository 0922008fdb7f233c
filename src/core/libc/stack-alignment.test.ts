// The expected results are those of Debian's glibc 2.36, natively or under qemu-user. QEMU does not check the A64
// stack pointer's alignment, so there they say whether the function faults when sp points at unmapped memory.
import { expect, test } from 'vitest';
import { run } from './testing.ts';

/** Each calls `name` with the address of `text` in its first two arguments, and sp lowered by `offset` from aligned. */
const CALLERS = {
  'x86-64-linux': (name, offset, setup) =>
    `sub $${offset + 8}, %rsp; lea text(%rip), %rdi; mov %rdi, %rsi; xor %eax, %eax; ${setup}; call ${name}; add $${offset + 8}, %rsp; ret`,
  'i386-linux': (name, offset) =>
    `sub $${offset + 4}, %esp; push $text; push $text; call ${name}; add $${offset + 12}, %esp; ret`,
  'arm64-linux': (name, offset) =>
    `str x30, [sp, #-16]!; sub sp, sp, #${offset}; adr x0, text; mov x1, x0; bl ${name}; add sp, sp, #${offset}; ldr x30, [sp], #16; ret`,
  'armv7-linux': (name, offset, setup) =>
    `push {r4, lr}; sub sp, sp, #${offset}; ldr r0, =text; mov r1, r0; ${setup}; bl ${name}; add sp, sp, #${offset}; pop {r4, pc}`,
};

function runCall(target, name, offset, setup = 'nop', text = 'a') {
  return run(`main: ${CALLERS[target](name, offset, setup)}\n.data\ntext: .asciz "${text}"`, target);
}

test.each([
  ['x86-64-linux', 'printf', 8, 'nop', 'exit'],
  ['x86-64-linux', 'printf', 8, 'mov $1, %eax', 'fault'],
  ['x86-64-linux', 'sprintf', 4, 'mov $8, %eax', 'fault'],
  ['x86-64-linux', 'fprintf', 8, 'mov stdout(%rip), %rdi', 'exit'],
  ['x86-64-linux', 'fprintf', 8, 'mov stderr(%rip), %rdi', 'fault'],
  ['x86-64-linux', 'sscanf', 8, 'nop', 'fault'],
  ['x86-64-linux', 'puts', 1, 'mov $1, %eax', 'exit'],
  ['i386-linux', 'printf', 1, 'nop', 'exit'],
  ['arm64-linux', 'printf', 8, 'nop', 'fault'],
  ['arm64-linux', 'atoi', 8, 'nop', 'fault'],
  ['arm64-linux', 'strlen', 8, 'nop', 'exit'],
  ['armv7-linux', 'printf', 4, 'nop', 'exit'],
  ['armv7-linux', 'printf', 2, 'nop', 'fault'],
  ['armv7-linux', 'strlen', 2, 'nop', 'fault'],
  ['armv7-linux', 'abs', 2, 'nop', 'exit'],
])('on %s, %s with sp off by %i after `%s` ends in %s', async (target, name, offset, setup, kind) => {
  const session = await runCall(target, name, offset, setup);
  expect([session.stop.kind, session.stop.trap?.kind]).toEqual([
    kind,
    kind === 'fault' ? 'misaligned-call' : undefined,
  ]);
  expect(session.findings().map((finding) => finding.kind)).toContain('stack-misaligned');
});

test.each([
  [0, '300000002'],
  [4, '200000001'],
])('on ARMv7 with sp off by %i, printf reads a 64-bit argument as %s', async (offset, expected) => {
  const session = await runCall('armv7-linux', 'printf', offset, 'mov r1, #1; mov r2, #2; mov r3, #3', '%llx');
  expect(session.machine.output.text('stdout')).toBe(expected);
});
