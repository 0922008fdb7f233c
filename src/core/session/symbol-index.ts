import { IMPORT_SIZE, type Import, type LineTableEntry, type Program, type ProgramSymbol } from '../program/program.ts';
import type { SourceLocation } from '../program/source-location.ts';
import type { Value } from '../machine/value.ts';
import type { DisassembledEntry } from '../isa/disassemble-program.ts';

/** The last item at or below an address, from items in order of address. */
function findLastAtOrBelow<Item extends { address: number }>(
  items: readonly Item[],
  address: number,
): Item | undefined {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (items[middle].address <= address) low = middle + 1;
    else high = middle;
  }
  return items[low - 1];
}

function sortByAddress<Item extends { address: number }>(items: readonly Item[]): Item[] {
  return items.toSorted((a, b) => a.address - b.address);
}

function isConditional({ when }: { when: Value }): boolean {
  return when.words[0].kind !== 'constant';
}

/** The addresses that are called, and those that are fallen into or reached by a conditional jump. */
function analyzeFlow(disassemble: Iterable<DisassembledEntry>): { called: Set<number>; inner: Set<number> } {
  const called = new Set<number>();
  const inner = new Set<number>();
  for (const { ir, target } of disassemble) {
    if (!ir) continue;
    const { transfer, raises, next } = ir;
    const calls = transfer?.kind === 'call';
    const branches = transfer && isConditional(transfer);
    if (target !== undefined && calls) called.add(target);
    if (target !== undefined && branches) inner.add(target);
    if ((!transfer || branches || calls) && raises.every(isConditional)) inner.add(next);
  }
  return { called, inner };
}

/** Past this size a program is a compiler's, whose inner labels are all local, and needs no flow analysis. */
const MAX_ANALYZED_ENTRIES = 3000;

/** Says which line, function or variable an address belongs to. */
export class SymbolIndex {
  readonly #program: Program;
  readonly #lineTable: readonly LineTableEntry[];
  readonly #imports: readonly Import[];
  readonly #disassemble: () => Iterable<DisassembledEntry>;
  #topLevelSymbols: readonly ProgramSymbol[] | undefined;

  constructor(program: Program, disassemble: () => Iterable<DisassembledEntry>) {
    this.#program = program;
    this.#lineTable = sortByAddress(program.lineTable.filter(({ size }) => size > 0));
    this.#imports = sortByAddress(program.imports);
    this.#disassemble = disassemble;
  }

  findEntry(address: number): LineTableEntry | undefined {
    const placement = findLastAtOrBelow(this.#lineTable, address);
    return placement && address < placement.address + placement.size ? placement : undefined;
  }

  findLocation(address: number): SourceLocation | undefined {
    const entry = this.findEntry(address);
    return entry && { file: entry.file, line: entry.line };
  }

  findLine(address: number): number | undefined {
    return this.findEntry(address)?.line;
  }

  findImport(address: number): Import | undefined {
    const entry = findLastAtOrBelow(this.#imports, address);
    return entry && address < entry.address + (this.#program.pasted ? 1 : IMPORT_SIZE) ? entry : undefined;
  }

  /** A label by name, with or without Apple's underscore, or the parameters of a C++ name that is not overloaded. */
  findSymbol(name: string): ProgramSymbol | undefined {
    const named = (expected: string): ProgramSymbol | undefined =>
      this.#program.symbols.find((symbol) => symbol.name === expected);
    const overloads = this.#program.symbols.filter((symbol) => symbol.name.startsWith(`${name}(`));
    return named(name) ?? named(`_${name}`) ?? (overloads.length === 1 ? overloads[0] : undefined);
  }

  /** A label of any kind at exactly this address. */
  findLabel(address: number): ProgramSymbol | undefined {
    return this.#program.symbols.findLast((symbol) => symbol.address === address && !/^\d/.test(symbol.name));
  }

  /** The function or variable that an address lies in. */
  findContainingSymbol(address: number): ProgramSymbol | undefined {
    const segment = this.#program.segments.find(
      ({ address: start, size }) => address >= start && address <= start + size,
    );
    if (!segment) return undefined;
    this.#topLevelSymbols ??= this.#findTopLevelSymbols();
    const owner = findLastAtOrBelow(this.#topLevelSymbols, address);
    return owner && owner.address >= segment.address ? owner : undefined;
  }

  startsFunction(address: number): boolean {
    return this.findContainingSymbol(address)?.address === address;
  }

  /** Whether the instruction at an address does nothing but jump, as a reset vector does. */
  isJumpAt(address: number): boolean {
    for (const placement of this.#disassemble()) {
      if (placement.address === address && placement.size > 0) return placement.ir?.transfer?.kind === 'jump';
    }
    return false;
  }

  /** Every symbol but the labels inside a function: those that are jumped to or fallen into, and never called. */
  #findTopLevelSymbols(): ProgramSymbol[] {
    const { symbols, lineTable, got = [] } = this.#program;
    const undecided = symbols.some(({ kind, declared }) => kind === 'code' && !declared);
    const { called, inner } = analyzeFlow(
      undecided && lineTable.length <= MAX_ANALYZED_ENTRIES ? this.#disassemble() : [],
    );
    const topLevelSymbols = [...symbols, ...got].filter(({ name, kind, declared, address }) => {
      if (kind === 'local') return this.findEntry(address)?.kind === 'data';
      return kind === 'data' || declared || /^_?main$/.test(name) || called.has(address) || !inner.has(address);
    });
    // Of several at one address the last is the owner, so local labels go first.
    return sortByAddress(topLevelSymbols.sort((a, b) => Number(a.kind !== 'local') - Number(b.kind !== 'local')));
  }
}
