// Between floating-point formats, and between floating-point and general registers.
import * as float from '../../../machine/float/index.ts';
import type { Execution, Semantics } from '../execution.ts';
import { formatBinary, type InstructionDefinition } from '../definition.ts';
import { defineInstruction } from './operands.ts';
import { getControl, fromInteger, toInteger, type Conversion, type RoundingLetter } from './operations.ts';

const FORMATS = Object.entries({ S: '00', D: '01', H: '11' });

const FORMAT_INSTRUCTIONS = FORMATS.flatMap(([from, ftype]) =>
  FORMATS.filter(([to]) => to !== from).map(([to, opc]) =>
    defineInstruction('fcvt', `000 11110 ${ftype} 1 0001 ${opc} 10000 Rn:5 Rd:5`, `<${to}d>, <${from}n>`, (x) =>
      x.set('Rd', float.convert(x.get('Rn'), x.bitsOf('Rd'), getControl(x.builder))),
    ),
  ),
);

function getConversion({ f, bitsOf, number }: Execution): Conversion {
  return { unsigned: f.U, bits: bitsOf('Rd'), fractionBits: 'scale' in f ? number('fbits') : 0 };
}

/** `mode` is the encoding's rmode and opcode fields, but for their last bit. */
function defineIntegerConversions(
  name: string,
  mode: string,
  operands: string,
  semantics: Semantics,
  hasFixedPoint: boolean,
): InstructionDefinition[] {
  return ['s', 'u'].flatMap((letter, U) => {
    const mnemonic = name.replace('?', letter);
    const whole = defineInstruction(
      mnemonic,
      `sf 00 11110 0 sz 1 ${mode} U=${U} 000000 Rn:5 Rd:5`,
      operands,
      semantics,
    );
    if (!hasFixedPoint) return whole;
    const encoding = `sf 00 11110 0 sz 0 ${mode} U=${U} scale:6 Rn:5 Rd:5`;
    return [whole, defineInstruction(mnemonic, encoding, `${operands}, #<fbits>`, semantics)];
  });
}

function defineToIntegerConversions(letter: RoundingLetter, code: number): InstructionDefinition[] {
  const semantics: Semantics = (x) => x.set('Rd', toInteger(x.builder, x.get('Rn'), letter, getConversion(x)));
  return defineIntegerConversions(
    `fcvt${letter}?`,
    `${formatBinary(code & 3, 2)} ${code >> 2} 0`,
    '<Rd>, <Fn>',
    semantics,
    letter === 'z',
  );
}

const convertInteger: Semantics = (x) => x.set('Rd', fromInteger(x.builder, x.get('Rn'), getConversion(x)));
const copy: Semantics = ({ get, set }) => set('Rd', get('Rn'));
const TOP_HALF = { given: { size: 3 } };

export const CONVERSION_INSTRUCTIONS: readonly InstructionDefinition[] = [
  ...FORMAT_INSTRUCTIONS,
  ...(['n', 'p', 'm', 'z', 'a'] as const).flatMap(defineToIntegerConversions),
  ...defineIntegerConversions('?cvtf', '00 01', '<Fd>, <Rn>', convertInteger, true),
  ...[0, 1].flatMap((long) => {
    const encoding = (toFloat: number): string =>
      `sf=${long} 00 11110 0 sz=${long} 1 00 11 ${toFloat} 000000 Rn:5 Rd:5`;
    return [
      defineInstruction('fmov', encoding(0), '<Rd>, <Fn>', copy),
      defineInstruction('fmov', encoding(1), ['<Fd>, <Rn>', '~<Fd>, #<0.0> | Rn=31'], copy),
    ];
  }),
  defineInstruction(
    'fmov',
    '1 00 11110 10 1 01 110 000000 Rn:5 Rd:5',
    '<Xd>, <Vn.Ts>[1]',
    ({ get, set }) => set('Rd', get('Rn').extract(64, 64)),
    TOP_HALF,
  ),
  defineInstruction(
    'fmov',
    '1 00 11110 10 1 01 111 000000 Rn:5 Rd:5',
    '<Vd.Ts>[1], <Xn>',
    ({ get, set }) => set('Rd', get('Rd').insert(64, get('Rn'))),
    TOP_HALF,
  ),
];
