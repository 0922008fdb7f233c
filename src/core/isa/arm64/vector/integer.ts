// Integer operations whose result has lanes of the same size as their operands.
import { addWithCarry, countOnes, reverse, subtractWithBorrow, type Sum } from '../../../machine/arithmetic.ts';
import { extend } from '../../../machine/saturation.ts';
import type { Value } from '../../../machine/value.ts';
import type { Fields } from '../../fixed-width/pattern.ts';
import type { Semantics } from '../execution.ts';
import { signalSaturation } from '../float/operations.ts';
import { defineInstruction } from '../float/operands.ts';
import { countLeadingSigns } from '../integer/bits.ts';
import { formatBinary, type InstructionDefinition } from '../definition.ts';
import {
  computeAbsoluteDifference,
  reduceLanes,
  defineSignedAndUnsigned,
  mapByElement,
  getElementEncoding,
  defineLanewise,
  isLess,
  toMask,
  NARROW_LANES,
  mapPairs,
  defineScalar,
  shiftRight,
  THREE,
  TWO,
  defineVectorAndScalar,
  defineVector,
  type LaneOperation,
} from './lanes.ts';

const same = (opcode: string, size = 'size:2'): string => `1110 ${size} 1 Rm:5 ${opcode} 1`;
const misc = (opcode: string, size = 'size:2'): string => `1110 ${size} 10000 ${opcode} 10`;
const reduction = (opcode: string, size = 'size:2'): string => `1110 ${size} 11000 ${opcode} 10`;
const BYTES = { given: { size: 0 } };

const add: LaneOperation = (_, n, m) => n.add(m);
const max: LaneOperation = (x, n, m) => isLess(x, n, m).select(m, n);
const min: LaneOperation = (x, n, m) => isLess(x, n, m).select(n, m);
const multiply = defineLanewise(2, (_, n, m) => n.mul(m));
const multiplyAdd = defineLanewise(3, (_, n, m, d) => d.add(n.mul(m)));
const multiplySubtract = defineLanewise(3, (_, n, m, d) => d.sub(n.mul(m)));

/** Shifts left by the signed low byte of `m`, which is a shift right if that is negative. */
const shiftByLane: LaneOperation = (x, n, m) => {
  const count = m.resize(8);
  const distance = count.sign.select(count.neg(), count);
  const within = distance.ltU(n.bits);
  const right = within.select(shiftRight(x, n, distance), shiftRight(x, n, n.bits));
  return count.sign.select(right, within.select(n.shl(distance), 0));
};

/** Works at twice the width, so that the carry is kept. */
function halving(combine: (n: Value, m: Value) => Value): Semantics {
  return defineLanewise(2, ({ f }, n, m) =>
    combine(extend(n, 2 * n.bits, !f.U), extend(m, 2 * n.bits, !f.U)).extract(1, n.bits),
  );
}

/** Goes by carry and overflow, since a lane of 64 bits cannot be widened. */
function saturating(combine: (n: Value, m: Value) => Sum, unsignedLimit: number): Semantics {
  return defineLanewise(2, ({ builder, f }, n, m) => {
    const { result, carry, overflow } = combine(n, m);
    signalSaturation(builder, f.U ? carry : overflow);
    const signedLimit = toMask(n.sign, n.bits).xor(BigInt.asUintN(n.bits - 1, -1n));
    return f.U ? carry.select(unsignedLimit, result) : overflow.select(signedLimit, result);
  });
}

function comparing(test: LaneOperation): Semantics {
  return defineLanewise(2, (x, n, m) => toMask(test(x, n, m), n.bits));
}

