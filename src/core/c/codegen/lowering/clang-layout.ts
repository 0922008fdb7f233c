// Where Clang's choices, rather than the ABI's, decide a frame at -O0. Nothing here affects what the code computes.
import type { Word } from '../machine/values.ts';
import type { Argument } from '../operations/call-sequence.ts';
import type { ValueLocation, CallLayout } from '../../../abi/call-layout.ts';
import type { ArchitectureName, Target, TargetName } from '../../../abi/targets.ts';
import { alignUp } from '../../../bytes.ts';
import type { Type } from '../tree.ts';
import { getInnermostElement } from './types.ts';

/** The four moments at which a struct moves between memory and registers. */
export type Transfer = 'parameter' | 'argument' | 'return' | 'result';

type Extent = [size: number, alignment: number];

export interface ClangLayout {
  /** A longer copy calls `memcpy`, and longer zeroing `memset`. A call costs a leaf its frame record. */
  maxInlineCopy: number;
  maxInlineZero: number;
  /** An inline copy aligns a variable that it fills to its widest store, which is at most this. */
  maxCopyAlignment: number;
  /** Whether `va_arg` passes a scalar through a temporary. */
  hasVariadicTemporary: boolean;
  /** Whether the address of a result in memory has the first slot. */
  storesResultPointerFirst: boolean;
  /** Whether scalar parameters take their slots from right to left. */
  reversesParameters: boolean;
  getVariableAlignment(type: Type): number;
  /** Whether a parameter that arrives at `stackOffset` stays there, rather than being copied to a slot. */
  staysOnStack(type: Type, stackOffset: number): boolean;
  /** The temporary through which Clang moves a struct that does not fill its registers. */
  getCoercion(placed: ValueLocation, transfer: Transfer): Extent | undefined;
  /** What a struct variable's alignment rises to when it is passed on the stack. */
  stackArgumentAlignment: number;
  /** How many integer registers Clang holds a call's arguments in at once. Past the scratch ones, it saves some. */
  countCallRegisters(placement: CallLayout, passed: readonly Argument[], isVariadic: boolean): number;
  /** The same on entry, for the parameters that it moves. It loads even those that stay on the stack. */
  countEntryRegisters(moved: readonly ValueLocation[], hasInPlace: boolean): number;
}

function isOddSize(size: number): boolean {
  return size < 8 && (size & (size - 1)) !== 0;
}

function isInFloatRegisters({ fields }: ValueLocation): boolean {
  return fields.length <= 4 && fields.every(({ type, size }) => type.kind === 'float' && size === fields[0].size);
}

/** Clang passes a small struct of whole words as separate arguments, and joins them again in a slot. */
function isExpanded(type: Type): boolean {
  if (type.kind !== 'record' || type.size > 16) return false;
  const sizes = type.members.map(({ type: { kind, size }, bitField }) =>
    !bitField && kind !== 'record' && kind !== 'array' && (size === 4 || size === 8) ? size : NaN,
  );
  return sizes.reduce((sum, size) => sum + size, 0) === type.size;
}

function countIntegerWords(values: readonly ValueLocation[]): number {
  const pieces = values
    .flatMap((value) => value.pieces)
    .filter((piece) => !('register' in piece && /^[sd]/.test(piece.register)));
  return pieces.reduce((sum, { size }) => sum + Math.ceil(size / 4), 0);
}

/** The words of the scalars that are not in floating-point registers. */
function listWords(passed: readonly Argument[]): Word[] {
  const words = passed.flatMap((argument) => ('base' in argument ? [] : argument));
  return words.filter((word) => typeof word === 'bigint' || word.kind === 'address' || word.bank === 'integer');
}

const DEFAULTS: ClangLayout = {
  maxInlineCopy: 32,
  maxInlineZero: 32,
  maxCopyAlignment: 1,
  hasVariadicTemporary: false,
  storesResultPointerFirst: false,
  reversesParameters: false,
  getVariableAlignment: (type) => type.alignment,
  staysOnStack: () => false,
  getCoercion: () => undefined,
  stackArgumentAlignment: 1,
  countCallRegisters: () => 0,
  countEntryRegisters: () => 0,
};

