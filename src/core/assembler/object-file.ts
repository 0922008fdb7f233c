// Writes a laid-out unit as an object file.
import {
  serializeInteger,
  type LabelSymbol,
  type ObjectFile,
  type ObjectLineTableEntry,
  type ObjectSection,
  type ObjectSymbol,
  type Relocation,
  type SymbolBinding,
} from '../program/object-file.ts';
import type { ProgramSymbol, Segment } from '../program/program.ts';
import { UNNAMED_FILE } from '../program/source-location.ts';
import { catchAssemblyError } from '../syntax/problem.ts';
import { isPlainAddress, type Value } from './evaluate.ts';
import { findItem, type Resolver } from './resolver.ts';
import type { Item, PendingRelocation, Section } from './sections.ts';
import { isLocalLabel, type Attributes, type Definition } from './symbols.ts';
import type { Unit } from './unit.ts';

type LoadedSection = Section & { kind: Segment['kind'] };

/** Gives each symbol that has no size the space up to the next that is not local, or else up to `end`. */
export function sizeSymbols<Symbol extends Pick<ProgramSymbol, 'kind' | 'size'>>(
  symbols: readonly Symbol[],
  getStart: (symbol: Symbol) => number,
  end: number,
): void {
  let next = end;
  let afterNext = end;
  for (const symbol of symbols.toSorted((a, b) => getStart(b) - getStart(a))) {
    const start = getStart(symbol);
    symbol.size ||= Math.max(0, (start < next ? next : afterNext) - start);
    if (symbol.kind !== 'local' && start < next) [next, afterNext] = [start, next];
  }
}

function collectBytes({ kind, items, address }: Section): Uint8Array {
  const pieces: [offset: number, bytes: Uint8Array][] = [];
  for (const item of kind === 'bss' ? [] : items) {
    const bytes = item.size ? (item.bytes ?? item.fill?.(item.size)) : undefined;
    if (bytes) pieces.push([item.address - address, bytes]);
  }
  const bytes = new Uint8Array(pieces.reduce((end, [offset, piece]) => Math.max(end, offset + piece.length), 0));
  for (const [offset, piece] of pieces) bytes.set(piece, offset);
  return bytes;
}

function buildLineTable(section: Section): ObjectLineTableEntry[] {
  const entries: ObjectLineTableEntry[] = [];
  for (const { line, address, size, kind, pointerTag } of section.items) {
    const last = entries.at(-1);
    if (kind === 'data' && last?.kind === kind && last.line === line) last.size += size;
    else if (size) entries.push({ line, offset: address - section.address, size, kind, pointerTag });
  }
  return entries;
}

/** Every file may have its own copy of what is in a COMDAT section, so the linker treats that as weak. */
function getBinding({ global, weak, common, comdat }: Attributes): SymbolBinding {
  if (common) return 'common';
  if (!global) return 'local';
  return weak || comdat ? 'weak' : 'global';
}

class ObjectWriter {
  readonly #unit: Unit;
  readonly #resolver: Resolver;
  readonly #sections: LoadedSection[];
  readonly #sectionIndexes: Map<object | undefined, number>;
  readonly #symbols: ObjectSymbol[] = [];
  /** By the definition, external name or section that the symbol stands for. */
  readonly #symbolIndexes = new Map<object | undefined, number>();

