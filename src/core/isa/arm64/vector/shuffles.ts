// Rearrangements of lanes.
import { reverse } from '../../../machine/arithmetic.ts';
import { Value } from '../../../machine/value.ts';
import type { Semantics } from '../execution.ts';
import { getLaneBits } from '../float/operands.ts';
import { formatBinary, type InstructionDefinition } from '../definition.ts';
import { THREE, TWO, defineVector } from './lanes.ts';

/** For each lane of the result, its index among the `count` lanes of `Rn` followed by those of `Rm`. */
type Source = (lane: number, count: number, second: number) => number;

/** In the order of their opcodes, from 1. */
const PERMUTATIONS: Record<string, Source> = {
  uzp: (lane, _, second) => 2 * lane + second,
  trn: (lane, count, second) => (lane & 1) * count + (lane & ~1) + second,
  zip: (lane, count, second) => (lane & 1) * count + (lane >> 1) + (second * count) / 2,
};

function permute(source: Source, second: number): Semantics {
  return ({ f, get, set }) => {
    const [n, m] = ['Rn', 'Rm'].map((field) => get(field).lanes(getLaneBits(f)));
    const all = [...n, ...m];
    set('Rd', Value.concat(n.map((_, lane) => all[source(lane, n.length, second)])));
  };
}

function reversal(container: number, U: number, opcode: string): InstructionDefinition {
  const semantics: Semantics = ({ f, get, set }) => set('Rd', reverse(get('Rn'), getLaneBits(f), container));
  return defineVector(`rev${container}`, U, `1110 size:2 10000 ${opcode} 10`, TWO, semantics, {
    valid: (f) => getLaneBits(f) < container,
  });
}

const extractPair: Semantics = ({ f, get, set, bitsOf }) =>
  set('Rd', Value.concat([get('Rn'), get('Rm')]).extract(8 * f.imm4, bitsOf('Rd')));

/** An index past the table gives zero, or for `tbx` leaves the byte as it was. */
const lookUp: Semantics = ({ builder, f, get, set, bitsOf }) => {
  const bits = bitsOf('Rd');
  const compute = (indices: bigint, otherwise: bigint, ...table: bigint[]): bigint => {
    let result = 0n;
    for (let shift = 0n; shift < bits; shift += 8n) {
      const index = Number((indices >> shift) & 0xffn);
      const byte = index < 16 * table.length ? table[index >> 4] >> BigInt(8 * (index & 15)) : otherwise >> shift;
      result |= (byte & 0xffn) << shift;
    }
    return result;
  };
  const table = Array.from({ length: f.count }, (_, next) => get('Rn', next));
  set('Rd', Value.compute(bits, compute, [get('Rm'), f.keeps ? get('Rd') : builder.constant(bits, 0), ...table]));
};

export const SHUFFLE_INSTRUCTIONS: readonly InstructionDefinition[] = [
  ...Object.entries(PERMUTATIONS).flatMap(([name, source], index) =>
    [0, 1].map((second) => {
      const middle = `1110 size:2 0 Rm:5 0 ${second} ${formatBinary(index + 1, 2)} 10`;
      return defineVector(`${name}${second + 1}`, 0, middle, THREE, permute(source, second));
    }),
  ),
  reversal(64, 0, '00000'),
  reversal(32, 1, '00000'),
  reversal(16, 0, '00001'),
  defineVector('ext', 1, '1110 size=00 0 Rm:5 0 imm4:4 0', `${THREE}, #<position>`, extractPair),
  ...['tbl', 'tbx'].flatMap((name, keeps) =>
    [1, 2, 3, 4].map((count) => {
      const middle = `1110 size=00 0 Rm:5 0 ${formatBinary(count - 1, 2)} keeps=${keeps} 00`;
      return defineVector(name, 0, middle, '<Vd.T>, <list.16b>, <Vm.T>', lookUp, { given: { count } });
    }),
  ),
];
