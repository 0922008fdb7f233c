// What the lowering hands to an instruction selector.
import type { VirtualRegister } from './code.ts';
import type { Slot } from './frame.ts';

export interface SymbolReference {
  kind: 'symbol';
  /** As the assembler spells it. */
  name: string;
  /** Whether this translation unit defines it. Position-independent code reaches any other through the GOT. */
  isDefined: boolean;
}

/** `outgoing` is the argument area at sp, and `dynamic` is the first byte above it. */
export type Base = VirtualRegister | Slot | SymbolReference | { kind: 'outgoing' } | { kind: 'dynamic' };

export interface Address {
  kind: 'address';
  base: Base;
  offset: number;
  /** `register` is as wide as a pointer, and `scale` is 1, 2, 4 or 8. */
  index?: { register: VirtualRegister; scale: number };
  /** Set inside a packed struct. */
  isUnaligned?: boolean;
}

/** What fits one register. A constant or an address stays out of registers until an instruction needs it there. */
export type Word = VirtualRegister | bigint | Address;

/** A scalar: one word, or the low and high words of a 64-bit value on a 32-bit target. */
export type Value = readonly Word[];

/** A word that is still in memory, where x86 can use it as an operand. */
export interface MemoryWord {
  kind: 'memory';
  address: Address;
}

export type Source = Word | MemoryWord;

/** An integer narrower than 32 bits is held extended to 32. Above its 32 bits, a wider register is undefined. */
export interface Scalar {
  kind: 'signed' | 'unsigned' | 'float';
  size: number;
}

export type ArithmeticOperator = '+' | '-' | '*' | '/' | '%' | '&' | '|' | '^' | '<<' | '>>';
export type ComparisonOperator = '==' | '!=' | '<' | '<=' | '>' | '>=';

/** The condition codes, in the architecture's spelling, under which a comparison holds and fails. */
export type Condition = readonly [whenTrue: string, whenFalse: string];

/** Beyond this, a constant is added to an address by an instruction of its own. */
export const MAX_ADDRESS_OFFSET = 2 ** 28;

export function createAddress(base: Base, offset = 0): Address {
  return { kind: 'address', base, offset };
}

export function addOffset(address: Address, offset: number): Address {
  return { ...address, offset: address.offset + offset };
}

export function negateCondition([whenTrue, whenFalse]: Condition): Condition {
  return [whenFalse, whenTrue];
}

export function formatSymbol({ name }: SymbolReference, offset: number): string {
  return offset === 0 ? name : `${name}${offset > 0 ? '+' : ''}${offset}`;
}
