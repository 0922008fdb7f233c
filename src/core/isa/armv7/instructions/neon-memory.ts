// Vector loads and stores.
import { Value } from '../../../machine/value.ts';
import type { Fields } from '../../fixed-width/pattern.ts';
import type { Core } from '../core.ts';
import { PC, SP } from '../registers.ts';
import { defineInstruction, type InstructionDefinition } from '../definition.ts';
import { readVector, writeVector } from './float-registers.ts';
import { repeatLane, setLane } from './neon-moves.ts';
import { expandSyntaxes, createDataTypes, withRegisterFields, type Types } from './neon-definition.ts';

/** Does the access, and gives the number of bytes that it covered. */
type Access = (core: Core, fields: Fields, address: Value) => number;

/** Each variant is bit 23, bits 11 to 4, and rules. Rm is pc for no writeback, and sp for writeback by the size. */
function defineMemoryAccess(
  name: string,
  choices: Types,
  list: string,
  variants: string[][],
  access: Access,
): InstructionDefinition {
  const operands = `<${list}>, [<Rn><align>]`;
  const L = Number(name.startsWith('vld'));
  const patterns = variants.map(
    ([single, bits, rules]) => `${withRegisterFields(`${single} D ${L} 0 Rn:4 d`)} ${bits} Rm*:4 ; ${rules}`,
  );
  return defineInstruction({
    syntax: [
      ...expandSyntaxes(name, choices, operands, `Rm=${PC}`),
      ...expandSyntaxes(name, choices, `${operands}!`, `Rm=${SP}`),
      ...expandSyntaxes(name, choices, `${operands}, <Rm>`),
    ],
    arm: patterns.map((pattern) => `11110100 ${pattern}`),
    thumb: patterns.map((pattern) => `11111001 ${pattern}`),
    semantics(core, fields) {
      const { Rn, Rm, align = 0 } = fields;
      const address = core.get(Rn);
      core.requireAlignment(address, align / 8);
      const size = access(core, fields, address);
      if (Rm !== PC) core.set(Rn, address.add(Rm === SP ? size : core.get(Rm)));
    },
  });
}

const numbers = ({ Vd, count, spaced = 0 }: Fields): number[] =>
  Array.from({ length: count }, (_, index) => Vd + index * (1 + spaced));

function wholeRegisters(loads: boolean): Access {
  return (core, fields, address) => {
    numbers(fields).forEach((number, index) => {
      const slot = address.add(8 * index);
      if (loads) writeVector(core, number, core.builder.load(slot, 64));
      else core.builder.store(slot, readVector(core, number, 64));
    });
    return 8 * fields.count;
  };
}

/** Memory holds structures of `members` elements, and the registers hold one member after another. */
function structures(loads: boolean, members: number): Access {
  return (core, fields, address) => {
    const bits = 8 << fields.size;
    const list = numbers(fields);
    const slots = list.map((_, index) => address.add(8 * index));
    const sources = loads
      ? slots.map((slot) => core.builder.load(slot, 64))
      : list.map((number) => readVector(core, number, 64));
    const lanes = sources.flatMap((source) => source.lanes(bits));
    const stride = loads ? members : lanes.length / members;
    const group = lanes.length / stride;
    const transposed = Value.concat(
      lanes.map((_, index) => lanes[(index % group) * stride + Math.floor(index / group)]),
    );
    transposed.lanes(64).forEach((value, index) => {
      if (loads) writeVector(core, list[index], value);
      else core.builder.store(slots[index], value);
    });
    return 8 * fields.count;
  };
}

/** By the number of members: each layout's opcode, how many registers it has, and whether they alternate. */
const LAYOUTS: [opcode: string, count: number, spaced?: 1][][] = [
  [
    ['0111', 1],
    ['1010', 2],
    ['0110', 3],
    ['0010', 4],
  ],
  [
    ['1000', 2],
    ['1001', 2, 1],
    ['0011', 4],
  ],
  [
    ['0100', 3],
    ['0101', 3, 1],
  ],
  [
    ['0000', 4],
    ['0001', 4, 1],
  ],
];

const ALIGNMENTS = [0, 64, 128, 256];
const SIZES = createDataTypes(' ', 8, 16, 32);

function multiple(prefix: string): InstructionDefinition[] {
  return LAYOUTS.map((layouts, index) => {
    const variants = layouts.flatMap(([opcode, count, spaced = 0]) =>
      ALIGNMENTS.filter((align) => (64 * count) % (align || 1) === 0).map((align, code) => [
        '0',
        `${opcode} size:2 ${code >> 1} ${code & 1}`,
        `count=${count} spaced=${spaced} align=${align}`,
      ]),
    );
    const loads = prefix === 'vld';
    const access = index ? structures(loads, index + 1) : wholeRegisters(loads);
    return defineMemoryAccess(
      `${prefix}${index + 1}`,
      index ? SIZES : createDataTypes(' ', 8, 16, 32, 64),
      'vectors',
      variants,
      access,
    );
  });
}

const ONE_LANE = [
  ['1', '0000 lane:3 0', 'size=0'],
  ['1', '0100 lane:2 00', 'size=1'],
  ['1', '0100 lane:2 01', 'size=1 align=16'],
  ['1', '1000 lane 000', 'size=2'],
  ['1', '1000 lane 011', 'size=2 align=32'],
];

const ALL_LANES = [1, 2].flatMap((count) => [
  ['1', `1100 size:2 ${count - 1} 0`, `count=${count}`],
  ['1', `1100 01 ${count - 1} 1`, `count=${count} size=1 align=16`],
  ['1', `1100 10 ${count - 1} 1`, `count=${count} size=2 align=32`],
]);

export const NEON_MEMORY: InstructionDefinition[] = [
  ...multiple('vld'),
  ...multiple('vst'),
  defineMemoryAccess('vld1', SIZES, 'oneLane', ONE_LANE, (core, fields, address) => {
    setLane(core, fields, core.builder.load(address, 8 << fields.size));
    return 1 << fields.size;
  }),
  defineMemoryAccess('vst1', SIZES, 'oneLane', ONE_LANE, (core, { Vd, size, lane }, address) => {
    core.builder.store(address, readVector(core, Vd, 64).lanes(8 << size)[lane]);
    return 1 << size;
  }),
  defineMemoryAccess('vld1', SIZES, 'allLanes', ALL_LANES, (core, fields, address) => {
    const value = repeatLane(core.builder.load(address, 8 << fields.size), 64);
    for (const number of numbers(fields)) writeVector(core, number, value);
    return 1 << fields.size;
  }),
];
