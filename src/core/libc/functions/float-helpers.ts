/** Floating point in software, under libgcc's names and the ARM EABI's. */
import { isSignalling } from '../../machine/float/format.ts';
import * as soft from '../../machine/float/soft.ts';
import type { Body, Definitions } from '../definition.ts';
import { signalExceptions } from './float-environment.ts';
import { defineIntegerConversion, toNumber, defineOperation, roundResult, type Signalling } from './floats.ts';

/** Each type, with its letters in libgcc's names and in the EABI's. */
const FLOATS = [
  ['float', 'sf', 'f'],
  ['double', 'df', 'd'],
];
const LONG_DOUBLES: Partial<Record<number, string[][]>> = { 80: [['ldouble', 'xf']], 128: [['ldouble', 'tf']] };
const INTEGERS = [
  ['int', 'si', 'i'],
  ['uint', 'si', 'ui'],
  ['i64', 'di', 'l'],
  ['u64', 'di', 'ul'],
  ['i128', 'ti'],
  ['u128', 'ti'],
];

/** The names of a helper. The EABI has none for a type without letters. */
function names(libgcc: string, ...eabi: (string | undefined)[]): string {
  return eabi.includes(undefined) ? `__${libgcc}` : `__${libgcc}|__aeabi_${eabi.join('')}`;
}

/** The helpers that stand in for a missing floating-point unit have no flags to set. */
function getSignalling(...types: string[]): Signalling {
  return types.some((type) => /ldouble|128/.test(type)) ? 'all' : 'none';
}

function* defineHelpers([type, mode, letter]: string[], wider: string[][]): Generator<[string, Body]> {
  const two = `(${type}, ${type})`;
  const comparing =
    (result: (order: number) => number | boolean, isOrdering = false): Body =>
    (call, a, b) => {
      const operands = [toNumber(call, type, a), toNumber(call, type, b)] as const;
      const order = soft.compare(call.mode, ...operands);
      const isInvalid = isOrdering ? Number.isNaN(order) : operands.some(isSignalling);
      if (isInvalid && type === 'ldouble') signalExceptions(call, type, call.runtime.floatStatus.model.invalid);
      return result(order);
    };

  for (const [name, operation] of Object.entries({ add: soft.add, sub: soft.sub, mul: soft.mul, div: soft.div })) {
    yield [
      `${type} ${names(`${name}${mode}3`, letter, name)}${two}`,
      defineOperation(operation, type, getSignalling(type)),
    ];
  }
  yield [`int ${names(`unord${mode}2`, letter, 'cmpun')}${two}`, comparing(Number.isNaN)];
  for (const [name, [holds, ifUnordered]] of Object.entries(RELATIONS)) {
    yield [
      `int __${name}${mode}2${two}`,
      comparing((order) => (Number.isNaN(order) ? ifUnordered : order), name !== 'eq' && name !== 'ne'),
    ];
    if (letter && name !== 'ne') yield [`int __aeabi_${letter}cmp${name}${two}`, comparing(holds)];
  }
  for (const [wide, wideMode, wideLetter] of wider) {
    yield [
      `${wide} ${names(`extend${mode}${wideMode}2`, letter, '2', wideLetter)}(${type})`,
      defineOperation(soft.convert, type, getSignalling(wide), wide),
    ];
    yield [
      `${type} ${names(`trunc${wideMode}${mode}2`, wideLetter, '2', letter)}(${wide})`,
      defineOperation(soft.convert, wide, getSignalling(wide), type),
    ];
  }
  for (const [integer, integerMode, letters] of INTEGERS) {
    const [uns, un] = integer.startsWith('u') ? ['uns', 'un'] : ['', ''];
    yield [
      `${integer} ${names(`fix${uns}${mode}${integerMode}`, letter, '2', letters, 'z')}(${type})`,
      defineIntegerConversion(
        type,
        integer,
        'toward-zero',
        integer.endsWith('64') ? 'all' : getSignalling(type, integer),
      ),
    ];
    yield [
      `${type} ${names(`float${un}${integerMode}${mode}`, letters, '2', letter)}(${integer})`,
      (call, value) => roundResult(call, type, soft.fromInteger(value), getSignalling(type, integer)),
    ];
  }
}

/** When each holds, and what libgcc's form returns for a NaN. */
const RELATIONS: Record<string, [holds: (order: number) => boolean, ifUnordered: number]> = {
  eq: [(order) => order === 0, 1],
  ne: [(order) => order !== 0, 1],
  lt: [(order) => order < 0, 1],
  le: [(order) => order <= 0, 1],
  gt: [(order) => order > 0, -1],
  ge: [(order) => order >= 0, -1],
};

export function defineFloatHelpers(longDoubleBits: number): Definitions {
  const floats = [...FLOATS, ...(LONG_DOUBLES[longDoubleBits] ?? [])];
  return Object.fromEntries(floats.flatMap((float, index) => [...defineHelpers(float, floats.slice(index + 1))]));
}
