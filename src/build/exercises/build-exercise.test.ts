import { describe, expect, test } from 'vitest';
import { gradeSubmission } from '../../debugger/exercises/grade-submission.ts';
import { buildExercise } from './build-exercise.ts';
import { readExercise, SCHEMAS } from './spec.ts';

/** An exercise on the book's own `quadruple`, whose starter gives back no useful value. */
function build(changes: Record<string, string>) {
  const attributes = {
    id: 'quadruple',
    title: 'Quadruple',
    src: 'call-and-ret/quadruple',
    with: 'call-and-ret/twice.s',
    target: 'x86-64',
    signature: 'int quadruple(int n)',
    ...changes,
  };
  return buildExercise(
    readExercise(JSON.stringify({ attributes, file: 'page.mdx', line: 9, slug: 'page' }), SCHEMAS.code),
    'en',
  );
}

test('a sound exercise builds', async () => {
  expect((await build({ cases: '3 -> 12' })).exercise.captions).toEqual([{ input: 'quadruple(3)', expected: '12' }]);
});

test.each([
  ['3 -> 12; 1 -> 5', /^page\.mdx:9: .*quadruple\.solution\.s:1: case 2 fails\. It returned `4`, not `5`/],
  ['3 -> output = ""', /^page\.mdx:9: .*quadruple\.starter\.s:1: the starter already passes/],
  ['3, 4 -> 12', /^page\.mdx:9: quadruple takes 1 arguments, not 2/],
])('`%s` fails the build, with file and line', async (cases, message) => {
  await expect(build({ cases })).rejects.toThrow(message);
});

describe('supplied code', () => {
  const ARM64 = { target: 'arm64-linux', src: 'bl-and-ret/quadruple', with: 'bl-and-ret/twice.s' };

  async function grade(answer: string, changes = {}) {
    return gradeSubmission((await build({ cases: '3 -> 12', ...changes })).exercise, answer);
  }

  test.each([
    ['a move', 'quadruple:\ncall twice\nmovl %eax, %edi', {}, 3],
    ['a call', 'quadruple:\ncall twice\nmovl %eax, %edi\ncall twice', {}, 4],
    ['a load, on ARM64', 'quadruple:\nstr x30, [sp, #-16]!\nbl twice\nldr x30, [sp], #16', ARM64, 4],
  ])('is not run into by an answer that ends with %s', async (_, answer, changes, line) => {
    expect((await grade(answer, changes)).caseReports[0].feedback).toEqual([
      { text: expect.stringContaining('ran past its last instruction'), lines: [line] },
    ]);
  });

  test.each([
    ['Intel syntax', 'quadruple:\ncall twice\nmov edi, eax\njmp twice'],
    ['declared Intel syntax', '.intel_syntax noprefix\n.globl quadruple\nquadruple:\ncall twice\nadd eax, eax\nret'],
    ['a last section of data', 'quadruple:\ncall twice\nimull two(%rip), %eax\nret\n.data\ntwo: .long 2'],
  ])('links with an answer in %s', async (_, answer) => {
    expect((await grade(answer)).caseReports).toMatchObject([{ feedback: [] }]);
  });

  test.each([
    ['a label that it also has', 'quadruple:\njmp twice\ntwice:\nret', 3, '`twice` is also defined'],
    ['a typo in its name', 'quadruple:\ncall twise\nret', 2, 'Did you mean `twice`?'],
    ['an open macro', 'quadruple:\n.macro m\nret', 2, '`.endm`'],
  ])('leaves the error for %s on the reader’s line', async (_, answer, line, message) => {
    expect((await grade(answer)).error).toMatchObject({ line, message: expect.stringContaining(message) });
  });
});
