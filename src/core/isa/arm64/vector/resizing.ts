// Operations that double or halve the size of a lane. A `2` on the mnemonic means the upper half of the narrow vector.
import { mapLanes } from '../../../machine/arithmetic.ts';
import * as float from '../../../machine/float/index.ts';
import { clamp, extend } from '../../../machine/saturation.ts';
import { Value } from '../../../machine/value.ts';
import type { Execution, Semantics } from '../execution.ts';
import { getLaneBits } from '../float/operands.ts';
import { getControl, signalSaturation } from '../float/operations.ts';
import type { InstructionDefinition } from '../definition.ts';
import {
  computeAbsoluteDifference,
  defineSignedAndUnsigned,
  mapByElement,
  getElementEncoding,
  groupInPairs,
  defineVector,
} from './lanes.ts';
import type { LaneOperation } from './lanes.ts';

const different = (opcode: string): string => `1110 size:2 1 Rm:5 ${opcode} 00`;
const misc = (opcode: string, size = 'size:2'): string => `1110 ${size} 10000 ${opcode} 10`;

const extendLane: LaneOperation = ({ f }, lane) => extend(lane, 2 * lane.bits, !f.U);

function narrowLanes({ f, get }: Execution, field: string): Value[] {
  return get(field)
    .extract(64 * f.Q, 64)
    .lanes(getLaneBits(f));
}

/** Operates on wide lanes. Of the sources, those named in `narrow` are widened first. */
export function createWideningSemantics(
  narrow: string[],
  wide: string[],
  operation: LaneOperation,
  widen = extendLane,
): Semantics {
  return (x) => {
    const widened = narrow.map((field) => Value.concat(narrowLanes(x, field).map((lane) => widen(x, lane))));
    const vectors = [...widened, ...wide.map((field) => x.get(field))];
    x.set(
      'Rd',
      mapLanes(2 * getLaneBits(x.f), vectors, (...lanes) => operation(x, ...lanes)),
    );
  };
}

/** The operation takes wide lanes and gives a narrow one. */
export function createNarrowingSemantics(sources: string[], operation: LaneOperation): Semantics {
  return (x) => {
    const vectors = sources.map((field) => x.get(field));
    const half = mapLanes(2 * getLaneBits(x.f), vectors, (...lanes) => operation(x, ...lanes));
    x.set('Rd', x.f.Q ? x.get('Rd').insert(64, half) : half);
  };
}

const BOTH = ['Rn', 'Rm'];
const LONG = '<Vd.Tw>, <Vn.T>, <Vm.T>';
const WIDE = '<Vd.Tw>, <Vn.Tw>, <Vm.T>';

const WIDENING: [stem: string, opcode: string, operands: string, Semantics][] = [
  ['addl', '0000', LONG, createWideningSemantics(BOTH, [], (_, n, m) => n.add(m))],
  ['addw', '0001', WIDE, createWideningSemantics(['Rm'], ['Rn'], (_, m, n) => n.add(m))],
  ['subl', '0010', LONG, createWideningSemantics(BOTH, [], (_, n, m) => n.sub(m))],
  ['subw', '0011', WIDE, createWideningSemantics(['Rm'], ['Rn'], (_, m, n) => n.sub(m))],
  [
    'abal',
    '0101',
    LONG,
    createWideningSemantics(BOTH, ['Rd'], (x, n, m, d) => d.add(computeAbsoluteDifference(x, n, m))),
  ],
  ['abdl', '0111', LONG, createWideningSemantics(BOTH, [], computeAbsoluteDifference)],
  ['mlal', '1000', LONG, createWideningSemantics(BOTH, ['Rd'], (_, n, m, d) => d.add(n.mul(m)))],
  ['mlsl', '1010', LONG, createWideningSemantics(BOTH, ['Rd'], (_, n, m, d) => d.sub(n.mul(m)))],
  ['mull', '1100', LONG, createWideningSemantics(BOTH, [], (_, n, m) => n.mul(m))],
];

const ELEMENT_OPCODES: Partial<Record<string, string>> = { mlal: '0010', mlsl: '0110', mull: '1010' };

