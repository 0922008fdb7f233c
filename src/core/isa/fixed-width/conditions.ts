import type { Value } from '../../machine/value.ts';

export type Flag = 'n' | 'z' | 'c' | 'v';

/** By code. Flipping the lowest bit of a code gives its opposite, except that the last two always hold. */
export const CONDITIONS = 'eq ne hs lo mi pl vs vc hi ls ge lt gt le al nv'.split(' ');

/** Every spelling, with its code. */
export const CONDITION_CODES: ReadonlyMap<string, number> = new Map([
  ...CONDITIONS.map((name, code) => [name, code] as const),
  ['cs', 2],
  ['cc', 3],
]);

export const ALWAYS = 14;

const TESTS: ((flag: (name: Flag) => Value) => Value)[] = [
  (flag) => flag('z'),
  (flag) => flag('c'),
  (flag) => flag('n'),
  (flag) => flag('v'),
  (flag) => flag('c').and(flag('z').not()),
  (flag) => flag('n').eq(flag('v')),
  (flag) => flag('n').eq(flag('v')).and(flag('z').not()),
];

/** Whether a condition holds, reading only the flags that it needs. The code must be below `ALWAYS`. */
export function evaluateConditionCode(code: number, readFlag: (name: Flag) => Value): Value {
  const test = TESTS[code >> 1](readFlag);
  return code & 1 ? test.not() : test;
}
