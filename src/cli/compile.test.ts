import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { describe, expect, test } from 'vitest';

function runCallret(args: string, files: Record<string, string>) {
  using directory = mkdtempDisposableSync(join(tmpdir(), 'callret-'));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(directory.path, name)), { recursive: true });
    writeFileSync(join(directory.path, name), text);
  }
  const options = { cwd: directory.path, encoding: 'utf8' } as const;
  return spawnSync(process.execPath, [resolve('src/cli/main.ts'), ...args.split(' ')], options);
}

describe('C on the command line', { timeout: 60_000 }, () => {
  test('prints frames by their names in C', () => {
    const files = { 'area.c': 'int area(int w, int h) { return w * h; }' };
    const { assembly, functions } = JSON.parse(runCallret('compile area.c --json --target x86-64-apple', files).stdout);
    expect(assembly).toContain('_area:');
    const variables = [
      { name: 'w', frameOffset: -20 },
      { name: 'h', frameOffset: -24 },
    ];
    expect(functions).toEqual({ area: { frameSize: 32, variables } });
  });

  test('finds a header beside the file that includes it, and puts a fault at its line', () => {
    const { stdout } = runCallret('run main.c --json', {
      'main.c': '#include "lib/outer.h"\nint main(void) { return load(0); }',
      'lib/outer.h': '#include "inner.h"',
      'lib/inner.h': 'int load(int *pointer) {\n  return *pointer;\n}',
    });
    expect(JSON.parse(stdout)).toMatchObject({ stop: 'fault', file: join('lib', 'inner.h'), line: 2 });
  });

  test('prints a warning on standard error, and runs', () => {
    const files = { 'main.c': '#include <stdio.h>\nint main(void) {\n  printf("%d\\n", 1, 2);\n}' };
    const { status, stdout, stderr } = runCallret('run main.c', files);
    expect({ status, stdout }).toEqual({ status: 0, stdout: '1\n' });
    expect(stderr).toMatch(/^main\.c:3:\d+: warning: /);
  });

  test('gives status 2 for an error', () => {
    const { status, stdout, stderr } = runCallret('compile main.c', { 'main.c': 'int main(void) {\n  return x;\n}' });
    expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
    expect(stderr).toMatch(/^main\.c:2:10: error: .*x/);
  });
});
