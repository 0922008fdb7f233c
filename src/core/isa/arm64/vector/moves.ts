// Constants, and copies of one lane.
import { extend } from '../../../machine/saturation.ts';
import type { Value } from '../../../machine/value.ts';
import { expandFloatImmediate } from '../../fixed-width/float-immediate.ts';
import type { Execution, Semantics } from '../execution.ts';
import { expandByteMask, getLaneBits, defineInstruction } from '../float/operands.ts';
import type { InstructionDefinition } from '../definition.ts';
import { getLane, repeat } from './lanes.ts';

type Combine = (x: Execution, constant: Value) => Value;

/** In the order of the lowest bit of `cmode`, then `op`. */
const COMBINE: Record<string, Combine> = {
  movi: (_, constant) => constant,
  mvni: (_, constant) => constant.not(),
  orr: ({ get }, constant) => get('Rd').or(constant),
  bic: ({ get }, constant) => get('Rd').and(constant.not()),
};

/** `mode` is Q and op, a bar, and cmode. */
function defineConstantMove(
  name: string,
  mode: string,
  size: number,
  forms: string | string[],
  lane: (x: Execution) => number | bigint,
): InstructionDefinition {
  const semantics: Semantics = (x) => {
    const constant = repeat(x.builder.constant(getLaneBits(x.f), lane(x)), x.bitsOf('Rd')).from({ kind: 'constant' });
    x.set('Rd', name in COMBINE ? COMBINE[name](x, constant) : constant);
  };
  const encoding = `0 ${mode.replace('|', '0111100000 imm8:3')} 01 imm8:5 Rd:5`;
  return defineInstruction(name, encoding, forms, semantics, { given: { size } });
}

const SHIFTED = '<Vd.T>, #<imm8>{, lsl #<bytes>}';
const shifted = ({ f }: Execution): number => f.imm8 << (8 * f.bytes);
const shiftedInOnes = ({ f }: Execution): number => ((f.imm8 + 1) << (8 << f.bytes)) - 1;
const floatConstant = ({ f }: Execution): bigint => expandFloatImmediate(f.imm8, getLaneBits(f));

const CONSTANT_INSTRUCTIONS = [
  ...Object.keys(COMBINE).flatMap((name, code) => [
    defineConstantMove(name, `Q ${code & 1} | 0 bytes:2 ${code >> 1}`, 2, SHIFTED, shifted),
    defineConstantMove(name, `Q ${code & 1} | 10 bytes ${code >> 1}`, 1, SHIFTED, shifted),
  ]),
  defineConstantMove('movi', 'Q 0 | 110 bytes', 2, '<Vd.T>, #<imm8>, msl #<8|16>', shiftedInOnes),
  defineConstantMove('mvni', 'Q 1 | 110 bytes', 2, '<Vd.T>, #<imm8>, msl #<8|16>', shiftedInOnes),
  defineConstantMove(
    'movi',
    'Q 0 | 1110',
    0,
    ['<Vd.T>, #<imm8>{, lsl #<0>}', '~<Vd.T>, #<signed-byte>'],
    ({ f }) => f.imm8,
  ),
  defineConstantMove('movi', 'Q=0 1 | 1110', 3, '<Dd>, #<bytemask>', ({ f }) => expandByteMask(f)),
  defineConstantMove('movi', 'Q=1 1 | 1110', 3, '<Vd.T>, #<bytemask>', ({ f }) => expandByteMask(f)),
  defineConstantMove('fmov', 'Q 0 | 1111', 2, '<Vd.T>, #<float>', floatConstant),
  defineConstantMove('fmov', 'Q=1 1 | 1111', 3, '<Vd.T>, #<float>', floatConstant),
];

const fromLane = (x: Execution): Value => getLane(x, 'Rn');
const fromGeneral = ({ f, get }: Execution): Value => get('Rn').resize(getLaneBits(f));

function duplicate(source: (x: Execution) => Value): Semantics {
  return (x) => x.set('Rd', repeat(source(x), x.bitsOf('Rd')));
}

function insert(source: (x: Execution) => Value): Semantics {
  return (x) => x.set('Rd', x.get('Rd').insert(x.f.index * getLaneBits(x.f), source(x)));
}

function extract(signed: boolean): Semantics {
  return (x) => x.set('Rd', extend(fromLane(x), x.bitsOf('Rd'), signed));
}

/** The position of the lowest one bit in `imm5` gives the lane size, and the bits above it the lane. */
function defineLaneMoves(size: number): InstructionDefinition[] {
  const zeros = '0'.repeat(size);
  const declare = (
    name: string,
    head: string,
    imm4: string,
    forms: string[],
    semantics: Semantics,
  ): InstructionDefinition =>
    defineInstruction(name, `${head} 1110000 index:${4 - size} 1${zeros} 0 ${imm4} 1 Rn:5 Rd:5`, forms, semantics, {
      given: { size, ...(head.includes('sf') ? {} : { sf: Number(size === 3) }) },
    });
  const withMov = (operands: string): string[] => [`mov ${operands}`, operands];
  const [source, target] = ['<Vn.Ts>[<index>]', '<Vd.Ts>[<index>]'];
  const toGeneral = `<Rd>, ${source}`;
  const fromOtherLane = insert((x) => getLane(x, 'Rn', x.f.index2));
  return [
    declare('dup', '0 Q 0 0', '0000', [`<Vd.T>, ${source}`], duplicate(fromLane)),
    declare('dup', '0 Q 0 0', '0001', ['<Vd.T>, <Rn>'], duplicate(fromGeneral)),
    declare('dup', '0 1 0 1', '0000', withMov(`<Fd>, ${source}`), duplicate(fromLane)),
    declare('ins', '0 1 0 0', '0011', withMov(`${target}, <Rn>`), insert(fromGeneral)),
    declare('ins', '0 1 1 0', `index2:${4 - size} ${zeros}`, withMov(`${target}, <Vn.Ts>[<index2>]`), fromOtherLane),
    declare('umov', `0 ${Number(size === 3)} 0 0`, '0111', withMov(toGeneral).slice(size < 2 ? 1 : 0), extract(false)),
    ...(size < 3 ? [declare('smov', `0 ${size < 2 ? 'sf' : 'sf=1'} 0 0`, '0101', [toGeneral], extract(true))] : []),
  ];
}

export const VECTOR_MOVE_INSTRUCTIONS: readonly InstructionDefinition[] = [
  ...CONSTANT_INSTRUCTIONS,
  ...[0, 1, 2, 3].flatMap(defineLaneMoves),
];
