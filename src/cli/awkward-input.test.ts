import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, openSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, expect, test } from 'vitest';

const COMMAND = resolve('src/cli/main.ts');
const COUNTER = 'main: add x0, x0, #1\n b main\n';
const cwd = mkdtempSync(join(tmpdir(), 'callret-'));
afterAll(() => rmSync(cwd, { recursive: true }));

function callret(command, file, content) {
  if (content !== undefined) writeFileSync(join(cwd, file), content);
  return spawnSync(process.execPath, [COMMAND, ...command.split(' '), file], { cwd, encoding: 'utf8' });
}

test.each([
  ['a directory', '.', undefined, /^\.:1:1: cannot read the file .*directory/],
  ['an empty file', 'empty.s', '', /^empty.s:1:1: .*instruction/],
  ['an executable', 'a.out', Buffer.from('7f454c46020101000000000000000000', 'hex'), /^a.out:1:1: .*not plain text/],
  ['UTF-16', 'wide.s', Buffer.from(`\ufeff${COUNTER}`, 'utf16le'), /^wide.s:1:1: .*Save it as UTF-8/],
])('%s is refused by its cause', (_, file, content, message) => {
  const { status, stdout, stderr } = callret('run', file, content);
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toMatch(message);
});

test('a file larger than any string is refused by the limit', () => {
  writeFileSync(join(cwd, 'huge.s'), COUNTER);
  truncateSync(join(cwd, 'huge.s'), 2 ** 30);
  const { status, stderr } = callret('run', 'huge.s');
  expect(status).toBe(2);
  expect(stderr).toMatch(/^huge.s:1:1: .*too long.*16,000,000/);
});

test('a trace ends quietly when its reader leaves', async () => {
  const child = spawn(process.execPath, [COMMAND, 'trace', '-']);
  child.stdin.end(COUNTER);
  child.stdout.once('data', () => child.stdout.destroy());
  expect(await Promise.all([once(child, 'exit'), text(child.stderr)])).toEqual([[0, null], '']);
});

test.runIf(existsSync('/dev/full')).each(['run --json', 'trace --max-steps 5000', 'asm', '--help'])(
  '%s reports a full disk in one line',
  (command) => {
    const { status, stderr } = spawnSync(process.execPath, [COMMAND, ...command.split(' '), '-'], {
      input: 'main: mov x0, #1\n b main\n',
      stdio: ['pipe', openSync('/dev/full', 'w'), 'pipe'],
      encoding: 'utf8',
    });
    expect(status).toBe(1);
    expect(stderr).toMatch(/^callret: cannot write to standard output .*no space left on device.*\n$/);
  },
);

const LABEL = '"a\u001b]0;title\u0007\u009b2J"';
const CLOBBERS = `main: stp x29, x30, [sp, #-16]!\n bl ${LABEL}\n ldp x29, x30, [sp], #16\n ret\n${LABEL}: mov x19, #1\n ret\n`;

test.each([
  ['asm', CLOBBERS],
  ['run', CLOBBERS],
  ['run --json', CLOBBERS],
  ['run', `${LABEL}: ret\n${LABEL}: ret\n`],
])('%s spells out terminal escapes in a label', (command, source) => {
  const { stdout, stderr } = callret(command, 'escapes.s', source);
  expect(stdout + stderr).toContain('title\\u0007\\u009b2J');
  expect((stdout + stderr).replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
});
