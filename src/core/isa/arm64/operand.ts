// An operand says how fields are spelled. The assembler runs the same declaration backwards.
import { getFloatImmediateValue } from '../fixed-width/float-immediate.ts';
import { signExtend, type Fields } from '../fixed-width/pattern.ts';

/** Undefined marks an encoding that is reserved, or that an alias does not cover. */
export type OperandSyntax<Result> = (f: Fields) => Result | undefined;

/** A name, such as a condition or a kind of shift. */
export interface WordOperand {
  kind: 'word';
  fields: readonly string[];
  text: OperandSyntax<string>;
}

export interface RegisterOperand {
  kind: 'register';
  /** The field that holds its number. */
  field: string;
  /** The fields that its width or arrangement gives. */
  fields: readonly string[];
  /** The register, or part of one, that is read or written. */
  view: OperandSyntax<string>;
  /** What follows the dot in `v0.4s`. */
  arrangement?: OperandSyntax<string>;
  /** It is the first of `count` registers in braces. */
  list?: boolean;
}

/** One field, times a scale. */
export interface ScaledOperand {
  kind: 'scaled';
  fields: readonly [string];
  /** The width of the field, if it is signed. */
  signedBits?: number;
  scale: (f: Fields) => number;
  /** What the number is measured from, if it is written as a label. */
  base?: 'pc' | 'page';
  /** It is written as a value, for the assembler to put in a literal pool. */
  pooled?: boolean;
}

/** Any other function of a few fields. */
export interface DerivedOperand {
  kind: 'derived';
  fields: readonly string[];
  value: OperandSyntax<number | bigint>;
  /** The width within which -1 and all ones are the same constant. */
  wraps?: (f: Fields) => number;
  scheme?: 'bitmask' | 'move-wide' | 'byte-mask';
}

/** The constant in `imm8`, or zero where there is no field. */
export interface FloatOperand {
  kind: 'float';
  fields: readonly [] | readonly ['imm8'];
}

export type NumberOperand = ScaledOperand | DerivedOperand;
export type Operand = WordOperand | RegisterOperand | NumberOperand | FloatOperand;
export type Operands = Readonly<Record<string, Operand>>;

/** One name for each value of a field; `-` marks a reserved one. */
export function defineChoice(field: string, names: string): WordOperand {
  const choices = names.split(' ');
  return { kind: 'word', fields: [field], text: (f) => (choices[f[field]] === '-' ? undefined : choices[f[field]]) };
}

export function defineScaled(
  field: string,
  scale: number | ScaledOperand['scale'] = 1,
  signedBits?: number,
): ScaledOperand {
  return { kind: 'scaled', fields: [field], signedBits, scale: typeof scale === 'number' ? () => scale : scale };
}

export function defineDerived(fields: string, value: DerivedOperand['value']): DerivedOperand {
  return { kind: 'derived', fields: fields.split(' '), value };
}

/** For a label, the address that it stands for. */
export function getOperandNumber(operand: NumberOperand, f: Fields, address: number): number | bigint | undefined {
  if (operand.kind === 'derived') return operand.value(f);
  const field = f[operand.fields[0]];
  return (
    getOrigin(operand, address) +
    (operand.signedBits ? signExtend(field, operand.signedBits) : field) * operand.scale(f)
  );
}

export function getOrigin({ base }: ScaledOperand, address: number): number {
  if (!base) return 0;
  return base === 'pc' ? address : address - (address % 4096);
}

function hex(value: number | bigint, bits: number): string {
  return `0x${BigInt.asUintN(bits, BigInt(value)).toString(16)}`;
}

function printNumber(operand: NumberOperand, f: Fields, address: number): string | undefined {
  const value = getOperandNumber(operand, f, address);
  if (value === undefined) return undefined;
  if (operand.kind === 'scaled') return operand.base ? hex(value, 64) : String(value);
  if (!operand.wraps) return String(value);
  const small = BigInt.asIntN(operand.wraps(f), BigInt(value));
  const isDecimal = operand.scheme === 'move-wide' && Math.abs(Number(small)) <= 0x10000;
  return isDecimal ? String(small) : hex(value, operand.wraps(f));
}

function printRegister(operand: RegisterOperand, f: Fields, bare: boolean): string | undefined {
  const view = operand.view(f);
  if (!view || !operand.arrangement) return view;
  const suffix = bare ? '' : `.${operand.arrangement(f) ?? ''}`;
  const name = (index: number): string => `v${(f[operand.field] + index) % 32}${suffix}`;
  return operand.list ? `{ ${Array.from({ length: f.count }, (_, index) => name(index)).join(', ')} }` : name(0);
}

/** `bare` leaves the arrangement off a vector register, as Apple's syntax does. */
export function printOperand(operand: Operand, f: Fields, address = 0, bare = false): string | undefined {
  if (operand.kind === 'word') return operand.text(f);
  if (operand.kind === 'register') return printRegister(operand, f, bare);
  if (operand.kind !== 'float') return printNumber(operand, f, address);
  const value = operand.fields.length ? getFloatImmediateValue(f.imm8) : 0;
  return Number.isInteger(value) ? value.toFixed(1) : String(value);
}
