// Addition, subtraction, multiplication, division, and choices by condition.
import { addWithCarry, subtractWithBorrow } from '../../../machine/arithmetic.ts';
import { extend } from '../../../machine/saturation.ts';
import type { Value } from '../../../machine/value.ts';
import type { Fields } from '../../fixed-width/pattern.ts';
import { evaluateCondition, read, setFlags, setFlagsIf, type Execution, type Semantics } from '../execution.ts';
import type { FormText, InstructionDefinition } from '../definition.ts';
import { defineInstruction, getWidth } from './operands.ts';
import { readShiftedRegister } from './shifts.ts';

/** Adds, or subtracts if the definition's `op` is set. */
function sum({ f }: Execution, left: Value, right: Value, carryIn?: Value): { result: Value; flags: Value[] } {
  const { result, carry, overflow } = f.op
    ? subtractWithBorrow(left, right, carryIn?.not())
    : addWithCarry(left, right, carryIn);
  return { result, flags: [result.sign, result.eq(0), f.op ? carry.not() : carry, overflow] };
}

function addOrSubtract(x: Execution, right: Value, carryIn?: Value): void {
  const { builder, f, get, set } = x;
  const left = get('Rn');
  const { result, flags } = sum(x, left, right, carryIn);
  set('Rd', result);
  if (!f.S) return;
  setFlags(builder, flags);
  if (f.Rd === 31 && !carryIn) builder.compares(left, f.op ? right : right.neg());
}

function addImmediate(x: Execution): void {
  const { builder, f, get, set } = x;
  if (f.S || f.imm12) addOrSubtract(x, builder.constant(getWidth(f), f.imm12 << (12 * f.sh)));
  else set('Rd', get('Rn'));
}

function addExtended(x: Execution): void {
  const { f, get } = x;
  const part = get('Rm').resize(Math.min(8 << (f.option & 3), getWidth(f)));
  addOrSubtract(x, extend(part, getWidth(f), f.option >= 4).shl(f.imm3));
}

const ADD_NAMES = ['add', 'adds', 'sub', 'subs'];

function defineAddSubtract(name: string, index: number): InstructionDefinition[] {
  const [op, S] = [index >> 1, index & 1];
  const head = `sf op=${op} S=${S}`;
  const Rd = S ? '<Rd>' : '<Rd|SP>';
  /** The full form, after the comparison that it is when the result is thrown away. */
  const spell = (rest: string, implies = '', subtracts = op, destination = Rd): string[] => [
    ...(S ? [`${subtracts ? 'cmp' : 'cmn'} ${rest} | Rd=31 ${implies}`] : []),
    `${ADD_NAMES[subtracts * 2 + S]} ${destination}, ${rest} | ${implies}`,
  ];
  const printedIf = (test: (f: Fields) => unknown, texts: string[]): FormText[] => texts.map((text) => [text, test]);
  const namesSp = (f: Fields): boolean => f.Rn === 31 || (!S && f.Rd === 31);
  const isLong = (f: Fields): boolean => f.sf === 1 && (f.option & 3) === 3;
  const shifted = '<Rm>{, <shift> #<amount>}';
  const carrying = `${op ? 'sbc' : 'adc'}${S ? 's' : ''}`;
  return [
    defineInstruction(
      name,
      `${head} 100010 sh imm12:12 Rn:5 Rd:5`,
      [
        ...printedIf(namesSp, index ? [] : ['mov <Rd|SP>, <Rn|SP> | sh=0 imm12=0']),
        ...spell('<Rn|SP>, #<imm12>{, lsl #<0|12>}'),
        ...[
          ...spell('<Rn|SP>, #<imm12*4096>', 'sh=1'),
          ...spell('<Rn|SP>, #<-imm12>{, lsl #<0|12>}', '', 1 - op),
          ...spell('<Rn|SP>, #<-imm12*4096>', 'sh=1', 1 - op),
        ].map((text) => `~${text}`),
      ],
      addImmediate,
    ),
    defineInstruction(
      name,
      `${head} 01011 shift:2 0 Rm:5 imm6:6 Rn:5 Rd:5`,
      spell(`<Rn>, ${shifted}`, '', op, '<Rd>').toSpliced(
        S,
        0,
        ...(op ? [`neg${S ? 's' : ''} <Rd>, ${shifted} | Rn=31`] : []),
      ),
      (x) => addOrSubtract(x, readShiftedRegister(x)),
      { valid: (f) => f.shift < 3 },
    ),
    defineInstruction(
      name,
      `${head} 01011 001 Rm:5 option:3 imm3:3 Rn:5 Rd:5`,
      [
        ...printedIf(namesSp, spell('<Rn|SP>, <Rm>{, lsl #<0-4>}', 'sf=1 option=3')),
        ...printedIf(namesSp, spell('<Rn|SP>, <Rm>{, lsl #<0-4>}', 'sf=0 option=2')),
        ...printedIf(isLong, spell('<Rn|SP>, <Xm>, <extend>{ #<0-4>}', 'sf=1')),
        ...printedIf((f) => !isLong(f), spell('<Rn|SP>, <Wm>, <extend>{ #<0-4>}')),
      ],
      addExtended,
    ),
    defineInstruction(
      carrying,
      `${head} 11010000 Rm:5 000000 Rn:5 Rd:5`,
      [...(op ? [`ngc${S ? 's' : ''} <Rd>, <Rm> | Rn=31`] : []), '<Rd>, <Rn>, <Rm>'],
      (x) => addOrSubtract(x, x.get('Rm'), read(x.builder, 'c')),
    ),
  ];
}

