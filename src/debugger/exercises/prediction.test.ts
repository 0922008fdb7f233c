import { expect, test } from 'vitest';
import { checkPrediction, type Answer } from './prediction.ts';

const names = { main: 0x401000, b: 0x7fffffffdfe8 };
const answer = (value: bigint, shown: string, kind: Answer['kind'], bits = 64): Answer => ({
  value: `${value}`,
  bits,
  shown,
  kind,
  names,
});

const ANSWERS: [Answer, Record<ReturnType<typeof checkPrediction>, string[]>][] = [
  [
    answer(42n, '42', 'number'),
    {
      right: [' 42 ', '0X2A', '2a', '2ah', '４２', '#42', '$0x2a', '0b101010'],
      wrong: ['0x42', '-42', 'main'],
      unreadable: ['', 'forty-two', 'constructor'],
    },
  ],
  [answer(16n, '16', 'number'), { right: ['0x10'], wrong: ['10'], unreadable: ['1.6'] }],
  [
    answer(0xfffffff8n, '-8', 'number', 32),
    { right: ['−8', '－８', '0xfffffff8', '4,294,967,288'], wrong: ['8', '0x1fffffff8'], unreadable: ['--8'] },
  ],
  [
    answer(0x401014n, 'main+0x14', 'address'),
    {
      right: ['main + 20', '<MAIN+0x14>', '401014', '0x401014', '4198420'],
      wrong: ['main+14', '1014'],
      unreadable: ['mian+0x14'],
    },
  ],
  [
    answer(0x7fffffffdfe8n, '…dfe8', 'stack'),
    {
      right: ['...dfe8', '……dfe8', 'dfe8', '0x…dfe8', '0x7fffffffdfe8', '&b'],
      wrong: ['…dfe0', '8', 'e8'],
      unreadable: ['…'],
    },
  ],
  [
    answer(0x40200000n, '2.5', 'float', 32),
    { right: ['2.50', '25e-1', '0x40200000'], wrong: ['2', '2.51'], unreadable: ['2.5.0'] },
  ],
  [
    { ...answer(0x401005n, 'main+0x4', 'address', 32), code: 0x401004 },
    { right: ['main+4', 'main+5', '0x401005'], wrong: ['0x401004'], unreadable: ['?'] },
  ],
];

test.each(ANSWERS)('judges predictions of $shown', (expected, verdicts) => {
  for (const [verdict, texts] of Object.entries(verdicts))
    for (const text of texts) expect(checkPrediction(expected, text), text).toBe(verdict);
});
