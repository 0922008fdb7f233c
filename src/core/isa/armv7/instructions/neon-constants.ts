// Vector instructions that put one constant in every lane.
import { expandFloatImmediate } from '../../fixed-width/float-immediate.ts';
import type { Fields } from '../../fixed-width/pattern.ts';
import { Value } from '../../../machine/value.ts';
import type { Semantics, InstructionDefinition } from '../definition.ts';
import { writeVector } from './float-registers.ts';
import { F32, defineNeon, expandSyntaxes, createDataTypes, readVectors } from './neon-definition.ts';

/** Each bit becomes a byte of ones or of zeros. */
export function expandByteMask(imm: number): bigint {
  return [...Array(8).keys()].reduce((mask, bit) => mask | (BigInt(((imm >> bit) & 1) * 255) << BigInt(8 * bit)), 0n);
}

/** The eight stored bits are those of the constant from `shift` up. */
function pattern(cmode: string, op: number, shift = 0, rules = ''): string {
  return `imm@${shift + 7} 1 D 000 imm@${shift + 4}:3 d ${cmode} 0 Q ${op} 1 imm@${shift}:4 ; ${rules}`;
}

/** A byte at any position of a 32- or 16-bit lane. `combines` is set for `vorr` and `vbic`. */
function placedBytes(op: number, combines: number): string[] {
  return [
    ...['000', '001', '010', '011'].map((cmode, byte) => pattern(`${cmode} ${combines}`, op, 8 * byte, 'size=2')),
    ...['100', '101'].map((cmode, byte) => pattern(`${cmode} ${combines}`, op, 8 * byte, 'size=1')),
  ];
}

function splat(
  laneValue: (fields: Fields) => number | bigint,
  combine: (constant: Value, old: () => Value) => Value = (constant) => constant,
): Semantics {
  return (core, fields) => {
    const bits = 8 << (fields.size ?? 2);
    const lanes = Array<Value>((64 << fields.Q) / bits).fill(core.builder.constant(bits, laneValue(fields)));
    const result = combine(Value.concat(lanes).from({ kind: 'constant' }), () => readVectors(core, fields, 'Vd')[0]);
    writeVector(core, fields.Vd, result);
  };
}

const OPERANDS = '<Vd>, #<splat>';
const plain = ({ imm }: Fields): number => imm;
const inverted = ({ imm }: Fields): number => ~imm;

/** A byte with ones below it has a definition of its own, because `imm` is then more than the stored bits. */
function overOnes(name: string, op: number): InstructionDefinition[] {
  return [1, 2].map((bytes) =>
    defineNeon(
      expandSyntaxes(name, createDataTypes('i', 32), '<Vd>, #<overOnes>', `ones=${8 * bytes}`),
      pattern(`110 ${bytes - 1}`, op, 0, `size=2 ones=${8 * bytes}`),
      splat((fields) => withOnes(fields) ^ -op),
    ),
  );
}

export function withOnes({ imm, ones }: Fields): number {
  return ((imm + 1) << ones) - 1;
}

export const NEON_CONSTANTS: InstructionDefinition[] = [
  defineNeon(
    expandSyntaxes('vmov', createDataTypes('i', 8, 16, 32), OPERANDS),
    [...placedBytes(0, 0), pattern('1110', 0, 0, 'size=0')],
    splat(plain),
  ),
  defineNeon(expandSyntaxes('vmvn', createDataTypes('i', 16, 32), OPERANDS), placedBytes(1, 0), splat(inverted)),
  ...overOnes('vmov', 0),
  ...overOnes('vmvn', 1),
  defineNeon(
    expandSyntaxes('vorr', createDataTypes('i', 16, 32), OPERANDS),
    placedBytes(0, 1),
    splat(plain, (constant, old) => old().or(constant)),
  ),
  defineNeon(
    expandSyntaxes('vbic', createDataTypes('i', 16, 32), OPERANDS),
    placedBytes(1, 1),
    splat(inverted, (constant, old) => old().and(constant)),
  ),
  defineNeon(
    expandSyntaxes('vmov', createDataTypes('i', 64), '<Vd>, #<byteMask>'),
    pattern('1110', 1, 0, 'size=3'),
    splat(({ imm }) => expandByteMask(imm)),
  ),
  defineNeon(
    expandSyntaxes('vmov', F32, '<Vd>, #<float>'),
    pattern('1111', 0),
    splat(({ imm }) => expandFloatImmediate(imm, 32)),
  ),
];