function defineConditionalCompares(name: string, op: number): InstructionDefinition[] {
  const compare = (x: Execution, right: Value): void => setFlagsIf(x, sum(x, x.get('Rn'), right).flags);
  return [
    defineInstruction(name, `sf op=${op} 1 11010010 Rm:5 cond:4 00 Rn:5 0 nzcv:4`, '<Rn>, <Rm>, #<nzcv>, <cond>', (x) =>
      compare(x, x.get('Rm')),
    ),
    defineInstruction(
      name,
      `sf op=${op} 1 11010010 imm5:5 cond:4 10 Rn:5 0 nzcv:4`,
      '<Rn>, #<imm5>, #<nzcv>, <cond>',
      (x) => compare(x, x.constant('imm5', getWidth(x.f))),
    ),
  ];
}

function select(
  name: string,
  code: number,
  otherwise: (value: Value) => Value,
  same?: string,
  zero?: string,
): InstructionDefinition {
  return defineInstruction(
    name,
    `sf ${code >> 1} 0 11010100 Rm:5 cond:4 0 ${code & 1} Rn:5 Rd:5`,
    [
      ...(zero ? [`${zero} <Rd>, <!cond> | Rn=31 Rm=31`] : []),
      ...(same ? [`${same} <Rd>, <Rn>, <!cond> | Rm=Rn`] : []),
      '<Rd>, <Rn>, <Rm>, <cond>',
    ],
    (x) => x.set('Rd', evaluateCondition(x).select(x.get('Rn'), otherwise(x.get('Rm')))),
  );
}

const multiplyAdd: Semantics = ({ f, get, set }) => {
  const [left, right] = ['Rn', 'Rm'].map((field) => extend(get(field), getWidth(f), !f.U));
  const product = left.mul(right);
  if (f.o0) set('Rd', get('Ra').sub(product));
  else set('Rd', f.Ra === 31 ? product : get('Ra').add(product));
};

function multiply(name: string, alias: string, kind: string, o0: number): InstructionDefinition {
  const factors = kind.startsWith('sf=') ? '<Rd>, <Wn>, <Wm>' : '<Rd>, <Rn>, <Rm>';
  const forms = [`${alias} ${factors} | Ra=31`, `${factors}, <Ra>`];
  return defineInstruction(name, `${kind} Rm:5 o0=${o0} Ra:5 Rn:5 Rd:5`, forms, multiplyAdd);
}

function defineTwoSource(
  name: string,
  encoding: string,
  operation: 'divU' | 'divS' | 'mulHighS' | 'mulHighU',
): InstructionDefinition {
  return defineInstruction(name, `${encoding} Rn:5 Rd:5`, '<Rd>, <Rn>, <Rm>', ({ get, set }) =>
    set('Rd', get('Rn')[operation](get('Rm'))),
  );
}

export const ARITHMETIC_INSTRUCTIONS: readonly InstructionDefinition[] = [
  ...ADD_NAMES.flatMap(defineAddSubtract),
  ...['ccmn', 'ccmp'].flatMap(defineConditionalCompares),
  select('csel', 0, (value) => value),
  select('csinc', 1, (value) => value.add(1), 'cinc', 'cset'),
  select('csinv', 2, (value) => value.not(), 'cinv', 'csetm'),
  select('csneg', 3, (value) => value.neg(), 'cneg'),
  multiply('madd', 'mul', 'sf 00 11011 000', 0),
  multiply('msub', 'mneg', 'sf 00 11011 000', 1),
  multiply('smaddl', 'smull', 'sf=1 00 11011 U=0 01', 0),
  multiply('smsubl', 'smnegl', 'sf=1 00 11011 U=0 01', 1),
  multiply('umaddl', 'umull', 'sf=1 00 11011 U=1 01', 0),
  multiply('umsubl', 'umnegl', 'sf=1 00 11011 U=1 01', 1),
  defineTwoSource('smulh', 'sf=1 00 11011 010 Rm:5 0 11111', 'mulHighS'),
  defineTwoSource('umulh', 'sf=1 00 11011 110 Rm:5 0 11111', 'mulHighU'),
  defineTwoSource('udiv', 'sf 00 11010110 Rm:5 000010', 'divU'),
  defineTwoSource('sdiv', 'sf 00 11010110 Rm:5 000011', 'divS'),
  defineInstruction('adr', '0 imm21.low:2 10000 imm21:19 Rd:5', '<Xd>, <label21>', ({ set, number }) =>
    set('Rd', number('label21')),
  ),
  defineInstruction('adrp', '1 imm21.low:2 10000 imm21:19 Rd:5', '<Xd>, <page>', ({ builder, set, number }) => {
    builder.annotation = { kind: 'page' };
    set('Rd', number('page'));
  }),
];
