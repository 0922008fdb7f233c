import type { ConventionName } from '../abi/convention.ts';
import type { TargetName } from '../abi/targets.ts';
import type { LineTableEntry, ProgramSymbol, Segment } from './program.ts';

/** One assembled source file, before its sections have addresses. Plain data: only `bytes` is not JSON. */
export interface ObjectFile {
  /** The name that its source locations have. */
  file: string;
  target: TargetName;
  /** Given if the source declares how it passes floats. */
  convention?: ConventionName;
  /** One of the architecture's `dialects`: the one the source is written in. */
  dialect: string;
  sections: ObjectSection[];
  symbols: ObjectSymbol[];
  /** The source names the compiler that wrote it. */
  isCompiled?: true;
  /** It is part of a guest library. */
  isLibrary?: true;
  executableStack?: true;
}

export interface ObjectSection {
  name: string;
  kind: Segment['kind'];
  writable: boolean;
  alignment: number;
  size: number;
  /** Zeros follow these, up to `size`. */
  bytes: Uint8Array;
  relocations: Relocation[];
  /** In the order of their offsets, and covering every byte. */
  lineTable: ObjectLineTableEntry[];
}

export interface ObjectLineTableEntry extends Pick<LineTableEntry, 'line' | 'size' | 'kind' | 'pointerTag'> {
  offset: number;
}

/** An integer of up to 64 bits: a number where that is exact, and otherwise its decimal digits. */
export type SerializedInteger = number | string;

/**
 * A `local` symbol is visible only in its file. Of the others with one name, the linker chooses the `global` one, else
 * the largest `common` one, else the first `weak` one. A common symbol has a section to itself.
 */
export type SymbolBinding = 'local' | 'global' | 'weak' | 'common';

export interface LabelSymbol extends Pick<ProgramSymbol, 'name' | 'kind' | 'declared' | 'size' | 'line'> {
  type: 'label';
  binding: SymbolBinding;
  /** An index into `sections`. */
  section: number;
  offset: number;
  /** That of the instruction that it labels, if it labels one. */
  pointerTag?: number;
  /** Its address includes `pointerTag`, as that of a Thumb function does. */
  isTagged?: true;
}

export interface AbsoluteSymbol {
  type: 'absolute';
  name: string;
  binding: SymbolBinding;
  value: SerializedInteger;
  line: number;
}

export interface UndefinedSymbol {
  type: 'undefined';
  name: string;
  /** If nothing defines a `weak` one, its address is 0. */
  binding: 'global' | 'weak';
  /** A directive such as `.extern` names it. */
  declared: boolean;
}

/** The start of a section, for relocations that name no label. */
export interface SectionSymbol {
  type: 'section';
  section: number;
}

export type ObjectSymbol = LabelSymbol | AbsoluteSymbol | UndefinedSymbol | SectionSymbol;

export type DataRelocationType = 'data8' | 'data16' | 'data32' | 'data64';
export type X86RelocationType = `x86-${'signed32' | 'pc32' | 'branch8' | 'branch32'}`;
export type A64RelocationType =
  `a64-${'branch26' | 'branch19' | 'branch14' | 'literal19' | 'adr' | 'adrp' | 'add12' | 'load-store12' | 'move16'}`;
export type ArmRelocationType =
  | `${'arm' | 'thumb'}-${'branch24' | 'move16' | 'literal12' | 'literal-words' | 'adr'}`
  | 'arm-literal8'
  | 'thumb-branch20';

/** The format of the field that a relocation fills, and whether it holds an address or a distance. */
export type RelocationType = DataRelocationType | X86RelocationType | A64RelocationType | ArmRelocationType;

export interface BitRange {
  shift: number;
  width: number;
}

/** A field that the linker overwrites with `symbol + addend - subtrahend`, or with the `bits` of that. */
export interface Relocation {
  /** From the start of the section: of the field on x86 and in data, and of the instruction on Arm. */
  offset: number;
  type: RelocationType;
  /** An index into `symbols`. */
  symbol: number;
  addend: SerializedInteger;
  subtrahend?: number;
  /** `symbol` stands for the address of its slot in the global offset table. */
  viaGot?: true;
  bits?: BitRange;
  /** The instruction calls or jumps through the pointer at that address. */
  isIndirectBranch?: true;
  line: number;
  column: number;
}

/** Symbols that the linker defines, and that modifiers such as `@GOTOFF` subtract. */
export const GOT_SYMBOL = '_GLOBAL_OFFSET_TABLE_';
export const GOT_PAGE_SYMBOL = '_GLOBAL_OFFSET_TABLE_$page';
export const IMAGE_BASE_SYMBOL = '__ImageBase';

export function serializeInteger(value: bigint): SerializedInteger {
  return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
}
