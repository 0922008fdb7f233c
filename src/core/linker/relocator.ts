import type { Target } from '../abi/targets.ts';
import { toLittleEndian } from '../bytes.ts';
import { RELOCATION_HANDLERS } from '../isa/relocation-handlers.ts';
import type { Veneer } from '../isa/relocation.ts';
import type { ObjectFile, Relocation } from '../program/object-file.ts';
import { IMPORT_SIZE, type LineTableEntry } from '../program/program.ts';
import { catchAssemblyError, type FileDiagnostic } from '../syntax/problem.ts';
import type { InputSection, Layout } from './layout.ts';
import { findLinkerSymbol } from './linker-symbols.ts';
import { findPointeeName, type Definition, type SymbolTable } from './symbol-table.ts';

/** The one library variable that is larger than a slot: the table behind Apple's <ctype.h>. */
const RUNE_LOCALE = '__DefaultRuneLocale';
const RUNE_LOCALE_SLOTS = 256;
/** A jump, and the address that it loads. */
const VENEER_PART_SIZE = 4;

/** What a symbol refers to in the linked program. */
interface Referent {
  name: string;
  /** Valid once addresses are assigned. It includes any Thumb bit. */
  getAddress(): bigint;
  /** That of the code that it labels. */
  pointerTag?: number;
}

/** A relocation, with its symbols looked up. */
interface Reference {
  input: InputSection;
  relocation: Relocation;
  referent: Referent;
  subtrahend: Referent | undefined;
  veneer: (Veneer & { offset: number }) | undefined;
}

export function getPointerSize({ layout }: Target): number {
  return layout.stackTop > 2 ** 32 || layout.code > 2 ** 32 ? 8 : 4;
}

function createView({ bytes }: InputSection, { offset }: Relocation): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset + offset);
}

/** Scans the relocations when it is made, which sizes the linker's own sections, and applies them after layout. */
export class Relocator {
  /** The offset of each import's slot, by name. */
  readonly imports = new Map<string, number>();
  /** The slots of the GOT in order, by what each points to. */
  readonly gotSlots = new Map<Referent, Referent>();
  readonly veneerLineTable: LineTableEntry[] = [];
  /** Uses of an undefined name that need its address: the first in each file. */
  readonly undefinedReferences: FileDiagnostic[] = [];
  readonly undefinedCalls: FileDiagnostic[] = [];
  readonly #layout: Layout;
  readonly #symbols: SymbolTable;
  readonly #target: Target;
  readonly #references: Reference[] = [];
  /** By the symbol that defines it, or else by name. */
  readonly #referents = new Map<object | string, Referent>();
  readonly #reported = new Set<string>();

  constructor(layout: Layout, symbols: SymbolTable, target: Target) {
    this.#layout = layout;
    this.#symbols = symbols;
    this.#target = target;
    for (const input of layout.inputs) {
      for (const relocation of input.section.relocations) this.#references.push(this.#scan(input, relocation));
    }
  }

  /** Fills every field, and returns a diagnostic for each value that does not fit. */
  applyRelocations(): FileDiagnostic[] {
    const { got, veneers } = this.#layout;
    const pointerSize = getPointerSize(this.#target);
    const pointers = [...this.gotSlots.keys()].flatMap((pointee) => [
      ...toLittleEndian(pointee.getAddress(), pointerSize),
    ]);
    got.bytes = Uint8Array.from(pointers);
    veneers.bytes = new Uint8Array(veneers.size);
    return this.#references.flatMap((reference) => {
      const { line, column } = reference.relocation;
      const rejection = catchAssemblyError(() => this.#apply(reference));
      return rejection ? { problem: rejection.problem, file: reference.input.object.file, line, column } : [];
    });
  }

  #scan(input: InputSection, relocation: Relocation): Reference {
    const { object } = input;
    const handler = RELOCATION_HANDLERS[relocation.type];
    const direct = this.#lookUp(object, relocation.symbol, relocation);
    const referent = relocation.viaGot ? this.#getGotSlot(direct) : direct;
    const subtrahend =
      relocation.subtrahend === undefined ? undefined : this.#lookUp(object, relocation.subtrahend, relocation);
    const stub = handler.findVeneer?.({ view: createView(input, relocation), pointerTag: referent.pointerTag });
    const veneer = stub && { ...stub, offset: this.#layout.veneers.size };
    if (veneer) this.#layout.veneers.size += 2 * VENEER_PART_SIZE;
    return { input, relocation, referent, subtrahend, veneer };
  }

  #lookUp(object: ObjectFile, symbolIndex: number, relocation: Relocation): Referent {
    const symbol = object.symbols[symbolIndex];
    if (symbol.type === 'section' || symbol.binding === 'local')
      return this.#getDefined({ object, symbol } as Definition);
    const { name, binding } = symbol;
    const definition = this.#symbols.findGlobal(name);
    if (definition) return this.#getDefined(definition);

