// Vector logic, arithmetic and comparisons with two sources.
import { mapLanes } from '../../../machine/arithmetic.ts';
import * as float from '../../../machine/float/index.ts';
import { clamp, extend } from '../../../machine/saturation.ts';
import { Value } from '../../../machine/value.ts';
import type { Fields } from '../../fixed-width/pattern.ts';
import type { Core } from '../core.ts';
import type { InstructionDefinition } from '../definition.ts';
import { getStandardControl, readVector, signalSaturation, writeVector } from './float-registers.ts';
import {
  F32,
  getLaneType,
  defineNeon,
  mapPairs,
  expandSyntaxes,
  THREE,
  TWO,
  createDataTypes,
  UNTYPED,
  readVectors,
} from './neon-definition.ts';
import type { Lane, Types } from './neon-definition.ts';

interface LaneContext extends Lane {
  core: Core;
  control: float.Control;
}

/** `old` is the destination's lane, and is there only for an operation that declares it. */
type Operation = (a: Value, b: Value, lane: LaneContext, old: Value) => Value;

const less = (a: Value, b: Value, { signed }: Lane): Value => (signed ? a.ltS(b) : a.ltU(b));
const add: Operation = (a, b) => a.add(b);
const sub: Operation = (a, b) => a.sub(b);
const mul: Operation = (a, b) => a.mul(b);
const mla: Operation = (a, b, _, old) => old.add(a.mul(b));
const mls: Operation = (a, b, _, old) => old.sub(a.mul(b));
const max: Operation = (a, b, lane) => less(a, b, lane).select(b, a);
const min: Operation = (a, b, lane) => less(a, b, lane).select(a, b);
const abd: Operation = (a, b, lane) => less(a, b, lane).select(b.sub(a), a.sub(b));
const aba: Operation = (a, b, lane, old) => old.add(abd(a, b, lane, old));
const fadd: Operation = (a, b, { control }) => float.add(a, b, control);
const fmul: Operation = (a, b, { control }) => float.mul(a, b, control);
const fmla: Operation = (a, b, { control }, old) => float.add(old, float.mul(a, b, control), control);
const fmls: Operation = (a, b, { control }, old) => float.add(old, float.negate(float.mul(a, b, control)), control);
const fmax: Operation = (a, b, { control }) => float.max(a, b, control);
const fmin: Operation = (a, b, { control }) => float.min(a, b, control);

function halving(compute: (a: Value, b: Value) => Value): Operation {
  return (a, b, { bits, signed }) => compute(extend(a, 64, signed), extend(b, 64, signed)).extract(1, bits);
}

function saturating(combine: 'add' | 'sub'): Operation {
  return (a, b, { bits, signed, core }) => {
    const exact = extend(a, 64, signed)[combine](extend(b, 64, signed));
    const clamped = clamp(exact, bits, signed);
    signalSaturation(core, clamped.ne(exact));
    return clamped.resize(bits);
  };
}

/** The count is the signed low byte of a lane; a negative one shifts right. */
const shift: Operation = (counts, value, { bits, signed }) => {
  const count = counts.extract(0, 8).signExtend(32);
  const back = count.neg();
  const fill = signed ? value.sar(bits - 1) : 0;
  const right = back.ltU(bits).select(signed ? value.sar(back) : value.shr(back), fill);
  return count.sign.select(right, count.ltU(bits).select(value.shl(count), 0));
};

function getLaneContext(core: Core, lane: Lane): LaneContext {
  return { ...lane, core, control: getStandardControl(core) };
}

/** A result of one bit fills its lane. */
function apply(core: Core, fields: Fields, operation: Operation, [a, b]: Value[], lane: Lane): void {
  const sources = operation.length === 4 ? [a, b, readVector(core, fields.Vd, a.bits)] : [a, b];
  const context = getLaneContext(core, lane);
  const result = mapLanes(lane.bits, sources, (x, y, old) => operation(x, y, context, old).signExtend(lane.bits));
  writeVector(core, fields.Vd, result);
}

