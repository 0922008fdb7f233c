// Operands of the floating-point and vector definitions.
import type { Fields } from '../../fixed-width/pattern.ts';
import { INTEGER_OPERANDS } from '../integer/operands.ts';
import {
  defineDerived,
  defineChoice,
  defineScaled,
  type Operand,
  type RegisterOperand,
  type OperandSyntax,
} from '../operand.ts';
import { SIZE_LETTERS } from '../registers.ts';
import { createRowFactory } from '../definition.ts';

/** The logarithm of a lane's size in bytes. Floating-point definitions give it by `sz`, and the others by `size`. */
function getLaneSize(f: Fields): number {
  return 'sz' in f ? f.sz + 2 : f.size;
}

export function getLaneBits(f: Fields): number {
  return 8 << getLaneSize(f);
}

const SIZE = ['size', 'sz'];

function createScalarOperand(field: string, fields: string[], size: (f: Fields) => number): RegisterOperand {
  return { kind: 'register', field, fields, view: (f) => SIZE_LETTERS[size(f)] + f[field] };
}

/** A vector of 64 bits is the d register. */
function createVectorOperand(field: string, fields: string[], arrangement: OperandSyntax<string>): RegisterOperand {
  const view: OperandSyntax<string> = (f) => {
    const text = arrangement(f);
    return text && (/^(8b|4h|2s|1d)$/.test(text) ? 'd' : 'v') + f[field];
  };
  return { kind: 'register', field, fields, view, arrangement };
}

function arrange(size: number, Q: number): string | undefined {
  return size < 4 ? (8 << Q) / 2 ** size + SIZE_LETTERS[size] : undefined;
}

const plain: OperandSyntax<string> = (f) => (getLaneSize(f) < 3 || f.Q ? arrange(getLaneSize(f), f.Q) : undefined);
const oneLane: OperandSyntax<string> = (f) => SIZE_LETTERS[getLaneSize(f)];

/** `F` is a scalar of the lane size. After `V`, `T` is the definition's arrangement, with `w` for wide and `s` for one lane. */
function createRegisterOperands(role: string): [string, Operand][] {
  const field = `R${role}`;
  return [
    [`F${role}`, createScalarOperand(field, SIZE, getLaneSize)],
    [`Fw${role}`, createScalarOperand(field, SIZE, (f) => getLaneSize(f) + 1)],
    ...Array.from(SIZE_LETTERS, (letter, size): [string, Operand] => [
      letter.toUpperCase() + role,
      createScalarOperand(field, [], () => size),
    ]),
    [`V${role}.T`, createVectorOperand(field, [...SIZE, 'Q'], plain)],
    [`V${role}.Tw`, createVectorOperand(field, SIZE, (f) => arrange(getLaneSize(f) + 1, 1))],
    [`V${role}.Tpairs`, createVectorOperand(field, [...SIZE, 'Q'], (f) => arrange(getLaneSize(f) + 1, f.Q))],
    [`V${role}.Ts`, createVectorOperand(field, [], oneLane)],
    [`V${role}.2T`, createVectorOperand(field, SIZE, (f) => `2${SIZE_LETTERS[getLaneSize(f)]}`)],
  ];
}

/** Each bit of `imm8` fills one byte. */
export function expandByteMask({ imm8 }: Fields): bigint {
  return BigInt(`0x${imm8.toString(2).replace(/./g, (bit) => (bit === '1' ? 'ff' : '00'))}`);
}

export const defineInstruction = createRowFactory({
  ...INTEGER_OPERANDS,
  ...Object.fromEntries(['d', 'n', 'm', 'a', 't', 't2'].flatMap(createRegisterOperands)),
  'list.T': { ...createVectorOperand('Rt', ['size', 'Q'], (f) => arrange(f.size, f.Q)), list: true },
  'list.Ts': { ...createVectorOperand('Rt', [], oneLane), list: true },
  'list.16b': { ...createVectorOperand('Rn', [], () => '16b'), list: true },
  Xstep: { kind: 'register', field: 'Rm', fields: [], view: (f) => (f.Rm < 31 ? `x${f.Rm}` : undefined) },
  2: defineChoice('Q', ' 2'),
  index: defineScaled('index'),
  index2: defineScaled('index2'),
  float: { kind: 'float', fields: ['imm8'] },
  '0.0': { kind: 'float', fields: [] },
  fbits: defineDerived('scale', (f) => (f.sf || f.scale >= 32 ? 64 - f.scale : undefined)),
  up: defineScaled('shift'),
  down: defineDerived('shift', (f) => getLaneBits(f) - f.shift),
  bits: { kind: 'derived', fields: [], value: getLaneBits },
  imm8: defineScaled('imm8'),
  'signed-byte': defineScaled('imm8', 1, 8),
  bytemask: { ...defineDerived('imm8', expandByteMask), wraps: () => 64, scheme: 'byte-mask' },
  bytes: defineScaled('bytes', 8),
  '8|16': defineDerived('bytes', (f) => 8 << f.bytes),
  position: defineDerived('imm4', (f) => (f.imm4 < 8 << f.Q ? f.imm4 : undefined)),
  length: { kind: 'derived', fields: [], value: (f) => f.count << (f.whole ? 3 + f.Q : f.size) },
});
