import { expect, test } from 'vitest';
import { createCompilerExplorerUrl } from '../../debugger/compiler-explorer.ts';
import { prepareEditedC } from '../../debugger/edits.ts';
import { isCSource } from '../../debugger/is-c-source.ts';
import { DEFAULT_C_FLAGS } from '../../debugger/variant.ts';
import { buildListing } from './build-listing.ts';
import { findBookListings } from './book-listings.ts';
import { createDebugger } from './testing.ts';

const cListings = findBookListings().filter(
  ({ attributes }) => attributes.src?.endsWith('.c') && !attributes.libraries,
);

/** Their behaviour is undefined, or they walk the frames that one compiler made, so another may end differently. */
const DEPENDS_ON_COMPILER = /^(prototypes-and-varargs|when-frames-go-wrong|recursion-and-backtraces)\//;

async function runToEnd(variant) {
  const target = await createDebugger(variant);
  for (target.execute({ kind: 'run' }); target.isRunning;) target.resume();
  const { stop, output, sentence, findings } = target.getViewModel();
  return { stop, output, exitCode: /exit code (\d+)/.exec(sentence)?.[1], findings: findings.map(({ kind }) => kind) };
}

test.each(cListings.map((found) => [`${found.file}#${found.attributes.id}`, found]))(
  '%s, built by the book’s compiler, ends as the real compiler’s output does',
  async (_, found) => {
    const { listing } = await buildListing(JSON.stringify(found), 'en');
    for (const original of listing.variants.filter(({ program }) => program.cBuild)) {
      const { variant, errors } = await prepareEditedC(original, undefined, undefined, 'en');
      expect(errors).toEqual([]);
      if (!DEPENDS_ON_COMPILER.test(found.attributes.src))
        expect(await runToEnd(variant)).toEqual(await runToEnd(original));
    }
  },
);

test.each([
  ['int main(void) { return 0; }', true],
  ['#include <stdio.h>\nstruct point *make(int x)\r\n{\n  for (;;) {}\n}', true],
  ['main: push {r4, lr} // int main() {\n pop {r4, pc}', false],
  ['main: ret # for (;;) {\n.asciz "f() {"\n/* g() {\n} */', false],
  ['int main(void) {\n  401126:\t55 \tpush %rbp', false],
])('%j is C: %s', (text, expected) => {
  expect(isCSource(text)).toBe(expected);
});

test('a link to Compiler Explorer carries the source and the flags', () => {
  const source = 'int f(void) { return 1; } // 返回 </a>';
  const url = new URL(createCompilerExplorerUrl(source, 'arm64-apple', { ...DEFAULT_C_FLAGS, hasRedZone: false }));
  const [session] = JSON.parse(atob(decodeURIComponent(url.pathname.split('/')[2]))).sessions;
  expect(session.source).toBe(source);
  expect(session.compilers[0].options).toBe('-target arm64-apple-macos13 -O0 -fno-stack-protector -mno-red-zone');
});
