import type { CType, TypeLayout } from './types.ts';

/**
 * `size` bytes of a value, from `offset` on, in the low end of a register or on the stack. `stack` counts from sp
 * just before the call, so on x86 the callee finds it one return address further up.
 */
export type Piece = { offset: number; size: number } & ({ register: string } | { stack: number });

export type Bank = 'integer' | 'float';

/** Why a value went where it did. */
export type Rule =
  | { kind: 'next-register' | 'result-register'; bank: Bank }
  | { kind: 'registers-exhausted'; bank: Bank }
  /** Some registers were free, but too few for the whole value. */
  | { kind: 'too-few-registers'; bank: Bank; closesBank: boolean }
  | { kind: 'stack-only' | 'fastcall-unfit' | 'fastcall-forfeit' | 'variadic-cdecl' | 'unnamed-on-stack' }
  | { kind: 'x87-in-memory' | 'x87-result' | 'vector-result' }
  | { kind: 'eightbytes'; banks: Bank[] }
  | { kind: 'too-large-for-registers' | 'large-by-reference'; limit: number }
  | { kind: 'by-position' | 'float-in-both'; position: number }
  | { kind: 'beyond-fourth' | 'odd-size-by-reference' | 'struct-as-integer' }
  | { kind: 'register-pair' | 'struct-in-registers' | 'soft-float' | 'variadic-soft-float' | 'back-fill' }
  /** `register` stayed empty, so that the value starts in an even one. */
  | { kind: 'even-register'; register: string }
  | { kind: 'split'; skipped?: string }
  | { kind: 'homogeneous' | 'swift-expanded' | 'swift-indirect'; count: number }
  | { kind: 'packed-on-stack' }
  | { kind: 'result-in-memory'; cause: 'struct' | 'odd-size' | 'mixed-x87' }
  | { kind: 'large-result'; limit: number };

export interface Location {
  pieces: Piece[];
  /** Whether `pieces` hold the address of the value: of a copy for an argument, of the caller's buffer for a result. */
  byReference?: boolean;
  /** A second register with the same bytes. */
  duplicate?: string;
  rule: Rule;
}

/** A type, laid out for a platform. */
export interface Shape extends TypeLayout {
  type: CType;
}

/** For an unnamed argument, `type` is the promoted one. */
export type ValueLocation = Location & Shape;

export interface CallLayout {
  parameters: ValueLocation[];
  /** Absent for `void`. */
  result?: ValueLocation;
  /** The register in which the callee hands back the address of a result in memory, if it must. */
  resultPointerEcho?: string;
  /** The size of the argument area, with any shadow space, before rounding to the stack's alignment. */
  stackBytes: number;
  calleePops: number;
  /** What `al` holds at a variadic System V call. */
  vectorCount?: number;
}
