// Installs the working tree as a reader would, and tries the result.
// Each install builds the book, so this runs apart from the unit tests, and on a draft of two pages.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { after, before, test } from 'node:test';
import { pathToFileURL } from 'node:url';

const scratch = mkdtempSync(join(tmpdir(), 'callret package '));
const [repository, checkout] = [join(scratch, 'book.git'), join(scratch, 'checkout')];
const env = { ...process.env, CALLRET_ONLY: 'index,call-and-ret' };

/** One for each instruction set, since each is loaded on demand. */
const PROGRAMS = [
  'main: push %rbx\n mov $33, %edi\n call putchar\n pop %rbx\n ret',
  'main: stp x29, x30, [sp, #-16]!\n mov w0, #33\n bl putchar\n ldp x29, x30, [sp], #16\n ret',
  'main: push {r4, lr}\n mov r0, #33\n bl putchar\n pop {r4, pc}',
];

function runCommand(cwd: string, command: string, ...parameters: string[]): string {
  return execFileSync(command, parameters, { cwd, env, encoding: 'utf8', stdio: 'pipe' }).trim();
}

async function checkServing(command: string): Promise<void> {
  const server = spawn(command, ['--port', '0'], { stdio: ['ignore', 'pipe', 'inherit'] });
  try {
    const [announcement] = await Promise.race([once(server.stdout, 'data'), once(server, 'exit')]);
    const root = /http:\S+/.exec(`${announcement}`)?.[0];
    assert.ok(root, 'callret does not serve the book');
    assert.match(await (await fetch(root)).text(), /<title>Call and Return/);
    const chapter = await (await fetch(new URL('call-and-ret.html', root))).text();
    const island = await fetch(new URL(/component-url="([^"]+)"/.exec(chapter)![1], root));
    assert.match(island.headers.get('content-type') ?? '', /javascript/);
  } finally {
    server.kill();
  }
}

async function installAndTry(source: string, isGlobal = false): Promise<void> {
  const project = mkdtempSync(join(scratch, 'project '));
  writeFileSync(join(project, 'package.json'), '{}');
  const where = isGlobal ? ['--global', '--prefix', project] : [];
  runCommand(project, 'npm', 'install', ...where, '--prefer-offline', '--no-audit', '--no-fund', source);
  const command = join(project, isGlobal ? 'bin/callret' : 'node_modules/.bin/callret');
  assert.match(runCommand(project, command, '--help'), /callret run FILE/);
  for (const program of PROGRAMS) {
    writeFileSync(join(project, 'bang.s'), program);
    const { stop, stdout, findings } = JSON.parse(runCommand(project, command, 'run', 'bang.s', '--json'));
    assert.deepEqual({ stop, stdout, findings }, { stop: 'exit', stdout: '!', findings: [] });
  }
  await checkServing(command);
}

before(() => {
  mkdirSync(repository);
  runCommand(repository, 'git', 'init', '--bare');
  const snapshot = ['--git-dir', repository, '--work-tree', '.', '-c', 'user.name=test', '-c', 'user.email='];
  runCommand('.', 'git', ...snapshot, 'add', '--all');
  runCommand('.', 'git', ...snapshot, 'commit', '--no-gpg-sign', '--no-verify', '--message', 'Snapshot');
  runCommand(scratch, 'git', 'clone', repository, checkout);
  symlinkSync(resolve('node_modules'), join(checkout, 'node_modules'));
});

after(() => rmSync(scratch, { recursive: true }));

test('preparing a checkout for work builds nothing', () => {
  const files = readdirSync(checkout);
  runCommand(checkout, 'npm', 'run', 'prepare');
  assert.deepEqual(readdirSync(checkout), files);
});

test('installed from a tarball, callret serves the book and runs a file', () =>
  installAndTry(join(checkout, runCommand(checkout, 'npm', 'pack', '--silent'))));

test('installed from git, callret serves the book and runs a file', () =>
  installAndTry(`git+${pathToFileURL(repository)}`));

test('installed globally from git, it does the same', () => installAndTry(`git+${pathToFileURL(repository)}`, true));
