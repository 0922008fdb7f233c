// The expected results are those of glibc 2.36 on x86-64 Linux.
import { expect, test } from 'vitest';
import { start } from '../testing/start.ts';
import { run } from './testing.ts';

const allocate = (size) => `mov $${size}, %edi; call malloc; mov %rax, %rbx`;
const store = (offset) => `movb $1, ${offset}(%rbx)`;
const FREE = 'mov %rbx, %rdi; call free';
const MEBIBYTE = 2 ** 20;

function createSource(statements) {
  return ['main: push %rbx', ...statements, 'pop %rbx; xor %eax, %eax; ret'].join('\n');
}

test.each([
  ['within the first break', 'exit', [allocate(16), store(100_000)]],
  ['past the first break', 'fault', [allocate(16), store(140_000)]],
  ['below the heap', 'fault', [allocate(16), store(-8192)]],
  ['within a raised break', 'exit', [allocate(100_000), allocate(100_000), store(200_000)]],
  ['past a raised break', 'fault', [allocate(100_000), allocate(100_000), store(300_000)]],
  ['to the last byte of a large block', 'exit', [allocate(MEBIBYTE), store(MEBIBYTE - 1)]],
  ['below a large block', 'fault', [allocate(MEBIBYTE), store(-4096)]],
  ['to a freed large block', 'fault', [allocate(MEBIBYTE), store(5000), FREE, store(5000)]],
  ['to a freed block below the threshold', 'exit', [allocate(100_000), FREE, store(5000)]],
  ['to a second freed large block', 'exit', [allocate(MEBIBYTE), FREE, allocate(MEBIBYTE), FREE, store(5000)]],
])('a store %s ends in %s', async (_, kind, statements) => {
  expect((await run(createSource(statements), 'x86-64-linux')).stop.kind).toBe(kind);
});

test.each([
  ['x86-64-linux', 'mov 0x10000020, %eax'],
  ['i386-linux', 'movl $1, 0x18000020'],
  ['arm64-linux', 'mov x1, #0x10000000\nstr w0, [x1]'],
  ['armv7-linux', 'ldr r1, =0x101f1000\nstr r0, [r1]'],
])('on %s, the heap does not exist before malloc', async (target, code) => {
  expect((await run(`main: ${code}`, target)).stop).toMatchObject({ trap: { kind: 'unmapped' } });
});

test('a block that spans an earlier break starts as zero', async () => {
  const { machine } = await run(createSource([allocate(100_000), allocate(100_000), 'ud2']), 'x86-64-linux');
  expect(machine.processor.loadBytes(machine.get('rbx'), 100_000).every((byte) => byte === 0)).toBe(true);
});

test('free overwrites the start of a small block', async () => {
  const source = createSource([allocate(8), 'movq $5, (%rbx)', FREE, 'cmpq $5, (%rbx); jne 1f; ud2; 1:']);
  expect((await run(source, 'x86-64-linux')).stop.kind).toBe('exit');
});

test('compiled code faults at the break, also after a later mapping has been undone', async () => {
  const scan = ['1: movb (%rbx), %al; add $64, %rbx; jmp 1b'];
  const session = await start(createSource([allocate(16), ...scan]), { target: 'x86-64-linux', compileAfter: 0 });
  const { memory } = session.machine;
  const { heap } = session.space.library;
  session.run();
  const { stop, steps } = session;
  expect(stop).toMatchObject({ trap: { kind: 'unmapped', address: BigInt(heap + 0x21020) } });

  memory.setMapping(heap, MEBIBYTE);
  memory.peek(heap + 0x21000, 8);
  session.seek(0);
  expect(memory.mappings).toEqual([]);
  memory.peek(heap + 0x21000, 8);
  session.run();
  expect([session.stop, session.steps]).toEqual([stop, steps]);
});

test('going back restores a freed large block', async () => {
  const session = await run(createSource([allocate(MEBIBYTE), store(5000), FREE, store(5000)]), 'x86-64-linux');
  const address = session.machine.get('rbx') + 5000n;
  session.seek(session.steps - 2);
  expect(session.machine.processor.load(address, 1)).toBe(1n);
});
