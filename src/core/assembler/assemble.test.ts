import { describe, expect, test } from 'vitest';
import { describeProblem } from '../../strings/en/problems.ts';
import { assemble } from './assemble.ts';
import { LIMITS } from '../syntax/limits.ts';
import { build, readFixture, assembleToHex, run } from './testing/helpers.ts';

const GNU = JSON.parse(readFixture('sources/gnu.json'));

describe.each(Object.keys(GNU))('%s', (file) => {
  const text = readFixture(`sources/${file}`);
  const variants = {
    'as written': text,
    'saved on Windows': `\ufeff${text.replaceAll('\n', '\r\n')}`,
    'with non-breaking spaces': text.replaceAll(' ', '\u00a0'),
    'without indentation': text.replace(/^ +/gm, ''),
    'with Chinese comments': text.replace(/$/gm, ' // 注释：“引号”；'),
  };
  test.each(Object.entries(variants))('gives the bytes of GNU as and ld, %s', async (_, variant) => {
    const program = await build(variant);
    expect({ code: assembleToHex(program, 'code'), data: assembleToHex(program, 'data') }).toEqual(GNU[file]);
  });
});

describe('a character constant', () => {
  test('may be an escaped quote that is left open, as in GNU as', async () => {
    expect(assembleToHex(await build(".data\n.byte '\\', 2\n.text\nret", 'x86-64-linux'), 'data')).toBe('2702');
  });

  test('is refused if it is more than one byte', async () => {
    const { diagnostics } = await assemble("movl $'中', %eax");
    expect(diagnostics).toMatchObject([{ column: 8, problem: { kind: 'stray-character', character: '中' } }]);
  });
});

describe('linking', () => {
  test.each([
    ['__list', 16],
    ['__absent', 0],
  ])('names both ends of the Mach-O section %s', async (name, size) => {
    const text = `
      _main: leaq section$end$__DATA$${name}(%rip), %rax
        leaq section$start$__DATA$${name}(%rip), %rcx
        subq %rcx, %rax
        retq
      .section __DATA,__list
        .quad 1
      .data
        .quad 2
      .section __DATA,__list
        .quad 3`;
    expect((await run(text)).stop).toMatchObject({ kind: 'exit', code: size });
  });

  test('branches between ARM and Thumb code through veneers', async () => {
    // Linked by GNU ld, it exits with 42 under QEMU.
    expect((await run(readFixture('veneers.s'))).stop).toEqual({ kind: 'exit', code: 42 });
  });

  test.each([
    ['x86-64 GOT', 'main: mov n@GOTPCREL(%rip), %rax\nmov (%rax), %eax\nret'],
    ['COFF pointer', 'main: mov .refptr.n(%rip), %rax\nmov (%rax), %eax\nret'],
    [
      'i386 GOT',
      'main: call 1f\n1: pop %ecx\nadd $_GLOBAL_OFFSET_TABLE_+(.-1b), %ecx\nmov n@GOT(%ecx), %eax\nmov (%eax), %eax\nret',
    ],
    ['A64 GOT', 'main: adrp x0, :got:n\nldr x0, [x0, :got_lo12:n]\nldr w0, [x0]\nret'],
    ['A64 small GOT', 'main: adrp x0, _GLOBAL_OFFSET_TABLE_\nldr x0, [x0, #:gotpage_lo15:n]\nldr w0, [x0]\nret'],
    ['Mach-O GOT', '_main: adrp x0, n@GOTPAGE\nldr x0, [x0, n@GOTPAGEOFF]\nldr w0, [x0]\nret'],
    ['Mach-O page', '_main: adrp x0, before@PAGE+4\nldr w0, [x0, before@PAGEOFF+4]\nret'],
    ['ARM GOT', 'main: ldr r0, 2f\n1: ldr r0, [pc, r0]\nldr r0, [r0]\nbx lr\n2: .word n(GOT_PREL) - (1b + 8 - 2b)'],
  ])('reaches a variable through the %s', async (_, code) => {
    const { stop } = await run(`${code}\n.data\n.space 4092\nbefore: .long 0\nn: .long 42`);
    expect(stop).toEqual({ kind: 'exit', code: 42 });
  });

  test('makes imports of undefined names, as C spells them', async () => {
    const { imports } = await build('_main: bl _puts\nbl _elsewhere\nbl _puts\nmov w0, #0\nret');
    expect(imports.map(({ name }) => name)).toEqual(['puts', 'elsewhere']);
  });

  test('gives the address 0 to a weak name that nothing defines', async () => {
    expect(assembleToHex(await build('.weak gone\n.data\n.quad gone'), 'data')).toBe('00'.repeat(8));
  });

  test('does not take a library name for a slip', async () => {
    expect((await build('putc: call puts\nret')).imports).toHaveLength(1);
  });

  test('puts the vector table of a bare program at 0', async () => {
    const { target, symbols } = await build('.text\nreset: cps #0x10\n.section .vectors, "ax"\ntable: b reset');
    expect([target, symbols.find(({ name }) => name === 'table').address]).toEqual(['armv7-bare', 0]);
  });

  test('skips debugging sections', async () => {
    const { segments } = await build('ret\n.section .debug_info,"",@progbits\n.long .Lnowhere\n.uleb128 .La-.Lb');
    expect(segments.map(({ kind, size }) => [kind, size])).toEqual([['code', 1]]);
  });
});