/** `opcode` is bit 24, bits 21 and 20, bits 11 to 8, and bit 4. */
function getThreeSamePattern(opcode: string, Q = 'Q'): string {
  const [top, size, middle, last] = opcode.split(' ');
  return `${top} 0 D ${size} n d ${middle} N ${Q} M ${last} m`;
}

function defineThreeSame(syntax: string[], opcode: string, operation: Operation): InstructionDefinition {
  return defineNeon(syntax, getThreeSamePattern(opcode), (core, fields) =>
    apply(core, fields, operation, readVectors(core, fields, 'Vn', 'Vm'), getLaneType(fields)),
  );
}

function defineTypedThreeSame(
  name: string,
  choices: Types,
  opcode: string,
  operation: Operation,
): InstructionDefinition {
  return defineThreeSame(expandSyntaxes(name, choices, THREE), opcode, operation);
}

/** The opposite comparison is the same instruction with its sources swapped. */
function defineOrdering(names: string, choices: Types, opcode: string, operation: Operation): InstructionDefinition {
  const [name, opposite] = names.split(' ');
  const syntax = [...expandSyntaxes(name, choices, THREE), ...expandSyntaxes(opposite, choices, '{<Vd>, }<Vm>, <Vn>')];
  return defineThreeSame(syntax, opcode, operation);
}

function definePairwise(name: string, choices: Types, opcode: string, operation: Operation): InstructionDefinition {
  return defineNeon(
    expandSyntaxes(name, choices, '{<Dd>, }<Dn>, <Dm>'),
    getThreeSamePattern(opcode, '0'),
    (core, fields) => {
      const lane = getLaneContext(core, getLaneType(fields));
      const both = Value.concat(readVectors(core, fields, 'Vn', 'Vm'));
      const result = mapPairs(both, lane.bits, (a, b) => operation(a, b, lane, a));
      writeVector(core, fields.Vd, result);
    },
  );
}

export function widen(vector: Value, { bits, signed }: Lane): Value {
  return mapLanes(bits, [vector], (value) => extend(value, 2 * bits, signed));
}

const SIGNS = createDataTypes('su', 8, 16, 32);
const INTEGERS = createDataTypes('i', 8, 16, 32);
const WITH_64 = createDataTypes('i', 8, 16, 32, 64);

/** The result has lanes twice as wide, as the first source already has if the name ends in `w`. */
function defineLong(name: string, opcode: string, operation: Operation): InstructionDefinition {
  const first = name.endsWith('w') ? 128 : 64;
  const operands = first === 128 ? '{<Qd>, }<Qn>, <Dm>' : '<Qd>, <Dn>, <Dm>';
  return defineNeon(expandSyntaxes(name, SIGNS, operands), `U 1 D size:2 n d ${opcode} N 0 M 0 m`, (core, fields) => {
    const lane = getLaneType(fields);
    const sources = [readVector(core, fields.Vn, first), readVector(core, fields.Vm, 64)];
    const wide = sources.map((source) => (source.bits === 64 ? widen(source, lane) : source));
    apply(core, fields, operation, wide, { ...lane, bits: 2 * lane.bits });
  });
}

/** One lane of Dm meets every lane of the first source. */
function defineByLane(name: string, choices: Types, opcode: string, operation: Operation): InstructionDefinition {
  const isLong = choices === LONG_BY_LANE;
  const start = `${isLong ? 'U' : 'Q'} 1 D`;
  const patterns = [
    `${start} 10 n d ${opcode} N 1 lane 0 Vm:4 ; size=2`,
    `${start} 01 n d ${opcode} N 1 lane 0 lane Vm:3 ; size=1`,
  ];
  const syntax = expandSyntaxes(name, choices, `${isLong ? '<Qd>, <Dn>' : '{<Vd>, }<Vn>'}, <Dm>[<lane>]`);
  return defineNeon(syntax, '.f32' in choices ? patterns[0] : patterns, (core, fields) => {
    const lane = getLaneType(fields);
    const [first] = readVectors(core, fields, 'Vn');
    const scalar = readVector(core, fields.Vm, 64).lanes(lane.bits)[fields.lane];
    const sources = [first, mapLanes(lane.bits, [first], () => scalar)];
    const wide = sources.map((source) => (isLong ? widen(source, lane) : source));
    apply(core, fields, operation, wide, { ...lane, bits: lane.bits << Number(isLong) });
  });
}

