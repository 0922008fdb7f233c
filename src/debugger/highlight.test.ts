import { expect, test } from 'vitest';
import { loadVocabulary, TARGETS } from '../core/index.ts';
import { createAssemblyRules, createHighlighter } from './highlight.ts';

const highlight = createHighlighter(createAssemblyRules(await loadVocabulary(TARGETS['x86-64-linux'])));

test.each([
  ['401129: e8 e2 ff ff ff   call 401110 <twice>', ['c', '401129: e8 e2 ff ff ff ']],
  ['  401117:\tc3 \tret', ['c', '  401117:\tc3 ']],
  ['40111f: 00', ['c', '40111f: 00']],
  ['   b:\t8d 04 3f \tlea (%rdi,%rdi,1),%eax', ['c', '   b:\t8d 04 3f ']],
  ['call 40111f <twice>', ['n', '40111f']],
  ['face: ret', ['l', 'face:']],
  ['  1: fadd %st(1)', ['l', '  1:']],
])('%j has the token %j', (line, token) => {
  expect(highlight(line)).toContainEqual(token);
});
