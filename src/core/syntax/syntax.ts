// The contract between the assembler, which knows no architecture, and each instruction set.
import type { Target } from '../abi/targets.ts';
import type { RelocationType } from '../program/object-file.ts';

export interface Token {
  /**
   * A name may hold letters, digits, `_`, `.` and, after its first character, `$`: so `b.eq`, `v0.4s` and `.L3` are
   * single names. So are `1f`, `1b` and a demangled label. Punctuation is one character, or an operator like `<<`.
   */
  kind: 'name' | 'integer' | 'float' | 'string' | 'punctuation' | 'end';
  text: string;
  /** `text` in lower case, for matching mnemonics, registers and keywords. */
  word: string;
  column: number;
}

export type Expression =
  | { kind: 'integer'; value: bigint; column: number }
  /** `.` is the current address. `name` keeps its case. */
  | { kind: 'symbol'; name: string; column: number }
  | { kind: 'unary'; operator: string; operand: Expression; column: number }
  | { kind: 'binary'; operator: string; left: Expression; right: Expression; column: number }
  /** `@PLT`, `@PAGEOFF`, `:lo12:`, `(GOT)` and their kind, by lower-case name. */
  | { kind: 'modified'; modifier: string; operand: Expression; column: number };

/** The tokens of one statement, after its labels and without its comment. */
export interface Cursor {
  /** Assign to it to backtrack. */
  position: number;
  peek(ahead?: number): Token;
  next(): Token;
  readonly atEnd: boolean;
  /** Takes the next token if its `word` is this. */
  accept(word: string): boolean;
  /** Takes it or rejects the statement. */
  expect(word: string): void;
  /** Reads as much as is an expression, or rejects the statement. It stops before `(%`, `(,`, `[`, `]` and `,`. */
  expression(): Expression;
  /** The value of an expression made only of numbers and constants defined so far. */
  constant(expression: Expression): bigint | undefined;
}

/** The part of an instruction that holds a value which only the linker knows. */
export interface RelocatedField {
  /** Undefined if the instruction has no field that a linker can fill, which rejects the statement. */
  type: RelocationType | undefined;
  /** From the start of the instruction. */
  offset?: number;
  /** Added to the value. */
  addend?: number;
  isIndirectBranch?: true;
}

export interface Resolved {
  /**
   * Exact if `absolute`. If `isInSection`, its distance from the instruction is exact, and a Thumb function's address
   * has bit 0 set. Otherwise it is a placeholder that fits the field.
   */
  value: bigint;
  /** An assembler would know it without a linker. If not, real assemblers choose the widest field. */
  absolute: boolean;
  /** It is an address in the instruction's own section, so a pc-relative field needs no relocation. */
  isInSection?: boolean;
  /** It is in the section, and the real assembler would not leave it to the linker, so a short branch may reach it. */
  near: boolean;
  /** The `pointerTag` of the code that the label marks; undefined for data, numbers and other sections. */
  pointerTag: number | undefined;
  /** Present if the value is an address. Call it for the encoding that is chosen, to have the linker fill the field. */
  relocate?(field: RelocatedField): void;
}

/** Where an instruction is being placed. Layout repeats until no length changes, so addresses may be provisional. */
export interface Site {
  readonly address: number;
  /** Lengths only grow from one round to the next, so that layout ends. */
  readonly minimumLength: number;
  /** The length that a pasted disassembly shows it to have. */
  readonly exactLength: number | undefined;
  resolve(expression: Expression): Resolved;
  /** The address of a literal-pool entry holding this value, for `ldr r0, =value`. */
  literal(expression: Expression, size: number): number;
}

/** Gives an instruction's bytes, or calls `reject`. Only a rejection in the last round of layout is reported. */
export type Encode = (site: Site) => Uint8Array;

/** Reads the instructions of one text, in order. It holds what they depend on: `.intel_syntax`, `.thumb`, an IT block. */
export interface InstructionReader {
  /** The cursor stands at the mnemonic, or at a prefix. Read to the end of the statement, or `reject` it. */
  instruction(cursor: Cursor): Encode;
  /** Offered every directive first, with the cursor after its name (in lower case, with its dot). True if taken. */
  directive(name: string, cursor: Cursor): boolean;
  /** Offered a statement like `total .req r4`, with the cursor at its start. True if taken. */
  definition?(cursor: Cursor): boolean;
  /** Padding for code, as the platform's assembler makes it. */
  nops(length: number): Uint8Array;
  /** See `LineTableEntry.pointerTag`. The reader of a paste sets it before each function. */
  pointerTag: number;
  readonly dialect: string;
}

export interface ReaderOptions {
  target: Target;
  /** The dialect to start in, where the text has no directive to say so. */
  dialect?: string;
  /** The text is a disassembler's: a number where a label could stand is an absolute address. */
  pasted: boolean;
}

/** The assembler's side of an instruction set. */
export interface Syntax {
  /** What starts a comment anywhere in a line, besides `//` and the block comment. */
  comments(target: Target): readonly string[];
  /** The size of `.word`. */
  readonly wordSize: 2 | 4;
  /** Whether `.align n` counts bytes, or powers of two. */
  alignsByBytes(target: Target): boolean;
  /** GNU as gives a short branch to a global label in the same section, though another file could replace it. */
  readonly shortensGlobalBranches?: boolean;
  /** Mnemonics of other processors that learners try, each with what does the same here. */
  readonly habits: Readonly<Record<string, string>>;
  createReader(options: ReaderOptions): InstructionReader;
  /** Every mnemonic as it may be typed, for highlighting and for suggestions. */
  mnemonics(): readonly string[];
  /** One entry a definition, for the reference. */
  reference(): readonly ReferenceEntry[];
}

export interface ReferenceEntry {
  /** As in `Decoded.name`; definitions that are forms of one instruction share it. */
  name: string;
  /** As a manual would write it: `add Rd, Rn, #imm`. */
  forms: readonly string[];
  encoding: string;
}
