import type { Fields } from '../fixed-width/pattern.ts';
import { parseTemplate, type Piece } from '../fixed-width/template.ts';
import type { Core } from './core.ts';
import { Encoding, splitRules, type Rule } from './encoding.ts';

/** Runs only if the instruction's condition holds. */
export type Semantics = (core: Core, fields: Fields) => void;

/** One way to write a definition: `lsl<S> <Rd>, <Rm>, #<amount> ; type=0`. The rules say which fields it stands for. */
export interface SyntaxForm {
  /** Without `s`, condition or data type. */
  name: string;
  /** The mnemonic goes on with this operand, as `add<S>` and `it<pattern>` do. */
  suffix: string | undefined;
  /** Such as `.f64.s32`. */
  types: string;
  template: string;
  pieces: Piece[];
  operands: string[];
  rules: Rule[];
}

/** An instruction in both instruction sets. Its spellings, its encodings and its semantics share one set of fields. */
export interface InstructionDefinition {
  /** The disassembler uses the first that fits. */
  spellings: SyntaxForm[];
  /** The assembler uses the first that fits. */
  encodings: Encoding[];
  semantics: Semantics;
}

type OneOrMore = string | readonly string[];

export interface Definition {
  syntax: OneOrMore;
  arm?: OneOrMore;
  thumb?: OneOrMore;
  semantics: Semantics;
}

export function parseSpelling(text: string): SyntaxForm {
  const [written, rules] = splitRules(text);
  const [, name, suffix, types, template] = /^(\w+)(?:<(\w+)>)?(\S*) ?(.*)/.exec(written) as string[];
  const operands = [...template.matchAll(/<(\w+)>/g)].map(([, operand]) => operand);
  return { name, suffix, types, template, pieces: parseTemplate(template), operands, rules };
}

export function defineInstruction({ syntax, arm = [], thumb = [], semantics }: Definition): InstructionDefinition {
  const encodings = (texts: OneOrMore, isThumb: boolean): Encoding[] =>
    [texts].flat().map((text) => new Encoding(text, isThumb));
  return {
    spellings: [syntax].flat().map(parseSpelling),
    encodings: [...encodings(arm, false), ...encodings(thumb, true)],
    semantics,
  };
}

/** Coprocessor and VFP instructions are the same in Thumb as in ARM with the condition `al`. */
export function getCoprocessorEncodings(...patterns: string[]): Pick<Definition, 'arm' | 'thumb'> {
  return { arm: patterns.map((bits) => `cond:4 ${bits}`), thumb: patterns.map((bits) => `1110 ${bits}`) };
}

export function formatBinary(value: number, width: number): string {
  return value.toString(2).padStart(width, '0');
}