describe('text as people bring it', () => {
  const EXPLORER = `counter:
.long 40
Shape::bump(int) const:
add DWORD PTR counter[rip], edi
mov eax, DWORD PTR counter[rip]
ret
.LC0:
.string "f(x)"
std::pair<int, int> twice<{lambda()#1}>(char const*, int) [clone .isra.0]:
jmp Shape::bump(int) const
main:
push rbx
mov edi, OFFSET FLAT:.LC0
call puts
mov edi, 2
call std::pair<int, int> twice<{lambda()#1}>(char const*, int) [clone .isra.0]
pop rbx
ret
call operator new(unsigned long)`;

  test('Compiler Explorer: demangled names, and variables among the code', async () => {
    expect(await run(EXPLORER)).toEqual({ stop: { kind: 'exit', code: 42 }, stdout: 'f(x)\n' });
  });

  test('Compiler Explorer: Thumb without its directives, and variables after an anchor', async () => {
    const code = 'get():\nldr r3, .L2\n.LPIC0:\nadd r3, pc\nldr r0, [r3, #4]\nbx lr\n.L2:\n.word .LANCHOR0-(.LPIC0+4)';
    const main = 'main:\nldr r1, .L4\nbx r1\n.L4:\n.word get()';
    const data = '.set .LANCHOR0,. + 0\na:\n.word 1\nb:\n.word 42';
    expect((await run([code, main, data].join('\n'))).stop).toEqual({ kind: 'exit', code: 42 });
  });

  test('data in the code of a whole program is read-only', async () => {
    const { stop } = await run('.globl main\nmain: incl n(%rip)\nret\nn: .long 1');
    expect(stop).toMatchObject({ trap: { kind: 'protected', access: 'write' } });
  });

  test('data that is reached by a short offset stays in the code', async () => {
    expect((await run('main: ldr r0, n\nbx lr\nn: .word 42')).stop).toEqual({ kind: 'exit', code: 42 });
  });

  test.each([
    ['separators', 'main: mov $40, %eax; inc %eax ; inc %eax ; ret'],
    ['remarks', "; the answer\nmain: mov eax, 41 ; eax = 41\ninc eax ; inc eax\nret ; that's all"],
    ['remarks on ARM', 'main: mov r0, #42 ; move the answer in\nbx lr ; 返回'],
    ['capitals', '.TEXT\n.GLOBL main\nmain: MOVL $0X2A, %EAX\nJMP 1F\n1: RET'],
    ['an entry in capitals', 'F: MOV R0, #1\nBX LR\n_START: MOV R0, #42\nMOV R7, #1\nSWI 0'],
    ['$ for the current address', '.intel_syntax noprefix\nm: .space 42\nn = $ - m\nmain: mov eax, n\nret'],
    ['data found by its distance', 'n: .quad 42\nmain: adr x1, . - 8\nldr x0, [x1]\nret'],
    ['a system call on Apple arm64', '_start: mov x0, #42\nmov x16, #1\nsvc #0x80'],
    [
      'demangled destructors and operators',
      `main: push %rbx
      mov $8, %edi
      call operator new(unsigned long)
      mov %rax, %rdi
      call Box::~Box() [complete object destructor]
      pop %rbx
      mov $42, %eax
      ret
      Box::~Box() [base object destructor]:
      jmp operator delete(void*, unsigned long)
      .set Box::~Box() [complete object destructor],Box::~Box() [base object destructor]
      typeinfo for Box:
      .quad vtable for __cxxabiv1::__class_type_info+16`,
    ],
    ['block comments', 'main: /* one\n0x401000 <+0>: nop\n*/ mov /* two */ w0, #42\nret\n.globl main'],
  ])('%s', async (_, text) => {
    expect((await run(text)).stop).toEqual({ kind: 'exit', code: 42 });
  });
});

