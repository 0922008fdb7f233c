import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { describeProblem } from '../../strings/en/problems.ts';
import { assembleToHex } from '../assembler/testing/helpers.ts';
import { assemble, assembleObject, launch, type Program, type SourceFile, type TargetName } from '../index.ts';
import { link } from './link.ts';

const FIXTURES = new URL('fixtures/', import.meta.url);
const GNU = JSON.parse(readFileSync(new URL('gnu.json', FIXTURES), 'utf8'));

function readFixture(directory: string): SourceFile[] {
  return readdirSync(new URL(directory, FIXTURES))
    .sort()
    .map((name) => ({ name, text: readFileSync(new URL(`${directory}/${name}`, FIXTURES), 'utf8') }));
}

function nameSources(...texts: string[]): SourceFile[] {
  return texts.map((text, index) => ({ name: `${'abc'[index]}.s`, text }));
}

async function buildProgram(sources: SourceFile[], target?: TargetName): Promise<Program> {
  const { program, diagnostics } = await assemble(sources, { target });
  expect(diagnostics).toEqual([]);
  return program;
}

async function runProgram(program: Program) {
  const { session } = await launch(program);
  session.run(100_000);
  return session;
}

async function listErrors(sources: SourceFile[], target?: TargetName): Promise<string[]> {
  const { diagnostics } = await assemble(sources, { target });
  return diagnostics.map(({ file, line, problem }) => `${file}:${line}: ${describeProblem(problem)}`);
}

describe('against GNU as and ld', () => {
  const names = Object.keys(GNU);

  test.each(names.filter((name) => GNU[name].code))('%s has the same bytes', async (name) => {
    const target = name.replace('fields', 'linux') as TargetName;
    const program = await buildProgram(readFixture(name), target);
    expect({ code: assembleToHex(program, 'code'), data: assembleToHex(program, 'data') }).toEqual(GNU[name]);
  });

  test.each(names.filter((name) => !GNU[name].code))('%s has the same exit code', async (name) => {
    const session = await runProgram(await buildProgram(readFixture(name)));
    expect(session.stop).toMatchObject({ kind: 'exit', code: GNU[name].exitCode });
  });
});

test('object files survive JSON, and linking does not change them', async () => {
  const sources = readFixture('x86-64-fields');
  const objects = await Promise.all(
    sources.map(async (source) => (await assembleObject(source, 'x86-64-linux')).object),
  );
  const json = JSON.stringify(objects, (key, value) => (key === 'bytes' ? [...value] : value));
  const restored = JSON.parse(json, (key, value) => (key === 'bytes' ? Uint8Array.from(value) : value));
  expect(assembleToHex((await link(restored)).program, 'data')).toBe(GNU['x86-64-fields'].data);
  expect(restored).toEqual(objects);
});

