import { expect, test } from 'vitest';
import { inferReaderSettings, inferTarget } from './infer-target.ts';

test.each([
  ['ret', 'x86-64-linux', undefined],
  ['movl $1, %eax|ret', 'x86-64-linux', undefined],
  ['mov eax, 1|ret', 'x86-64-linux', 'intel'],
  ['mov r8, r9|add r8, 1', 'x86-64-linux', 'intel'],
  ['lea eax, [rdi+rsi] # not r0, x0', 'x86-64-linux', 'intel'],
  ['fadd d0, d0, d1|ret', 'arm64-linux', undefined],
  ['pushl %ebp|movl %esp, %ebp', 'i386-linux', undefined],
  ['MOV EAX, [ESP+4]|RET 4', 'i386-linux', 'intel'],
  ['mov $1, %eax|int $0x80', 'i386-linux', undefined],
  ['_main:|pushq %rbp', 'x86-64-apple', undefined],
  ['.seh_proc main|subq $40, %rsp', 'x86-64-windows', undefined],
  ['add w0, w0, w1|ret', 'arm64-linux', undefined],
  ['f: bl g|g: ret', 'arm64-linux', undefined],
  ['sub sp, sp, #16|add sp, sp, #16|ret', 'arm64-linux', undefined],
  ['adrp x0, l_.str@PAGE', 'arm64-apple', undefined],
  ['mov x0, #1|bl _helper|_helper: ret', 'arm64-linux', undefined],
  ['push {r4, lr}|pop {r4, pc}', 'armv7-linux', undefined],
  ['add r8, r8, r9 @ not eax', 'armv7-linux', undefined],
  ['mov r7, #1|svc #0', 'armv7-linux', undefined],
  ['mrs r0, cpsr|bx lr', 'armv7-linux', undefined],
  ['main: mcr p15, 0, r0, c12, c0, 0|bx lr', 'armv7-bare', undefined],
  ['_start: mov x8, x0|mov x16, #1|svc #0x80', 'arm64-apple', undefined],
  ['main:|_main: bl _puts|mov w0, #0', 'arm64-apple', undefined],
  ['.equ MAC, 1|.if MAC|adrp x0, a@PAGE|.else|add x0, x0, :lo12:a|.endif', 'arm64-apple', undefined],
  ['cps #0x12', 'armv7-bare', undefined],
  ['handler: subs pc, lr, #4', 'armv7-bare', undefined],
  ['msr cpsr_c, r0', 'armv7-bare', undefined],
  ['.text|b reset|b .|b .|b .|b .|nop|b irq|b .|reset: mov r0, #0', 'armv7-bare', undefined],
])('%s is %s', (text, target, dialect) => {
  const lines = text.split('|');
  const inferred = inferTarget([lines]);
  expect([inferred.target, inferred.alternative]).toEqual([target, undefined]);
  expect(inferReaderSettings(lines, target).dialect).toBe(dialect);
});

test.each([
  ['push {r7}|sub sp, sp, #12|add r7, sp, #0', 'certain'],
  ['cbz r0, 1f', 'certain'],
  ['push {r4, r7, lr}|add r7, sp, #4|pople {r4, r7, pc}', undefined],
  ['.arm|it eq|moveq r0, #1', undefined],
])('the evidence for Thumb in %s is %s', (text, thumb) => {
  expect(inferReaderSettings(text.split('|'), 'armv7-linux').thumb).toBe(thumb);
});

test('`.end` ends only its own file', () => {
  expect(inferTarget([['ret', '.end'], ['mov w0, #1']]).target).toBe('arm64-linux');
});
