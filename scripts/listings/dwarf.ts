// Reads the DWARF in a compiler's output, with statements for addresses.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Target } from '../../src/core/index.ts';
import { withTempDirectory, run } from '../oracles/toolchains.ts';
import { CLANG } from './compilers.ts';
import { CLANG_TRIPLES } from '../../src/debugger/compiler-explorer.ts';
import { getDefinedSymbol, isDebugSection, type Statement } from './statements.ts';

/** A debugging information entry. Tags and attributes lack their `DW_` prefixes; values are as dumped. */
export interface Entry {
  tag: string;
  attributes: Partial<Record<string, string>>;
  children: Entry[];
  /** The entries that its attributes point at. */
  links: Partial<Record<string, Entry>>;
}

/** More than 1, because GCC ends a range in the middle of a call by writing `label-1`. */
const ADDRESSES_PER_STATEMENT = 16;

/** The index of the first statement at or after an address. */
export function findStatement(address: string): number {
  return Math.ceil(Number(address) / ADDRESSES_PER_STATEMENT) - 1;
}

/** The debug sections alone, with every symbol of the program set to a number that says which statement defines it. */
function createProbe(statements: readonly Statement[]): string {
  const symbols = statements.flatMap((statement, index) => {
    const name = isDebugSection(statement.section) ? undefined : getDefinedSymbol(statement);
    return name && !/^[\d@]/.test(name) ? [`.set ${name}, ${(index + 1) * ADDRESSES_PER_STATEMENT}`] : [];
  });
  const sections = Map.groupBy(statements, ({ section }) => section);
  const contents = [...sections].flatMap(([section, inside]) => {
    if (!isDebugSection(section)) return [];
    const kept = inside.filter(({ head }) => !/^\.(ident|addrsig|subsections|eabi|globl|weak|hidden|file)/.test(head));
    return [
      section,
      ...kept.map(({ kind, head, operands }) => (kind === 'label' ? `${head}:` : `${head} ${operands}`)),
    ];
  });
  return [...symbols, ...contents, ''].join('\n');
}

/** Gives the entries of the compilation unit. */
function parseDump(dump: string): Entry[] {
  const byOffset = new Map<number, Entry>();
  const open: Entry[] = [];
  for (const [, offset, indent, tag, body] of dump.matchAll(/^(0x\w+): ( *)DW_TAG_(\w+)\n((?: .*\n)*)/gm)) {
    const pairs = [...body.matchAll(/DW_AT_(\w+)\t\(([^]*?)\)\n(?= +DW_AT_|$)/g)];
    const attributes = Object.fromEntries(pairs.map(([, name, value]) => [name, value]));
    const entry: Entry = { tag, attributes, children: [], links: {} };
    const depth = indent.length / 2;
    open[depth] = entry;
    open[depth - 1]?.children.push(entry);
    byOffset.set(Number(offset), entry);
  }
  for (const entry of byOffset.values()) {
    for (const name of ['type', 'abstract_origin', 'specification']) {
      const link = byOffset.get(parseInt(entry.attributes[name] ?? ''));
      if (link) entry.links[name] = link;
    }
  }
  // An out-of-line copy of an inlined function, and a definition of something declared, leave the rest to the original.
  for (const entry of byOffset.values()) {
    const original = entry.links.abstract_origin ?? entry.links.specification;
    entry.attributes = { ...original?.attributes, ...entry.attributes };
    entry.links = { ...original?.links, ...entry.links };
  }
  return open.at(0)?.children ?? [];
}

export function readDwarf(statements: readonly Statement[], target: Target): Entry[] {
  return withTempDirectory((directory) => {
    writeFileSync(join(directory, 'probe.s'), createProbe(statements));
    run([CLANG, '-target', CLANG_TRIPLES[target.name], '-c', 'probe.s', '-o', 'probe.o'], directory);
    return parseDump(run(['llvm-dwarfdump-19', '--debug-info', 'probe.o'], directory));
  });
}

export function getName({ attributes }: Entry): string | undefined {
  return attributes.name?.slice(1, -1);
}
