// Shifts by a constant. The position of the first one bit in the count's field gives the lane size.
import { mapLanes } from '../../../machine/arithmetic.ts';
import type { Value } from '../../../machine/value.ts';
import type { Execution, Semantics } from '../execution.ts';
import { getLaneBits } from '../float/operands.ts';
import type { InstructionDefinition } from '../definition.ts';
import { convertLanes } from './float.ts';
import {
  defineSignedAndUnsigned,
  defineLanewise,
  defineScalar,
  shiftRight,
  TWO,
  defineVector,
  type LaneOperation,
} from './lanes.ts';
import { createNarrowingSemantics, createWideningSemantics } from './resizing.ts';

const down: LaneOperation = (x, n) => shiftRight(x, n, x.number('down'));
const rounded: LaneOperation = (x, n) => down(x, n).add(n.bit(x.number('down') - 1).zeroExtend(n.bits));
const up: LaneOperation = ({ f }, n) => n.shl(f.shift);

/** For a shift whose result is merged with what `Rd` held. */
function merging(merge: (x: Execution, n: Value, d: Value) => Value): Semantics {
  return (x) =>
    x.set(
      'Rd',
      mapLanes(getLaneBits(x.f), [x.get('Rn'), x.get('Rd')], (n, d) => merge(x, n, d)),
    );
}

function inserting(shift: LaneOperation): Semantics {
  return merging((x, n, d) => shift(x, n).or(d.and(shift(x, x.builder.constant(n.bits, -1)).not())));
}

const RIGHT_SHIFTS: [string, string, Semantics][] = [
  ['shr', '00000', defineLanewise(1, down)],
  ['sra', '00010', merging((x, n, d) => d.add(down(x, n)))],
  ['rshr', '00100', defineLanewise(1, rounded)],
  ['rsra', '00110', merging((x, n, d) => d.add(rounded(x, n)))],
];

function defineForSize(size: number): InstructionDefinition[] {
  const middle = (opcode: string): string => `11110 ${'0'.repeat(3 - size)}1 shift:${3 + size} ${opcode} 1`;
  const options = { given: { size } };
  const sameSize = (
    name: string,
    U: number,
    opcode: string,
    count: string,
    semantics: Semantics,
    scalar = size === 3,
  ): InstructionDefinition[] =>
    (scalar ? [defineVector, defineScalar] : [defineVector]).map((declare) =>
      declare(name, U, middle(opcode), `${TWO}, #<${count}>`, semantics, options),
    );
  const narrow = (name: string, opcode: string, shift: LaneOperation): InstructionDefinition => {
    const semantics = createNarrowingSemantics(['Rn'], (x, n) => shift(x, n).resize(n.bits / 2));
    return defineVector(name, 0, middle(opcode), `${name}<2> <Vd.T>, <Vn.Tw>, #<down>`, semantics, options);
  };
  const long = (name: string, U: number): InstructionDefinition => {
    const forms = [`${name[0]}xtl<2> <Vd.Tw>, <Vn.T> | shift=0`, `${name}<2> <Vd.Tw>, <Vn.T>, #<up>`];
    return defineVector(name, U, middle('10100'), forms, createWideningSemantics(['Rn'], [], up), options);
  };
  const fixedPoint = (sign: string, U: number): InstructionDefinition[] => [
    ...sameSize(`${sign}cvtf`, U, '11100', 'down', convertLanes(), true),
    ...sameSize(`fcvtz${sign}`, U, '11111', 'down', convertLanes('z'), true),
  ];
  return [
    ...RIGHT_SHIFTS.flatMap(([stem, opcode, semantics]) =>
      defineSignedAndUnsigned(stem, (name, U) => sameSize(name, U, opcode, 'down', semantics)),
    ),
    ...sameSize('shl', 0, '01010', 'up', defineLanewise(1, up)),
    ...sameSize('sli', 1, '01010', 'up', inserting(up)),
    ...sameSize('sri', 1, '01000', 'down', inserting(down)),
    ...(size < 3
      ? [narrow('shrn', '10000', down), narrow('rshrn', '10001', rounded), ...defineSignedAndUnsigned('shll', long)]
      : []),
    ...(size > 1 ? ['s', 'u'].flatMap(fixedPoint) : []),
  ];
}

export const VECTOR_SHIFT_INSTRUCTIONS: readonly InstructionDefinition[] = [0, 1, 2, 3].flatMap(defineForSize);
