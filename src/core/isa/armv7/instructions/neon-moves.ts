// Vector shuffles, and moves of single lanes.
import { mapLanes } from '../../../machine/arithmetic.ts';
import { extend } from '../../../machine/saturation.ts';
import { Value } from '../../../machine/value.ts';
import type { Fields } from '../../fixed-width/pattern.ts';
import type { Core } from '../core.ts';
import {
  getCoprocessorEncodings,
  defineInstruction,
  type Semantics,
  type InstructionDefinition,
} from '../definition.ts';
import { readVector, writeVector } from './float-registers.ts';
import {
  defineNeon,
  expandSyntaxes,
  THREE,
  TWO,
  createDataTypes,
  UNTYPED,
  readVectors,
  withRegisterFields,
} from './neon-definition.ts';
import { getOneSourcePattern } from './neon-unary.ts';

const SIZES = createDataTypes(' ', 8, 16, 32);

/** Reorders the lanes of two registers, taken as one list; `from` says where each of the `2 * count` comes from. */
function permutation(
  syntax: string[],
  opcode: string,
  from: (index: number, count: number) => number,
): InstructionDefinition {
  return defineNeon(syntax, getOneSourcePattern(opcode), (core, fields) => {
    const lanes = Value.concat(readVectors(core, fields, 'Vd', 'Vm')).lanes(8 << (fields.size ?? 3));
    const result = Value.concat(lanes.map((_, index) => lanes[from(index, lanes.length / 2)]));
    const [first, second] = result.lanes(result.bits / 2);
    writeVector(core, fields.Vd, first);
    writeVector(core, fields.Vm, second);
  });
}

/** With two lanes to a register, zipping and unzipping are both transposing, and have no encoding of their own. */
function interleaving(name: string): string[] {
  return expandSyntaxes(name, SIZES, TWO).filter((spelling) => !spelling.includes('.32 <D'));
}

const AS_TRANSPOSE = ['vzip', 'vuzp'].flatMap((name) =>
  expandSyntaxes(name, createDataTypes(' ', 32), '<Dd>, <Dm>', 'Q=0'),
);

function lookUp(name: string, keeps: number): InstructionDefinition {
  return defineNeon([`${name}.8 <Dd>, <table>, <Dm>`], `1 1 D 11 n d 10 last:2 N ${keeps} M 0 m`, (core, fields) => {
    const table = Array.from({ length: fields.last + 1 }, (_, index) => readVector(core, fields.Vn + index, 64));
    const fallback = keeps ? readVector(core, fields.Vd, 64) : core.builder.constant(64, 0);
    const result = mapLanes(8, [readVector(core, fields.Vm, 64), fallback], (index, otherwise) =>
      table.reduce(
        (found, part, number) =>
          index
            .shr(3)
            .eq(number)
            .select(part.shr(index.shl(3)).extract(0, 8), found),
        otherwise,
      ),
    );
    writeVector(core, fields.Vd, result);
  });
}

function getLane(core: Core, number: number, { size, lane }: Fields): Value {
  return readVector(core, number, 64).lanes(8 << size)[lane];
}

export function repeatLane(value: Value, bits: number): Value {
  return Value.concat(Array<Value>(bits / value.bits).fill(value));
}

export function setLane(core: Core, { Vd, lane }: Fields, value: Value): void {
  writeVector(core, Vd, readVector(core, Vd, 64).insert(lane * value.bits, value));
}

function withCore(syntax: string[], patterns: string[], semantics: Semantics): InstructionDefinition {
  return defineInstruction({ syntax, ...getCoprocessorEncodings(...patterns.map(withRegisterFields)), semantics });
}

/** The bits that give a lane's size and number, either side of the registers. */
const LANE_BITS = [
  ['1 lane', 'lane:2'],
  ['0 lane', 'lane 1'],
  ['0 lane', '00'],
];
const WORD_BY_DEFAULT = { '.32': 'size=2', '': 'size=2' };

export const NEON_MOVES: InstructionDefinition[] = [
  permutation(expandSyntaxes('vswp', UNTYPED, TWO), '00 10 0000', (index, count) => index ^ count),
  permutation([...expandSyntaxes('vtrn', SIZES, TWO), ...AS_TRANSPOSE], 'size:2 10 0001', (index, count) =>
    (index & 1) === Number(index < count) ? index ^ count ^ 1 : index,
  ),
  permutation(interleaving('vuzp'), 'size:2 10 0010', (index, count) => 2 * (index % count) + Number(index >= count)),
  permutation(interleaving('vzip'), 'size:2 10 0011', (index, count) => (index >> 1) + (index & 1) * count),
  defineNeon(
    expandSyntaxes('vext', createDataTypes(' ', 8, 16, 32, 64), `${THREE}, #<element>`),
    '0 1 D 11 n d imm:4 N Q M 0 m',
    (core, fields) => {
      const both = Value.concat(readVectors(core, fields, 'Vn', 'Vm'));
      writeVector(core, fields.Vd, both.extract(8 * fields.imm, both.bits / 2));
    },
  ),
  lookUp('vtbl', 0),
  lookUp('vtbx', 1),
  defineNeon(
    expandSyntaxes('vdup', SIZES, '<Vd>, <Dm>[<lane>]'),
    ['lane:3 1', 'lane:2 10', 'lane 100'].map((lane, size) => `1 1 D 11 ${lane} d 11000 Q M 0 m ; size=${size}`),
    (core, fields) => writeVector(core, fields.Vd, repeatLane(getLane(core, fields.Vm, fields), 64 << fields.Q)),
  ),
  withCore(
    expandSyntaxes('vdup', SIZES, '<Vd>, <Rt>'),
    [0, 1, 2].map((size) => `11101 ${Number(size === 0)} Q 0 d Rt:4 1011 D 0 ${size & 1} 1 0000 ; size=${size}`),
    (core, { Vd, Rt, Q, size }) => writeVector(core, Vd, repeatLane(core.get(Rt).extract(0, 8 << size), 64 << Q)),
  ),
  withCore(
    expandSyntaxes('vmov', { ...SIZES, ...WORD_BY_DEFAULT }, '<Dd>[<lane>], <Rt>'),
    LANE_BITS.map(([high, low], size) => `1110 0 ${high} 0 d Rt:4 1011 D ${low} 1 0000 ; size=${size}`),
    (core, fields) => setLane(core, fields, core.get(fields.Rt).extract(0, 8 << fields.size)),
  ),
  withCore(
    expandSyntaxes('vmov', { ...createDataTypes('su', 8, 16), ...WORD_BY_DEFAULT }, '<Rt>, <Dn>[<lane>]'),
    LANE_BITS.map(
      ([high, low], size) => `1110 ${size < 2 ? 'U' : 0} ${high} 1 n Rt:4 1011 N ${low} 1 0000 ; size=${size}`,
    ),
    (core, fields) => core.set(fields.Rt, extend(getLane(core, fields.Vn, fields), 32, !fields.U)),
  ),
];
