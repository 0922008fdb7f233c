import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { start } from './testing.ts';

const RECORDINGS = JSON.parse(
  gunzipSync(readFileSync(new URL('fixtures/programs.json.gz', import.meta.url))).toString(),
);

test.each(RECORDINGS)('$name on $target does what it did with glibc', async ({ target, assembly, expected }) => {
  const session = await start(assembly, target);
  const outcome = () => ({ stdout: session.machine.output.text('stdout'), stop: session.stop });
  const required = { stdout: expected.stdout, stop: { kind: 'exit', code: expected.status } };
  session.run();
  expect(outcome()).toEqual(required);
  expect(session.findings()).toEqual([]);

  // The heap, strtok and a sort in progress must all come back with the machine.
  session.seek(session.steps >> 1);
  session.run();
  expect(outcome()).toEqual(required);
});
