// Programs that the GNU toolchain accepts, and that tempt a heuristic to read them in another way.
import type { TargetName } from '../../abi/targets.ts';

export const INFERENCE_RESULTS = new URL('../fixtures/inference.json', import.meta.url);

export interface InferenceProgram {
  name: string;
  target: TargetName;
  bytes: Uint8Array;
}

/** `exitCode` is null if a signal ended the process. */
export type InferenceResults = Record<string, { exitCode: number | null; stdoutHex: string }>;

const MAIN = '.text\n.globl main\n';
const UNIFIED = `.syntax unified\n${MAIN}`;
const START = '.text\n.globl _start\n';
const EXIT_64 = 'mov $60, %eax\nsyscall\n';
const EXIT_32 = 'mov $1, %eax\nint $0x80\n';
const EXIT_A64 = 'mov x8, #93\nsvc #0\n';
const EXIT_ARM = 'mov r7, #1\nsvc #0\n';
const READ_PC = 'here: mov r0, pc\nadr r1, here\nsub r0, r0, r1\nbx lr';
const READ_MODE = 'mrs r0, cpsr\nand r0, r0, #0x1f\n';
const MEASURE = `${MAIN}main: push %rbx\nlea text(%rip), %rdi\ncall puts\nmov $length, %eax\npop %rbx\nret\n.data\n`;

