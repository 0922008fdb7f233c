import { alignUp } from '../bytes.ts';
import type { Target } from './targets.ts';

/** `word` is as wide as a pointer, like `size_t`. */
export type IntegerRank = 'bool' | 'char' | 'short' | 'int' | 'long' | 'long long' | 'word' | '__int128';
type FloatRank = 'float' | 'double' | 'long double';

export type ScalarType =
  /** The platform decides whether plain `char` is signed. */
  | { kind: 'integer'; rank: IntegerRank; signed: boolean | 'platform' }
  | { kind: 'float'; rank: FloatRank }
  | { kind: 'pointer' };

export interface Member {
  /** Empty for an anonymous struct or union. */
  name: string;
  type: CType;
}

/** A type that has values. */
export type CType =
  | ScalarType
  | { kind: 'array'; element: CType; length: number }
  /** `layout` is given if it does not follow from `members`, as with bit-fields and attributes. */
  | { kind: 'struct' | 'union'; members: readonly Member[]; layout?: TypeLayout };

export interface Signature {
  /** Absent for `void`. */
  result?: CType;
  parameters: readonly CType[];
  /** Present for a variadic function: how many of `parameters` come before the `...`. */
  named?: number;
}

export function createIntegerType(rank: IntegerRank, signed: boolean | 'platform' = true): ScalarType {
  return { kind: 'integer', rank, signed };
}

export const INT = createIntegerType('int');
export const LONG = createIntegerType('long');
export const LONG_LONG = createIntegerType('long long');
export const SIZE = createIntegerType('word', false);
export const POINTER: ScalarType = { kind: 'pointer' };
export const FLOAT: ScalarType = { kind: 'float', rank: 'float' };
export const DOUBLE: ScalarType = { kind: 'float', rank: 'double' };
export const LONG_DOUBLE: ScalarType = { kind: 'float', rank: 'long double' };

/** What C leaves to the platform. */
export interface DataModel {
  pointer: number;
  long: number;
  longDouble: number;
  /** No scalar is aligned more strictly than this. */
  maxAlignment: number;
  charIsSigned: boolean;
}

export function getDataModel({ architecture, system }: Target): DataModel {
  const lp64 = { pointer: 8, long: 8, longDouble: 16, maxAlignment: 16, charIsSigned: true };
  switch (architecture) {
    case 'i386':
      return { pointer: 4, long: 4, longDouble: 12, maxAlignment: 4, charIsSigned: true };
    case 'armv7':
      return { pointer: 4, long: 4, longDouble: 8, maxAlignment: 8, charIsSigned: false };
    case 'x86-64':
      return system === 'windows' ? { ...lp64, long: 4, longDouble: 8 } : lp64;
    case 'arm64':
      return system === 'apple' ? { ...lp64, longDouble: 8 } : { ...lp64, charIsSigned: false };
  }
}

export function isScalar(type: CType): type is ScalarType {
  return type.kind === 'integer' || type.kind === 'float' || type.kind === 'pointer';
}

export function isSigned(type: CType, model: DataModel): boolean {
  return type.kind === 'integer' && (type.signed === 'platform' ? model.charIsSigned : type.signed);
}

/** A scalar inside a value. */
export interface Field {
  /** As C would reach it: `.origin.x`, `.v[2]`, or nothing for the value itself. */
  path: string;
  type: ScalarType;
  offset: number;
  size: number;
}

export interface TypeLayout {
  size: number;
  alignment: number;
  fields: Field[];
}

const FIXED_SIZES = { bool: 1, char: 1, short: 2, int: 4, 'long long': 8, __int128: 16, float: 4, double: 8 };

function getScalarSize(type: ScalarType, model: DataModel): number {
  if (type.kind === 'pointer' || type.rank === 'word') return model.pointer;
  if (type.rank === 'long') return model.long;
  return type.rank === 'long double' ? model.longDouble : FIXED_SIZES[type.rank];
}

function nested(fields: Field[], prefix: string, offset: number): Field[] {
  return fields.map((field) => ({ ...field, path: prefix + field.path, offset: offset + field.offset }));
}

export function computeLayout(type: CType, model: DataModel): TypeLayout {
  if (isScalar(type)) {
    const size = getScalarSize(type, model);
    return { size, alignment: Math.min(size, model.maxAlignment), fields: [{ path: '', type, offset: 0, size }] };
  }
  if (type.kind === 'array') {
    const { size, alignment, fields } = computeLayout(type.element, model);
    const elements = Array.from({ length: type.length }, (_, index) => nested(fields, `[${index}]`, index * size));
    return { size: size * type.length, alignment, fields: elements.flat() };
  }
  if (type.layout) return type.layout;
  let end = 0;
  let alignment = 1;
  const fields = type.members.flatMap((member) => {
    const inner = computeLayout(member.type, model);
    const offset = type.kind === 'union' ? 0 : alignUp(end, inner.alignment);
    end = Math.max(end, offset + inner.size);
    alignment = Math.max(alignment, inner.alignment);
    return nested(inner.fields, member.name && `.${member.name}`, offset);
  });
  return { size: alignUp(end, alignment), alignment, fields };
}

/** What C turns an unnamed argument into before passing it. */
export function promote(type: CType): CType {
  if (type.kind === 'float') return type.rank === 'float' ? DOUBLE : type;
  return type.kind === 'integer' && ['bool', 'char', 'short'].includes(type.rank) ? INT : type;
}