const LONG_BY_LANE = createDataTypes('su', 16, 32);

export function isGreaterOrEqual({ greater, equal }: float.Comparison): Value {
  return greater.or(equal);
}

export const NEON_ARITHMETIC: InstructionDefinition[] = [
  defineTypedThreeSame('vand', UNTYPED, '0 00 0001 1', (a, b) => a.and(b)),
  defineTypedThreeSame('vbic', UNTYPED, '0 01 0001 1', (a, b) => a.and(b.not())),
  defineThreeSame(
    [...expandSyntaxes('vmov', UNTYPED, TWO, 'Vn=Vm'), ...expandSyntaxes('vorr', UNTYPED, THREE)],
    '0 10 0001 1',
    (a, b) => a.or(b),
  ),
  defineTypedThreeSame('vorn', UNTYPED, '0 11 0001 1', (a, b) => a.or(b.not())),
  defineTypedThreeSame('veor', UNTYPED, '1 00 0001 1', (a, b) => a.xor(b)),
  defineTypedThreeSame('vbsl', UNTYPED, '1 01 0001 1', (a, b, _, old) => a.and(old).or(b.and(old.not()))),
  defineTypedThreeSame('vbit', UNTYPED, '1 10 0001 1', (a, b, _, old) => a.and(b).or(old.and(b.not()))),
  defineTypedThreeSame('vbif', UNTYPED, '1 11 0001 1', (a, b, _, old) => old.and(b).or(a.and(b.not()))),

  defineTypedThreeSame('vadd', WITH_64, '0 size:2 1000 0', add),
  defineTypedThreeSame('vsub', WITH_64, '1 size:2 1000 0', sub),
  defineTypedThreeSame('vmul', INTEGERS, '0 size:2 1001 1', mul),
  defineTypedThreeSame('vmla', INTEGERS, '0 size:2 1001 0', mla),
  defineTypedThreeSame('vmls', INTEGERS, '1 size:2 1001 0', mls),
  defineTypedThreeSame(
    'vhadd',
    SIGNS,
    'U size:2 0000 0',
    halving((a, b) => a.add(b)),
  ),
  defineTypedThreeSame(
    'vrhadd',
    SIGNS,
    'U size:2 0001 0',
    halving((a, b) => a.add(b).add(1)),
  ),
  defineTypedThreeSame(
    'vhsub',
    SIGNS,
    'U size:2 0010 0',
    halving((a, b) => a.sub(b)),
  ),
  defineTypedThreeSame('vqadd', SIGNS, 'U size:2 0000 1', saturating('add')),
  defineTypedThreeSame('vqsub', SIGNS, 'U size:2 0010 1', saturating('sub')),
  defineTypedThreeSame('vmax', SIGNS, 'U size:2 0110 0', max),
  defineTypedThreeSame('vmin', SIGNS, 'U size:2 0110 1', min),
  defineTypedThreeSame('vabd', SIGNS, 'U size:2 0111 0', abd),
  defineTypedThreeSame('vaba', SIGNS, 'U size:2 0111 1', aba),
  defineThreeSame(
    expandSyntaxes('vshl', createDataTypes('su', 8, 16, 32, 64), '{<Vd>, }<Vm>, <Vn>'),
    'U size:2 0100 0',
    shift,
  ),
  defineTypedThreeSame('vtst', createDataTypes(' ', 8, 16, 32), '0 size:2 1000 1', (a, b) => a.and(b).ne(0)),
  defineTypedThreeSame('vceq', INTEGERS, '1 size:2 1000 1', (a, b) => a.eq(b)),
  defineOrdering('vcgt vclt', SIGNS, 'U size:2 0011 0', (a, b, lane) => less(b, a, lane)),
  defineOrdering('vcge vcle', SIGNS, 'U size:2 0011 1', (a, b, lane) => less(a, b, lane).not()),
  definePairwise('vpadd', INTEGERS, '0 size:2 1011 1', add),
  definePairwise('vpmax', SIGNS, 'U size:2 1010 0', max),
  definePairwise('vpmin', SIGNS, 'U size:2 1010 1', min),

  defineTypedThreeSame('vadd', F32, '0 00 1101 0', fadd),
  defineTypedThreeSame('vsub', F32, '0 10 1101 0', (a, b, { control }) => float.sub(a, b, control)),
  defineTypedThreeSame('vabd', F32, '1 10 1101 0', (a, b, { control }) => float.abs(float.sub(a, b, control))),
  defineTypedThreeSame('vmul', F32, '1 00 1101 1', fmul),
  defineTypedThreeSame('vmla', F32, '0 00 1101 1', fmla),
  defineTypedThreeSame('vmls', F32, '0 10 1101 1', fmls),
  defineTypedThreeSame('vfma', F32, '0 00 1100 1', (a, b, { control }, old) =>
    float.fusedMultiplyAdd(a, b, old, control),
  ),
  defineTypedThreeSame('vfms', F32, '0 10 1100 1', (a, b, { control }, old) =>
    float.fusedMultiplyAdd(float.negate(a), b, old, control),
  ),
  defineTypedThreeSame('vmax', F32, '0 00 1111 0', fmax),
  defineTypedThreeSame('vmin', F32, '0 10 1111 0', fmin),
  defineTypedThreeSame('vceq', F32, '0 00 1110 0', (a, b, { control }) => float.compare(a, b, control, 'quiet').equal),
  defineOrdering('vcge vcle', F32, '1 00 1110 0', (a, b, { control }) =>
    isGreaterOrEqual(float.compare(a, b, control, 'signalling')),
  ),
  defineOrdering(
    'vcgt vclt',
    F32,
    '1 10 1110 0',
    (a, b, { control }) => float.compare(a, b, control, 'signalling').greater,
  ),
  definePairwise('vpadd', F32, '1 00 1101 0', fadd),
  definePairwise('vpmax', F32, '1 00 1111 0', fmax),
  definePairwise('vpmin', F32, '1 10 1111 0', fmin),

  defineLong('vaddl', '0000', add),
  defineLong('vaddw', '0001', add),
  defineLong('vsubl', '0010', sub),
  defineLong('vsubw', '0011', sub),
  defineLong('vabal', '0101', aba),
  defineLong('vabdl', '0111', abd),
  defineLong('vmlal', '1000', mla),
  defineLong('vmlsl', '1010', mls),
  defineLong('vmull', '1100', mul),

  defineByLane('vmla', createDataTypes('i', 16, 32), '0000', mla),
  defineByLane('vmls', createDataTypes('i', 16, 32), '0100', mls),
  defineByLane('vmul', createDataTypes('i', 16, 32), '1000', mul),
  defineByLane('vmla', createDataTypes('f', 32), '0001', fmla),
  defineByLane('vmls', createDataTypes('f', 32), '0101', fmls),
  defineByLane('vmul', createDataTypes('f', 32), '1001', fmul),
  defineByLane('vmlal', LONG_BY_LANE, '0010', mla),
  defineByLane('vmlsl', LONG_BY_LANE, '0110', mls),
  defineByLane('vmull', LONG_BY_LANE, '1010', mul),
];
