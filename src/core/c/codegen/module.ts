// The assembly text of one translation unit: its functions, its data, and the C line behind each line.
import type { Target } from '../../abi/targets.ts';
import { toLittleEndian } from '../../bytes.ts';
import type { SourceLocation } from '../../program/source-location.ts';
import { formatData, type DataImage } from './data-directives.ts';
import { getOrCreate } from './get-or-create.ts';
import type { CodeOptions, ModuleContext } from './machine/selector.ts';
import type { SymbolReference } from './machine/values.ts';
import { HEADERS, OBJECT_FORMATS, type ObjectFormat, type SectionKind } from './object-formats.ts';
import { getDataModel } from '../../abi/types.ts';

export interface AssemblyLine {
  text: string;
  location?: SourceLocation;
}

export interface Definition {
  symbol: SymbolReference;
  binding: 'local' | 'global' | 'weak';
  location?: SourceLocation;
}

export interface DataDefinition extends Definition, DataImage {
  alignment: number;
  isReadOnly: boolean;
}

/** Operands start in this column of a statement, unless the mnemonic is too long. */
const MNEMONIC_WIDTH = 6;

function indent(statement: string): string {
  if (statement.endsWith(':')) return statement;
  return `    ${statement.replace(/^([^. ]\S*) /, (_, mnemonic: string) => `${mnemonic.padEnd(MNEMONIC_WIDTH)} `)}`;
}

export class Module implements ModuleContext {
  readonly target: Target;
  readonly options: CodeOptions;
  readonly format: ObjectFormat;
  readonly #code: AssemblyLine[] = [];
  readonly #data: AssemblyLine[] = [];
  readonly #constants = new Map<string, SymbolReference>();
  readonly #nameCounts = new Map<string, number>();
  #dataSection?: string;

  constructor(target: Target, options: CodeOptions) {
    this.target = target;
    this.options = options;
    this.format = OBJECT_FORMATS[target.system];
  }

  /** How many times `stem` has been counted before. */
  countName(stem: string): number {
    const count = this.#nameCounts.get(stem) ?? 0;
    this.#nameCounts.set(stem, count + 1);
    return count;
  }

  createLabelName(stem: string): string {
    return this.format.localPrefix + stem + String(this.countName(`label ${stem}`));
  }

  /** `stem`, then `stem.1`, `stem.2` and so on, as Clang names strings and static locals. */
  createSymbol(stem: string): SymbolReference {
    const count = this.countName(stem);
    return { kind: 'symbol', name: count === 0 ? stem : `${stem}.${count}`, isDefined: true };
  }

  getRuntimeSymbol(name: string): SymbolReference {
    return { kind: 'symbol', name: this.target.symbolPrefix + name, isDefined: false };
  }

  getConstant(bits: bigint, size: number): SymbolReference {
    return getOrCreate(this.#constants, `${size} ${bits}`, () => {
      const symbol: SymbolReference = { kind: 'symbol', name: this.createLabelName('CPI'), isDefined: true };
      const image = {
        size,
        bytes: toLittleEndian(bits, size),
        pointers: [],
        elementSize: size % 8 ? 4 : 8,
        isFloat: true,
      };
      this.defineData({ ...image, symbol, binding: 'local', alignment: size & -size, isReadOnly: true });
      return symbol;
    });
  }

  /** `bytes` includes the terminator. */
  getString(bytes: Uint8Array, elementSize: number): SymbolReference {
    return getOrCreate(this.#constants, `string ${elementSize} ${bytes.join()}`, () => {
      const symbol = this.createSymbol(`${this.format.privatePrefix}.str`);
      const image = { size: bytes.length, bytes, pointers: [], elementSize };
      this.defineData({ ...image, symbol, binding: 'local', alignment: elementSize, isReadOnly: true });
      return symbol;
    });
  }

  #formatBinding({ symbol: { name }, binding }: Definition): string[] {
    return binding === 'local' ? [] : binding === 'weak' ? this.format.formatWeak(name) : [`.globl ${name}`];
  }

  defineFunction(definition: Definition, body: readonly AssemblyLine[]): void {
    const { name } = definition.symbol;
    const head = [
      ...this.#formatBinding(definition),
      '.p2align 2',
      ...this.format.formatType(name, 'function', definition.binding === 'local'),
    ];
    for (const text of ['', ...head]) this.#code.push({ text });
    this.#code.push({ text: `${name}:`, location: definition.location });
    for (const line of body) this.#code.push(line);
    for (const text of this.format.formatSize(name)) this.#code.push({ text });
  }

  defineData(definition: DataDefinition): void {
    const { symbol, size, bytes, pointers, alignment, isReadOnly, location } = definition;
    const { format } = this;
    const { name } = symbol;
    const isZero = !isReadOnly && pointers.length === 0 && bytes.every((byte) => byte === 0);
    const lines = ['', ...this.#formatBinding(definition)];
    if (isZero && format.formatZeroFill && definition.binding !== 'weak') {
      lines.push(format.formatZeroFill(name, Math.max(size, 1), alignment));
    } else {
      const readOnlyKind: SectionKind = pointers.length > 0 ? 'relocated-constants' : 'constants';
      const section = format.sections[isZero ? 'zeros' : isReadOnly ? readOnlyKind : 'data'];
      const isNamed = !name.startsWith(format.localPrefix);
      if (section !== this.#dataSection) lines.splice(1, 0, (this.#dataSection = section));
      if (alignment > 1) lines.push(`.p2align ${Math.log2(alignment)}`);
      lines.push(...(isNamed ? format.formatType(name, 'object') : []), `${name}:`);
      for (const directive of formatData(definition, getDataModel(this.target).pointer)) lines.push(directive);
      lines.push(...(isNamed ? format.formatSize(name) : []));
    }
    for (const text of lines) this.#data.push({ text, location: text ? location : undefined });
  }

  listLines(): AssemblyLine[] {
    const head = [...(HEADERS[this.target.name] ?? []), this.format.sections.code];
    const tail = ['', ...this.format.trailer];
    return [...head.map((text) => ({ text })), ...this.#code, ...this.#data, ...tail.map((text) => ({ text }))].map(
      (line) => ({ ...line, text: line.text && indent(line.text) }),
    );
  }
}