  constructor(unit: Unit, resolver: Resolver) {
    this.#unit = unit;
    this.#resolver = resolver;
    this.#sections = [...unit.sections.values()].filter(
      (section): section is LoadedSection => section.kind !== 'skipped',
    );
    this.#sectionIndexes = new Map(this.#sections.map((section, index) => [section, index]));
  }

  write(): ObjectFile {
    const { target, dialect, producer, executableStack, symbols } = this.#unit;
    this.#sections.forEach((section, index) => this.#addSymbol(section, { type: 'section', section: index }));
    // A name that nothing uses may be set to anything.
    for (const definition of symbols.definitions) catchAssemblyError(() => this.#addDefinition(definition));
    for (const external of this.#resolver.externals.values()) {
      const { name } = external;
      const { weak, global = false } = symbols.attributes(name);
      this.#addSymbol(external, { type: 'undefined', name, binding: weak ? 'weak' : 'global', declared: global });
    }
    const labels = this.#symbols.filter((symbol) => symbol.type === 'label');
    for (const [index, group] of Map.groupBy(labels, ({ section }) => section))
      sizeSymbols(group, ({ offset }) => offset, this.#sections[index].size);
    return {
      file: UNNAMED_FILE,
      target: target.name,
      dialect,
      sections: this.#sections.map((section) => this.#writeSection(section)),
      symbols: this.#symbols,
      ...(producer && { isCompiled: true }),
      ...(executableStack && { executableStack }),
    };
  }

  #addSymbol(key: object, symbol: ObjectSymbol): void {
    this.#symbolIndexes.set(key, this.#symbols.push(symbol) - 1);
  }

  #addDefinition(definition: Definition): void {
    const { name, line } = definition;
    const { symbols } = this.#unit;
    const value = this.#resolver.valueOf(definition);
    // Of the values that a name is set to, other files see the last.
    const isLast = symbols.find(name, symbols.definitions.length) === definition;
    const binding = isLast ? getBinding(symbols.attributes(name)) : 'local';
    const section = this.#sectionIndexes.get(value.base);
    if (section !== undefined && isPlainAddress(value))
      this.#addSymbol(definition, this.#createLabel(definition, value, binding, section));
    else if (!value.base && binding !== 'local')
      this.#addSymbol(definition, { type: 'absolute', name, binding, value: serializeInteger(value.value), line });
  }

  #createLabel(
    definition: Definition,
    { value, label, tag }: Value,
    binding: SymbolBinding,
    section: number,
  ): LabelSymbol {
    const { name, line, expression } = definition;
    const { symbols, target } = this.#unit;
    const attributes = symbols.attributes(name);
    const pointerTag = label?.pointerTag;
    const marksCode = expression
      ? pointerTag !== undefined
      : definition.section.kind === 'code' && findItem(definition)?.kind !== 'data';
    const declared = !!(attributes.global || attributes.function);
    let size: Value | undefined;
    const { expression: sizeExpression, position } = attributes.size ?? {};
    if (sizeExpression && position)
      catchAssemblyError(() => (size = this.#resolver.value(sizeExpression, { ...position, line })));
    return {
      type: 'label',
      name,
      binding,
      section,
      offset: Number(value) - this.#sections[section].address,
      kind: isLocalLabel(name, target) && !declared ? 'local' : marksCode || attributes.function ? 'code' : 'data',
      declared,
      size: size && !size.base ? Math.max(0, Number(size.value)) : 0,
      line,
      ...(pointerTag !== undefined && { pointerTag }),
      ...(!!tag && { isTagged: true }),
    };
  }

  #writeSection(section: LoadedSection): ObjectSection {
    const { name, kind, writable, alignment, size, items } = section;
    const relocations = items.flatMap(
      (item) => item.relocations?.map((relocation) => this.#writeRelocation(item, relocation)) ?? [],
    );
    const [bytes, lineTable] = [collectBytes(section), buildLineTable(section)];
    return { name, kind, writable, alignment, size, bytes, relocations, lineTable };
  }

  #writeRelocation({ section, line }: Item, { address, value, column, ...field }: PendingRelocation): Relocation {
    const { viaGot, bits } = value;
    const symbol = this.#symbolIndexes.get(value.label?.definition) ?? this.#symbolIndexes.get(value.base)!;
    const subtrahend = this.#symbolIndexes.get(value.subtrahend);
    const addend = value.value - this.#getProvisionalAddress(symbol) + this.#getProvisionalAddress(subtrahend);
    return {
      ...field,
      offset: address - section.address,
      symbol,
      addend: serializeInteger(BigInt.asIntN(64, addend)),
      ...(subtrahend !== undefined && { subtrahend }),
      ...(viaGot && { viaGot }),
      ...(bits && { bits }),
      line,
      column: this.#unit.macroUses.get(line) ?? column,
    };
  }

  /** What a symbol contributed to the values that layout computed. */
  #getProvisionalAddress(symbolIndex: number | undefined): bigint {
    const symbol = symbolIndex === undefined ? undefined : this.#symbols[symbolIndex];
    if (!symbol || !('section' in symbol)) return 0n;
    return BigInt(this.#sections[symbol.section].address + (symbol.type === 'label' ? symbol.offset : 0));
  }
}

export function writeObjectFile(unit: Unit, resolver: Resolver): ObjectFile {
  return new ObjectWriter(unit, resolver).write();
}
