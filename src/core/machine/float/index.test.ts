import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ARM_EXCEPTIONS, X86_EXCEPTIONS } from '../../abi/float-exceptions.ts';
import { Random } from '../../testing/random.ts';
import { Graph } from '../graph.ts';
import { scratch } from '../helper.ts';
import { OPERATIONS } from '../operations.ts';
import { Value } from '../value.ts';
import * as float from './index.ts';
import { applyOperation } from './outcomes.ts';
import * as soft from './soft.ts';

const ROUNDINGS = ['nearest-even', 'toward-zero', 'up', 'down'] as const;
const SSE = { defaultNaN: 'negative', propagate: 'first' } as const;
const X87 = { ...SSE, propagate: 'larger-significand' } as const;
const STATUS = { model: ARM_EXCEPTIONS, signal: () => undefined };
const ARM = { defaultNaN: 'positive', propagate: 'signalling-first', status: STATUS } as const;
const NEAREST = { ...ARM, rounding: 'nearest-even' } as const;

function valueOf(value) {
  const words: number[] = [];
  for (const { kind, inputs, value: number, helper } of value.graph.nodes) {
    const operands = inputs.map((input) => words[input.id]);
    if (helper) scratch.i32.set(operands);
    helper?.();
    if (kind === 'result') words.push(scratch.i32[number]);
    else words.push(kind in OPERATIONS ? OPERATIONS[kind](...operands) : number);
  }
  return value.words.reduceRight((high, word) => (high << 32n) | BigInt(words[word.id] >>> 0), 0n);
}

function constants(bits, patterns) {
  const graph = new Graph();
  return patterns.map((pattern) => Value.constant(graph, bits, pattern));
}

const RECORDED = {
  ...float,
  fma: float.fusedMultiplyAdd,
  rint: float.roundToIntegral,
  round: (a) => float.roundToIntegral(a, { ...ARM, rounding: 'nearest-away' }),
  maxnm: (a, b, control) => float.max(a, b, control, true),
  int32: (a, control) => float.toInteger(a, { bits: 32, signed: true, outOfRange: 'indefinite' }, control),
  truncate: (a) =>
    float.toInteger(a, { bits: 32, signed: true, outOfRange: 'saturate' }, { ...ARM, rounding: 'toward-zero' }),
  'from-int': (a, control) => float.fromInteger(a, { bits: 32, signed: true }, control),
  ...Object.fromEntries([16, 32, 64, 80].map((bits) => [`to${bits}`, (a, control) => float.convert(a, bits, control)])),
};

test.each(['x86-64', 'arm64'])('gives the answers recorded on %s', (name) => {
  const lines = readFileSync(new URL(`fixtures/${name}.txt`, import.meta.url), 'utf8')
    .trim()
    .split('\n');
  const answers = lines.map((line) => {
    const [operation, bits, rounding, ...patterns] = line.split(' ').slice(0, -1);
    const operands = constants(
      Number(bits),
      patterns.map((pattern) => BigInt(`0x${pattern}`)),
    );
    const rules = name === 'arm64' ? ARM : bits === '80' ? X87 : SSE;
    const control = float.withRounding(
      Value.constant(operands[0].graph, 2, Number(rounding)),
      ROUNDINGS,
      rules,
      STATUS,
    );
    return line.replace(/\w+$/, valueOf(RECORDED[operation](...operands, control)).toString(16));
  });
  expect(answers).toEqual(lines);
});

describe("against JavaScript's doubles", () => {
  const bitsOf = (number) => new BigUint64Array(new Float64Array([number]).buffer)[0];
  const numberOf = (pattern) => new Float64Array(new BigUint64Array([pattern]).buffer)[0];
  const forAllPairs = (check) => fc.assert(fc.property(fc.double(), fc.double(), check), { seed: 1, numRuns: 1000 });

  test.each([
    ['add', (a, b) => a + b],
    ['sub', (a, b) => a - b],
    ['mul', (a, b) => a * b],
    ['div', (a, b) => a / b],
    ['remainder', (a, b) => a % b],
    ['sqrt', Math.sqrt],
  ])('the exact %s agrees', (name, native) => {
    forAllPairs((a, b) => {
      expect(numberOf(applyOperation(soft[name], [64, 64], NEAREST, [a, b].map(bitsOf), ARM_EXCEPTIONS).pattern)).toBe(
        native(a, b),
      );
    });
  });

  test.each([64, 80])('comparison at %i bits agrees', (bits) => {
    forAllPairs((a, b) => {
      const [left, right] = constants(64, [a, b].map(bitsOf)).map((value) => float.convert(value, bits, NEAREST));
      const flags = Object.values(float.compare(left, right, NEAREST, 'quiet')).map((flag) => valueOf(flag) === 1n);
      expect(flags).toEqual([a < b, a === b, a > b, Number.isNaN(a) || Number.isNaN(b)]);
    });
  });
});

test('flushing turns subnormal operands and results into zeros of the same sign', () => {
  const mode = { ...NEAREST, flushToZero: true };
  expect(valueOf(float.mul(...constants(32, [0x80400000, 0x7e000000]), mode))).toBe(0x80000000n);
  expect(valueOf(float.mul(...constants(32, [0x00800000, 0x3f000000]), mode))).toBe(0n);
});

test('fraction bits scale a conversion both ways', () => {
  const type = { bits: 32, signed: true, outOfRange: 'saturate', fractionBits: 8 };
  expect(valueOf(float.fromInteger(constants(32, [-384])[0], type, NEAREST))).toBe(0xbfc00000n);
  expect(valueOf(float.toInteger(constants(32, [0x3fc00000])[0], type, NEAREST))).toBe(384n);
});

describe.each([32, 64])('the shortcut at %i bits', (bits) => {
  test.each(['add', 'sub', 'mul', 'div', 'sqrt'])('gives the result and the exceptions of the exact %s', (name) => {
    const random = new Random(bits);
    for (let round = 0; round < 1500; round++) {
      const patterns = Array.from({ length: name === 'sqrt' ? 1 : 2 }, () => random.float(bits));
      let flags;
      const control = { ...NEAREST, status: { model: X86_EXCEPTIONS, signal: (value) => (flags = value) } };
      const result = float[name](...constants(bits, patterns), control);
      const expected = applyOperation(soft[name], [bits, bits], NEAREST, patterns, X86_EXCEPTIONS);
      expect({ pattern: valueOf(result), exceptions: Number(valueOf(flags)) }, String(patterns)).toEqual(expected);
    }
  });
});
