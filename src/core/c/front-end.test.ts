import * as fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { TARGETS } from '../abi/targets.ts';
import { FUZZ } from '../testing/fuzz.ts';
import { generateCode } from './codegen/generate.ts';
import { runSources } from './codegen/testing/recording.ts';
import { Diagnostics } from './diagnostics.ts';
import { parseTranslationUnit } from './front-end.ts';
import { tokenize } from './lexer.ts';
import { HEADERS } from './preprocessor/headers.ts';
import { preprocess } from './preprocessor/preprocessor.ts';
import { preprocessAssembly } from './preprocessor/print.ts';
import { EXPRESSION_SOURCE, EXPRESSIONS, getFixtureUrl, PROGRAMS, RECORDS } from './testing/recording.ts';

const ANSWERS = JSON.parse(readFileSync(getFixtureUrl('answers.json'), 'utf8'));
const MACROS = readFileSync(getFixtureUrl('macros.c'), 'utf8');
const LINUX = TARGETS['x86-64-linux'];

const parse = (text, target = LINUX, resolveInclude?) =>
  parseTranslationUnit({ name: 'a.c', text }, { target, resolveInclude });
const listKinds = (text) => parse(text).diagnostics.map(({ kind }) => kind);

test('accepts the programs that Clang accepts, and no others', () => {
  expect(ANSWERS.acceptance).toHaveLength(PROGRAMS.length);
  expect(PROGRAMS.filter((text, index) => (parse(text).tree ? '+' : '-') !== ANSWERS.acceptance[index])).toEqual([]);
});

test('expands macros as GCC does', () => {
  const diagnostics = new Diagnostics();
  const actual = preprocess({ name: 'a.c', text: MACROS }, { target: LINUX }, diagnostics);
  const expected = tokenize(ANSWERS.expansion, '', diagnostics);
  expect(actual.map(({ text }) => text).join(' ')).toBe(expected.map(({ text }) => text).join(' '));
  expect(diagnostics.list).toEqual([]);
});

describe.each(Object.values(TARGETS))('$name', (target) => {
  const { constants, layouts } = ANSWERS.targets[target.name];

  test('constant expressions have Clang’s values', () => {
    const { objects } = parse(EXPRESSION_SOURCE, target).tree;
    expect(objects.map(({ initializer }, index) => `${EXPRESSIONS[index]} = ${initializer[0].value.bits}`)).toEqual(
      constants.split(' ').map((value, index) => `${EXPRESSIONS[index]} = ${value}`),
    );
  });

  test('structs and unions have Clang’s size, alignment and bit offsets', () => {
    const actual = parse(RECORDS.join('\n'), target).tree.objects.map(({ entity: { type } }, index) => {
      const offsets = type.members.map(({ offset, bitField }) => 8 * offset + (bitField?.offset ?? 0));
      return [RECORDS[index], 8 * type.size, 8 * type.alignment, ...offsets].join(' ');
    });
    expect(actual).toEqual(layouts.split(';').map((layout, index) => `${RECORDS[index]} ${layout}`));
  });

  test('initialisers, conversions and the headers give the output that they do with GCC', async () => {
    const text = readFileSync(getFixtureUrl('semantics.c'), 'utf8');
    expect(await runSources([{ name: 'a.c', text }], { target: target.name })).toMatchObject({
      stdout: ANSWERS.output,
    });
  });

  test('the standard headers compile together without a warning', () => {
    expect(
      parse(
        Object.keys(HEADERS)
          .map((name) => `#include <${name}>`)
          .join('\n'),
        target,
      ).diagnostics,
    ).toEqual([]);
  });
});

test.each([
  ['int f(void) { return g(); }', 'implicit-declaration'],
  ['void *f(void) { return malloc(1); }', 'implicit-library-declaration'],
  ['#include <stdio.h>\nvoid f(long n) { printf("%d", n); }', 'format-type'],
  ['#include <stdio.h>\nvoid f(int n) { scanf("%d", n); }', 'format-type'],
  ['#include <stdio.h>\nvoid f(int n) { printf("%*d%%", n); }', 'format-count'],
  ['int f(int n) { while (1) if (n) break; }', 'missing-return'],
  ['void f(int n) { if (n = 1) ; }', 'assignment-as-condition'],
  ['char *f(void) { char text[4]; return text + 1; }', 'local-address-returned'],
  ['int f(int *p) { return p; }', 'integer-pointer-conversion'],
  ['long *f(int *p) { return p; }', 'incompatible-pointers'],
  ['char *f(const char *p) { return p; }', 'discarded-const'],
  ['int n = 2147483647 + 1;', 'overflow'],
])('%s compiles with the warning %s', (text, kind) => {
  expect(parse(text)).toMatchObject({ tree: {}, diagnostics: [{ severity: 'warning', kind }] });
});

test.each([
  'int f(int n) { for (;;) if (n) return 1; }',
  'int f(int n) { switch (n) { case 0: return 1; default: return 2; } }',
  '#include <stdlib.h>\nint f(int n) { if (n) return 1; exit(1); }',
  'int main(void) { int n; while ((n = 0)) ; }',
  '#include <stdio.h>\nvoid f(char c, float x, size_t n) { printf("%c %5.2f %zu %hhd %p", c, x, n, c, &c); scanf("%f %*d %[^]]", &x, &c); }',
])('%s draws no warning', (text) => {
  expect(listKinds(text)).toEqual([]);
});