describe('several files', () => {
  test.each<[string, string, string]>([
    [
      'a Mach-O section',
      '.globl _main\n_main: leaq section$end$__DATA$__list(%rip), %rax\nleaq section$start$__DATA$__list(%rip), %rcx\nsubq %rcx, %rax\nretq\n.section __DATA,__list\n.space 41',
      '.data\n.quad 0\n.section __DATA,__list\n.byte 1',
    ],
    [
      'a Mach-O GOT slot',
      '.globl _main\n_main: adrp x0, _n@GOTPAGE\nldr x0, [x0, _n@GOTPAGEOFF]\nldr w0, [x0]\nret',
      '.data\n.globl _n\n_n: .long 42',
    ],
    [
      'a COFF pointer that both files define',
      ...(['.globl main\nmain: movq .refptr.n(%rip), %rax\nmovl (%rax), %eax\nret', '.data\n.globl n\nn: .long 42'].map(
        (text) => `${text}\n.section .rdata$.refptr.n,"dr"\n.globl .refptr.n\n.linkonce discard\n.refptr.n: .quad n`,
      ) as [string, string]),
    ],
    [
      'the target, which only the second file shows',
      '.globl main\nmain: b answer',
      '.globl answer\nanswer: mov w0, #42\nret',
    ],
    ['a constant that both define', '.globl main, N\nN = 42\nmain: mov $N, %eax\nret', '.globl N\nN = 42'],
    [
      'no dialect',
      '.intel_syntax noprefix\n.globl main\nmain: mov edi, 21\njmp twice',
      '.globl twice\ntwice: leal (%rdi,%rdi), %eax\nret',
    ],
    [
      'no `.local` common',
      '.globl main\nmain: movl $42, n(%rip)\njmp clear\n.globl read\nread: movl n(%rip), %eax\nret\n.local n\n.comm n,4,4',
      '.globl clear\nclear: movl $0, n(%rip)\njmp read\n.comm n,4,4',
    ],
  ])('share %s', async (_, first, second) => {
    const session = await runProgram(await buildProgram(nameSources(first, second)));
    expect(session.stop).toMatchObject({ kind: 'exit', code: 42 });
  });

  test('give a finding the file of each of its lines', async () => {
    const main = '.globl main\nmain: nop\njmp other\n.globl finish\nfinish: ret';
    const session = await runProgram(
      await buildProgram(nameSources(main, '.globl other\nother: mov $1, %ebx\njmp finish')),
    );
    expect(session.findings()).toMatchObject([{ file: 'a.s', line: 5, causeFile: 'b.s', causeLine: 2 }]);
  });

  const MAIN = '.globl main\nmain: nop\ncall square\nret';

  test.each([
    ['a duplicate', '\n.globl main, square\nmain:\nsquare: ret', 'b.s:3: `main` is also defined at a.s:2.'],
    ['a function that no file has', 'nop', 'a.s:3: `square` is not defined.'],
    ['a function that is not global', '\nsquare: ret', 'a.s:3: `square` is defined at b.s:2, but only that file'],
    ['a typo', '.globl sqaure\nsqaure: ret', 'a.s:3: `square` is not defined. Did you mean `sqaure`?'],
    ['a value that does not fit', '.globl square\nsquare: ret\n.byte main', 'b.s:3: 4198400 is out of range.'],
    ['a disassembly', '0x401000 <+0>: push %rbp\n0x401001 <+1>: ret', 'b.s:1: A disassembly already has'],
  ])('report %s', async (_, second, expected) => {
    expect(await listErrors(nameSources(MAIN, second), 'x86-64-linux')).toEqual([expect.stringContaining(expected)]);
  });
});

describe('a name that nothing defines', () => {
  test.each<[TargetName, string]>([
    ['x86-64-linux', 'mov missing(%rip), %eax'],
    ['x86-64-linux', 'mov missing@GOTPCREL(%rip), %rax'],
    ['x86-64-linux', 'call *missing(%rip)'],
    ['x86-64-linux', '.extern missing; .quad missing'],
    ['x86-64-linux', '.ident "GCC"; lea missing(%rip), %rax'],
    ['x86-64-apple', 'leaq missing(%rip), %rax'],
    ['x86-64-windows', 'movq .refptr.missing(%rip), %rax'],
    ['i386-linux', 'mov $missing, %esp'],
    ['arm64-linux', 'adr x0, missing'],
    ['arm64-linux', 'ldr x0, =missing'],
    ['arm64-apple', 'adrp x0, missing@PAGE'],
    ['armv7-linux', 'movw r0, #:lower16:missing'],
    ['armv7-bare', 'ldr sp, =missing'],
  ])('is refused as data on %s: %s', async (target, statement) => {
    expect(await listErrors(nameSources(`main: nop\n${statement}`), target)).toEqual([
      expect.stringContaining('a.s:2: `missing` is not defined.'),
    ]);
  });

  test.each<[TargetName, string]>([
    ['x86-64-linux', 'call missing@PLT'],
    ['x86-64-linux', 'jmp *missing@GOTPCREL(%rip)'],
    ['x86-64-windows', 'call *__imp_missing(%rip)'],
    ['i386-linux', 'jmp missing'],
    ['arm64-apple', 'bl _missing'],
    ['armv7-linux', 'b missing'],
    ['armv7-bare', 'bl missing'],
  ])('stops a fragment when it is called on %s: %s', async (target, statement) => {
    const session = await runProgram(await buildProgram(nameSources(`main: nop\n${statement}`), target));
    expect(session.stop).toMatchObject({ trap: { kind: 'absent-code', name: 'missing' } });
  });
});

