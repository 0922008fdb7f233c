import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { stops } from '../../strings/en/stops.ts';
import { assemble, decodeSource, describeStop, launch, reportInference } from '../index.ts';
import { INFERENCE_RESULTS, listInferencePrograms } from './testing/inference-programs.ts';

const RECORDED = JSON.parse(readFileSync(INFERENCE_RESULTS, 'utf8'));
const PROGRAMS = listInferencePrograms();

/** Runs a program, or lists the kinds and lines of its errors. */
async function execute(input, options = {}) {
  const { program, diagnostics } = await assemble(input, options);
  if (!program) return { errors: diagnostics.map(({ line, problem }) => `${line}: ${problem.name ?? problem.kind}`) };
  const { session } = await launch(program);
  session.run(100_000);
  return {
    ...reportInference(session, options),
    exitCode: session.stop?.kind === 'exit' ? session.stop.code : null,
    stdoutHex: Buffer.from(session.machine.output.bytes('stdout')).toString('hex'),
    message: session.stop && stops.explain(describeStop(session)),
  };
}

describe('text that the real assembler accepts', () => {
  test.each(PROGRAMS)('$name', async ({ name, target, bytes }) => {
    expect(await execute(decodeSource(bytes))).toMatchObject({ ...RECORDED[name], target, assumptions: [] });
  });

  test('gives the same program whatever its comments say', async () => {
    const evidence = fc.constantFrom(
      ...[
        'syscall',
        'int $0x80',
        'mov eax, [esp]',
        'mov %rax, %rbx',
        'ldp x29, x30, [sp]',
        'push {r7, lr}',
        'cbz r0, 1f',
      ],
      ...[
        'subs pc, lr, #4',
        '_main:',
        'bl _puts',
        '.seh_proc f',
        '.thumb',
        '.eabi_attribute 28, 0',
        '; it is',
        '#if 0',
      ],
      ...['int main() {', '0x401000 <+0>: ret', 'f(int):', '"', "'", '\u00a0', '.intel_syntax', 'a@PAGE', '.LC0:'],
    );
    const comments = fc.array(evidence, { minLength: 1, maxLength: 20 });
    const property = fc.asyncProperty(fc.constantFrom(...PROGRAMS), comments, async ({ target, bytes }, parts) => {
      const text = decodeSource(bytes);
      const marker = { arm64: '//', armv7: '@' }[target.split('-')[0]] ?? '#';
      const commented = `${text.replace(/$/m, () => `${marker}${parts.join(' ')}`)}/*\n${parts.join('\n')}\n*/`;
      expect(await assemble(commented)).toEqual(await assemble(text));
    });
    await fc.assert(property, { seed: 1, numRuns: 200 });
  });
});

describe('semicolons in text that the real assembler rejects', () => {
  test.each([
    ['i386-linux', 'main: push 42 ; the syscall number goes in rax\npop eax ; syscall\nret ; all done now'],
    ['x86-64-linux', '; add numbers\n; mov eax, 1\nmain: mov eax, 42\nret'],
    ['x86-64-linux', 'main: mov eax, 42 ; see /* below\nret ; return to the caller'],
    ['arm64-linux', 'main: mov w0, #42 ; like mov eax, 42\nret ; 返回'],
    ['armv7-linux', 'main: mov r0, #42 ; do not use cps here\nbx lr ; cps'],
  ])('start comments on %s', async (target, text) => {
    expect(await execute(text)).toMatchObject({ target, exitCode: 42, assumptions: ['semicolon-comments'] });
  });

  test.each([
    ['main: mov $3, %eax ; add $4, %eax\nret ; all done now', '2: mixed-semicolons'],
    ['main: mov w0, #3 ; ret\nnop ; all done now', '2: mixed-semicolons'],
    ['main: mov $3, %eax ; frob %eax\nret', '1: foreign-comment'],
  ])('never hide an instruction: %j', async (text, error) => {
    expect(await execute(text)).toEqual({ errors: [error] });
  });
});

describe('a text without sections', () => {
  test.each([
    ['main: lea a(%rip), %rax\nincl 4(%rax)\nmov b(%rip), %eax\nret\na: .long 5\nb: .long 41'],
    ['main: lea a(%rip), %rax\n.L2: incl 1(%rax)\nmov b(%rip), %eax\nret\na: .byte 5\nb: .long 41'],
    ['a: .word 5\nb: .word 41\nmain: adr x1, a\nldr w0, [x1, #4]\nadd w0, w0, #1\nstr w0, [x1]\nret'],
    ['main: ldr r1, =a\n.L1: ldr r0, [r1, #4]\nbx lr\na: .word 5\nb: .word 42, 0'],
    ['a: .space 42\nend:\nmain: mov $end - a, %eax\n.L1: ret'],
    ['a: .byte 1\nb: .quad 42\nmain: adrp x0, b\nldr x0, [x0, :lo12:b]\nret'],
    ['a: .byte 1\nb: .long 42, 0, 0, 0\nmain: movaps b(%rip), %xmm0\nmovd %xmm0, %eax\nret'],
  ])('keeps the layout that it relies on: %j', async (text) => {
    expect(await execute(text)).toMatchObject({ exitCode: 42 });
  });

  const A64 = 'main:\nadrp x1, .LANCHOR0\nadd x1, x1, :lo12:.LANCHOR0\nACCESS\nret\n';
  const ARM = 'main:\nldr r1, .L2\nACCESS\nbx lr\n.L2:\n.word .LANCHOR0\n';
  const DATA = '.set .LANCHOR0,. + 0\ntotal:\n.word 42\n.set .LANCHOR1,. + 0\nother:\n.word 1, 2, 3, 4, 5, 6';
  test.each([
    [A64, 'ldr w0, [x1, 4]'],
    [A64, 'ldr w0, [x1, 16]'],
    [A64, 'ldp w0, w2, [x1]'],
    [A64, 'str w0, [x1]\nstr w0, [x1, 4]'],
    [A64, 'mov x2, 0\n.L3: ldr w0, [x1]\nadd x2, x2, 1\ncmp x2, 4000\nbne .L3\nldr w0, [x1, 4]'],
    [ARM, 'ldr r0, [r1, #4]'],
    [ARM, 'ldm r1, {r0, r2}'],
    [ARM, 'strb r0, [r1, #4000]'],
  ])('stops past the data that remains after an anchor (%#)', async (code, access) => {
    expect((await execute(code.replace('ACCESS', access) + DATA)).message).toMatch(/after `.LANCHOR0` that is missing/);
  });

  test('lets the library read a string that ends the data after an anchor', async () => {
    const code = A64.replace('ACCESS\nret', 'mov x0, x1\nb strlen');
    expect(await execute(`${code}.set .LANCHOR0,. + 0\nname:\n.string "abcd"`)).toMatchObject({ exitCode: 4 });
  });
});