const X86_64: ClangLayout = {
  ...DEFAULTS,
  getVariableAlignment: (type) =>
    type.kind === 'array' && type.size >= 16 ? Math.max(16, type.alignment) : type.alignment,
  staysOnStack: ({ kind, size }) => kind === 'record' || (kind !== 'bool' && size <= 8),
  getCoercion({ size, alignment, pieces }, transfer) {
    const isArgument = transfer === 'argument' || transfer === 'parameter';
    if (isOddSize(size))
      return transfer === 'argument' || transfer === 'return' ? (size < 4 ? [4, 4] : [8, 8]) : undefined;
    return size > 8 && size < 16 && pieces.length > 1 ? [16, isArgument ? alignment : 8] : undefined;
  },
  stackArgumentAlignment: 8,
};

const LAYOUTS: Record<ArchitectureName, ClangLayout> = {
  'x86-64': X86_64,
  i386: {
    ...DEFAULTS,
    maxInlineCopy: 16,
    storesResultPointerFirst: true,
    getVariableAlignment(type) {
      const { kind, size } = getInnermostElement(type);
      return kind !== 'record' && size === 8 ? 8 : type.alignment;
    },
    staysOnStack(type, stackOffset) {
      if (type.kind === 'record') return !isExpanded(type);
      return type.kind !== 'bool' && (type.size < 8 || (type.size === 8 && stackOffset % 8 === 0));
    },
    stackArgumentAlignment: 4,
    countCallRegisters: (_, passed) => listWords(passed).filter((word) => typeof word !== 'bigint').length,
    countEntryRegisters: (moved, hasInPlace) =>
      countIntegerWords(moved.filter(({ fields }) => fields.some(({ type }) => type.kind !== 'float'))) +
      Number(hasInPlace),
  },
  arm64: {
    ...DEFAULTS,
    maxCopyAlignment: 16,
    getCoercion(placed, transfer) {
      const { size } = placed;
      if (isInFloatRegisters(placed) || size >= 16 || size === 8) return undefined;
      if (size > 8) return [16, 8];
      if (transfer === 'return' && isOddSize(size)) return size < 4 ? [4, 4] : [8, 8];
      return transfer === 'argument' ? [8, 8] : undefined;
    },
  },
  armv7: {
    ...DEFAULTS,
    maxInlineCopy: 16,
    maxInlineZero: 0,
    staysOnStack: ({ kind, size }) => (kind === 'record' ? size > 64 : size === 4 || kind === 'float'),
    getCoercion({ size }, transfer) {
      const isRounded = transfer === 'argument' || transfer === 'parameter' ? size % 4 !== 0 && size <= 64 : size === 3;
      return isRounded && transfer !== 'result' ? [alignUp(size, 4), 4] : undefined;
    },
    countCallRegisters: ({ parameters }) => countIntegerWords(parameters.filter(({ size }) => size <= 64)),
    countEntryRegisters: (moved, hasInPlace) => countIntegerWords(moved) + Number(hasInPlace),
  },
};

const WINDOWS: ClangLayout = {
  ...X86_64,
  storesResultPointerFirst: true,
  reversesParameters: true,
  staysOnStack: ({ kind }) => kind !== 'bool' && kind !== 'record',
  countCallRegisters: ({ stackBytes }, passed, isVariadic) =>
    listWords(passed).filter((word) => typeof word !== 'bigint' && (!isVariadic || word.kind === 'virtual')).length +
    Number(isVariadic && stackBytes > 32),
  stackArgumentAlignment: 1,
};

const OVERRIDES: Partial<Record<TargetName, ClangLayout>> = {
  'x86-64-windows': WINDOWS,
  'arm64-apple': { ...LAYOUTS.arm64, hasVariadicTemporary: true },
  'armv7-bare': { ...LAYOUTS.armv7, staysOnStack: ({ kind, size }) => (kind === 'record' ? size > 64 : size === 4) },
};

export function getClangLayout({ name, architecture }: Target): ClangLayout {
  return OVERRIDES[name] ?? LAYOUTS[architecture];
}
