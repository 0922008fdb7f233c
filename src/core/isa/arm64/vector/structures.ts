// ld1 to ld4 and st1 to st4: lists of registers, whole, interleaved, or one lane at a time.
import { Value } from '../../../machine/value.ts';
import type { Execution, Semantics } from '../execution.ts';
import { getLaneBits, defineInstruction } from '../float/operands.ts';
import { getBaseAddress, displace } from '../integer/addressing.ts';
import type { InstructionDefinition, RowOptions } from '../definition.ts';
import { repeat } from './lanes.ts';

/** Moves the data of the register that is `next` in the list. */
type Move = (x: Execution, address: Value, next: number) => void;

/** The definitions without and with writeback. `encoding` has `?` for the bit that asks for it, and `Rm:5` for its register. */
function addressed(
  name: string,
  encoding: string,
  list: string,
  move: Move,
  options: RowOptions,
): InstructionDefinition[] {
  const semantics: Semantics = (x) => {
    const { f, get, set, number } = x;
    const base = getBaseAddress(x);
    for (let next = 0; next < f.count; next++) move(x, base, next);
    if ('Rm' in f) set('Rn', base.add(f.Rm === 31 ? number('length') : get('Rm')));
  };
  const operands = `${list}, [<Xn|SP>]`;
  const [plain, post] = [encoding.replace('?', '0').replace('Rm:5', '00000'), encoding.replace('?', '1')];
  return [
    defineInstruction(name, `${plain} Rn:5 Rt:5`, operands, semantics, options),
    defineInstruction(
      name,
      `${post} Rn:5 Rt:5`,
      [`${operands}, #<length> | Rm=31`, `${operands}, <Xstep>`],
      semantics,
      options,
    ),
  ];
}

const consecutive: Move = ({ builder, f, get, set, bitsOf }, base, next) => {
  const address = displace(base, (next * bitsOf('Rt')) / 8);
  if (f.L) set('Rt', builder.load(address, bitsOf('Rt')), next);
  else builder.store(address, get('Rt', next));
};

/** Where a lane lies when the registers take turns. */
function getLaneAddress({ f }: Execution, base: Value, next: number, lane = 0): Value {
  return displace(base, (lane * f.count + next) << f.size);
}

const interleaved: Move = (x, base, next) => {
  const { builder, f, get, set, bitsOf } = x;
  const bits = getLaneBits(f);
  const addresses = Array.from({ length: bitsOf('Rt') / bits }, (_, lane) => getLaneAddress(x, base, next, lane));
  if (f.L) return set('Rt', Value.concat(addresses.map((address) => builder.load(address, bits))), next);
  const lanes = get('Rt', next).lanes(bits);
  addresses.forEach((address, lane) => builder.store(address, lanes[lane]));
};

const oneLane: Move = (x, base, next) => {
  const { builder, f, get, set } = x;
  const address = getLaneAddress(x, base, next);
  const bits = getLaneBits(f);
  if (f.L) set('Rt', get('Rt', next).insert(f.index * bits, builder.load(address, bits)), next);
  else builder.store(address, get('Rt', next).extract(f.index * bits, bits));
};

const replicated: Move = (x, base, next) =>
  x.set('Rt', repeat(x.builder.load(getLaneAddress(x, base, next), getLaneBits(x.f)), x.bitsOf('Rt')), next);

/** By the length of the list. */
const CONSECUTIVE_OPCODES = ['', '0111', '1010', '0110', '0010'];
const INTERLEAVED_OPCODES = ['', '', '1000', '0100', '0000'];

/** By lane size: the top of the opcode, then S and size, which hold the rest of the lane's number. */
const LANE_ENCODINGS = [
  ['00', 'index:3'],
  ['01', 'index:2 0'],
  ['10', 'index 00'],
  ['10', '0 01'],
];

function defineStructureTransfers(verb: string, L: number, count: number): InstructionDefinition[] {
  const name = `${verb}${count}`;
  const whole = (opcode: string): string => `0 Q 001100 ? L=${L} 0 Rm:5 ${opcode} size:2`;
  const single = (Q: string, opcode: string, rest: string): string =>
    `0 ${Q} 001101 ? L=${L} ${(count - 1) & 1} Rm:5 ${opcode} ${(count - 1) >> 1} ${rest}`;
  const given = { count, whole: 1 };
  const interleaving: RowOptions = { given, valid: (f) => f.size < 3 || f.Q };
  return [
    ...addressed(`${verb}1`, whole(CONSECUTIVE_OPCODES[count]), '<list.T>', consecutive, { given }),
    ...(count > 1 ? addressed(name, whole(INTERLEAVED_OPCODES[count]), '<list.T>', interleaved, interleaving) : []),
    ...LANE_ENCODINGS.flatMap(([opcode, rest], size) =>
      addressed(name, single('index', opcode, rest), '<list.Ts>[<index>]', oneLane, { given: { count, size } }),
    ),
    ...(L ? addressed(`${name}r`, single('Q', '11', '0 size:2'), '<list.T>', replicated, { given: { count } }) : []),
  ];
}

export const STRUCTURE_INSTRUCTIONS: readonly InstructionDefinition[] = ['st', 'ld'].flatMap((verb, L) =>
  [1, 2, 3, 4].flatMap((count) => defineStructureTransfers(verb, L, count)),
);
