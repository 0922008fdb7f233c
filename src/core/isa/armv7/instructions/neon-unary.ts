// Vector instructions with one source: counts, signs, tests against zero, conversions and shifts by a constant.
import { countOnes, mapLanes, reverse } from '../../../machine/arithmetic.ts';
import * as float from '../../../machine/float/index.ts';
import { extend } from '../../../machine/saturation.ts';
import type { Value } from '../../../machine/value.ts';
import type { Fields } from '../../fixed-width/pattern.ts';
import type { Core } from '../core.ts';
import type { Semantics, InstructionDefinition } from '../definition.ts';
import { getStandardControl, readVector, writeVector } from './float-registers.ts';
import { isGreaterOrEqual, widen } from './neon-arithmetic.ts';
import {
  F32,
  getLaneType,
  defineNeon,
  mapPairs,
  expandSyntaxes,
  TWO,
  createDataTypes,
  UNTYPED,
  readVectors,
  type Types,
} from './neon-definition.ts';

/** `old` is the destination's lane, and is there only for an operation that declares it. */
type Operation = (value: Value, fields: Fields, core: Core, old: Value) => Value;

function lanewise(operation: Operation): Semantics {
  return (core, fields) => {
    const { bits } = getLaneType(fields);
    const sources = readVectors(core, fields, 'Vm', ...(operation.length === 4 ? ['Vd'] : []));
    const result = mapLanes(bits, sources, (value, old) => operation(value, fields, core, old).signExtend(bits));
    writeVector(core, fields.Vd, result);
  };
}

/** `opcode` is bits 19 and 18, bits 17 and 16, then bits 10 to 7. */
export function getOneSourcePattern(opcode: string, Q = 'Q'): string {
  const [size, group, ...rest] = opcode.split(' ');
  return `1 1 D 11 ${size} ${group} d 0 ${rest.join(' ')} ${Q} M 0 m`;
}

function defineUnary(
  name: string,
  choices: Types,
  opcode: string,
  operation: Operation,
  operands = TWO,
): InstructionDefinition {
  return defineNeon(expandSyntaxes(name, choices, operands), getOneSourcePattern(opcode), lanewise(operation));
}

const SIGNED = createDataTypes('s', 8, 16, 32);
const SIGNS = createDataTypes('su', 8, 16, 32);

const REVERSALS = [64, 32, 16].map((container, code) =>
  defineNeon(
    expandSyntaxes(`vrev${container}`, createDataTypes(' ', ...[8, 16, 32].filter((bits) => bits < container)), TWO),
    getOneSourcePattern(`size:2 00 00 ${code >> 1} ${code & 1}`),
    (core, fields) =>
      writeVector(core, fields.Vd, reverse(readVectors(core, fields, 'Vm')[0], 8 << fields.size, container)),
  ),
);

const PAIR_SUMS = ['vpaddl', 'vpadal'].map((name, accumulates) =>
  defineNeon(expandSyntaxes(name, SIGNS, TWO), getOneSourcePattern(`size:2 00 ${accumulates} 10 U`), (core, fields) => {
    const { bits, signed } = getLaneType(fields);
    const wide = (value: Value): Value => extend(value, 2 * bits, signed);
    const sums = mapPairs(readVectors(core, fields, 'Vm')[0], bits, (a, b) => wide(a).add(wide(b)));
    const addends = accumulates ? [sums, ...readVectors(core, fields, 'Vd')] : [sums];
    const result = mapLanes(2 * bits, addends, (...lanes) => lanes.reduce((sum, lane) => sum.add(lane)));
    writeVector(core, fields.Vd, result);
  }),
);

const ZERO_TESTS: [string, string, (order: float.Comparison) => Value][] = [
  ['vcgt', '000', ({ greater }) => greater],
  ['vcge', '001', isGreaterOrEqual],
  ['vceq', '010', ({ equal }) => equal],
  ['vcle', '011', ({ less, equal }) => less.or(equal)],
  ['vclt', '100', ({ less }) => less],
];

const AGAINST_ZERO = ZERO_TESTS.flatMap(([name, opcode, test]) => {
  const operands = '{<Vd>, }<Vm>, #<zero>';
  const integer: Operation = (value) =>
    test({ less: value.sign, equal: value.eq(0), greater: value.gtS(0), unordered: value.ne(value) });
  const kind = name === 'vceq' ? 'quiet' : 'signalling';
  const real: Operation = (value, _, core) => test(float.compare(value, value.and(0), getStandardControl(core), kind));
  return [
    defineUnary(
      name,
      name === 'vceq' ? createDataTypes('i', 8, 16, 32) : SIGNED,
      `size:2 01 0 ${opcode}`,
      integer,
      operands,
    ),
    defineUnary(name, F32, `10 01 1 ${opcode}`, real, operands),
  ];
});

const fractionOf = ({ imm, fixedBits }: Fields): number => (fixedBits ? fixedBits - imm : 0);

const TO_FLOAT: Operation = (value, fields, core) =>
  float.fromInteger(value, { bits: 32, signed: !fields.U, fractionBits: fractionOf(fields) }, getStandardControl(core));

const TO_INTEGER: Operation = (value, fields, core) => {
  const type = { bits: 32, signed: !fields.U, fractionBits: fractionOf(fields), outOfRange: 'saturate' } as const;
  return float.toInteger(value, type, getStandardControl(core, 'toward-zero'));
};

