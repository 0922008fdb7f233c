// Floating-point operations on every lane.
import * as float from '../../../machine/float/index.ts';
import type { IrBuilder } from '../../../machine/ir-builder.ts';
import type { Value } from '../../../machine/value.ts';
import type { Semantics } from '../execution.ts';
import { defineInstruction } from '../float/operands.ts';
import {
  getControl,
  FLOAT,
  fromInteger,
  roundToIntegral,
  roundToIntegralExact,
  toInteger,
} from '../float/operations.ts';
import type { FloatOperation, RoundingLetter } from '../float/operations.ts';
import type { InstructionDefinition } from '../definition.ts';
import {
  reduceLanes,
  defineSignedAndUnsigned,
  mapByElement,
  getElementEncoding,
  defineLanewise,
  toMask,
  mapPairs,
  defineScalar,
  THREE,
  TWO,
  defineVectorAndScalar,
  defineVector,
  type LaneOperation,
} from './lanes.ts';

// An opcode here is bit 23, a space, and the five bits that the manual calls the opcode.
const same = (opcode: string): string => `1110 ${opcode.replace(' ', ' sz 1 Rm:5 ')} 1`;
const misc = (opcode: string): string => `1110 ${opcode.replace(' ', ' sz 10000 ')} 10`;
const reduction = (opcode: string, sz = 'sz'): string => `1110 ${opcode.replace(' ', ` ${sz} 11000 `)} 10`;

function onLanes(operation: FloatOperation): LaneOperation {
  return ({ builder }, ...lanes) => operation(builder, ...lanes);
}

/** An operation that takes a third lane accumulates into `Rd`. */
function eachLane(operation: FloatOperation): Semantics {
  return defineLanewise(operation.length - 1, onLanes(operation));
}

const ARITHMETIC: [keyof typeof FLOAT, U: number, opcode: string, byElement?: string][] = [
  ['fadd', 0, '0 11010'],
  ['fsub', 0, '1 11010'],
  ['fmul', 1, '0 11011', '1001'],
  ['fdiv', 1, '0 11111'],
  ['fmla', 0, '0 11001', '0001'],
  ['fmls', 0, '1 11001', '0101'],
];

function defineArithmetic([name, U, opcode, element]: (typeof ARITHMETIC)[number]): InstructionDefinition[] {
  const semantics = eachLane(FLOAT[name]);
  const elementDefinitions = (size: number): InstructionDefinition[] =>
    element
      ? [defineVector, defineScalar].map((declare) =>
          declare(name, 0, getElementEncoding(size, element), `${TWO}, <Vm.Ts>[<index>]`, mapByElement(semantics)),
        )
      : [];
  return [defineVector(name, U, same(opcode), THREE, semantics), ...[2, 3].flatMap(elementDefinitions)];
}

function definePairwise(name: keyof typeof FLOAT, vectorOpcode: string, scalarOpcode: string): InstructionDefinition[] {
  const operation = onLanes(FLOAT[name]);
  return [
    defineVector(`${name}p`, 1, same(vectorOpcode), THREE, mapPairs(operation)),
    defineScalar(`${name}p`, 1, reduction(scalarOpcode), '<Fd>, <Vn.2T>', reduceLanes(operation)),
  ];
}

const EXTREMES: [keyof typeof FLOAT, opcode: string, reducing: string][] = [
  ['fmax', '0 11110', '0 01111'],
  ['fmin', '1 11110', '1 01111'],
  ['fmaxnm', '0 11000', '0 01100'],
  ['fminnm', '1 11000', '1 01100'],
];

function defineMinMax([name, opcode, reducing]: (typeof EXTREMES)[number]): InstructionDefinition[] {
  const acrossFour = `0 Q=1 1 0 ${reduction(reducing, 'sz=0')} Rn:5 Rd:5`;
  return [
    defineVector(name, 0, same(opcode), THREE, eachLane(FLOAT[name])),
    ...definePairwise(name, opcode, reducing),
    defineInstruction(`${name}v`, acrossFour, '<Fd>, <Vn.T>', reduceLanes(onLanes(FLOAT[name]))),
  ];
}

/** Each comparison is named by the outcomes that pass it. */
type PassingRelations = readonly (keyof float.Comparison)[];

