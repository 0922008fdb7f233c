// What a call may destroy, and what it may return, is from each platform's ABI.
import { describe, expect, test } from 'vitest';
import type { TargetName } from '../index.ts';
import { start } from '../testing/start.ts';

/** A finding's locations are given as positions in `items`, from 1. An item may hold several statements. */
async function listFindings(target: TargetName, items: string[]) {
  const lines = items.flatMap((item, index) => item.split(';').map((text) => ({ text, position: index + 1 })));
  const declaration = `.globl ${target.endsWith('apple') ? '_main' : 'main'}`;
  const session = await start([...lines.map(({ text }) => text), declaration].join('\n'), { target });
  session.run(2_000_000);
  return session
    .findings()
    .map(({ kind, line, causeLine }) => `${kind} ${lines[line - 1].position} ${lines[causeLine - 1].position}`);
}

const X86 = (...body: string[]) => ['main: push %rbx', ...body, 'pop %rbx; ret'];
const I386 = (...body: string[]) => ['main: push %ebx; sub $8, %esp', ...body, 'add $8, %esp; pop %ebx; ret'];
const A64 = (...body: string[]) => ['main: stp x19, x30, [sp, #-16]!', ...body, 'ldp x19, x30, [sp], #16; ret'];
const ARM = (...body: string[]) => ['main: push {r4, lr}', ...body, 'pop {r4, pc}'];
const APPLE = (...body: string[]) => [
  '_main: sub sp, sp, #32; stp x29, x30, [sp, #16]; adr x0, form',
  ...body,
  'ldp x29, x30, [sp, #16]; add sp, sp, #32; ret',
  'form: .asciz "%ld %ld"',
];

type Case = [title: string, target: TargetName, lines: string[]];