// Clang 19 refuses each of these for arm64-apple-macos, and accepts it for aarch64-linux-gnu.
test.each([
  'adr x0, n',
  'ldr w0, n',
  'ldr d0, n',
  'prfm pldl1keep, n',
  'b.eq other',
  'cbz x0, other',
  'tbz x0, #1, other',
])('`%s` reaches another section in ELF, but not in Mach-O', async (statement) => {
  const sources = nameSources(`.globl _main\n_main: ${statement}\nret\n.data\nn: .quad 7`, '.globl other\nother: ret');
  expect(await listErrors(sources, 'arm64-apple')).toEqual([expect.stringContaining('a.s:2: On Apple platforms')]);
  expect(await listErrors(sources, 'arm64-linux')).toEqual([]);
});

// GNU as or Clang refuses each of these too.
test.each<[TargetName, string, string]>([
  ['x86-64-linux', '.quad n * 2', 'A linker cannot compute this.'],
  ['x86-64-linux', '.quad n + main', 'A linker cannot compute this.'],
  ['arm64-linux', 'mov x0, #n', 'This must be a number'],
  ['armv7-linux', '.thumb; cbz r0, n', 'a linker cannot fill it in here'],
])('on %s no relocation expresses `%s`', async (target, statement, expected) => {
  const sources = nameSources(`.globl main\nmain: ${statement}\n.data\nn: .long 7`);
  expect(await listErrors(sources, target)).toEqual([expect.stringContaining(expected)]);
});

// These are R_ARM_LDR_PC_G0, R_ARM_THM_PC12 and their relatives, which Clang emits and GNU as does not.
test.each(
  ['.arm', '.thumb'].flatMap((state) =>
    ['ldr r0, n', 'ldrh r0, n', 'ldrd r0, r1, n', 'adr r0, n; ldr r0, [r0]', 'vldr s0, n; vmov r0, s0'].flatMap(
      (load) => ['before', 'after'].map((order) => [state, load, order]),
    ),
  ),
)('%s code does `%s` from the file %s it', async (state, load, order) => {
  const code = `.syntax unified\n${state}\n.globl main\n.type main, %function\nmain: nop\n${load}\nbx lr`;
  const data = '.globl n\n.balign 8\n.word 1, 2\nn: .word 42, 3';
  const sources = order === 'before' ? nameSources(data, code) : nameSources(code, data);
  expect((await runProgram(await buildProgram(sources, 'armv7-linux'))).stop).toMatchObject({ kind: 'exit', code: 42 });
});

describe('two files pasted into one', () => {
  test.each([
    ['with directives', '.file "a.c"\nhelper: ret\n.L2: nop\n.file "b.c"\nhelper: ret\n.L2: nop', 5],
    ['without directives', '.LC0: .string "a"\nf: ret\n.LC0: .string "b"\nmain: ret', 3],
  ])('get one message that says so, %s', async (_, text, line) => {
    expect(await listErrors(nameSources(text))).toEqual([
      expect.stringContaining(`a.s:${line}: This looks like two files`),
    ]);
  });

  test('are not blamed for a function that was copied within one file', async () => {
    const text = '.file "a.c"\nf:\n.LFB0: ret\ng:\n.LFB0: ret\n.ident "GCC"';
    expect(await listErrors(nameSources(text))).toEqual([expect.stringContaining('already defined on line 3')]);
  });
});
