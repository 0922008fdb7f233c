// The Linux results are those of the same programs linked with GNU ld or GCC 12, natively or under qemu-user.
import { expect, test } from 'vitest';
import { stops } from '../../strings/en/stops.ts';
import { run } from '../libc/testing.ts';
import { readString } from '../libc/memory.ts';
import { start } from '../testing/start.ts';
import { describeStop } from './stop-report.ts';

test.each([
  ['x86-64-linux', 'ret', 1n, 'argc'],
  ['i386-linux', 'ret', 1n, 'argc'],
  ['x86-64-linux', 'jmp leaf\nleaf: ret', 1n, 'argc'],
  ['arm64-linux', 'ret', 0n, 'link register'],
  ['armv7-linux', 'bx lr', 0n, 'link register'],
  ['armv7-linux', 'push {r4, lr}\npop {r4, pc}', 0n, 'link register'],
])('on %s, `%s` in _start faults', async (target, code, address, cause) => {
  const session = await run(`.globl _start\n_start: ${code}`, target);
  expect(session.stop).toMatchObject({ kind: 'fault', trap: { access: 'execute', address } });
  expect(stops.explain(describeStop(session))).toContain(cause);
});

test('a bad return in a callee of _start is not blamed on _start', async () => {
  const session = await run('_start: call f\nf: push $1\nret', 'x86-64-linux');
  expect(describeStop(session).startReturnedThrough).toBeUndefined();
});

test.each([
  ['arm64-apple', 'ret'],
  ['x86-64-windows', 'mov $1, %eax\nret'],
])('on %s, the system calls _start, so it may return', async (target, code) => {
  expect((await run(`.globl _start\n_start: ${code}`, target)).stop).toEqual({ kind: 'exit', code: 1 });
});

test.each([
  ['.globl _start', 1],
  ['.globl _start, main', 1],
  ['', 1],
  ['.globl main', 2],
])('with _start, main and `%s`, the exit code is %i', async (directive, code) => {
  const source = `${directive}\nmain: mov $2, %eax\nret\n_start: mov $1, %edi\nmov $60, %eax\nsyscall`;
  expect((await run(source, 'x86-64-linux')).stop).toEqual({ kind: 'exit', code });
});

test.each([
  ['x86-64-linux', 'rsp', 8],
  ['i386-linux', 'esp', 4],
  ['arm64-linux', 'sp', 8],
  ['armv7-linux', 'sp', 4],
])('on %s, _start finds argc, argv, envp and the auxiliary vector', async (target, stackPointer, wordSize) => {
  const { machine } = await start('_start: nop', { target });
  const { processor } = machine;
  const sp = machine.get(stackPointer);
  const words = Array.from({ length: 32 }, (_, index) => processor.load(sp + BigInt(index * wordSize), wordSize));
  expect(sp % 16n).toBe(0n);
  expect([words[0], readString(processor, words[1]), words[2]]).toEqual([1n, 'program', 0n]);
  const environmentEnd = words.indexOf(0n, 3);
  expect(words.slice(3, environmentEnd).map((word) => readString(processor, word))).toContain('HOME=/home/reader');
  const auxiliary = words.slice(environmentEnd + 1);
  const getValue = (type) => auxiliary[auxiliary.findIndex((word, index) => index % 2 === 0 && word === type) + 1];
  expect([getValue(6n), getValue(9n)]).toEqual([4096n, BigInt(machine.pc)]);
});

test.each([
  ['x86-64-linux', 'rdx'],
  ['x86-64-windows', 'r8'],
  ['arm64-linux', 'x2'],
  ['arm64-apple', 'x2'],
  ['armv7-linux', 'r2'],
])('on %s, main gets envp in %s', async (target, register) => {
  const { machine } = await start('main: nop', { target });
  const { processor, architecture } = machine;
  expect(readString(processor, processor.load(machine.get(register), architecture.wordBits / 8))).toMatch(/^\w+=./);
});

test.each(['', '.section __DATA,__mod_init_func,mod_init_funcs\n.quad setup'])(
  'Apple’s main gets a fourth argument, with `%s`',
  async (directives) => {
    const source = `_main: ldr x0, [x3]\nb _puts\nsetup: ret\n${directives}`;
    expect((await run(source, 'arm64-apple')).machine.output.text('stdout')).toBe('executable_path=program\n');
  },
);

test('envp, environ and getenv agree', async () => {
  const source = `main: push %rbx; mov %rdx, %rbx; cmp environ(%rip), %rdx; jne 1f
    lea name(%rip), %rdi; call getenv; sub (%rbx), %rax; pop %rbx; ret
    1: ud2
    name: .asciz "HOME"`;
  expect((await run(source, 'x86-64-linux')).stop).toEqual({ kind: 'exit', code: 'HOME='.length });
});

test.each([
  ['x86-64-linux', 'HOM', 0],
  ['x86-64-linux', 'home', 0],
  ['x86-64-windows', 'PATH', 1],
])('on %s, getenv finds %s %i times', async (target, name, code) => {
  const source = `main: sub $40, %rsp; lea name(%rip), %rdi; mov %rdi, %rcx; call getenv
    test %rax, %rax; setne %al; add $40, %rsp; ret
    name: .asciz "${name}"`;
  expect((await run(source, target)).stop).toEqual({ kind: 'exit', code });
});
