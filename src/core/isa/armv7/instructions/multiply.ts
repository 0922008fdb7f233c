// Multiplication and division.
import { extend } from '../../../machine/saturation.ts';
import { Value } from '../../../machine/value.ts';
import type { Fields } from '../../fixed-width/pattern.ts';
import type { Core } from '../core.ts';
import { defineInstruction, type InstructionDefinition } from '../definition.ts';

/** The exact product, in 64 bits. */
export type Product = (core: Core, fields: Fields) => Value;

export const whole =
  (signed: boolean): Product =>
  (core, { Rn, Rm }) =>
    extend(core.get(Rn), 64, signed).mul(extend(core.get(Rm), 64, signed));

/** Mnemonic endings, with the fields that they stand for. */
export type Endings = Record<string, string>;
export const PLAIN: Endings = { '': '' };
const SETS_FLAGS: Endings = { '<S>': '' };

interface Multiply {
  name: string;
  endings: Endings;
  /** The opcode's two parts, either side of the registers. */
  arm: readonly [string, string];
  thumb: readonly [string, string];
}

function formatSyntax({ name, endings }: Multiply, operands: string): string[] {
  return Object.entries(endings).map(([ending, rules]) => `${name}${ending} ${operands} ; ${rules}`);
}

function setResult(core: Core, { Rd, S }: Fields, result: Value): void {
  core.set(Rd, result);
  if (S) core.setSignAndZero(result);
}

/** With a 32-bit result. `absent` is what ARM puts in place of Ra, if nothing is accumulated. */
export function short(multiply: Multiply, compute: Product, absent?: string): InstructionDefinition {
  const { arm, thumb, name } = multiply;
  return defineInstruction({
    syntax: [
      ...formatSyntax(multiply, absent ? '{<Rd>, }<Rn>, <Rm>' : '<Rd>, <Rn>, <Rm>, <Ra>').filter(() => name !== 'mul'),
      ...(name === 'mul' ? ['mul<S> <Rd>, <Rn>, <Rm>', 'mul<S> <Rd>, <Rn> ; Rm=Rd'] : []),
    ],
    arm: `cond:4 ${arm[0]} Rd:4 ${absent ?? 'Ra:4'} Rm:4 ${arm[1]} Rn:4`,
    thumb: [
      ...(name === 'mul' ? ['010000 1101 Rn:3 Rd:3 ; Rm=Rd S=outsideIt'] : []),
      `11111011 ${thumb[0]} Rn:4 ${absent ? '1111' : 'Ra:4'} Rd:4 ${thumb[1]} Rm:4`,
    ],
    semantics: (core, fields) => setResult(core, fields, compute(core, fields).resize(32)),
  });
}

/** With a 64-bit result, in a pair of registers. */
export function long(multiply: Multiply, compute: Product): InstructionDefinition {
  const { arm, thumb } = multiply;
  return defineInstruction({
    syntax: formatSyntax(multiply, '<RdLo>, <RdHi>, <Rn>, <Rm>'),
    arm: `cond:4 ${arm[0]} RdHi:4 RdLo:4 Rm:4 ${arm[1]} Rn:4`,
    thumb: `11111011 ${thumb[0]} Rn:4 RdLo:4 RdHi:4 ${thumb[1]} Rm:4`,
    semantics(core, fields) {
      const result = compute(core, fields);
      core.set(fields.RdLo, result.extract(0, 32));
      core.set(fields.RdHi, result.extract(32, 32));
      if (fields.S) core.setSignAndZero(result);
    },
  });
}

const low: Product = (core, { Rn, Rm }) => core.get(Rn).mul(core.get(Rm));

export const accumulated =
  (product: Product): Product =>
  (core, fields) =>
    Value.concat([core.get(fields.RdLo), core.get(fields.RdHi)]).add(product(core, fields));

const quotient =
  (divide: 'divS' | 'divU'): Product =>
  (core, { Rn, Rm }) =>
    core.get(Rn)[divide](core.get(Rm));

/** `bits` is the ARM opcode's two parts, then Thumb's. */
export function op(name: string, endings: Endings, bits: string): Multiply {
  const [a, b, c, d] = bits.split('|');
  return { name, endings, arm: [a, b], thumb: [c, d] };
}

export const MULTIPLY: InstructionDefinition[] = [
  short(op('mul', SETS_FLAGS, '0000000 S | 1001 | 0000 | 0000'), low, '0000'),
  short(op('mla', SETS_FLAGS, '0000001 S | 1001 | 0000 | 0000'), (core, f) => low(core, f).add(core.get(f.Ra))),
  short(op('mls', PLAIN, '00000110 | 1001 | 0000 | 0001'), (core, f) => core.get(f.Ra).sub(low(core, f))),
  short(op('sdiv', PLAIN, '01110001 | 0001 | 1001 | 1111'), quotient('divS'), '1111'),
  short(op('udiv', PLAIN, '01110011 | 0001 | 1011 | 1111'), quotient('divU'), '1111'),
  long(op('umull', SETS_FLAGS, '0000100 S | 1001 | 1010 | 0000'), whole(false)),
  long(op('smull', SETS_FLAGS, '0000110 S | 1001 | 1000 | 0000'), whole(true)),
  long(op('umlal', SETS_FLAGS, '0000101 S | 1001 | 1110 | 0000'), accumulated(whole(false))),
  long(op('smlal', SETS_FLAGS, '0000111 S | 1001 | 1100 | 0000'), accumulated(whole(true))),
];
