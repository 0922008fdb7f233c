import * as fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { GENERATED, generateOperations } from '../../../scripts/generate-operations.ts';
import type { Architecture } from './architecture.ts';
import { addWithCarry, countOnes, countTrailingZeros, subtractWithBorrow } from './arithmetic.ts';
import { CompiledCode } from './compiler/compiled-code.ts';
import { Machine } from './machine.ts';
import { RegisterFile } from './registers.ts';
import type { Value } from './value.ts';

/** Runs one computation on a machine that has no other instruction. */
function machineFor(bits: number, compute: (a: Value, b: Value) => Value, compileAfter: number) {
  const registers = new RegisterFile();
  const [a, b, result] = ['a', 'b', 'sp'].map((name) => registers.add(name, 64, 'general'));
  const architecture = {
    registers,
    stackPointer: 'sp',
    instructionAlignment: 1,
    decode: () => ({
      length: 1,
      lower: (builder) =>
        builder.write(result, compute(builder.read(a).resize(bits), builder.read(b).resize(bits)).zeroExtend(64)),
    }),
  } as unknown as Architecture;
  const machine = new Machine(architecture, { compiler: (owner) => new CompiledCode(owner, compileAfter) });
  machine.memory.map({ address: 0, size: 1, writable: false, executable: true });
  return (left: bigint, right: bigint) => {
    machine.set(a, left);
    machine.set(b, right);
    machine.pc = 0;
    machine.run(1);
    return machine.get(result);
  };
}

describe.each([8, 16, 32, 64])('%i-bit values agree with BigInt arithmetic', (bits) => {
  const width = BigInt(bits);
  const signed = (value: bigint) => BigInt.asIntN(bits, value);
  const count = (value: bigint) => value % width;
  const digits = (value: bigint) => (value === 0n ? '' : value.toString(2));
  const edges = [0n, 1n, 2n ** 31n, 2n ** 32n - 1n, 2n ** 32n, 2n ** (width - 1n), -1n].map((edge) =>
    BigInt.asUintN(bits, edge),
  );
  const operand = fc.oneof(fc.constantFrom(...edges), fc.bigInt(0n, 2n ** width - 1n));

  test.each<[string, (a: Value, b: Value) => Value, (a: bigint, b: bigint) => bigint | boolean | number]>([
    ['add', (a, b) => a.add(b), (a, b) => a + b],
    ['sub', (a, b) => a.sub(b), (a, b) => a - b],
    ['sub of a constant', (a) => a.sub(5).sub(-2), (a) => a - 3n],
    ['mul', (a, b) => a.mul(b), (a, b) => a * b],
    ['mulHighU', (a, b) => a.mulHighU(b), (a, b) => (a * b) >> width],
    ['mulHighS', (a, b) => a.mulHighS(b), (a, b) => (signed(a) * signed(b)) >> width],
    ['divU', (a, b) => a.divU(b), (a, b) => b && a / b],
    ['divS', (a, b) => a.divS(b), (a, b) => b && signed(a) / signed(b)],
    ['shl', (a, b) => a.shl(b.and(bits - 1)), (a, b) => a << count(b)],
    ['shr', (a, b) => a.shr(b.and(bits - 1)), (a, b) => a >> count(b)],
    ['sar', (a, b) => a.sar(b.and(bits - 1)), (a, b) => signed(a) >> count(b)],
    ['sar by a constant', (a) => a.sar(bits - 3), (a) => signed(a) >> (width - 3n)],
    ['ror', (a, b) => a.ror(b), (a, b) => (a >> count(b)) | (a << (width - count(b)))],
    ['ltU', (a, b) => a.ltU(b), (a, b) => a < b],
    ['ltS', (a, b) => a.ltS(b), (a, b) => signed(a) < signed(b)],
    ['clz', (a) => a.clz(), (a) => bits - digits(a).length],
    ['trailing zeros', (a) => countTrailingZeros(a), (a) => (a ? digits(a & -a).length - 1 : bits)],
    ['ones', (a) => countOnes(a), (a) => digits(a).replaceAll('0', '').length],
    ['carry', (a, b) => addWithCarry(a, b, a.bit(1)).carry, (a, b) => (a + b + ((a >> 1n) & 1n)) >> width],
    ['overflow', (a, b) => subtractWithBorrow(a, b).overflow, (a, b) => signed(a) - signed(b) !== signed(a - b)],
  ])('%s', async (_, compute, expected) => {
    const machines = [machineFor(bits, compute, Infinity), machineFor(bits, compute, 0)];
    const agrees = (a: bigint, b: bigint) => {
      const result = BigInt.asUintN(bits, BigInt(expected(a, b)));
      expect(machines.map((run) => run(a, b))).toEqual([result, result]);
    };
    await fc.assert(fc.property(operand, operand, agrees), { seed: bits, numRuns: 80 });
  });
});

test('the compiler’s copy of the micro-ops is fresh', () => {
  expect(readFileSync(GENERATED, 'utf8')).toBe(generateOperations());
});