function defineWidening([stem, opcode, operands, semantics]: (typeof WIDENING)[number]): InstructionDefinition[] {
  const element = ELEMENT_OPCODES[stem];
  return defineSignedAndUnsigned(stem, (name, U) => {
    const plain = defineVector(name, U, different(opcode), `${name}<2> ${operands}`, semantics);
    if (!element) return plain;
    const form = `${name}<2> <Vd.Tw>, <Vn.T>, <Vm.Ts>[<index>]`;
    return [
      plain,
      ...[1, 2].map((size) => defineVector(name, U, getElementEncoding(size, element), form, mapByElement(semantics))),
    ];
  });
}

function addPairs(accumulates: boolean): Semantics {
  return (x) => {
    const lanes = x.get('Rn').lanes(getLaneBits(x.f));
    const sums = Value.concat(groupInPairs(lanes, (even, odd) => extendLane(x, even).add(extendLane(x, odd))));
    x.set('Rd', accumulates ? mapLanes(2 * getLaneBits(x.f), [x.get('Rd'), sums], (d, sum) => d.add(sum)) : sums);
  };
}

const lowerHalf = (lane: Value): Value => lane.resize(lane.bits / 2);
const upperHalf = (lane: Value): Value => lane.extract(lane.bits / 2, lane.bits / 2);

function saturateToHalf(limit: (lane: Value) => Value): LaneOperation {
  return ({ builder }, n) => {
    const limited = limit(n);
    signalSaturation(builder, limited.ne(n));
    return lowerHalf(limited);
  };
}

const NARROWING: [string, number, string, LaneOperation][] = [
  ['xtn', 0, misc('10010'), (_, n) => lowerHalf(n)],
  ['sqxtn', 0, misc('10100'), saturateToHalf((n) => clamp(n, n.bits / 2, true))],
  [
    'uqxtn',
    1,
    misc('10100'),
    saturateToHalf((n) =>
      upperHalf(n)
        .eq(0)
        .select(n, BigInt.asUintN(n.bits / 2, -1n)),
    ),
  ],
  ['sqxtun', 1, misc('10010'), saturateToHalf((n) => clamp(n, n.bits / 2, false))],
];

const HIGH_HALVES: [string, string, LaneOperation][] = [
  ['addhn', '0100', (_, n, m) => upperHalf(n.add(m))],
  ['subhn', '0110', (_, n, m) => upperHalf(n.sub(m))],
];

const shiftByWidth = createWideningSemantics(['Rn'], [], (_, n) => n.shl(n.bits / 2));
const narrowFloats = createNarrowingSemantics(['Rn'], ({ builder }, n) =>
  float.convert(n, n.bits / 2, getControl(builder)),
);
const widenFloats = createWideningSemantics(
  ['Rn'],
  [],
  (_, n) => n,
  ({ builder }, n) => float.convert(n, 2 * n.bits, getControl(builder, 'n')),
);

export const RESIZING_INSTRUCTIONS: readonly InstructionDefinition[] = [
  ...WIDENING.flatMap(defineWidening),
  ...defineSignedAndUnsigned('addlp', (name, U) =>
    defineVector(name, U, misc('00010'), '<Vd.Tpairs>, <Vn.T>', addPairs(false)),
  ),
  ...defineSignedAndUnsigned('adalp', (name, U) =>
    defineVector(name, U, misc('00110'), '<Vd.Tpairs>, <Vn.T>', addPairs(true)),
  ),
  defineVector('shll', 1, misc('10011'), 'shll<2> <Vd.Tw>, <Vn.T>, #<bits>', shiftByWidth),
  ...NARROWING.map(([name, U, middle, operation]) =>
    defineVector(name, U, middle, `${name}<2> <Vd.T>, <Vn.Tw>`, createNarrowingSemantics(['Rn'], operation)),
  ),
  ...HIGH_HALVES.map(([name, opcode, operation]) =>
    defineVector(
      name,
      0,
      different(opcode),
      `${name}<2> <Vd.T>, <Vn.Tw>, <Vm.Tw>`,
      createNarrowingSemantics(BOTH, operation),
    ),
  ),
  ...[1, 2].flatMap((size) => {
    const sz = `0 ${size - 1}`;
    const options = { given: { size } };
    return [
      defineVector('fcvtn', 0, misc('10110', sz), 'fcvtn<2> <Vd.T>, <Vn.Tw>', narrowFloats, options),
      defineVector('fcvtl', 0, misc('10111', sz), 'fcvtl<2> <Vd.Tw>, <Vn.T>', widenFloats, options),
    ];
  }),
];
