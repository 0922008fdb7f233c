import { ALWAYS, CONDITIONS } from '../../fixed-width/conditions.ts';
import type { Fields } from '../../fixed-width/pattern.ts';
import {
  defineDerived,
  defineChoice,
  defineScaled,
  type DerivedOperand,
  type Operand,
  type Operands,
  type RegisterOperand,
  type ScaledOperand,
} from '../operand.ts';
import { createRowFactory } from '../definition.ts';

export function getWidth(f: Fields): number {
  return 32 << f.sf;
}

/** Register 31 is the stack pointer where the template says `|SP`, and the zero register elsewhere. */
function general(field: string, widthFrom: string | boolean, orSp = false): RegisterOperand {
  return {
    kind: 'register',
    field,
    fields: typeof widthFrom === 'string' ? [widthFrom] : [],
    view(f) {
      const prefix = (typeof widthFrom === 'string' ? f[widthFrom] : widthFrom) ? 'x' : 'w';
      if (f[field] < 31) return `${prefix}${f[field]}`;
      return orSp ? `${prefix}sp`.replace('x', '') : `${prefix}zr`;
    },
  };
}

/** The second register of a pair, which has no field of its own. */
function following(field: string): Operand {
  return { kind: 'word', fields: [], text: (f) => general(field, 'sf').view({ ...f, [field]: f[field] + 1 }) };
}

/** `Wd`, `Xn|SP`, and `Rm` for either width, as `sf` says. */
const GENERAL_REGISTERS = Object.entries({ R: 'sf', W: false, X: true }).flatMap(([letter, widthFrom]) =>
  ['d', 'n', 'm', 'a', 's', 't', 't2'].flatMap((role): [string, Operand][] => [
    [letter + role, general(`R${role}`, widthFrom)],
    [`${letter}${role}|SP`, general(`R${role}`, widthFrom, true)],
  ]),
);

/** A run of ones, rotated within an element of 2 to 64 bits, and repeated across the register. */
export function decodeBitmask(f: Fields): bigint | undefined {
  const size = 2 ** (31 - Math.clz32((f.N << 6) | (~f.imms & 63)));
  const ones = (f.imms % size) + 1;
  if (size < 2 || size > getWidth(f) || ones === size) return undefined;
  const run = BigInt.asUintN(ones, -1n);
  const element = BigInt.asUintN(size, ((run << BigInt(size)) | run) >> BigInt(f.immr % size));
  return element * (BigInt.asUintN(getWidth(f), -1n) / BigInt.asUintN(size, -1n));
}

function wide(f: Fields): bigint | undefined {
  return f.hw * 16 < getWidth(f) ? BigInt(f.imm16) << BigInt(f.hw * 16) : undefined;
}

/** A constant as wide as the register, and under `~name` its inverse. */
function constants(name: string, scheme: DerivedOperand['scheme'], fields: string, value: typeof wide): Operands {
  const inverse: typeof wide = (f) => {
    const plain = value(f);
    return plain === undefined ? plain : ~plain;
  };
  return {
    [name]: { ...defineDerived(fields, value), wraps: getWidth, scheme },
    [`~${name}`]: { ...defineDerived(fields, inverse), wraps: getWidth, scheme },
  };
}

function label(field: string, bits: number, scale = 4, base: 'pc' | 'page' = 'pc'): ScaledOperand {
  return { ...defineScaled(field, scale, bits), base };
}

function below(limit: number, value: number): number | undefined {
  return value < limit ? value : undefined;
}

const accessSize = (f: Fields): number => 1 << f.scale;
const insertedAt = (f: Fields): number => -f.immr & (getWidth(f) - 1);

export const INTEGER_OPERANDS: Operands = {
  ...Object.fromEntries(GENERAL_REGISTERS),
  ...Object.fromEntries(
    ['imm5', 'imm7', 'imm12', 'imm16', 'immr', 'imms', 'nzcv', 'CRm'].map((field) => [field, defineScaled(field)]),
  ),
  ...constants('bitmask', 'bitmask', 'N imms immr', decodeBitmask),
  ...constants('wide', 'move-wide', 'hw imm16', wide),
  '-imm12': defineScaled('imm12', -1),
  'imm12*4096': defineScaled('imm12', 4096),
  '-imm12*4096': defineScaled('imm12', -4096),
  '0|12': defineScaled('sh', 12),
  halfword: defineDerived('hw', (f) => below(getWidth(f), f.hw * 16)),

  shift: defineChoice('shift', 'lsl lsr asr ror'),
  amount: defineDerived('imm6', (f) => below(getWidth(f), f.imm6)),
  extend: defineChoice('option', 'uxtb uxth uxtw uxtx sxtb sxth sxtw sxtx'),
  '0-4': defineDerived('imm3', (f) => below(5, f.imm3)),
  left: defineDerived('immr imms', (f) => (insertedAt(f) + f.imms + 1 === getWidth(f) ? insertedAt(f) : undefined)),
  lsb: defineDerived('immr', insertedAt),
  inserted: defineDerived('imms', (f) => below(getWidth(f) - insertedAt(f) + 1, f.imms + 1)),
  extracted: defineDerived('imms', (f) => (f.imms < f.immr ? undefined : f.imms - f.immr + 1)),
  bit: defineDerived('b5 b40', (f) => f.b5 * 32 + f.b40),

  cond: defineChoice('cond', CONDITIONS.join(' ')),
  '!cond': { kind: 'word', fields: ['cond'], text: (f) => (f.cond < ALWAYS ? CONDITIONS[f.cond ^ 1] : undefined) },

  label14: label('imm14', 14),
  label19: label('imm19', 19),
  label26: label('imm26', 26),
  label21: label('imm21', 21, 1),
  page: label('imm21', 21, 4096, 'page'),
  value: { ...label('imm19', 19), pooled: true },

  offset: defineScaled('imm12', accessSize),
  offset9: defineScaled('imm9', 1, 9),
  offset7: defineScaled('imm7', accessSize, 7),
  Rindex: general('Rm', 'long'),
  widen: { kind: 'word', fields: ['signed'], text: (f) => ['uxtw', 'lsl', 'sxtw', 'sxtx'][f.signed * 2 + f.long] },
  // For a byte, writing `#0` at all is what sets S.
  scale: defineDerived('S', (f) => (f.S || f.scale ? f.S * f.scale : undefined)),
  0: { kind: 'derived', fields: [], value: () => 0 },
  prefetch: defineChoice(
    'Rt',
    ['pld', 'pli', 'pst'].map((use) => [1, 2, 3].map((n) => `${use}l${n}keep ${use}l${n}strm`).join(' ')).join(' - - '),
  ),
  operation: defineScaled('Rt'),

  'Rs+1': following('Rs'),
  'Rt+1': following('Rt'),
  a: defineChoice('A', ' a'),
  l: defineChoice('L', ' l'),
  key: defineChoice('key', 'a b'),
  barrier: defineChoice('CRm', '- oshld oshst osh - nshld nshst nsh - ishld ishst ish - ld st sy'),
  targets: defineChoice('targets', '- c j jc'),
};

export const defineInstruction = createRowFactory(INTEGER_OPERANDS);