describe('errors', () => {
  test.each([
    ['mvo %eax, %ebx', '1:1', 'Did you mean `mov`?'],
    ['nop; mvo %eax, %ebx', '1:6', 'Did you mean `mov`?'],
    ['  .asciiz "a"', '1:3', 'Did you mean `.asciz`?'],
    ['.byte 1, 256', '1:10', 'from -128 to 255'],
    ['.byte 09', '1:7', 'octal'],
    ['.long 1/0', '1:1', 'divides by zero'],
    ['.long (1', '1:9', 'Expected `)`'],
    ['.ascii "open', '1:8', 'no `"` to close'],
    ['.ascii “a”', '1:8', 'Type `"` instead'],
    ['mov x0，x1\nmov x0, x1', '1:7', 'Type `,` instead'],
    ['a: nop\na: nop', '2:1', 'already defined on line 1'],
    ['jmp .L2', '1:5', '`.L2` is not defined'],
    ['square: call sqaure', '1:14', 'Did you mean `square`?'],
    ['mov rax, rbz', '1:10', 'Did you mean `rb'],
    ['movq %rax, rbx', '1:12', 'Did you mean `%rbx`?'],
    ['1: jmp 1f', '1:8', 'no label `1:` after'],
    ['a = b\nb = a\n.long a', '3:1', 'in terms of itself'],
    ['.balign 3', '1:9', 'power of two'],
    ['.text\n.byte 1\nmov x0, x1\nret', '3:1', '.balign 4'],
    ['.long 1\n.org 2', '2:6', 'back by 2'],
    ['.bss\n.long 1', '2:1', 'only zeros'],
    ['.text\na: .space 1 - (b - a)\nb: nop', '3:4', 'never settle'],
    ['.rept 2\nnop', '1:1', '`.endr`'],
    ['.endif', '1:1', 'no `.if`'],
    ['/* open', '1:1', '`*/`'],
    ['.macro m a\n.byte \\a\n.endm\n  m 999', '4:3', '999 is out of range'],
    ['.macro m a\n.endm\nm 1, 2', '3:1', 'takes these arguments'],
    ['mov %fs:n@tpoff, %eax', '1:11', 'Thread-local'],
    ['.section .tbss,"awT",@nobits', '1:1', 'Thread-local'],
    ['mov x0, x1\npush x0', '2:1', 'no `push`. Write something like `stp'],
    ['mov %rsp, %rbp\npushl %ebp', '2:1', '`pushq %rbp`'],
    ['.globl main\nmain\nret', '2:1', 'Did you mean `main:`?'],
    ['lea rdi, [rel m]\nm: ret', '1:15', 'NASM'],
    ['mov x0, #1 # one', '1:5', 'Start a comment with `//`'],
    ['mov x0, x32', '1:9', 'Did you mean `x30`?'],
    ['int main() {\n  return 0;\n}', '1:1', 'looks like C'],
    ['#define N 4', '1:1', 'preprocessor'],
    ['msg db "hi", 0', '1:1', 'NASM'],
    ['mov eax, 1 ; add one', '1:18', 'Start a comment with `#`'],
    ['n\0o\0p\0', '1:1', 'UTF-8'],
    ['.space 1 << 40', '1:8', 'too large'],
    ['.bss\n.rept 3\n.space 1 << 27\n.endr', '3:1', 'too large'],
    ['.rept 1000000000\nnop\n.endr', '1:1', 'may add up to'],
    ['.macro m\nm\nm\n.endm\nm', '5:1', 'nested'],
    [`.long ${'('.repeat(5000)}`, '1:108', 'nested'],
    [`.long 1${'+1'.repeat(5000)}`, '1:1009', 'operators'],
    [`mov eax, ${'['.repeat(5000)}`, '1:1008', 'operators'],
  ])('case %#', async (text, where, words) => {
    const { diagnostics } = await assemble(text);
    expect(diagnostics.map(({ line, column, problem }) => [`${line}:${column}`, describeProblem(problem)])).toEqual([
      [where, expect.stringContaining(words)],
    ]);
  });

  test('are all reported, in the order of the text', async () => {
    const { diagnostics } = await assemble('jmp .Lgone\n.bogus\n.byte later\nlater = 300\nfrob');
    expect(diagnostics.map(({ line }) => line)).toEqual([1, 2, 3, 5]);
  });

  test('stop at a limit', async () => {
    const { diagnostics } = await assemble('frob\n'.repeat(LIMITS.errors * 2));
    expect([diagnostics.length, diagnostics.at(-1).problem.kind]).toEqual([LIMITS.errors + 1, 'over-limit']);
  });

  test('become one where the target is wrong', async () => {
    const { diagnostics } = await assemble('push %rbp\nmov %rsp, %rbp\npop %rbp', { target: 'arm64-linux' });
    expect(diagnostics.map(({ problem }) => problem)).toEqual([
      { kind: 'wrong-target', given: 'arm64-linux', likely: 'x86-64-linux' },
    ]);
  });
});

test('an anchor whose data was filtered out is refused', async () => {
  const code = 'main:\nadrp x0, .LANCHOR1\nldr w0, [x0, :lo12:.LANCHOR1]\nret';
  const { diagnostics } = await assemble(`${code}\n.set .LANCHOR1,. + 0\n.set .LANCHOR0,. + 0\ncount:\n.word 1`);
  expect(diagnostics).toMatchObject([{ line: 5, problem: { kind: 'hidden-data', name: '.LANCHOR1' } }]);
});