test.each([
  ['_Complex double z;', '_Complex'],
  ['_Atomic int n;', '_Atomic'],
  ['_Thread_local int n;', '_Thread_local'],
  ['void f(void) { __asm__("nop"); }', 'asm'],
  ['register int *p __asm__("r9");', 'asm'],
  ['__int128 f(__int128 n) { return n; }', '__int128'],
  ['typedef int v __attribute__((vector_size(16)));', '__attribute__((vector_size))'],
  ['int f(int n) { return __builtin_clz(n); }', '__builtin_clz'],
  ['#include <signal.h>', 'signal.h'],
])('%s is refused by name', (text, name) => {
  expect(parse(text).diagnostics[0]).toMatchObject({ kind: expect.stringMatching(/^unsupported/), parameters: [name] });
});

test.each(['\n', '\r\n'])('reports each error once, at its position, with the line ending %j', (ending) => {
  const lines = [
    '\ufeffint f(void) { // 注释',
    '\tint\u00a0a = 1',
    '\treturn a;',
    '}',
    'int g(void) {',
    '  bool b = 1;',
    '  b = c + c；',
    '  return c;',
    '}',
  ];
  expect(parse(lines.join(ending)).diagnostics).toMatchObject([
    { file: 'a.c', line: 2, column: 11, kind: 'expected-token', parameters: ['return', ';'] },
    { line: 6, column: 3, kind: 'missing-header', parameters: ['bool', 'stdbool.h'] },
  ]);
});

test('an error in an included file names that file', () => {
  const resolveInclude = (path, includingFile) => ({
    name: `${includingFile}/${path}`,
    text: '#pragma once\nint a = b;',
  });
  expect(parse('#include "b.h"\n#include "b.h"', LINUX, resolveInclude).diagnostics).toMatchObject([
    { file: 'a.c/b.h', line: 2, column: 9 },
  ]);
});

test.each([
  [
    'limit-tokens',
    `#define m0 ;\n${Array.from({ length: 40 }, (_, n) => `#define m${n + 1} m${n} m${n}\n`).join('')}m40`,
  ],
  ['limit-tokenLength', `#define join(a) a##a\n#define f(a) join(a)\n${'f('.repeat(20)}x${')'.repeat(20)}`],
  ['limit-includeDepth', '#include "a.c"'],
  ['limit-nesting', `int a = ${'('.repeat(9999)}`],
  ['limit-nesting', `void f(void) ${'{'.repeat(9999)}`],
  ['limit-nesting', `int ${'*'.repeat(9999)}p;`],
  ['limit-nesting', 'struct { '.repeat(9999)],
  ['limit-nesting', '__typeof__('.repeat(9999)],
  ['limit-nesting', `#define f(a) a\n${'f('.repeat(300)}${')'.repeat(300)}`],
  ['limit-chainLength', `int f(int a) { return a${' && a'.repeat(9999)}; }`],
  ['limit-objectSize', 'char a[1 << 20][1 << 20];'],
  ['limit-errors', 'int a = ;'.repeat(99)],
])('input %# stops at %s', (kind, text) => {
  expect(parse(text, LINUX, () => ({ name: 'a.c', text })).diagnostics.at(-1).kind).toBe(kind);
});

test('assembly keeps its line numbers, immediates and comments', () => {
  const text =
    '#define LOAD(r, n) mov r, #(n)\n# it’s a comment\n#ifdef __aarch64__\nf: LOAD(x0, 1) // one\n#endif\n1: b 1b';
  const result = preprocessAssembly({ name: 'a.S', text }, { target: TARGETS['arm64-linux'] });
  expect(result.text.split('\n').map((line) => line.trim())).toEqual(['', '', '', 'f: mov x0, #(1)', '', '1: b 1b']);
});

test('a .S file is preprocessed, with its includes, before it is assembled', async () => {
  const text = '#include "size.h"\n#ifdef __x86_64__\n.globl main\nmain: ZERO(%eax)\n addl $SIZE, %eax\n ret\n#endif';
  const resolveInclude = (name) => ({ name, text: '#define SIZE 7\n#define ZERO(r) xorl r, r' });
  expect(await runSources([{ name: 'a.S', text }], { target: 'x86-64-linux', resolveInclude })).toEqual({
    stdout: '',
    exitCode: 7,
  });
});

test.each([
  ['parser', PROGRAMS.filter((text, index) => ANSWERS.acceptance[index] === '+' && !text.includes('#'))],
  ['preprocessor', [MACROS]],
])('fuzz: damaged input to the %s gives code or an error within the text', async (_, texts) => {
  const samples = texts.map((text) => text.match(/\w+|"[^"]*"|[-+&|<>=.#]+|[^ ]/g));
  const words = fc.constantFrom('', ...new Set(samples.flat()));
  const edits = fc.array(fc.tuple(fc.nat(999), fc.nat(2), fc.oneof(words, words, fc.string({ maxLength: 2 }))), {
    maxLength: 3,
  });
  const check = async (sample, changes) => {
    const edited = changes.reduce(
      (all, [index, count, word]) => all.toSpliced(index % all.length, count, word),
      sample,
    );
    const text = edited.join(' ').replace(/(define \w+) \(/g, '$1(');
    const { tree, diagnostics } = parse(text);
    if (tree)
      await generateCode(tree, LINUX, { hasStackProtector: false, hasRedZone: true, isPositionIndependent: true });
    else expect(diagnostics.map(({ severity }) => severity)).toContain('error');
    expect(diagnostics.filter(({ line, column }) => line > text.split('\n').length || column < 1)).toEqual([]);
  };
  await fc.assert(fc.asyncProperty(fc.constantFrom(...samples), edits, check), FUZZ);
});