describe('a line for the C preprocessor', () => {
  test.each([
    ['#if defined(__APPLE__)\n#else\n#endif', '#if'],
    ['#if 0\n#endif', '#if'],
    ['#if debug\n#endif', '#if'],
    ['#  if DEBUG > 1 /* verbose */\n#  endif', '#if'],
    ['# if defined __linux__ && !defined x\n# endif', '#if'],
    ['#ifdef __APPLE__ // macOS\n#endif', '#ifdef'],
    ['# ifndef guard\n# endif', '#ifndef'],
    ['#define DEBUG', '#define'],
    ['#define twice(x) ((x) * 2)', '#define'],
    ['#define main _main', '#define'],
    ['# define COUNT 4', '#define'],
    ['# include <sys/syscall.h>', '#include'],
  ])('is refused by name: %j', async (lines, name) => {
    for (const code of ['mov $COUNT, %eax\nret', 'mov w0, #COUNT\nret', 'mov r0, #COUNT\nbx lr'])
      expect(await execute(`main:\n${lines}\n${code}`)).toEqual({ errors: [`2: ${name}`] });
  });

  test('may have any condition in a .S file', async () => {
    const text = 'main:\n# if debug\nmov $1, %eax\n# endif\nret';
    expect(await execute([{ name: 'a.S', text }])).toEqual({ errors: ['2: #if'] });
    expect(await execute([{ name: 'a.s', text }])).toMatchObject({ exitCode: 1 });
  });
});

test('a byte that is not UTF-8 is refused outside strings and comments', async () => {
  expect(await execute(decodeSource(Buffer.from('nop\nmov\xa0$1, %eax', 'latin1')))).toEqual({
    errors: ['2: not-utf-8'],
  });
});

describe('two readings', () => {
  test.each([
    ['main:\nmov ecx, -42\njmp abs', 2, 'x86-64-windows', 42],
    ['.globl main\nmain: mov %ecx, %eax\nret', 2, 'x86-64-windows', 1],
    ['mode: msr cpsr, #0x1f\nmrs r0, cpsr\nand r0, r0, #0x1f\nbx lr', 1, 'armv7-linux', 0x10],
    ['main: mrs r1, spsr\nmrs r0, cpsr\nand r0, r0, #0x1f\nbx lr', 1, 'armv7-bare', 0x13],
  ])('need a target: %j', async (text, line, target, exitCode) => {
    expect(await execute(text)).toEqual({ errors: [`${line}: ambiguous-target`] });
    expect(await execute(text, { target })).toMatchObject({ target: undefined, exitCode });
  });

  test('need an instruction set if the code reads pc', async () => {
    const text = 'main: cmp r0, #1\nit eq\nmoveq r0, #0\nmov r0, pc\nmov r1, pc\nsub r0, r1, r0\nbx lr';
    expect(await execute(text)).toEqual({ errors: ['1: ambiguous-instruction-set'] });
    expect(await execute(text, { instructionSet: 'arm' })).toMatchObject({ exitCode: 4 });
    expect(await execute(text, { instructionSet: 'thumb' })).toMatchObject({ exitCode: 2 });
    expect(await execute(`.thumb\n${text}`)).toMatchObject({ instructionSet: 'thumb', exitCode: 2 });
  });

  test.each([
    ['main: sub rsp, 0x28\nmov ecx, -42\ncall abs\nadd rsp, 0x28\nret', { target: 'x86-64-windows' }],
    ['.globl main\nmain: sub $40, %rsp\nmov $-42, %ecx\ncall abs\nadd $40, %rsp\nret', { target: 'x86-64-windows' }],
    ['main: push rax\nmov ecx, 5\ncall rand\npop rax\nmov eax, 42\nret', { target: 'x86-64-linux' }],
    ['answer: lea eax, [rcx + 42]\nret', { target: 'x86-64-linux', entry: 'answer' }],
    ['.text\nmain: movs r0, #42\ncbz r0, 1f\nnop\n1: bx lr', { instructionSet: 'thumb' }],
    ['main: movs r0, #42\nit eq\nmoveq r0, #0\nbx lr', { instructionSet: 'thumb', entry: 'main' }],
  ])('do not remain in %j', async (text, inferred) => {
    expect(await execute(text)).toMatchObject({ ...inferred, exitCode: 42 });
  });
});