const CONVERSIONS = [TO_FLOAT, TO_INTEGER].flatMap((operation, toInteger) => {
  const choices: Types = toInteger
    ? { '.s32.f32': 'U=0', '.u32.f32': 'U=1' }
    : { '.f32.s32': 'U=0', '.f32.u32': 'U=1' };
  return [
    defineUnary('vcvt', choices, `10 11 11 ${toInteger} U`, operation),
    defineNeon(
      expandSyntaxes('vcvt', choices, `${TWO}, #<fraction>`, 'fixedBits=32'),
      `U 1 D 1 imm:5 d 111 ${toInteger} 0 Q M 1 m ; fixedBits=32`,
      lanewise(operation),
    ),
  ];
});

/** The position of the highest set bit gives the lane size, and the bits below it are `imm`. */
function getShiftPatterns(top: string, opcode: string, Q = 'Q', sizes = 4): string[] {
  const amounts = ['001 imm:3', '01 imm:4', '1 imm:5', 'imm:6'].slice(0, sizes);
  return amounts.map(
    (amount, size) => `${top} 1 D ${amount} d ${opcode} ${Number(size === 3)} ${Q} M 1 m ; size=${size}`,
  );
}

function shiftRight(value: Value, { imm, U }: Fields): Value {
  return U ? value.shr(value.bits - imm) : value.sar(value.bits - imm);
}

function defineShift(
  name: string,
  letters: string,
  opcode: string,
  amount: string,
  operation: Operation,
): InstructionDefinition {
  const [top, bits] = opcode.split(' ');
  const syntax = expandSyntaxes(name, createDataTypes(letters, 8, 16, 32, 64), `{<Vd>, }<Vm>, #<${amount}>`);
  return defineNeon(syntax, getShiftPatterns(top, bits), lanewise(operation));
}

/** A narrowing instruction is named after its source's lanes, but `size` gives its result's. */
const NARROWING: Types = { '.i16': 'size=0', '.i32': 'size=1', '.i64': 'size=2' };

const narrow: Semantics = (core, { Vd, Vm, size, imm }) => {
  const bits = 8 << size;
  const offset = (imm as number | undefined) === undefined ? 0 : bits - imm;
  const result = mapLanes(2 * bits, [readVector(core, Vm, 128)], (value) => value.extract(offset, bits));
  writeVector(core, Vd, result);
};

const lengthen: Semantics = (core, fields) => {
  const lane = getLaneType(fields);
  const wide = widen(readVector(core, fields.Vm, 64), lane);
  const result = mapLanes(2 * lane.bits, [wide], (value) => value.shl(fields.imm ?? lane.bits));
  writeVector(core, fields.Vd, result);
};

const WHOLE_LANE = [8, 16, 32].flatMap((bits) =>
  expandSyntaxes('vshll', createDataTypes('i', bits), `<Qd>, <Dm>, #${bits}`),
);

export const NEON_UNARY: InstructionDefinition[] = [
  defineUnary('vmvn', UNTYPED, '00 00 1011', (value) => value.not()),
  defineUnary('vclz', createDataTypes('i', 8, 16, 32), 'size:2 00 1001', (value) => value.clz()),
  defineUnary('vcnt', createDataTypes(' ', 8), 'size:2 00 1010', countOnes),
  defineUnary('vabs', SIGNED, 'size:2 01 0110', (value) => value.sign.select(value.neg(), value)),
  defineUnary('vneg', SIGNED, 'size:2 01 0111', (value) => value.neg()),
  defineUnary('vabs', F32, '10 01 1110', float.abs),
  defineUnary('vneg', F32, '10 01 1111', float.negate),
  ...REVERSALS,
  ...PAIR_SUMS,
  ...AGAINST_ZERO,
  ...CONVERSIONS,
  defineShift('vshr', 'su', 'U 0000', 'rightShift', shiftRight),
  defineShift('vsra', 'su', 'U 0001', 'rightShift', (value, fields, _, old) => old.add(shiftRight(value, fields))),
  defineShift('vrshr', 'su', 'U 0010', 'rightShift', (value, fields) =>
    shiftRight(value, fields).add(value.bit(value.bits - fields.imm - 1).zeroExtend(value.bits)),
  ),
  defineShift('vsri', ' ', '1 0100', 'rightShift', (value, { imm }, _, old) =>
    imm ? old.insert(0, value.extract(value.bits - imm, imm)) : old,
  ),
  defineShift('vshl', 'i', '0 0101', 'imm', (value, { imm }) => value.shl(imm)),
  defineShift('vsli', ' ', '1 0101', 'imm', (value, { imm }, _, old) =>
    old.insert(imm, value.extract(0, value.bits - imm)),
  ),
  defineNeon(expandSyntaxes('vmovn', NARROWING, '<Dd>, <Qm>'), getOneSourcePattern('size:2 10 0100', '0'), narrow),
  defineNeon(
    expandSyntaxes('vshrn', NARROWING, '<Dd>, <Qm>, #<rightShift>'),
    getShiftPatterns('0', '1000', '0', 3),
    narrow,
  ),
  defineNeon(
    [...expandSyntaxes('vmovl', SIGNS, '<Qd>, <Dm>', 'imm=0'), ...expandSyntaxes('vshll', SIGNS, '<Qd>, <Dm>, #<imm>')],
    getShiftPatterns('U', '1010', '0', 3),
    lengthen,
  ),
  defineNeon(WHOLE_LANE, getOneSourcePattern('size:2 10 0110', '0'), lengthen),
];