/** A name that ends in `bytes` marks a source whose characters are its bytes. The others are in UTF-8. */
const SOURCES: Partial<Record<TargetName, Record<string, string>>> = {
  'x86-64-linux': {
    'assignment after a semicolon': `${MAIN}W = 3 ; H = 4\nmain: mov $W, %eax ; add $H, %eax\nret`,
    'semicolon at the start of a line': `${MAIN}main: mov $1, %eax\n; add $4, %eax\nret`,
    'one line': '.text ; .globl main ; main: mov $2, %eax ; 1: inc %eax ; cmp $9, %eax ; jne 1b ; ret',
    'macro call after a semicolon': `.macro bump a b c\nadd $\\a+\\b+\\c, %eax\n.endm\n${MAIN}x = 1\nmain: xor %eax, %eax ; bump x x x ; ret`,
    'prefix before a semicolon': `${MAIN}main: lea -16(%rsp), %rdi ; mov $4, %ecx ; mov $7, %eax ; rep ; stosb ; movzbl -13(%rsp), %eax ; ret`,
    'semicolon as a character': `${MAIN}main: mov $';', %eax ; sub $'#', %eax ; ret`,
    'non-ASCII label after a semicolon': `${MAIN}main: mov $1, %eax ; jmp 结束 ; inc %eax\n结束: ret`,
    'adjacent data': `_start: lea first(%rip), %rax\nmov 4(%rax), %edi\n${EXIT_64}first: .long 5\nsecond: .long 9`,
    'adjacent data with a local label': `_start: lea a(%rip), %rax\n.L1: mov 1(%rax), %edi\n${EXIT_64}a: .byte 5\nb: .quad 9`,
    'store to data in the code': `_start: incl count(%rip)\nxor %edi, %edi\n${EXIT_64}count: .long 1`,
    'data that is executed': `_start: mov $1, %edi\npatch: .byte 0xff, 0xc7\n${EXIT_64}`,
    'own label _main': `${START}_start: call _main\nmov %eax, %edi\n${EXIT_64}_main: mov $6, %eax\nret`,
    'own label _exit': `${START}_start: mov $4, %edi\ncall _exit\n_exit: ${EXIT_64}`,
    "the library's _exit": `${MAIN}main: push %rax\nmov $4, %edi\ncall _exit`,
    'own label __main': `${MAIN}main: push %rax\ncall __main\nmov $-3, %edi\ncall abs\npop %rcx\nret\n__main: ret`,
    'counter in ecx across a call': `${MAIN}main: sub $40, %rsp\nmov $5, %ecx\nmov $-8, %edi\ncall abs\nadd $40, %rsp\nret`,
    'comments that name other targets': `${MAIN}/*\n_main: bl _printf\n.seh_proc main\nmov x0, x1\nmov x0, x1\nmov x0, x1\n*/\nmain: mov %edi, %eax #push %ebp, int $0x80\nret #@PAGE`,
    'disassembly in a comment': `/*\n${'  401000:\tb8 07 00 00 00\tmov $0x7,%eax\n  401005:\tc3\tret\n'.repeat(9)}*/\n${MAIN}main: mov $3, %eax\nret`,
    'numeric labels like addresses': `.globl main\nmain: mov $1, %eax\n100: jmp 300f\n200: inc %eax\n300: inc %eax\n400: ret`,
    'pseudocode in comments': `${MAIN}main: mov $2, %eax\n# if x is zero\n# if (eax > 0)\n# if EAX > N\ninc %eax\n# else\n#else do nothing\n# endif\n# define the result\n#if it is odd, add one\n# include the carry\n#error handling\nret`,
    'comment that ends in a colon': `${MAIN}main: mov $2, %eax\ninc %eax#once for each:\nret`,
    'disabled block': `${MAIN}.if 0\nmov x0, x1\nadd x0, x0, x1\nadd x0, x0, x1\nadd x0, x0, x1\n.endif\nmain: mov $2, %eax\nret\n.end\nmov r0, r1`,
    'invisible characters in a string': `${MEASURE}text: .asciz "a\u00a0b\u200bc\u001b[1md\ufffd"\nlength = . - text`,
    'GBK bytes': `${MEASURE}text: .asciz "\xc4\xe3\xba\xc3" # \xb1\xa3\xb4\xe6\nlength = . - text`,
    'Latin-1 bytes': `${MEASURE}/* \xa0\x85 */\ntext: .asciz "caf\xe9\xa0\xc3\xa9"\n.byte '\xe9'\nlength = . - text`,
  },
  'i386-linux': {
    'comment that says syscall': `${START}_start: pushl $21\nmovl (%esp), %ebx #exit syscall, not rax\n${EXIT_32}`,
    'block comment with 64-bit code': `${START}/* was:\nmov %rdi, %rax\nsyscall */\n_start: mov $5, %ebx\n${EXIT_32}`,
    'labels named like 64-bit registers': `${START}_start: movl rdi, %ebx\naddl $r8, %ecx\njmp syscall\nsyscall: ${EXIT_32}.data\nrdi: .long 8\nr8: .long 0`,
    'argument on the stack': `${MAIN}main: push $42\ncall exit`,
    'evidence after a semicolon': '.globl _start ; _start: mov $7, %ebx ; mov $1, %eax ; int $0x80',
    'string with 64-bit code': `${START}_start: movzbl text, %ebx\n${EXIT_32}text: .ascii "a\\"; syscall; mov %rax, %rbx"`,
    'adjacent data': `_start: movl first+2, %ebx\n${EXIT_32}first: .short 5\nsecond: .long 9`,
  },
  'arm64-linux': {
    'assignment after a semicolon': `${MAIN}W = 3 ; H = 4\nmain: mov w0, #W ; add w0, w0, #H\nret`,
    'register alias after a semicolon': `${MAIN}main: mov w0, #1 ; total .req w0 ; add total, total, #2 ; ret`,
    'adjacent data': `_start: adr x1, first\nldr w0, [x1, #4]\n${EXIT_A64}first: .word 5\nsecond: .word 9`,
    'own label _main': `${START}_start: bl _main\n${EXIT_A64}_main: mov w0, #1 ; add w0, w0, #2\nret`,
    'branch for another system': `${MAIN}.ifdef APPLE\n_main: adrp x0, a@PAGE\n.else\nmain: mov w0, #1 ; add w0, w0, #2\n.endif\nret`,
    'svc with an immediate': `${START}_start: mov x0, #3\nmov x8, #93\nsvc #0x80`,
    'macros named push and pop': `.macro push r\nstr \\r, [sp, #-16]!\n.endm\n.macro pop r\nldr \\r, [sp], #16\n.endm\n${MAIN}main: push x0\npush x1\npush x2\npop x2\npop x1\npop x0\nret`,
    'comment after a label': `${MAIN}main: # entry, as in _main@PAGE\nmov w0, #2 ; # two\nret`,
    'comments that name other targets': `${MAIN}main: mov w0, #1 /* on Apple:\n_main: adrp x0, a@PAGE\n.build_version macos */\nnop ; add w0, w0, #2 // svc #0x80\nret`,
  },
  'armv7-linux': {
    'assignment after a semicolon': `${MAIN}W = 3 ; H = 4\nmain: mov r0, #W ; add r0, r0, #H\nbx lr`,
    'adjacent data': `_start: ldr r1, =first\nldr r0, [r1, #4]\n${EXIT_ARM}first: .word 5\nsecond: .word 9`,
    'flags written through cpsr': `${MAIN}main: mrs r1, cpsr\nmsr cpsr, r1\n${READ_MODE}bx lr`,
    'ignored mode change': `${MAIN}main: msr cpsr_c, #0x13\ncpsid i\n${READ_MODE}bx lr`,
    'ignored mode change before a system call': `${START}_start: cps #0x12\n${READ_MODE}${EXIT_ARM}`,
    'seven no-operations': `${MAIN}main:\n${'nop\n'.repeat(8)}${READ_MODE}bx lr`,
    'jump table first': `${MAIN}table:\n${'b done\n'.repeat(8)}main: b table\ndone: ${READ_MODE}bx lr`,
    'section named like vectors': `.section .vector_data, "aw"\n.word 1\n${MAIN}main: ${READ_MODE}bx lr`,
    'it in ARM code': `${UNIFIED}main: cmp r0, #1\nit eq\nmoveq r0, #0\n${READ_PC}`,
    'frame in r7 in ARM code': `${MAIN}main: push {r7}\nadd r7, sp, #0\npop {r7}\n${READ_PC}`,
    'comments that name other targets': `${MAIN}/*\ncps #0x12\ncbz r0, 1f\n.thumb\n*/\nmain: mov r0, #0@subs pc, lr, #4\n${READ_PC}`,
    'comment that ends in a colon': `${MAIN}main: mov r0, r0\nadd r0, r0, r0 @ once for each:\nbx lr`,
    'float attribute in a comment': `.fpu vfpv3\n${UNIFIED}/*\n.eabi_attribute 28, 0\n*/\nmain: push {r4, lr}\nvmov.f64 d0, #27.0\nbl floor\nvcvt.s32.f64 s0, d0\nvmov r0, s0\npop {r4, pc}`,
    'divided Thumb sets flags': `.thumb\n${MAIN}.thumb_func\nmain: movs r0, #1\nsub r0, #1\nbeq 1f\nmov r0, #9\n1: bx lr`,
  },
};

export function listInferencePrograms(): InferenceProgram[] {
  return Object.entries(SOURCES).flatMap(([target, sources]) =>
    Object.entries(sources).map(([name, source]) => ({
      name: `${target}: ${name}`,
      target: target as TargetName,
      bytes: Buffer.from(`${source}\n`, name.endsWith('bytes') ? 'latin1' : 'utf8'),
    })),
  );
}
