import type { ConventionName } from '../abi/convention.ts';
import { TARGETS, type Target, type TargetName } from '../abi/targets.ts';
import type { SourceLocation } from './source-location.ts';

/** An assembled and linked program: plain data, which a page can run without the assembler. */
export interface Program {
  target: TargetName;
  /** Given if it is not the target's usual one, as with soft-float code for ARM Linux. */
  convention?: ConventionName;
  /** The text does not show which registers carry floats to the library, so such a call stops the run. */
  floatsUnplaced?: true;
  /** One of the architecture's `dialects`: the one the text is written in. */
  dialect: string;
  /** The names of its source files, in link order. */
  files: string[];
  /** Those of `files` that belong to guest libraries. */
  libraryFiles?: string[];
  /** Segments with different permissions never share a page, except on a bare target. */
  segments: Segment[];
  symbols: ProgramSymbol[];
  /** Everything that placed bytes, by file and then by line. */
  lineTable: LineTableEntry[];
  imports: Import[];
  /** The slots of the global offset table, each named for what it holds. */
  got?: ProgramSymbol[];
  /** Read from a disassembly, so that any address outside `lineTable` is absent rather than zero. */
  pasted: boolean;
  /** Code pointers, in the order of their lists. Constructors run before `main`; destructors after it, last first. */
  lifetime?: { constructors: number[]; destructors: number[] };
  executableStack?: true;
  /** Those of `files` that a compiler wrote, as an `.ident` directive shows. */
  compiledFiles?: string[];
  assumptions?: Assumption[];
}

/** A way in which a source was read that the real assembler and linker would not. */
export type Assumption = 'semicolon-comments' | 'restored-sections' | 'writable-variables';

export interface Segment {
  kind: 'code' | 'constants' | 'data' | 'bss';
  address: number;
  size: number;
  /** Zeros follow these, up to `size`. */
  bytes: Uint8Array;
  writable: boolean;
  executable: boolean;
}

export interface ProgramSymbol extends SourceLocation {
  name: string;
  /** Without the Thumb bit. */
  address: number;
  /** `local` is a label that a linker would drop: `.L3`, `LBB0_1`, `1`. */
  kind: 'code' | 'data' | 'local';
  /** Declared a function or made global, so that it is more than a label inside another function. */
  declared: boolean;
  /** From `.size` or `.comm`, else up to the next symbol that is not local. */
  size: number;
}

/** The bytes that one statement produced. What a macro expands to has the line that used the macro. */
export interface LineTableEntry extends SourceLocation {
  address: number;
  size: number;
  kind: 'instruction' | 'data' | 'padding';
  /** For an instruction: what to add to its address to make a code pointer, so 1 in Thumb code. */
  pointerTag: number;
  /** The mnemonic of a pasted line that could not be encoded. Reaching it stops the run. */
  refused?: string;
  /** It was refused because it is from an object file, and the linker has yet to fill in its address. */
  unlinked?: true;
  /** A pasted line whose text does not fix its bytes. It may be run, but not read as data. */
  opaque?: true;
}

/** A name that the program uses and does not define. */
export interface Import {
  /** As C spells it: no platform underscore, `@plt` or version. */
  name: string;
  /**
   * In source, a slot of `IMPORT_SIZE` bytes within branch range of the code, outside every segment and on pages
   * of its own; in a paste, the address that the text gave.
   */
  address: number;
}

export const IMPORT_SIZE = 16;

export function getTarget({ target, convention }: Program): Target {
  return convention ? { ...TARGETS[target], convention } : TARGETS[target];
}

/** A symbol's name as C spells it. */
export function toCName(name: string, { symbolPrefix }: Target): string {
  return name.slice(name.startsWith(symbolPrefix) ? symbolPrefix.length : 0).replace(/@.*/, '');
}

export function isLibraryCode({ libraryFiles }: Pick<Program, 'libraryFiles'>, { file }: SourceLocation): boolean {
  return libraryFiles?.includes(file) ?? false;
}

export type Author = 'compiler' | 'person' | 'unknown';

/** Compiler output that has lost its directives may keep its generated labels. Without those it looks like a fragment. */
export function getAuthor(program: Program, file: string | undefined): Author {
  const { pasted, compiledFiles = [], libraryFiles = [] } = program;
  if (pasted || file === undefined || [...compiledFiles, ...libraryFiles].includes(file)) return 'compiler';
  const symbols = program.symbols.filter((symbol) => symbol.file === file);
  const hasLabel = (pattern: RegExp): boolean => symbols.some(({ name }) => pattern.test(name));
  if (hasLabel(/^\.?L(BB|FB|CPI|func_end)\d/)) return 'compiler';
  // People copy these two forms.
  const hasGccLabels = hasLabel(/^\.LC?\d+$/);
  if (symbols.some(({ declared }) => declared)) return hasGccLabels ? 'unknown' : 'person';
  return hasGccLabels ? 'compiler' : 'unknown';
}
