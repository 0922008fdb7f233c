import { subtractWithBorrow, type Sum } from '../../machine/arithmetic.ts';
import type { Value } from '../../machine/value.ts';
import type { Execution } from './execution.ts';

/** Bit n is set if n has an even number of ones. */
const EVEN_NIBBLES = 0x9669;

export function computeResultFlags(x: Execution, result: Value): Record<'zf' | 'sf' | 'pf', Value> {
  const low = result.resize(32);
  const pf = x.builder
    .constant(32, EVEN_NIBBLES)
    .shr(low.xor(low.shr(4)).and(15))
    .bit(0);
  return { zf: result.eq(0), sf: result.sign, pf };
}

export function setLogicFlags(x: Execution, result: Value): Value {
  x.setFlags({ ...computeResultFlags(x, result), cf: 0, of: 0, af: 0 });
  return result;
}

/** Every flag but the carry, which `inc` and `dec` leave alone. */
export function setCountFlags(x: Execution, left: Value, right: Value, { result, overflow }: Sum): Value {
  x.setFlags({ ...computeResultFlags(x, result), of: overflow, af: left.xor(right).xor(result).bit(4) });
  return result;
}

export function setSumFlags(x: Execution, left: Value, right: Value, sum: Sum): Value {
  x.set('cf', sum.carry);
  return setCountFlags(x, left, right, sum);
}

export function compare(x: Execution, left: Value, right: Value): void {
  x.builder.compares(left, right);
  setSumFlags(x, left, right, subtractWithBorrow(left, right));
}

export interface Condition {
  /** Its number in an opcode. */
  code: number;
  /** The usual spelling first. */
  names: string[];
  holds: (x: Execution) => Value;
}

const less = (x: Execution): Value => x.get('sf').xor(x.get('of'));

/** Each test, with the names for when it holds and for when it does not. */
const TESTS: [string, string, Condition['holds']][] = [
  ['o', 'no', (x) => x.get('of')],
  ['b c nae', 'ae nb nc', (x) => x.get('cf')],
  ['e z', 'ne nz', (x) => x.get('zf')],
  ['be na', 'a nbe', (x) => x.get('cf').or(x.get('zf'))],
  ['s', 'ns', (x) => x.get('sf')],
  ['p pe', 'np po', (x) => x.get('pf')],
  ['l nge', 'ge nl', less],
  ['le ng', 'g nle', (x) => less(x).or(x.get('zf'))],
];

export const CONDITIONS: readonly Condition[] = TESTS.flatMap(([names, opposites, holds], index) => [
  { code: 2 * index, names: names.split(' '), holds },
  { code: 2 * index + 1, names: opposites.split(' '), holds: (x: Execution) => holds(x).not() },
]);
