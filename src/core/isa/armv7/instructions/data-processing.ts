// The sixteen operations on a register and a flexible second operand, and the moves of 16-bit constants.
import { addWithCarry, subtractWithBorrow, type Sum } from '../../../machine/arithmetic.ts';
import type { Value } from '../../../machine/value.ts';
import type { Fields } from '../../fixed-width/pattern.ts';
import { MODES } from '../banks.ts';
import { clearThumbBit, type Core } from '../core.ts';
import { LR, PC } from '../registers.ts';
import { formatBinary, defineInstruction, type Semantics, type InstructionDefinition } from '../definition.ts';
import { decodeConstantOperand, shiftByConstant, shiftByRegister, SHIFTS, type Shifted } from '../shifter.ts';
import { returnFromException } from '../status.ts';

/** An operation that gives no carry of its own takes the shifter's. */
type Outcome = Pick<Sum, 'result'> & Partial<Sum>;

interface Operation {
  /** Its opcode in ARM, and in 32-bit Thumb. */
  codes: readonly [number, number?];
  /** A `move` has no first operand, and a `test` no destination. */
  shape?: 'move' | 'test';
  compute(first: Value, second: Value, core: Core): Outcome;
  /** Thumb encodings beside the regular ones: 16-bit, and the odd 32-bit one. */
  constant?: readonly string[];
  register?: readonly string[];
}

function subtract(left: Value, right: Value, carryIn?: Value): Sum {
  const difference = subtractWithBorrow(left, right, carryIn?.not());
  return { ...difference, carry: difference.carry.not() };
}

/** Most 16-bit instructions set the flags, except inside an IT block. */
const FLAGS = 'S=outsideIt';
const inPlace = (opcode: string): string[] => [`010000 ${opcode} Rm:3 Rd:3 ; Rn=Rd ${FLAGS}`];

const OPERATIONS: Record<string, Operation> = {
  and: { codes: [0, 0], compute: (a, b) => ({ result: a.and(b) }), register: inPlace('0000') },
  eor: { codes: [1, 4], compute: (a, b) => ({ result: a.xor(b) }), register: inPlace('0001') },
  sub: {
    codes: [2, 13],
    compute: (a, b) => subtract(a, b),
    constant: [
      '10110000 1 imm@2:7 ; Rd=13 Rn=13',
      `00111 Rd:3 imm:8 ; Rn=Rd ${FLAGS}`,
      `0001111 imm:3 Rn:3 Rd:3 ; ${FLAGS}`,
      '11110 0 1111 01 1110 1000 1111 imm:8 ; Rd=15 Rn=14 S=1',
    ],
    register: [`0001101 Rm:3 Rn:3 Rd:3 ; ${FLAGS}`],
  },
  rsb: { codes: [3, 14], compute: (a, b) => subtract(b, a), constant: [`010000 1001 Rn:3 Rd:3 ; imm=0 ${FLAGS}`] },
  add: {
    codes: [4, 8],
    compute: (a, b) => addWithCarry(a, b),
    constant: [
      '10110000 0 imm@2:7 ; Rd=13 Rn=13',
      '10101 Rd:3 imm@2:8 ; Rn=13',
      '10100 Rd:3 imm@2:8 ; Rn=15',
      `00110 Rd:3 imm:8 ; Rn=Rd ${FLAGS}`,
      `0001110 imm:3 Rn:3 Rd:3 ; ${FLAGS}`,
    ],
    register: [`0001100 Rm:3 Rn:3 Rd:3 ; ${FLAGS}`, '01000100 Rd* Rm*:4 Rd*:3 ; Rn=Rd'],
  },
  adc: { codes: [5, 10], compute: (a, b, core) => addWithCarry(a, b, core.read('c')), register: inPlace('0101') },
  sbc: { codes: [6, 11], compute: (a, b, core) => subtract(a, b, core.read('c')), register: inPlace('0110') },
  rsc: { codes: [7], compute: (a, b, core) => subtract(b, a, core.read('c')) },
  tst: {
    codes: [8, 0],
    shape: 'test',
    compute: (a, b) => ({ result: a.and(b) }),
    register: ['010000 1000 Rm:3 Rn:3'],
  },
  teq: { codes: [9, 4], shape: 'test', compute: (a, b) => ({ result: a.xor(b) }) },
  cmp: {
    codes: [10, 13],
    shape: 'test',
    compute: (a, b) => subtract(a, b),
    constant: ['00101 Rn:3 imm:8'],
    register: ['010000 1010 Rm:3 Rn:3', '01000101 Rn Rm:4 Rn:3'],
  },
  cmn: { codes: [11, 8], shape: 'test', compute: (a, b) => addWithCarry(a, b), register: ['010000 1011 Rm:3 Rn:3'] },
  orr: { codes: [12, 2], compute: (a, b) => ({ result: a.or(b) }), register: inPlace('1100') },
  mov: {
    codes: [13, 2],
    shape: 'move',
    compute: (_, b) => ({ result: b }),
    constant: [`00100 Rd:3 imm:8 ; ${FLAGS}`],
    register: ['01000110 Rd* Rm*:4 Rd*:3', `000 type:2 amount:5 Rm:3 Rd:3 ; type!=3 ${FLAGS}`],
  },
  bic: { codes: [14, 1], compute: (a, b) => ({ result: a.and(b.not()) }), register: inPlace('1110') },
  mvn: {
    codes: [15, 3],
    shape: 'move',
    compute: (_, b) => ({ result: b.not() }),
    register: [`010000 1111 Rm:3 Rd:3 ; ${FLAGS}`],
  },
  orn: { codes: [-1, 3], compute: (a, b) => ({ result: a.or(b.not()) }) },
};

