// Shorthand for vector definitions, whose spellings multiply by element type and by register width.
import { mapLanes } from '../../../machine/arithmetic.ts';
import type { Value } from '../../../machine/value.ts';
import type { Fields } from '../../fixed-width/pattern.ts';
import type { Core } from '../core.ts';
import { defineInstruction, type Semantics, type InstructionDefinition } from '../definition.ts';
import { readVector } from './float-registers.ts';

/** Data types, each with the fields that it stands for. */
export type Types = Readonly<Record<string, string>>;

/** `createDataTypes('su', 8, 16)` gives `.s8`, `.s16`, `.u8` and `.u16`. A space for a letter gives bare sizes. */
export function createDataTypes(letters: string, ...sizes: number[]): Types {
  const entries = letters.split('').flatMap((letter) =>
    sizes.map((bits) => {
      const sign = letters === 'su' ? `U=${Number(letter === 'u')}` : '';
      return [`.${letter.trim()}${bits}`, `size=${Math.log2(bits / 8)} ${sign}`] as const;
    }),
  );
  return Object.fromEntries(entries);
}

export const UNTYPED: Types = { '': '' };
export const F32: Types = { '.f32': '' };
export const THREE = '{<Vd>, }<Vn>, <Vm>';
export const TWO = '<Vd>, <Vm>';

/** In `operands`, V stands for both D and Q, which the field `Q` then tells apart. */
export function expandSyntaxes(name: string, choices: Types, operands: string, rules = ''): string[] {
  const widths = operands.includes('<V')
    ? ['D', 'Q'].map((bank, Q) => `${operands.replaceAll('<V', `<${bank}`)} ; Q=${Q}`)
    : [`${operands} ;`];
  return Object.entries(choices).flatMap(([type, own]) =>
    widths.map((rest) => `${name}${type} ${rest} ${own} ${rules}`),
  );
}

/**
 * A data-processing definition. Each pattern starts at bit 24 of the ARM form, which Thumb moves to bit 28. In it, `d`, `n` and
 * `m` are the low four bits of a register number, and `D`, `N` and `M` the fifth.
 */
export function defineNeon(syntax: string[], patterns: string | string[], semantics: Semantics): InstructionDefinition {
  const parts = [patterns].flat().map((pattern) => {
    const full = withRegisterFields(pattern);
    return [full.slice(0, full.indexOf(' ')), full.slice(full.indexOf(' '))];
  });
  return defineInstruction({
    syntax,
    arm: parts.map(([top, rest]) => `1111001 ${top} ${rest}`),
    thumb: parts.map(([top, rest]) => `111 ${top} 1111 ${rest}`),
    semantics,
  });
}

export function withRegisterFields(pattern: string): string {
  return pattern.replace(/\b[dnm]\b/gi, (letter) => `V${letter.toLowerCase()}${letter < 'a' ? '@4' : ':4'}`);
}

export interface Lane {
  bits: number;
  signed: boolean;
}

/** Definitions for floats have no `size`. */
export function getLaneType({ size = 2, U }: Fields): Lane {
  return { bits: 8 << size, signed: !U };
}

export function readVectors(core: Core, fields: Fields, ...names: string[]): Value[] {
  return names.map((name) => readVector(core, fields[name], 64 << (fields.Q ?? 0)));
}

/** Applies `compute` to neighbouring lanes. */
export function mapPairs(vector: Value, bits: number, compute: (even: Value, odd: Value) => Value): Value {
  return mapLanes(2 * bits, [vector], (pair) => compute(pair.extract(0, bits), pair.extract(bits, bits)));
}
