// Operands as either dialect's parser leaves them, and as they are once their expressions have values.
import { reject } from '../../../syntax/problem.ts';
import type { Expression, Resolved, Site } from '../../../syntax/syntax.ts';
import { SEGMENT_PREFIXES, type Segment } from '../instruction.ts';
import { getGeneralName, HIGH_BYTES, registerCount, SP } from '../registers.ts';
import type { WordBits } from '../definition.ts';
import type { Bank } from '../slot.ts';

export interface NamedRegister {
  name: string;
  /** `zero` is `eiz` or `riz`, a disassembler's name for a SIB byte with no index. */
  bank: Bank | 'rip' | 'zero';
  number: number;
  bits: number;
}

export type RegisterNames = ReadonlyMap<string, NamedRegister>;

export interface Address {
  segment?: Segment;
  base?: NamedRegister;
  index?: NamedRegister;
  scale: number;
}

type OperandOf<Value> = { column: number } & (
  | { kind: 'register'; register: NamedRegister }
  | { kind: 'immediate'; quantity: Value }
  | { kind: 'target'; quantity: Value }
  /** `bits` is set where the text gives a size. */
  | ({ kind: 'memory'; quantity: Value; bits?: number } & Address)
);

/** A `bare` expression is a target, an address or, in Intel syntax, a number: the instruction and its value decide. */
export type Parsed = OperandOf<Expression> | { kind: 'bare'; quantity: Expression; column: number };
export interface Quantity extends Resolved {
  /** It stands for its distance from the start of the instruction. */
  countsFromInstruction: boolean;
  /** It is the address of the pointer that a `call` or `jmp` goes through. */
  isIndirectBranch: boolean;
}
export type Argument = OperandOf<Quantity>;
export type MemoryArgument = Extract<Argument, { kind: 'memory' }>;

export function registerNames(wordBits: WordBits): RegisterNames {
  const names = new Map<string, NamedRegister>();
  const add = (name: string, bank: NamedRegister['bank'], number: number, bits: number): unknown =>
    names.set(name, { name, bank, number, bits });
  for (let number = 0; number < registerCount(wordBits); number++) {
    for (let bits = wordBits === 64 || number < 4 ? 8 : 16; bits <= wordBits; bits *= 2) {
      add(getGeneralName(number, bits), 'general', number, bits);
    }
    add(`xmm${number}`, 'xmm', number, 128);
  }
  HIGH_BYTES.forEach((name, index) => add(name, 'general', 4 + index, 8));
  add('st', 'st', 0, 80);
  add('eiz', 'zero', SP, 32);
  if (wordBits === 64) {
    add('riz', 'zero', SP, 64);
    add('rip', 'rip', 0, 64);
  }
  return names;
}

export function isSegment(name: string): name is Segment {
  return Object.hasOwn(SEGMENT_PREFIXES, name);
}

export function integer(value: bigint, column: number): Expression {
  return { kind: 'integer', value, column };
}

/** Rejects the addresses that ModRM and SIB cannot express. */
export function checkAddress({ base, index, scale }: Address, column: number): void {
  const fail = (reason: 'scale' | 'register' | 'mixed-sizes' | 'stack-index' | 'rip-index'): never =>
    reject({ kind: 'bad-address', reason }, column);
  if (![1, 2, 4, 8].includes(scale)) fail('scale');
  if (base && (base.bits < 32 || (base.bank !== 'general' && base.bank !== 'rip'))) fail('register');
  if (!index) return;
  if (base?.bank === 'rip' || index.bank === 'rip') fail('rip-index');
  if (index.bits < 32 || (index.bank !== 'general' && index.bank !== 'zero')) fail('register');
  if (index.bank === 'general' && index.number === SP) fail('stack-index');
  if (base && base.bits !== index.bits) fail('mixed-sizes');
}

function startsWithGot(expression: Expression): boolean {
  if (expression.kind === 'binary') return expression.operator === '+' && startsWithGot(expression.left);
  return expression.kind === 'symbol' && expression.name === '_GLOBAL_OFFSET_TABLE_';
}

/** Only Clang adds to the table's name, as it sets up position-independent i386 code. */
export function isClangGotSum(operand: Parsed): boolean {
  return operand.kind !== 'register' && operand.quantity.kind === 'binary' && startsWithGot(operand.quantity);
}

export interface OperandContext {
  wordBits: WordBits;
  isIntel: boolean;
  isBranch: boolean;
}

export function resolveOperand(operand: Parsed, site: Site, { wordBits, isIntel, isBranch }: OperandContext): Argument {
  if (operand.kind === 'register') return operand;
  const resolved = site.resolve(operand.quantity);
  // On i386 this name means the distance to the table from the instruction that uses it.
  const countsFromInstruction = wordBits === 32 && startsWithGot(operand.quantity);
  const isIndirectBranch = isBranch && operand.kind === 'memory';
  const { value } = resolved;
  // Disassemblers print negative numbers as unsigned 64-bit ones.
  const quantity = {
    ...resolved,
    countsFromInstruction,
    isIndirectBranch,
    value: value >> 64n === 0n ? BigInt.asIntN(64, value) : value,
  };
  if (operand.kind !== 'bare') return { ...operand, quantity };
  const { column } = operand;
  if (isBranch) return { kind: 'target', quantity, column };
  return isIntel && quantity.absolute
    ? { kind: 'immediate', quantity, column }
    : { kind: 'memory', quantity, scale: 1, column };
}
