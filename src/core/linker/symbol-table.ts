import type { Target } from '../abi/targets.ts';
import type { AbsoluteSymbol, LabelSymbol, ObjectFile, SectionSymbol } from '../program/object-file.ts';
import type { SourceLocation } from '../program/source-location.ts';
import type { FileDiagnostic } from '../syntax/problem.ts';
import { findSystemSymbols } from './system-symbols.ts';

export interface Definition<Symbol = LabelSymbol | AbsoluteSymbol | SectionSymbol> {
  object: ObjectFile;
  symbol: Symbol;
}

type GlobalDefinition = Definition<LabelSymbol | AbsoluteSymbol>;

const PRECEDENCE = { local: 0, weak: 1, common: 2, global: 3 };

/** Windows code reads the address of a function or variable from a pointer with such a name. */
export function findPointeeName(name: string): string | undefined {
  return /^(?:__imp_|\.refptr\.)(.+)/.exec(name)?.[1];
}

function overrides(later: GlobalDefinition['symbol'], earlier: GlobalDefinition['symbol']): boolean {
  if (later.binding !== earlier.binding) return PRECEDENCE[later.binding] > PRECEDENCE[earlier.binding];
  return later.binding === 'common' && 'size' in later && 'size' in earlier && later.size > earlier.size;
}

/** Files may repeat a constant, as every COFF object from Clang does with `@feat.00`. */
function isSameConstant(first: GlobalDefinition['symbol'], second: GlobalDefinition['symbol']): boolean {
  return first.type === 'absolute' && second.type === 'absolute' && first.value === second.value;
}

/** The names that files share, each with the definition that the link uses. */
export class SymbolTable {
  readonly duplicates: FileDiagnostic[] = [];
  readonly #objects: readonly ObjectFile[];
  readonly #globals = new Map<string, GlobalDefinition>();
  /** The strictest alignment that any file gives each common symbol. */
  readonly #commonAlignments = new Map<string, number>();
  #systemNames: ReadonlySet<string> = new Set();
  #locals: Map<string, SourceLocation> | undefined;

  private constructor(objects: readonly ObjectFile[]) {
    this.#objects = objects;
    for (const object of objects) {
      for (const symbol of object.symbols) {
        if ('line' in symbol && symbol.binding !== 'local') this.#define({ object, symbol });
      }
    }
  }

  static async resolve(objects: readonly ObjectFile[], target: Target): Promise<SymbolTable> {
    const table = new SymbolTable(objects);
    const names = objects
      .flatMap(({ symbols }) => symbols)
      .flatMap((symbol) => (symbol.type === 'undefined' ? (findPointeeName(symbol.name) ?? symbol.name) : []))
      .filter((name) => !table.#globals.has(name));
    table.#systemNames = await findSystemSymbols([...new Set(names)], target);
    return table;
  }

  findGlobal(name: string): Definition | undefined {
    return this.#globals.get(name);
  }

  /** Where some file defines the name without exporting it. */
  findLocal(name: string): SourceLocation | undefined {
    this.#locals ??= new Map(
      this.#objects.flatMap(({ file, symbols }) =>
        symbols.flatMap((symbol) => (symbol.type === 'label' ? [[symbol.name, { file, line: symbol.line }]] : [])),
      ),
    );
    return this.#locals.get(name);
  }

  isInSystemLibrary(name: string): boolean {
    return this.#systemNames.has(name);
  }

  /** Whether another file's definition of the same name is used in its place. */
  isOverridden(symbol: LabelSymbol): boolean {
    return symbol.binding !== 'local' && this.#globals.get(symbol.name)?.symbol !== symbol;
  }

  getCommonAlignment(name: string): number {
    return this.#commonAlignments.get(name) ?? 1;
  }

  #define(definition: GlobalDefinition): void {
    const { object, symbol } = definition;
    const { name, line, binding } = symbol;
    const earlier = this.#globals.get(name);
    if (symbol.type === 'label' && binding === 'common') {
      const { alignment } = object.sections[symbol.section];
      this.#commonAlignments.set(name, Math.max(alignment, this.getCommonAlignment(name)));
    }
    if (!earlier || overrides(symbol, earlier.symbol)) this.#globals.set(name, definition);
    else if (binding === 'global' && !isSameConstant(symbol, earlier.symbol)) {
      const other = { file: earlier.object.file, line: earlier.symbol.line };
      this.duplicates.push({
        problem: { kind: 'multiple-definition', name, other },
        file: object.file,
        line,
        column: 1,
      });
    }
  }
}
