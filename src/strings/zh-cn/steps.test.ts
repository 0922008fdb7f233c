import { expect, test } from 'vitest';
import type { Clause, Explanation, Term } from '../../core/index.ts';
import type { Notation } from '../shared/steps.ts';
import { steps } from './steps.ts';

const notation: Notation = {
  value: ({ value, bits }) => `${BigInt.asIntN(bits, value)}`,
  address: (address) => `\`0x${address.toString(16)}\``,
  label: () => undefined,
  describeAddress: () => undefined,
};
const number = (value: bigint) => ({ kind: 'number', value, bits: 32 }) as Term;
const eax = { ...number(0xffffffffn), kind: 'register', name: 'eax' } as Term;
const cell = { ...number(6n), kind: 'memory', address: 0x20 } as Term;
const sum = { ...number(7n), kind: 'operator', operator: '+', left: cell, right: number(1n) } as Term;

test.each<[Clause[], string]>([
  [[], '`op` 没有改变任何寄存器和内存。'],
  [[{ kind: 'store', address: 0x20, terms: [sum] }], '`op` 把 `0x20` 处的 6 改为 6 + 1 = 7。'],
  [
    [{ kind: 'compare', how: 'integer', left: eax, right: number(1n) }],
    '`op` 比较 `eax`（-1）和 1，用标志位记下结果：按有符号数前者较小，按无符号数前者较大。',
  ],
  [
    [
      { kind: 'move-sp', register: 'esp', by: -4 },
      { kind: 'store', address: 0x20, terms: [eax] },
    ],
    '`op` 把 `esp` 下移 4 字节，再把 `eax`（-1）存入 `0x20`。',
  ],
])('clauses make one Chinese sentence (%#)', (clauses, sentence) => {
  expect(steps.sentence({ actor: { kind: 'instruction', name: 'op' }, clauses } as Explanation, notation)).toBe(
    sentence,
  );
});
