// The Linux results are what the same calls wrote to a pseudo-terminal with glibc 2.36.
import { expect, test } from 'vitest';
import { run } from './testing.ts';

const load = (text, register) => `.data\n1: .asciz ${JSON.stringify(text)}\n.text\nlea 1b(%rip), %${register}`;
const printf = (text) => `${load(text, 'rdi')}; xor %eax, %eax; call printf`;
const fputs = (text, stream) => `${load(text, 'rdi')}; mov ${stream}(%rip), %rsi; call fputs`;
const write = (text) => `${load(text, 'rsi')}; mov $1, %edi; mov $${text.length}, %edx; call write`;
const setvbuf = (mode, size = 0) =>
  `mov stdout(%rip), %rdi; ${size ? 'lea buffer(%rip), %rsi' : 'xor %esi, %esi'}; mov $${mode}, %edx; mov $${size}, %ecx; call setvbuf`;
const putchars = (count) => `mov $${count}, %ebx; 2: mov $120, %edi; call putchar; dec %ebx; jnz 2b`;
const EXIT_NOW = 'xor %edi, %edi; call _exit';
const [FULL, LINE, NONE] = [0, 1, 2];

function runStatements(statements) {
  return run(['.lcomm buffer, 4096', 'main: push %rbx', ...statements].join('\n'), 'x86-64-linux');
}

/** What a terminal shows, and what is still buffered. */
function getOutput(session) {
  const chunks = session.machine.output.listChunks().map(({ bytes }) => bytes);
  return [Buffer.concat(chunks).toString(), Buffer.from(session.getUnflushedOutput()).toString()];
}

test.each([
  ['a return from main', 'pop %rbx; ret', true],
  ['exit', 'call exit', true],
  ['fflush(NULL)', `xor %edi, %edi; call fflush; ${EXIT_NOW}`, true],
  ['fflush(stdout)', `mov stdout(%rip), %rdi; call fflush; ${EXIT_NOW}`, true],
  ['fflush(stderr)', `mov stderr(%rip), %rdi; call fflush; ${EXIT_NOW}`, false],
  ['_exit', EXIT_NOW, false],
  ['the exit system call', 'mov $60, %eax; syscall', false],
  ['abort', 'call abort', false],
  ['a fault', 'ud2', false],
])('the partial line after %s', async (_, ending, flushes) => {
  expect(getOutput(await runStatements([printf('a\nb'), ending]))).toEqual(flushes ? ['a\nb', ''] : ['a\n', 'b']);
});

test.each([
  ['write and stderr overtake stdout', [printf('a'), write('b'), fputs('c', 'stderr'), printf('\n')], 'bca\n', ''],
  ['a full buffer waits for the next byte', [putchars(1024)], '', 'x'.repeat(1024)],
  ['the next byte flushes it', [putchars(1025)], 'x'.repeat(1024), 'x'],
  ['whole blocks bypass the buffer', [fputs('x'.repeat(2050), 'stdout')], 'x'.repeat(2048), 'xx'],
  ['_IONBF flushes and stops buffering', [printf('a'), setvbuf(NONE), printf('b')], 'ab', ''],
  ['_IOFBF keeps whole lines', [setvbuf(FULL), printf('a\n')], '', 'a\n'],
  ['a buffer of the program’s own sets the size', [setvbuf(LINE, 200), putchars(201)], 'x'.repeat(200), 'x'],
])('%s', async (_, statements, written, unflushed) => {
  expect(getOutput(await runStatements([...statements, EXIT_NOW]))).toEqual([written, unflushed]);
});

test('going back restores the buffer and the order of the streams', async () => {
  const session = await runStatements([printf('a'), fputs('b', 'stderr'), 'pop %rbx; ret']);
  expect(getOutput(session)).toEqual(['ba', '']);
  session.seek(session.steps - 1);
  expect(getOutput(session)).toEqual(['b', 'a']);
  session.seek(0);
  expect(getOutput(session)).toEqual(['', '']);
});

test('a loop that only fills the buffer is proved endless', async () => {
  expect((await runStatements(['1: mov $120, %edi; call putchar; jmp 1b'])).stop.kind).toBe('endless-loop');
});

test('a Windows console is not buffered', async () => {
  const session = await run('main: sub $40, %rsp; mov $65, %ecx; call putchar; call _exit', 'x86-64-windows');
  expect(getOutput(session)).toEqual(['A', '']);
});

test('the address of stdout is not a stream', async () => {
  const { stop } = await runStatements([load('a', 'rdi'), 'lea stdout(%rip), %rsi; call fputs']);
  expect(stop).toMatchObject({ trap: { kind: 'abort', cause: 'invalid-stream' } });
});
