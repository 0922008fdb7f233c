import type { Target } from '../abi/targets.ts';
import { alignUp } from '../bytes.ts';
import { evaluateConstant, evaluate, rejectUnrelocatable, type Value } from './evaluate.ts';
import { catchAssemblyError, reject, type Diagnostic, type AssemblyError } from '../syntax/problem.ts';
import { CODE, createSection, encodeLittleEndian } from './sections.ts';
import type { Contents, Item, Position, Section, Traits } from './sections.ts';
import { isLocalLabel, SymbolTable } from './symbols.ts';
import type { Expression, InstructionReader, Syntax } from '../syntax/syntax.ts';

export interface Location {
  line: number;
  column: number;
}

/** All that a text says, before any of it has an address. */
export class Unit {
  readonly target: Target;
  readonly syntax: Syntax;
  readonly reader: InstructionReader;
  diagnostics: Diagnostic[] = [];
  readonly symbols = new SymbolTable();
  readonly sections = new Map<string, Section>();
  section: Section;
  /** By line, the column at which a macro is used: the place to blame for what it expands to. */
  readonly macroUses = new Map<number, number>();
  /** For `.previous`. */
  previousSection: Section;
  /** For `.popsection`. */
  readonly pushedSections: Section[] = [];
  /** Of the statement being read. */
  location: Location = { line: 1, column: 1 };
  /** The section was entered as a COMDAT, of which the linker keeps one copy. */
  isInComdat = false;
  /** The next label is a Thumb function. */
  thumbFunctionNext = false;
  /** The text is Thumb code without its directives, so any label that is not local may be a function. */
  private readonly undeclaredThumb: boolean;
  /** What the next pointer in a Mach-O pointer section is bound to. */
  indirectSymbol: Expression | undefined;
  /** Who wrote the text, from `.ident` and the like; empty for a person. */
  producer = '';
  /** The text asks for it, as GCC does when it builds a trampoline there. */
  executableStack = false;
  /** That of the last instruction. */
  dialect: string;

  constructor(target: Target, syntax: Syntax, reader: InstructionReader) {
    this.target = target;
    this.syntax = syntax;
    this.reader = reader;
    this.dialect = reader.dialect;
    this.undeclaredThumb = reader.pointerTag !== 0;
    this.section = this.previousSection = this.sectionNamed('.text', CODE);
  }

  get position(): Position {
    return { section: this.section, index: this.section.items.length, order: this.symbols.definitions.length };
  }

  sectionNamed(name: string, traits: Traits): Section {
    const section = this.sections.get(name) ?? createSection(name, traits);
    this.sections.set(name, section);
    return section;
  }

  switchTo(section: Section): void {
    this.previousSection = this.section;
    this.section = section;
    this.isInComdat = false;
  }

  report({ problem, column }: AssemblyError, location: Location): void {
    this.diagnostics.push({
      problem,
      line: location.line,
      column: this.macroUses.get(location.line) ?? column ?? location.column,
    });
  }

  /** Runs `action`, and reports its rejection. */
  check(location: Location, action: () => void): void {
    const rejection = catchAssemblyError(action);
    if (rejection) this.report(rejection, location);
  }

  add({ kind, bytes, size = bytes?.length ?? 0, encode, measure, fill, pointerTag = 0 }: Contents): Item {
    const { section } = this;
    if (section.kind === 'bss' && (encode || bytes?.some(Boolean)))
      reject({ kind: 'contents-in-bss', section: section.name });
    const { line, column } = this.location;
    const { index, order } = this.position;
    const { pool } = section;
    const item = {
      section,
      index,
      order,
      line,
      column,
      kind,
      address: 0,
      size,
      pointerTag,
      bytes,
      encode,
      measure,
      fill,
      pool,
    };
    section.items.push(item);
    // Where `.word` is four bytes, instructions are aligned to that, and Thumb code rounds pc to it.
    if (kind === 'instruction' && this.syntax.wordSize === 4) section.alignment = Math.max(section.alignment, 4);
    if (kind === 'instruction' || measure) section.stretch = { size: 0 };
    else section.stretch.size += size;
    return item;
  }

  /** Pads to a boundary, unless that takes more than `most` bytes. */
  align(boundary: number, fill?: Item['fill'], limit = boundary): void {
    this.section.alignment = Math.max(this.section.alignment, boundary);
    const measure = ({ address }: { address: number }): number => {
      const padding = alignUp(address, boundary) - address;
      return padding > limit ? 0 : padding;
    };
    this.add({ kind: 'padding', measure, fill });
  }

  /** Places the literals that instructions have asked for since the last pool. */
  placeLiterals(): void {
    const { pool } = this.section;
    for (const size of [4, 8, 16]) {
      const entries = new Map<string, { index: number; value: bigint }>();
      this.add({ kind: 'padding', measure: ({ address }) => (entries.size ? alignUp(address, size) - address : 0) });
      const item = this.add({
        kind: 'data',
        measure: () => entries.size * size,
        fill: () => Uint8Array.from([...entries.values()].flatMap(({ value }) => [...encodeLittleEndian(value, size)])),
      });
      pool.set(size, { item, entries });
    }
    this.section.pool = new Map();
  }

  defineLabel(name: string): void {
    const thumbFunction = this.undeclaredThumb && !isLocalLabel(name, this.target);
    if (this.thumbFunctionNext) this.symbols.declare(name, { function: true });
    if (this.isInComdat) this.symbols.declare(name, { comdat: true });
    this.thumbFunctionNext = false;
    this.symbols.define({
      ...this.position,
      name,
      line: this.location.line,
      early: this.earlyValue('.'),
      thumbFunction,
    });
  }

  assign(name: string, expression: Expression): void {
    const early = evaluate(
      expression,
      (leaf) => (leaf.kind === 'symbol' && this.earlyValue(leaf.name)) || rejectUnrelocatable(1n),
    );
    this.symbols.define({ ...this.position, name, line: this.location.line, expression, early });
  }

  readonly constant = (expression: Expression): bigint | undefined =>
    evaluateConstant(expression, (name) => this.earlyValue(name));

  private earlyValue(name: string): Value | undefined {
    const { stretch } = this.section;
    if (name === '.') return { value: BigInt(stretch.size), base: stretch };
    return this.symbols.find(name, this.symbols.definitions.length)?.early;
  }
}