const ANY_SIZE: [string, number, string, Semantics][] = [
  ['add', 0, '10000', defineLanewise(2, add)],
  ['sub', 1, '10000', defineLanewise(2, (_, n, m) => n.sub(m))],
  ['cmgt', 0, '00110', comparing((_, n, m) => n.gtS(m))],
  ['cmhi', 1, '00110', comparing((_, n, m) => n.gtU(m))],
  ['cmge', 0, '00111', comparing((_, n, m) => n.ltS(m).not())],
  ['cmhs', 1, '00111', comparing((_, n, m) => n.ltU(m).not())],
  ['cmtst', 0, '10001', comparing((_, n, m) => n.and(m).ne(0))],
  ['cmeq', 1, '10001', comparing((_, n, m) => n.eq(m))],
  ['sshl', 0, '01000', defineLanewise(2, shiftByLane)],
  ['ushl', 1, '01000', defineLanewise(2, shiftByLane)],
];

const EITHER_SIGN: [string, string, Semantics][] = [
  ['hadd', '00000', halving((n, m) => n.add(m))],
  ['rhadd', '00010', halving((n, m) => n.add(m).add(1))],
  ['hsub', '00100', halving((n, m) => n.sub(m))],
  ['max', '01100', defineLanewise(2, max)],
  ['min', '01101', defineLanewise(2, min)],
  ['abd', '01110', defineLanewise(2, computeAbsoluteDifference)],
  ['aba', '01111', defineLanewise(3, (x, n, m, d) => d.add(computeAbsoluteDifference(x, n, m)))],
  ['maxp', '10100', mapPairs(max)],
  ['minp', '10101', mapPairs(min)],
];

const SATURATING: [string, string, Semantics][] = [
  ['qadd', '00001', saturating(addWithCarry, -1)],
  ['qsub', '00101', saturating(subtractWithBorrow, 0)],
];

const MULTIPLIES: [name: string, U: number, opcode: string, elementU: number, element: string, Semantics][] = [
  ['mul', 0, '10011', 0, '1000', multiply],
  ['mla', 0, '10010', 1, '0000', multiplyAdd],
  ['mls', 1, '10010', 1, '0100', multiplySubtract],
];

/** Takes `set` where the selector has ones and `clear` where it has zeros. */
function blend(selector: Value, set: Value, clear: Value): Value {
  return set.and(selector).or(clear.and(selector.not()));
}

/** In the order of their U and size bits. */
const LOGIC: Record<string, (get: (field: string) => Value, f: Fields) => Value> = {
  and: (get) => get('Rn').and(get('Rm')),
  bic: (get) => get('Rn').and(get('Rm').not()),
  orr: (get, f) => (f.Rn === f.Rm ? get('Rn') : get('Rn').or(get('Rm'))),
  orn: (get) => get('Rn').or(get('Rm').not()),
  eor: (get) => get('Rn').xor(get('Rm')),
  bsl: (get) => blend(get('Rd'), get('Rn'), get('Rm')),
  bit: (get) => blend(get('Rm'), get('Rn'), get('Rd')),
  bif: (get) => blend(get('Rm'), get('Rd'), get('Rn')),
};

const LOGIC_INSTRUCTIONS = Object.entries(LOGIC).map(([name, compute], code) =>
  defineVector(
    name,
    code >> 2,
    same('00011', formatBinary(code & 3, 2)),
    name === 'orr' ? [`mov ${TWO} | Rm=Rn`, THREE] : THREE,
    ({ f, get, set }) => set('Rd', compute(get, f)),
    BYTES,
  ),
);

/** These came with SHA-3, but compilers for Apple's processors use them for any such logic. */
const THREE_WAY_INSTRUCTIONS = ['eor3', 'bcax'].map((name, clears) =>
  defineInstruction(
    name,
    `1 Q=1 001110 0 0 ${clears} Rm:5 0 Ra:5 Rn:5 Rd:5`,
    `${THREE}, <Va.T>`,
    ({ get, set }) => set('Rd', get('Rn').xor(clears ? get('Rm').and(get('Ra').not()) : get('Rm').xor(get('Ra')))),
    BYTES,
  ),
);

const AGAINST_ZERO: [string, number, string, (n: Value) => Value][] = [
  ['cmgt', 0, '01000', (n) => n.gtS(0)],
  ['cmge', 1, '01000', (n) => n.sign.not()],
  ['cmeq', 0, '01001', (n) => n.eq(0)],
  ['cmle', 1, '01001', (n) => n.gtS(0).not()],
  ['cmlt', 0, '01010', (n) => n.sign],
];