function computeComparisonMask(builder: IrBuilder, left: Value, right: Value, outcomes: PassingRelations): Value {
  const kind = outcomes.every((outcome) => outcome === 'equal') ? 'quiet' : 'signalling';
  const comparison = float.compare(left, right, getControl(builder, 'n'), kind);
  const passed = outcomes.map((outcome) => comparison[outcome]).reduce((any, next) => any.or(next));
  return toMask(passed, left.bits);
}

const COMPARISONS: [string, number, string, PassingRelations][] = [
  ['fcmeq', 0, '0 11100', ['equal']],
  ['fcmge', 1, '0 11100', ['greater', 'equal']],
  ['fcmgt', 1, '1 11100', ['greater']],
  ['facge', 1, '0 11101', ['greater', 'equal']],
  ['facgt', 1, '1 11101', ['greater']],
];

const AGAINST_ZERO: typeof COMPARISONS = [
  ['fcmgt', 0, '1 01100', ['greater']],
  ['fcmge', 1, '1 01100', ['greater', 'equal']],
  ['fcmeq', 0, '1 01101', ['equal']],
  ['fcmle', 1, '1 01101', ['less', 'equal']],
  ['fcmlt', 0, '1 01110', ['less']],
];

const ONE_SOURCE: [string, number, string, FloatOperation][] = [
  ['fabs', 0, '1 01111', FLOAT.fabs],
  ['fneg', 1, '1 01111', FLOAT.fneg],
  ['fsqrt', 1, '1 11111', FLOAT.fsqrt],
  ['frintn', 0, '0 11000', roundToIntegral('n')],
  ['frinta', 1, '0 11000', roundToIntegral('a')],
  ['frintp', 0, '1 11000', roundToIntegral('p')],
  ['frintm', 0, '0 11001', roundToIntegral('m')],
  ['frintx', 1, '0 11001', roundToIntegralExact],
  ['frintz', 0, '1 11001', roundToIntegral('z')],
  ['frinti', 1, '1 11001', roundToIntegral()],
];

const TO_INTEGER: [RoundingLetter, string][] = [
  ['n', '0 11010'],
  ['p', '1 11010'],
  ['m', '0 11011'],
  ['z', '1 11011'],
  ['a', '0 11100'],
];

/** Converts each lane to an integer with the given rounding, or without one, from an integer. */
export function convertLanes(letter?: RoundingLetter): Semantics {
  return defineLanewise(1, ({ builder, f, number }, lane) => {
    const how = { unsigned: f.U, bits: lane.bits, fractionBits: 'shift' in f ? number('down') : 0 };
    return letter ? toInteger(builder, lane, letter, how) : fromInteger(builder, lane, how);
  });
}

export const FLOAT_LANE_INSTRUCTIONS: readonly InstructionDefinition[] = [
  ...ARITHMETIC.flatMap(defineArithmetic),
  ...defineVectorAndScalar('fabd', 1, same('1 11010'), THREE, eachLane(FLOAT.fabd)),
  ...definePairwise('fadd', '0 11010', '0 01101'),
  ...EXTREMES.flatMap(defineMinMax),
  ...COMPARISONS.flatMap(([name, U, opcode, outcomes]) => {
    const prepare = (lane: Value): Value => (name.startsWith('fac') ? float.abs(lane) : lane);
    const semantics = defineLanewise(2, ({ builder }, n, m) =>
      computeComparisonMask(builder, prepare(n), prepare(m), outcomes),
    );
    return defineVectorAndScalar(name, U, same(opcode), THREE, semantics);
  }),
  ...AGAINST_ZERO.flatMap(([name, U, opcode, outcomes]) => {
    const semantics = defineLanewise(1, ({ builder }, n) =>
      computeComparisonMask(builder, n, builder.constant(n.bits, 0), outcomes),
    );
    return defineVectorAndScalar(name, U, misc(opcode), `${TWO}, #<0.0>`, semantics);
  }),
  ...ONE_SOURCE.map(([name, U, opcode, operation]) => defineVector(name, U, misc(opcode), TWO, eachLane(operation))),
  ...TO_INTEGER.flatMap(([letter, opcode]) =>
    ['s', 'u'].flatMap((sign, U) =>
      defineVectorAndScalar(`fcvt${letter}${sign}`, U, misc(opcode), TWO, convertLanes(letter)),
    ),
  ),
  ...defineSignedAndUnsigned('cvtf', (name, U) => defineVectorAndScalar(name, U, misc('0 11101'), TWO, convertLanes())),
];
