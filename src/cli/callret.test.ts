import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';

function callret(args: string, input = '') {
  const { status, stdout, stderr } = spawnSync(process.execPath, ['src/cli/main.ts', ...args.split(' ')], {
    input,
    encoding: 'utf8',
  });
  return { status, stdout, stderr };
}

const TWICE = 'twice:\n  add w0, w0, w0\n  ret\n';

describe('callret', { timeout: 60_000 }, () => {
  test('shows what was inferred, and only that', () => {
    const source = 'main: cbz r0, 1f\n nop\n1: bx lr';
    const getInferred = (options) => JSON.parse(callret(`run - --json${options}`, source).stdout).inferred;
    expect(getInferred('')).toEqual({ target: 'armv7-linux', instructionSet: 'thumb', entry: 'main', assumptions: [] });
    expect(getInferred(' --target armv7-bare --instruction-set thumb --entry main')).toEqual({ assumptions: [] });
  });

  test('keeps the bytes of a string that is not UTF-8', () => {
    const source = Buffer.from(
      '.globl main\nmain: movzbl text+1(%rip), %eax # \xb1\nret\ntext: .ascii "\xc4\xe3"',
      'latin1',
    );
    expect(JSON.parse(callret('run - --json', source).stdout).exitCode).toBe(0xe3);
  });

  test('run reports output that was never flushed', () => {
    const source = 'main: push %rax\n mov $33, %edi\n call putchar\n call _exit\n';
    expect(JSON.parse(callret('run - --json', source).stdout)).toMatchObject({ stdout: '', unflushed: '!' });
    expect(callret('run -', source)).toMatchObject({ stdout: '', stderr: expect.stringMatching(/Lost: .*"!"/) });
  });

  test('run --json prints the result', () => {
    const { status, stdout } = callret('run - --set x0=21 --json', TWICE);
    expect(status).toBe(0);
    expect(JSON.parse(stdout)).toMatchObject({
      stop: 'exit',
      exitCode: 42,
      steps: 2,
      stdout: '',
      registers: { x0: '0x2a' },
      findings: [],
    });
  });

  test('run gives the program’s output, and findings with their lines', () => {
    const { stdout, stderr } = callret('run -', 'main:\n mov $33, %edi\n call putchar\n ret\n');
    expect(stdout).toBe('!');
    expect(stderr).toMatch(/^-:3: stack-misaligned: .*`putchar`/);
  });

  test('run links several files, and names the file of an error', () => {
    const [first, second] = [1, 2].map((number) => `src/core/linker/fixtures/x86-64-symbols/${number}.s`);
    expect(JSON.parse(callret(`run ${first} ${second} --json`).stdout)).toMatchObject({ exitCode: 255 });
    const { status, stderr } = callret(`run ${first} -`, '.globl main\nmain: ret');
    expect([status, stderr]).toEqual([2, expect.stringContaining(`-:2:1: \`main\` is also defined at ${first}:3.`)]);
  });

  test('run --library links a guest library, and starts at its entry', () => {
    const [{ assembly }] = JSON.parse(readFileSync('content/listings/objc-msgsend/send.m.json', 'utf8')).variants;
    const { stdout } = callret('run - --library objc --json', assembly.join('\n'));
    expect(JSON.parse(stdout)).toMatchObject({ stop: 'exit', exitCode: 18 });
  });

  test('run stops at --max-steps, with status 1', () => {
    const { status, stderr } = callret('run - --max-steps 50', 'main: add x0, x0, #1\n b main');
    expect([status, stderr]).toEqual([
      1,
      '-: Inferred target `arm64-linux`, entry `main`.\n-:1: Still running after 50 steps.\n',
    ]);
  });

  test('a fault says why', () => {
    const { stop, message, line } = JSON.parse(callret('run - --json', 'main:\n movl 0, %eax\n ret').stdout);
    expect([stop, line]).toEqual(['fault', 2]);
    expect(message).toContain('null pointer');
  });

  test('trace prints a line a step', () => {
    const lines = callret('trace - --set w0=-3', TWICE).stdout.trimEnd().split('\n');
    expect(lines).toEqual([
      expect.stringMatching(/^0x400000 +add w0, w0, w0 +w0=0xfffffffa$/),
      expect.stringMatching(/^0x400004 +ret +pc=/),
    ]);
  });

  test('asm prints the bytes that GNU as gives', () => {
    expect(callret('asm -', TWICE).stdout).toMatch(
      /^0x400000 +00 00 00 0b +add w0, w0, w0.*\n0x400004 +c0 03 5f d6 +ret\n$/,
    );
  });

  test.each([
    ['run -', 'main:\n  mov x0, #1\n  addd x0, x0, x0\n', /^-:3:3: .*addd/],
    ['run - --entry nowhere', TWICE, /^-:1:1: .*nowhere.*twice/],
    ['run - --set rax=1', TWICE, /no register `rax`/],
    ['run - --set w0=0x100000000', TWICE, /does not fit/],
    ['run - --set x0', TWICE, /REG=VALUE/],
    ['run - --target vax', TWICE, /no target is named vax/],
    ['run no-such-file.s', '', /^no-such-file.s:1:1: cannot read/],
    ['walk -', '', /no command is named walk/],
  ])('%s is bad input', (args, input, message) => {
    const { status, stdout, stderr } = callret(args, input);
    expect([status, stdout]).toEqual([2, '']);
    expect(stderr).toMatch(message);
  });

  test('--help names every command', () => {
    expect(callret('--help').stdout).toMatch(/callret run.*callret trace.*callret asm/s);
  });
});