function each(compute: (lane: Value) => Value): Semantics {
  return defineLanewise(1, (_, lane) => compute(lane));
}

const absolute = each((n) => n.sign.select(n.neg(), n));
const negate = each((n) => n.neg());
const invert: Semantics = ({ get, set }) => set('Rd', get('Rn').not());
const reverseBits = each((n) => reverse(n, 1));
const longSum = reduceLanes(add, ({ f }, lane) => extend(lane, 2 * lane.bits, !f.U));
const FOUR_OR_MORE_LANES = { valid: (f: Fields): boolean => f.size < 2 + f.Q };

const REDUCTIONS: [string, string, string, Semantics][] = [
  ['addlv', '00011', '<Fwd>', longSum],
  ['maxv', '01010', '<Fd>', reduceLanes(max)],
  ['minv', '11010', '<Fd>', reduceLanes(min)],
];

export const INTEGER_LANE_INSTRUCTIONS: readonly InstructionDefinition[] = [
  ...LOGIC_INSTRUCTIONS,
  ...THREE_WAY_INSTRUCTIONS,
  ...ANY_SIZE.flatMap(([name, U, opcode, semantics]) => defineVectorAndScalar(name, U, same(opcode), THREE, semantics)),
  ...EITHER_SIGN.flatMap(([stem, opcode, semantics]) =>
    defineSignedAndUnsigned(stem, (name, U) => defineVector(name, U, same(opcode), THREE, semantics, NARROW_LANES)),
  ),
  ...SATURATING.flatMap(([stem, opcode, semantics]) =>
    defineSignedAndUnsigned(stem, (name, U) =>
      [defineVector, defineScalar].map((declare) => declare(name, U, same(opcode), THREE, semantics)),
    ),
  ),
  ...MULTIPLIES.flatMap(([name, U, opcode, elementU, element, semantics]) => [
    defineVector(name, U, same(opcode), THREE, semantics, NARROW_LANES),
    ...[1, 2].map((size) =>
      defineVector(
        name,
        elementU,
        getElementEncoding(size, element),
        `${TWO}, <Vm.Ts>[<index>]`,
        mapByElement(semantics),
      ),
    ),
  ]),
  ...AGAINST_ZERO.flatMap(([name, U, opcode, test]) => {
    const semantics = each((n) => toMask(test(n), n.bits));
    return defineVectorAndScalar(name, U, misc(opcode), `${TWO}, #<0>`, semantics);
  }),
  ...defineVectorAndScalar('abs', 0, misc('01011'), TWO, absolute),
  ...defineVectorAndScalar('neg', 1, misc('01011'), TWO, negate),
  defineVector('cls', 0, misc('00100'), TWO, each(countLeadingSigns), NARROW_LANES),
  defineVector(
    'clz',
    1,
    misc('00100'),
    TWO,
    each((n) => n.clz()),
    NARROW_LANES,
  ),
  defineVector('cnt', 0, misc('00101', '00'), TWO, each(countOnes), BYTES),
  defineVector('not', 1, misc('00101', '00'), [`mvn ${TWO}`, TWO], invert, BYTES),
  defineVector('rbit', 1, misc('00101', '01'), TWO, reverseBits, BYTES),
  defineVector('addp', 0, same('10111'), THREE, mapPairs(add)),
  defineScalar('addp', 0, reduction('11011', 'size=11'), '<Fd>, <Vn.2T>', reduceLanes(add)),
  defineVector('addv', 0, reduction('11011'), '<Fd>, <Vn.T>', reduceLanes(add), FOUR_OR_MORE_LANES),
  ...REDUCTIONS.flatMap(([stem, opcode, result, semantics]) =>
    defineSignedAndUnsigned(stem, (name, U) =>
      defineVector(name, U, reduction(opcode), `${result}, <Vn.T>`, semantics, FOUR_OR_MORE_LANES),
    ),
  ),
];
