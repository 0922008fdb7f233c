import { describe, expect, test } from 'vitest';
import { assignArgumentLocations } from './assign-locations.ts';
import { parsePrototype } from '../c/prototype/parse.ts';
import { TARGETS } from './targets.ts';
import {
  readArguments,
  readResult,
  returnAddressSize,
  STACK_POINTERS,
  writeArguments,
  writeResult,
} from './transfer.ts';
import { DOUBLE, INT, LONG_LONG, POINTER } from './types.ts';
import { readListedArguments, readUnnamedArguments } from './variadic.ts';

const ONE_AND_A_HALF = 0x3ff8000000000000n;

function storageWith(registers) {
  const memory = new DataView(new ArrayBuffer(0x1000));
  return {
    registers,
    get: (name) => registers[name] ?? 0n,
    set: (name, value) => (registers[name] = value),
    load: (address, size) => BigInt.asUintN(8 * size, memory.getBigUint64(Number(address), true)),
    store(address, size, value) {
      for (let at = 0; at < size; at++)
        memory.setUint8(Number(address) + at, Number((value >> BigInt(8 * at)) & 0xffn));
    },
  };
}

/** Sets a call up and enters the callee. */
function call(target, prototype, values) {
  const sp = STACK_POINTERS[target.architecture];
  const storage = storageWith({ [sp]: 0xf04n });
  const placement = assignArgumentLocations(target, parsePrototype(prototype, target).prototype.signature);
  const prepared = writeArguments(storage, target, placement, values);
  storage.registers[sp] -= BigInt(returnAddressSize(target));
  return { storage, placement, ...prepared };
}

describe.each(Object.values(TARGETS))('on $name', (target) => {
  test('a callee receives what its caller passed, and the caller its result', () => {
    const big = 0x0102030405060708090a0b0c0d0e0f101112131415161718n;
    const values = [-3n, big, ONE_AND_A_HALF, -(2n ** 40n), 0xffffn, 1n, 2n, 3n, 4n, -5n, 6n];
    const prototype = `struct big { long long v[3]; };
      struct big f(signed char, struct big, double, long long, unsigned short, int, int, int, int, short, int)`;
    const { storage, placement, stackPointer, resultBuffer } = call(target, prototype, values);
    expect(stackPointer % 16n).toBe(0n);
    expect(readArguments(storage, target, placement)).toEqual(values);
    writeResult(storage, target, placement, big + 1n);
    expect(readResult(storage, target, placement, resultBuffer)).toBe(big + 1n);
  });

  test('unnamed arguments come one at a time, from registers and then the stack', () => {
    const values = Array.from({ length: 20 }, (_, index) =>
      index % 2 ? ONE_AND_A_HALF + BigInt(index) : BigInt(-index),
    );
    const { storage } = call(target, `int f(char *, ...${', int, double'.repeat(10)})`, [0n, ...values]);
    if (target.convention === 'sysv-x86-64') storage.set('al', 8n);
    const next = readUnnamedArguments(storage, target, { result: INT, parameters: [POINTER] });
    expect(values.map((_, index) => next(index % 2 ? DOUBLE : INT))).toEqual(values);
  });
});

test('an i386 float result is pushed on the x87 stack', () => {
  const target = TARGETS['i386-linux'];
  const { storage, placement } = call(target, 'double f(void)', []);
  storage.set('st0', 7n);
  writeResult(storage, target, placement, ONE_AND_A_HALF);
  expect(storage.registers).toMatchObject({ st0: 0x3fffc000000000000000n, st1: 7n });
  expect(readResult(storage, target, placement)).toBe(ONE_AND_A_HALF);
});

test('a variadic caller sets al on System V, and fills both registers on Windows', () => {
  const registersOn = (name) =>
    call(TARGETS[name], 'int f(short, ..., float)', [-1n, ONE_AND_A_HALF]).storage.registers;
  expect(registersOn('x86-64-linux')).toMatchObject({ rdi: 0xffffffffn, xmm0: ONE_AND_A_HALF, rax: 1n });
  expect(registersOn('x86-64-windows')).toMatchObject({ rdx: ONE_AND_A_HALF, xmm1: ONE_AND_A_HALF });
});

// Each list is at 0x100, with one register of each bank left where it has any.
test.each([
  [
    'x86-64-linux',
    { 0x100: (160n << 32n) | 40n, 0x108: 0x808n, 0x110: 0x200n, 0x228: 1n, 0x2a0: 2n, 0x808: 3n, 0x810: 4n },
  ],
  [
    'arm64-linux',
    {
      0x100: 0x808n,
      0x108: 0x300n,
      0x110: 0x400n,
      0x118: 0xfffffff0fffffff8n,
      0x2f8: 1n,
      0x3f0: 2n,
      0x808: 3n,
      0x810: 4n,
    },
  ],
  ['arm64-apple', { 0x100: 1n, 0x108: 2n, 0x110: 3n, 0x118: 4n }],
  ['x86-64-windows', { 0x100: 1n, 0x108: 2n, 0x110: 3n, 0x118: 4n }],
  ['armv7-linux', { 0x100: 1n, 0x108: 2n, 0x110: 3n, 0x118: 4n }],
  ['i386-linux', { 0x100: 1n, 0x104: 2n, 0x10c: 3n, 0x114: 4n }],
])('a va_list on %s', (name, memory) => {
  const storage = storageWith({});
  for (const [address, value] of Object.entries(memory)) storage.store(BigInt(address), 8, value);
  const next = readListedArguments(storage, TARGETS[name], 0x100n);
  expect([INT, DOUBLE, LONG_LONG, DOUBLE].map(next)).toEqual([1n, 2n, 3n, 4n]);
});