function writePc(core: Core, value: Value, restoresStatus: boolean): void {
  if (restoresStatus) {
    if (core.mode === MODES.hyp) core.refuse();
    else returnFromException(core, value);
    return;
  }
  const { origin } = value;
  const isLink = origin.kind === 'register' && origin.register === core.register(LR);
  core.goTo(core.thumb ? clearThumbBit(value) : core.interwork(value), isLink);
}

function createSemantics(name: string, secondOperand: (core: Core, fields: Fields) => Shifted): Semantics {
  const operation = OPERATIONS[name];
  return (core, fields) => {
    const { Rd, Rn, S } = fields;
    const first = operation.shape === 'move' ? core.word(0) : 'imm' in fields ? core.base(Rn) : core.get(Rn);
    const second = secondOperand(core, fields);
    const { result, carry, overflow } = operation.compute(first, second.value, core);
    if (Rd === PC) return writePc(core, result, S === 1);
    if (operation.shape === 'test') {
      const against = name === 'cmn' ? second.value.neg() : second.value;
      core.builder.compares(first, against, name === 'tst' ? 'bits' : 'integer');
    } else {
      core.set(Rd, result);
      if (!S) return;
    }
    const carryOut = carry ?? second.carry?.();
    core.setSignAndZero(result);
    if (carryOut) core.write('c', carryOut);
    if (overflow) core.write('v', overflow);
  };
}

/** The spellings and encodings that only some operations have, by form. */
const SHIFT_SPELLINGS = [
  'mov<S> <Rd>, <Rm> ; type=0 amount=0',
  'rrx<S> <Rd>, <Rm> ; type=3 amount=0',
  ...SHIFTS.map((shift, type) => `${shift}<S> {<Rd>, }<Rm>, #<amount> ; type=${type}`),
];
const THUMB_SHIFTS = [
  ...['0010', '0011', '0100', '0111'].map((opcode, type) => `010000 ${opcode} Rs:3 Rd:3 ; Rm=Rd type=${type} ${FLAGS}`),
  '11111010 0 type:2 S Rm:4 1111 Rd:4 0000 Rs:4',
];