describe('a value set on line 2, destroyed on line 3 and used on line 4', () => {
  test.each<Case>([
    ['rdx, by the library', 'x86-64-linux', X86('mov $5, %edx', 'call rand', 'add %edx, %eax')],
    ['edx, by the library', 'i386-linux', I386('mov $5, %edx', 'call rand', 'add %edx, %eax')],
    ['x1, by the library', 'arm64-linux', A64('mov x1, #5', 'bl rand', 'add x0, x0, x1')],
    ['r1, by the library', 'armv7-linux', ARM('mov r1, #5', 'bl rand', 'add r0, r0, r1')],
    ['d1, by the library', 'arm64-linux', A64('fmov d1, #2.0', 'bl sqrt', 'fadd d0, d0, d1')],
    ['d1 on ARMv7', 'armv7-linux', ARM('vmov.f64 d1, #2.0', 'bl rand', 'vadd.f64 d0, d1, d1')],
    [
      'xmm0, by a function that returns no float',
      'x86-64-linux',
      X86('cvtsi2sd %edi, %xmm0', 'call rand', 'cvttsd2si %xmm0, %eax'),
    ],
    ['a result, by a later call', 'arm64-linux', A64('fmov d0, #4.0; bl sqrt', 'bl rand', 'fcvtzs w0, d0')],
    ['x0, by a function that returns nothing', 'arm64-linux', A64('mov x0, #5', 'bl srand', 'add x0, x0, #1')],
    [
      'x1, as a temporary',
      'arm64-linux',
      [...A64('mov x1, #5', 'bl f', 'add x0, x0, x1'), 'f: mov x1, #3; mul x0, x0, x1; ret'],
    ],
    [
      'x1, as a counter',
      'arm64-linux',
      [...A64('mov x1, #5', 'bl f', 'add x0, x0, x1'), 'f: add x0, x0, x0; subs x1, x1, #1; b.ne f; ret'],
    ],
    [
      'rdx, by a division',
      'x86-64-linux',
      [...X86('mov $5, %edx', 'call f', 'add %edx, %eax'), 'f: mov $9, %eax; cltd; idiv %edi; ret'],
    ],
    [
      'an argument',
      'x86-64-linux',
      [...X86('mov $3, %edi', 'call f', 'call f'), 'f: imul %edi, %edi; mov %edi, %eax; ret'],
    ],
    [
      'an argument that is spilled first',
      'arm64-linux',
      [...A64('mov x2, #3', 'bl rand', 'bl f'), 'f: str x2, [sp, #-16]!; ldr x0, [sp], #16; add x0, x0, #1; ret'],
    ],
    [
      'an argument that is passed on',
      'armv7-linux',
      [...ARM('mov r2, #3', 'bl rand', 'bl f'), 'f: push {r4, lr}; bl g; pop {r4, pc}', 'g: add r0, r2, r2; bx lr'],
    ],
    [
      'a pushed argument',
      'i386-linux',
      [...I386('mov $3, %ecx', 'call rand', 'push %ecx; call f; pop %ecx'), 'f: mov 4(%esp), %eax; inc %eax; ret'],
    ],
    ['an argument of a system call', 'x86-64-linux', X86('mov $3, %edi', 'call rand', 'mov $60, %eax; syscall')],
    ['rcx, by syscall', 'x86-64-linux', X86('mov $7, %ecx; mov $1, %eax; xor %edx, %edx', 'syscall', 'cmp $7, %ecx')],
    [
      'r11, by syscall',
      'x86-64-linux',
      X86('mov $7, %r11d; mov $1, %eax; xor %edx, %edx', 'syscall', 'mov %r11d, %eax'),
    ],
    ['x86-64 flags, by the library', 'x86-64-linux', X86('cmp $1, %edi', 'call rand', 'sete %al')],
    ['i386 flags, by the library', 'i386-linux', I386('cmp $1, %ebx', 'call rand', 'jne 1f; 1:')],
    ['arm64 flags, by the library', 'arm64-linux', A64('cmp w0, #1', 'bl rand', 'cset w0, eq')],
    ['ARMv7 flags, by the library', 'armv7-linux', ARM('cmp r0, #1', 'bl rand', 'moveq r0, #1')],
    ['a comparison', 'x86-64-linux', [...X86('cmp $1, %edi', 'call f', 'sete %al'), 'f: add $1, %eax; ret']],
    [
      'a counter’s flags',
      'arm64-linux',
      [...A64('subs x19, x19, #1', 'bl f', 'b.ne 1f; 1:'), 'f: cmp w0, #5; cset w0, lt; ret'],
    ],
  ])('%s', async (_, target, lines) => {
    expect(await listFindings(target, lines)).toEqual(['caller-saved-lost 4 3']);
  });

  test.each([4, 5000])('a loss that first matters on pass %i, and on no other', async (pass) => {
    const body = [`xor %ebx, %ebx; 1: xor %ecx, %ecx; cmp $${pass}, %ebx; sete %cl`, 'call f', 'add %ecx, %eax'];
    const lines = [...X86(...body, 'inc %ebx; cmp $6000, %ebx; jne 1b'), 'f: xor %ecx, %ecx; ret'];
    expect(await listFindings('x86-64-linux', lines)).toEqual(['caller-saved-lost 4 3']);
  });

  test.each<Case>([
    [
      'under the return address',
      'x86-64-linux',
      [...X86('movq $4, -8(%rsp)', 'call f', 'mov -8(%rsp), %rax'), 'f: ret'],
    ],
    [
      'under a frame',
      'x86-64-linux',
      [...X86('movq $4, -16(%rsp)', 'call f', 'mov -16(%rsp), %rax'), 'f: push %rbp; pop %rbp; ret'],
    ],
    [
      'under the library',
      'x86-64-linux',
      X86('mov %rsp, %rbx; movl $4, -36(%rbx)', 'call rand', 'mov -36(%rbx), %eax'),
    ],
    [
      'on Apple’s arm64',
      'arm64-apple',
      [
        ...APPLE('stur x0, [sp, #-8]', 'bl f', 'ldur x0, [sp, #-8]').slice(0, -1),
        'form:',
        'f: stp x29, x30, [sp, #-16]!; ldp x29, x30, [sp], #16; ret',
      ],
    ],
  ])('a red-zone value %s', async (_, target, lines) => {
    expect(await listFindings(target, lines)).toEqual(['below-stack-pointer 4 3']);
  });
});

test('a red-zone value is watched in compiled traces too', async () => {
  const body = ['xor %ebx, %ebx; 1: movq %rbx, -8(%rsp); cmp $500, %ebx; jne 2f', 'call f', '2: mov -8(%rsp), %rax'];
  const lines = [...X86(...body, 'inc %ebx; cmp $600, %ebx; jne 1b'), 'f: ret'];
  expect(await listFindings('x86-64-linux', lines)).toEqual(['below-stack-pointer 4 3']);
});

test.each<[...Case, string]>([
  [
    'a vector store',
    'x86-64-linux',
    [...X86('push %rax', 'call f', 'pop %rax'), 'f: movaps %xmm0, -24(%rsp); ret'],
    '3 2',
  ],
  [
    'one two calls down',
    'x86-64-linux',
    [
      ...X86('push %rax', 'call f', 'pop %rax'),
      'f: push %rbp; call g; pop %rbp; ret',
      'g: movaps -24(%rsp), %xmm0; ret',
    ],
    '3 2',
  ],
  [
    'an access through sp',
    'arm64-linux',
    [...A64('sub sp, sp, #8', 'bl f', 'add sp, sp, #8'), 'f: str x0, [sp, #-16]!; ret'],
    '3 2',
  ],
])('a misaligned call is blamed when %s then faults', async (_, target, lines, where) => {
  expect(await listFindings(target, lines)).toEqual([`stack-misaligned ${where}`]);
});

