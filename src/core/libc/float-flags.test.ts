import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { start } from './testing.ts';

const RECORDINGS = JSON.parse(
  gunzipSync(readFileSync(new URL('fixtures/float-flags.json.gz', import.meta.url))).toString(),
);

test.each(RECORDINGS)(
  'the exception flags on $target are those recorded with glibc',
  async ({ target, assembly, stdout }) => {
    const session = await start(assembly, target);
    session.run();
    expect(session.stop).toEqual({ kind: 'exit', code: 0 });
    expect(session.machine.output.text('stdout')).toBe(stdout);
    expect(session.findings()).toEqual([]);
  },
);