    const pointeeName = findPointeeName(name);
    const isBranch = RELOCATION_HANDLERS[relocation.type].isBranch ?? false;
    const isCall = isBranch || (!!relocation.isIndirectBranch && (!!relocation.viaGot || pointeeName !== undefined));
    if (pointeeName === undefined) return this.#getExternal(name, binding === 'weak', isCall, object, relocation);
    const pointee = this.#symbols.findGlobal(pointeeName) ?? findOwnLabel(object, pointeeName);
    return this.#getGotSlot(
      pointee ? this.#getDefined(pointee) : this.#getExternal(pointeeName, false, isCall, object, relocation),
    );
  }

  #getDefined({ object, symbol }: Definition): Referent {
    return this.#memoize(symbol, () => {
      if (symbol.type === 'absolute') return { name: symbol.name, getAddress: () => BigInt(symbol.value) };
      const getStart = (): number => this.#layout.getSectionAddress(object, symbol.section);
      if (symbol.type === 'section')
        return { name: object.sections[symbol.section].name, getAddress: () => BigInt(getStart()) };
      const { name, offset, pointerTag, isTagged } = symbol;
      return {
        name,
        pointerTag,
        getAddress: () => BigInt(getStart() + offset) | BigInt((isTagged && pointerTag) || 0),
      };
    });
  }

  /** For a name that no file defines. */
  #getExternal(name: string, isWeak: boolean, isCall: boolean, object: ObjectFile, relocation: Relocation): Referent {
    const getLinkerAddress = findLinkerSymbol(name, this.#layout, this.#target);
    if (getLinkerAddress) return this.#memoize(name, () => ({ name, getAddress: () => BigInt(getLinkerAddress()) }));
    if (this.#symbols.isInSystemLibrary(name)) return this.#getImport(name);
    if (!isWeak) {
      this.#reportUndefined(name, isCall, object, relocation);
      return this.#getImport(name);
    }
    // No branch reaches 0 from above 4 GiB. Code there tests a weak name through the GOT before it calls it.
    if (RELOCATION_HANDLERS[relocation.type].isBranch && this.#target.layout.code >= 2 ** 32)
      return this.#getImport(name);
    return this.#memoize(`null ${name}`, () => ({ name, getAddress: () => 0n }));
  }

  #reportUndefined(name: string, isCall: boolean, { file }: ObjectFile, { line, column }: Relocation): void {
    const key = JSON.stringify([file, name, isCall]);
    if (this.#reported.has(key)) return;
    this.#reported.add(key);
    const definition = this.#symbols.findLocal(name);
    const problem = definition
      ? ({ kind: 'not-global', name, definition } as const)
      : ({ kind: 'undefined-symbol', name } as const);
    (isCall ? this.undefinedCalls : this.undefinedReferences).push({ problem, file, line, column });
  }

  #getImport(name: string): Referent {
    return this.#memoize(name, () => {
      const section = this.#layout.imports;
      const offset = section.size;
      section.size += IMPORT_SIZE * (name === RUNE_LOCALE ? RUNE_LOCALE_SLOTS : 1);
      this.imports.set(name, offset);
      return { name, getAddress: () => BigInt(section.address + offset) };
    });
  }

  #getGotSlot(pointee: Referent): Referent {
    const known = this.gotSlots.get(pointee);
    if (known) return known;
    const { got } = this.#layout;
    const offset = got.size;
    got.size += getPointerSize(this.#target);
    const name = this.#target.system === 'windows' ? `__imp_${pointee.name}` : `${pointee.name}@GOT`;
    const slot = { name, getAddress: () => BigInt(got.address + offset) };
    this.gotSlots.set(pointee, slot);
    return slot;
  }

  #memoize(key: object | string, create: () => Referent): Referent {
    const referent = this.#referents.get(key) ?? create();
    this.#referents.set(key, referent);
    return referent;
  }

  #apply({ input, relocation, referent, subtrahend, veneer }: Reference): void {
    const { type, offset, addend, bits, line } = relocation;
    const sum = referent.getAddress() + BigInt(addend) - (subtrahend?.getAddress() ?? 0n);
    const value = bits ? BigInt.asUintN(bits.width, sum >> BigInt(bits.shift)) : sum;
    const field = { view: createView(input, relocation), address: input.address + offset };
    if (!veneer) return RELOCATION_HANDLERS[type].apply({ ...field, value, pointerTag: referent.pointerTag });

    const { veneers } = this.#layout;
    const { jump, pointerTag } = veneer;
    const address = veneers.address + veneer.offset;
    const pointer = toLittleEndian(value | BigInt(referent.pointerTag ?? 0), VENEER_PART_SIZE);
    veneers.bytes?.set([...jump, ...pointer], veneer.offset);
    // A veneer has the line of its branch.
    const entry = { file: input.object.file, line, size: VENEER_PART_SIZE };
    this.veneerLineTable.push(
      { ...entry, address, kind: 'instruction', pointerTag },
      { ...entry, address: address + VENEER_PART_SIZE, kind: 'data', pointerTag: 0 },
    );
    RELOCATION_HANDLERS[type].apply({ ...field, value: BigInt(address), pointerTag });
  }
}

function findOwnLabel(object: ObjectFile, name: string): Definition | undefined {
  const symbol = object.symbols.find((candidate) => candidate.type === 'label' && candidate.name === name);
  return symbol?.type === 'label' ? { object, symbol } : undefined;
}
