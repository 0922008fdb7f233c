// The multiplies meant for signal processing: of halfwords, in pairs, or for the top of the product.
import { Value } from '../../../machine/value.ts';
import type { Fields } from '../../fixed-width/pattern.ts';
import type { Core } from '../core.ts';
import type { InstructionDefinition } from '../definition.ts';
import { accumulated, long, op, PLAIN, short, whole, type Endings, type Product } from './multiply.ts';

const half = (value: Value, top: number): Value => value.extract(16 * top, 16).signExtend(64);
const halves: Product = (core, { Rn, Rm, N, M }) => half(core.get(Rn), N).mul(half(core.get(Rm), M));
const wordByHalf: Product = (core, { Rn, Rm, M }) =>
  core
    .get(Rn)
    .signExtend(64)
    .mul(half(core.get(Rm), M))
    .sar(16);

/** Two products of halves, added or subtracted; `M` swaps the second operand's halves. */
const dual =
  (combine: 'add' | 'sub'): Product =>
  (core, { Rn, Rm, M }) => {
    const [n, m] = [core.get(Rn), core.get(Rm)];
    const [low, high] = [0, 1].map((top) => half(n, top).mul(half(m, top ^ M)));
    return low[combine](high);
  };

const BOTH_HALVES: Endings = { bb: 'N=0 M=0', bt: 'N=0 M=1', tb: 'N=1 M=0', tt: 'N=1 M=1' };
const ONE_HALF: Endings = { b: 'M=0', t: 'M=1' };
const SWAPS: Endings = { '': 'M=0', x: 'M=1' };
const ROUNDS: Endings = { '': 'M=0', r: 'M=1' };

/** Adds Ra, if there is one, and sets Q if the sum needs more than 32 bits. */
const checked =
  (product: Product): Product =>
  (core, fields) => {
    const sum = product(core, fields).add('Ra' in fields ? core.get(fields.Ra).signExtend(64) : 0);
    core.noteSaturation(sum.ne(sum.extract(0, 32).signExtend(64)));
    return sum;
  };

const highWord =
  (combine: 'add' | 'sub'): Product =>
  (core, fields) => {
    const start = Value.concat([core.word(fields.M << 31), 'Ra' in fields ? core.get(fields.Ra) : core.word(0)]);
    return start[combine](whole(true)(core, fields)).extract(32, 32);
  };

const plusBothWords: Product = (core, fields) =>
  [fields.RdLo, fields.RdHi].reduce((sum, word) => sum.add(core.get(word).zeroExtend(64)), whole(false)(core, fields));

function sumOfDifferences(core: Core, { Rn, Rm }: Fields): Value {
  const [left, right] = [Rn, Rm].map((number) => core.get(number).lanes(8));
  const distances = left.map((a, lane) => a.ltU(right[lane]).select(right[lane].sub(a), a.sub(right[lane])));
  return distances.map((distance) => distance.zeroExtend(32)).reduce((sum, distance) => sum.add(distance));
}

export const MEDIA_MULTIPLY: InstructionDefinition[] = [
  short(op('smul', BOTH_HALVES, '00010110 | 1 M N 0 | 0001 | 00 N M'), halves, '0000'),
  short(op('smla', BOTH_HALVES, '00010000 | 1 M N 0 | 0001 | 00 N M'), checked(halves)),
  short(op('smulw', ONE_HALF, '00010010 | 1 M 10 | 0011 | 000 M'), wordByHalf, '0000'),
  short(op('smlaw', ONE_HALF, '00010010 | 1 M 00 | 0011 | 000 M'), checked(wordByHalf)),
  short(op('smuad', SWAPS, '01110000 | 00 M 1 | 0010 | 000 M'), checked(dual('add')), '1111'),
  short(op('smlad', SWAPS, '01110000 | 00 M 1 | 0010 | 000 M'), checked(dual('add'))),
  short(op('smusd', SWAPS, '01110000 | 01 M 1 | 0100 | 000 M'), dual('sub'), '1111'),
  short(op('smlsd', SWAPS, '01110000 | 01 M 1 | 0100 | 000 M'), checked(dual('sub'))),
  short(op('smmul', ROUNDS, '01110101 | 00 M 1 | 0101 | 000 M'), highWord('add'), '1111'),
  short(op('smmla', ROUNDS, '01110101 | 00 M 1 | 0101 | 000 M'), highWord('add')),
  short(op('smmls', ROUNDS, '01110101 | 11 M 1 | 0110 | 000 M'), highWord('sub')),
  short(op('usad8', PLAIN, '01111000 | 0001 | 0111 | 0000'), sumOfDifferences, '1111'),
  short(op('usada8', PLAIN, '01111000 | 0001 | 0111 | 0000'), (core, f) =>
    sumOfDifferences(core, f).add(core.get(f.Ra)),
  ),
  long(op('umaal', PLAIN, '00000100 | 1001 | 1110 | 0110'), plusBothWords),
  long(op('smlal', BOTH_HALVES, '00010100 | 1 M N 0 | 1100 | 10 N M'), accumulated(halves)),
  long(op('smlald', SWAPS, '01110100 | 00 M 1 | 1100 | 110 M'), accumulated(dual('add'))),
  long(op('smlsld', SWAPS, '01110100 | 01 M 1 | 1101 | 110 M'), accumulated(dual('sub'))),
];
