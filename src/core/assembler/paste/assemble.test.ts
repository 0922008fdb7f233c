import { expect, test } from 'vitest';
import { assemble } from '../assemble.ts';
import { build, readFixture, run } from '../testing/helpers.ts';

// Each is a real tool's disassembly of squares.c, whose binary prints O and exits with 14.
const PASTES = [
  ['x86-64-object.txt', 'x86-64-linux'],
  ['x86-64-interleaved.txt', 'x86-64-linux'],
  ['x86-64-lldb.txt', 'x86-64-linux'],
  ['i386-object.txt', 'i386-linux'],
  ['arm64-object.txt', 'arm64-linux'],
  ['armv7-thumb-gdb.txt', 'armv7-linux'],
  ['armv7-arm-gdb.txt', 'armv7-linux'],
  ['armv7-thumb-lldb-bytes.txt', 'armv7-linux'],
  ['arm64-otool.txt', 'arm64-apple'],
  ['x86-64-otool.txt', 'x86-64-apple'],
  ['x86-64-arrows.txt', 'x86-64-linux'],
  ['i386-prefixed-no-thunk.txt', 'i386-linux'],
];

test.each(PASTES)('%s runs as %s, however it was copied', async (file, target) => {
  const text = readFixture(`pastes/${file}`);
  expect((await build(text)).target).toBe(target);
  for (const variant of [
    text,
    text
      .replace(/^\s+/gm, '')
      .replace(/[ \t]+/g, '\u00a0')
      .replaceAll('\n', '\r\n'),
    text + text,
    text.replace(/\w{6,}/g, '\u001b[34m$&\u001b[m'),
  ]) {
    expect(await run(variant)).toEqual({ stop: { kind: 'exit', code: 14 }, stdout: 'O' });
  }
});

const XCODE = `
->  0x1001c7f80 <+0>: mov    w0, #0x15                ; =21
    0x1001c7f84 <+4>: b      0x1001c7f00              ; -[Cart double:] at Cart.m:12
    0x1001c7f88 <+8>: frobnicate x0
    0x1001c7f00 <+0>: add    w0, w0, w0
    0x1001c7f04 <+4>: ret`;

test('Xcode: functions out of order, named only by remarks', async () => {
  const { target, symbols } = await build(XCODE);
  expect(target).toBe('arm64-apple');
  expect(symbols).toContainEqual(expect.objectContaining({ name: '-[Cart double:]', address: 0x1001c7f00 }));
  expect((await run(XCODE)).stop).toEqual({ kind: 'exit', code: 42 });
});

test('a line that cannot be encoded stops the run that reaches it', async () => {
  const { stop } = await run(XCODE.replace(/b {6}0x.*/, 'nop'));
  expect(stop).toMatchObject({ trap: { kind: 'unsupported', name: 'frobnicate' } });
});

test('a call to a function that was not pasted names it', async () => {
  const { stop } = await run(XCODE.split('\n').slice(0, 3).join('\n'));
  expect(stop).toMatchObject({ trap: { kind: 'absent-code', name: '-[Cart double:]' } });
});

/** As gdb prints a Thumb function that returns the second byte of its literal. */
const withLiteral = (literal) => `Dump of assembler code for function f:
0x00000504 <+0>: ldr r0, [pc, #4] @ (0x50c <f+8>)
0x00000506 <+2>: lsrs r0, r0, #8
0x00000508 <+4>: bx lr
0x0000050a <+6>: nop
0x0000050c <+8>: ${literal}`;

test.each([
  ['andeq r1, r0, r0, lsr r11', 0x00001b30],
  ['eorsne r5, r4, #120, 12 @ 0x7800000', 0x12345678],
  ['@ <UNDEFINED> instruction: 0xf7f5a3c1', 0xf7f5a3c1],
])('a literal that gdb prints as `%s` has its value', async (literal, value) => {
  expect((await run(withLiteral(literal))).stop).toEqual({ kind: 'exit', code: (value >> 8) & 0xff });
});

test.each(['strdeq r1, [r0], -r4', 'mcrne 1, 0, r0, cr0, cr0, {0}'])(
  'a literal that gdb prints as `%s` is not guessed',
  async (literal) => {
    expect((await run(withLiteral(literal))).stop).toMatchObject({ trap: { kind: 'unmapped', address: 0x50cn } });
  },
);

test('a Mach-O call that the linker has yet to fill in is not run', async () => {
  const text = 'a.o: file format mach-o arm64\n0000000000000000 <ltmp0>:\n0: 94000000 bl 0x0 <ltmp0>';
  expect((await run(text)).stop).toMatchObject({ trap: { kind: 'unlinked' } });
});

test('the encoding has the pasted length', async () => {
  const { segments } = await build(
    '0x401000 <+0>: jmp 0x401005 <f+5>\n0x401005 <+5>: jmp 0x401007 <f+7>\n0x401007 <+7>: ret',
  );
  expect([...segments[0].bytes]).toEqual([0xe9, 0, 0, 0, 0, 0xeb, 0, 0xc3]);
});

test('bytes that objdump wraps onto the next line belong to the instruction', async () => {
  const { lineTable } = await build(
    '401000: 48 b8 88 77 66 55 44 movabs $0x1122334455667788,%rax\n401007: 33 22 11\n40100a: c3 ret',
  );
  expect(lineTable.map(({ size }) => size)).toEqual([10, 1]);
});

test('a call that the linker has yet to fill in is not run', async () => {
  expect((await run(readFixture('pastes/x86-64-object-no-relocations.txt'))).stop).toMatchObject({
    trap: { kind: 'unlinked' },
  });
});

test('two instructions at one address are an error', async () => {
  const { diagnostics } = await assemble('0x401000 <+0>: push %rbp\n0x401000 <+0>: push %rbx');
  expect(diagnostics).toEqual([
    { problem: { kind: 'overlapping-paste', address: 0x401000, firstLine: 1 }, file: '', line: 2, column: 1 },
  ]);
});

test.each(['1: dec %ecx\n2: ret', 'add: add w0, w0, w1\nface: ret', '10: fadd s0, s0, s1'])(
  '%j is source',
  async (text) => {
    expect((await build(text)).pasted).toBe(false);
  },
);