function defineOperation(name: string): InstructionDefinition[] {
  const { codes, shape, constant = [], register = [] } = OPERATIONS[name];
  const [armCode, thumbCode] = codes;
  const head = { move: `${name}<S> <Rd>`, test: `${name} <Rn>`, full: `${name}<S> {<Rd>, }<Rn>` }[shape ?? 'full'];
  const S = shape === 'test' ? '1' : 'S';
  const Rn = (field: string, absent: string): string => (shape === 'move' ? absent : field);
  const Rd = (field: string, absent: string): string => (shape === 'test' ? absent : field);
  const arm = (immediate: number, operand: string, pc = '*'): string[] =>
    armCode < 0
      ? []
      : [
          `cond:4 00 ${immediate} ${formatBinary(armCode, 4)} ${S} ${Rn(`Rn${pc}:4`, '0000')} ${Rd(`Rd${pc}:4`, '0000')} ${operand}`,
        ];
  const thumb = (prefix: string, middle: string, operand: string): string[] =>
    thumbCode === undefined
      ? []
      : [
          `${prefix} ${formatBinary(thumbCode, 4)} ${S} ${Rn('Rn:4', '1111')} 0 ${middle} ${Rd('Rd:4', '1111')} ${operand}`,
        ];
  const isMove = name === 'mov';
  const definitions = [
    defineInstruction({
      syntax: [
        `${head}, #<constant>{, <rotation>}`,
        ...(name === 'add' ? ['adr <Rd>, <nearby> ; Rn=15'] : []),
        ...(name === 'rsb' ? ['neg<S> <Rd>, <Rn> ; imm=0'] : []),
      ],
      arm: arm(1, 'rotated:12'),
      thumb: [...constant, ...thumb('11110 modified 0', 'modified:3', 'modified:8')],
      semantics: createSemantics(name, decodeConstantOperand),
    }),
    defineInstruction({
      syntax: [...(isMove ? SHIFT_SPELLINGS : []), `${head}, <Rm>{, <shift>}`],
      arm: arm(0, 'amount:5 type:2 0 Rm*:4'),
      thumb: [...register, ...thumb('1110101', 'amount:3', 'amount:2 type:2 Rm:4')],
      semantics: createSemantics(name, shiftByConstant),
    }),
    defineInstruction({
      syntax: [
        ...(isMove ? SHIFTS.map((shift, type) => `${shift}<S> {<Rd>, }<Rm>, <Rs> ; type=${type}`) : []),
        `${head}, <Rm>, <type> <Rs>`,
      ],
      arm: arm(0, 'Rs:4 0 type:2 1 Rm:4', ''),
      thumb: isMove ? THUMB_SHIFTS : [],
      semantics: createSemantics(name, shiftByRegister),
    }),
  ];
  return definitions.filter(({ encodings }) => encodings.length > 0);
}

function defineWideMove(name: string, top: number, semantics: Semantics): InstructionDefinition {
  return defineInstruction({
    syntax: `${name} <Rd>, #<imm>`,
    arm: `cond:4 0011 0 ${top} 00 imm:4 Rd:4 imm:12`,
    thumb: `11110 imm@11 10 ${top} 100 imm@12:4 0 imm:3 Rd:4 imm:8`,
    semantics,
  });
}

export const DATA_PROCESSING: InstructionDefinition[] = [
  ...Object.keys(OPERATIONS).flatMap(defineOperation),
  ...Object.entries({ add: '00000', sub: '01010' }).map(([name, opcode]) =>
    defineInstruction({
      syntax: `${name}w {<Rd>, }<Rn>, #<imm>`,
      thumb: `11110 imm 1 ${opcode} Rn*:4 0 imm:3 Rd:4 imm:8`,
      semantics: createSemantics(name, decodeConstantOperand),
    }),
  ),
  defineWideMove('movw', 0, createSemantics('mov', decodeConstantOperand)),
  defineWideMove('movt', 1, (core, { Rd, imm }) =>
    core.set(Rd, core.get(Rd).insert(16, core.builder.constant(16, imm))),
  ),
];