test.each([
  ['both', ['mov x1, #7; mov x2, #8', 'bl _printf'], ['argument-misplaced 3 2', 'argument-misplaced 3 2']],
  ['the second', ['mov x2, #8; str xzr, [sp]', 'bl _printf'], ['argument-misplaced 3 2']],
  ['neither', ['mov x1, #7; mov x2, #8; stp x2, x1, [sp]', 'bl _printf'], []],
])('Apple’s unnamed arguments, with %s in a register', async (_, body, expected) => {
  expect(await listFindings('arm64-apple', APPLE(...body))).toEqual(expected);
});

describe('what is no fault', () => {
  test.each<Case>([
    [
      'the double that a static i386 function returns in xmm0',
      'i386-linux',
      [...I386('mov $3, %eax; cvtsi2sd %eax, %xmm0', 'call f', 'cvttsd2si %xmm0, %eax'), 'f: addsd %xmm0, %xmm0; ret'],
    ],
    [
      'a pair in x0 and x1',
      'arm64-linux',
      [
        ...A64('mov x0, #17; mov x1, #5', 'bl f', 'add x0, x0, x1'),
        'f: udiv x2, x0, x1; msub x1, x2, x1, x0; mov x0, x2; ret',
      ],
    ],
    [
      'a remainder left by a loop',
      'armv7-linux',
      [
        ...ARM('mov r0, #17; mov r1, #5', 'bl f', 'add r0, r0, r1'),
        'f: mov r2, r1; mov r1, r0; mov r0, #0; 1: cmp r1, r2; bxlt lr; sub r1, r1, r2; add r0, r0, #1; b 1b',
      ],
    ],
    ['the library’s pair', 'armv7-linux', ARM('mov r0, #17; mov r1, #5', 'bl __aeabi_idivmod', 'add r0, r0, r1')],
    ['a status in the flags', 'x86-64-linux', [...X86('xor %eax, %eax', 'call f', 'jc 1f; 1:'), 'f: stc; ret']],
    [
      'a status in the flags, after a comparison that was tested',
      'arm64-linux',
      [...A64('cmp w0, #9; b.eq 1f', 'bl f', 'b.eq 1f; 1:'), 'f: cmp w0, #1; ret'],
    ],
    [
      'a shift by cl after a call',
      'x86-64-linux',
      X86('cmp $1, %edi', 'call rand', 'mov $0, %ecx; shl %cl, %eax; inc %eax'),
    ],
    [
      'saving a lost register unread',
      'x86-64-linux',
      [...X86('mov $1, %esi', 'call rand', 'call f'), 'f: mov %rsi, -8(%rsp); mov -8(%rsp), %rsi; ret'],
    ],
    [
      'the same after a tail call',
      'arm64-linux',
      [
        'main: stp x29, x30, [sp, #-16]!; mov x3, #1',
        'bl rand',
        'ldp x29, x30, [sp], #16; b f',
        'f: sub sp, sp, #16; stp x2, x3, [sp]; add sp, sp, #16; ret',
      ],
    ],
    [
      'a register that only the library touched',
      'arm64-linux',
      [
        ...A64('bl rand', 'bl g'),
        'g: str x30, [sp, #-16]!; bl f; mov x0, x3; ldr x30, [sp], #16; ret',
        'f: mov x3, #8; ret',
      ],
    ],
    [
      'a register that was the library’s argument',
      'x86-64-linux',
      [...X86('mov $3, %edi; call abs', 'call f', 'mov %edi, %eax'), 'f: mov $8, %edi; ret'],
    ],
    [
      'the red zone between calls',
      'x86-64-linux',
      X86('call rand', 'mov %eax, -4(%rsp); mov -4(%rsp), %edi', 'call abs'),
    ],
    [
      'the red zone, with sp lowered for the call',
      'x86-64-linux',
      X86('movl $1, -4(%rsp); sub $16, %rsp', 'call rand', 'add $16, %rsp; mov -4(%rsp), %eax'),
    ],
    [
      'a return past the caller, by a register',
      'armv7-linux',
      [...ARM('bl g'), 'g: mov r12, lr; bl f; bx r12', 'f: mov pc, r12'],
    ],
    [
      'a return past the caller, by dropping an address',
      'x86-64-linux',
      [...X86('call g'), 'g: call f; ret', 'f: add $8, %rsp; ret'],
    ],
    [
      'a return from the bottom of a recursion',
      'x86-64-linux',
      [
        ...X86('mov $500, %edi; call g'),
        'g: mov %rsp, %r8',
        'f: dec %edi; jz 1f; call f; ret',
        '1: mov %r8, %rsp; ret',
      ],
    ],
  ])('%s', async (_, target, lines) => {
    expect(await listFindings(target, lines)).toEqual([]);
  });
});
