// Gathers relocated sections into a program.
import type { Target } from '../abi/targets.ts';
import type { ObjectFile } from '../program/object-file.ts';
import { toCName, type LineTableEntry, type Program, type ProgramSymbol, type Segment } from '../program/program.ts';
import { UNNAMED_FILE } from '../program/source-location.ts';
import { readInitArrays } from './init-arrays.ts';
import type { Layout, OutputSection } from './layout.ts';
import { getPointerSize, type Relocator } from './relocator.ts';
import type { SymbolTable } from './symbol-table.ts';

/** An input section, or a section that the linker made, which has no `object`. */
interface Chunk {
  object?: ObjectFile;
  address: number;
  size: number;
  bytes: Uint8Array;
}

/** What fills the gaps between the files of a code section, where zeros are not harmless to run through. */
const CODE_FILL: Partial<Record<Target['instructionSet'], number>> = { x86: 0x90 };

function listChunks({ inputs, address, size, bytes }: OutputSection): Chunk[] {
  const chunks = bytes
    ? [{ address, size, bytes }]
    : inputs.map(({ object, section, address, bytes }) => ({ object, address, size: section.size, bytes }));
  return chunks.filter((chunk) => chunk.size > 0);
}

function splitByFile(chunks: readonly Chunk[]): Chunk[][] {
  const runs: Chunk[][] = [];
  for (const chunk of chunks) {
    const run = runs.at(-1);
    if (run && (!chunk.object || chunk.object === run[0].object)) run.push(chunk);
    else runs.push([chunk]);
  }
  return runs;
}

function buildSegments(group: readonly OutputSection[], layout: Layout, target: Target): Segment[] {
  const [{ kind, writable }] = group;
  const chunks = group.flatMap(listChunks);
  if (chunks.length === 0) return [];
  const isBare = target.system === 'bare';
  const fill = kind === 'code' ? CODE_FILL[target.instructionSet] : undefined;
  return (layout.isolatesFiles && kind === 'code' ? splitByFile(chunks) : [chunks]).map((run) => {
    const [{ address }, last] = [run[0], run[run.length - 1]];
    const lastFilled = run.findLast(({ bytes }) => bytes.length > 0);
    const bytes = new Uint8Array(lastFilled ? lastFilled.address + lastFilled.bytes.length - address : 0);
    run.forEach((chunk, index) => {
      const [previous, offset] = [run[index - 1], chunk.address - address];
      if (fill && previous && previous.object !== chunk.object)
        bytes.fill(fill, previous.address + previous.size - address, offset);
      if (chunk.bytes.length > 0) bytes.set(chunk.bytes, offset);
    });
    const size = last.address + last.size - address;
    return { kind, address, size, bytes, writable: isBare || writable, executable: isBare || kind === 'code' };
  });
}

function buildLineTable(objects: readonly ObjectFile[], layout: Layout, relocator: Relocator): LineTableEntry[] {
  const entries = layout.inputs.flatMap(({ object: { file }, section, address }) =>
    section.lineTable.map(({ line, offset, size, kind, pointerTag }) => ({
      file,
      line,
      address: address + offset,
      size,
      kind,
      pointerTag,
    })),
  );
  const fileIndexes = new Map(objects.map(({ file }, index) => [file, index]));
  return [...entries, ...relocator.veneerLineTable].sort(
    (a, b) => fileIndexes.get(a.file)! - fileIndexes.get(b.file)! || a.line - b.line,
  );
}

function listSymbols(object: ObjectFile, layout: Layout, symbols: SymbolTable): ProgramSymbol[] {
  return object.symbols
    .filter((symbol) => symbol.type === 'label')
    .filter((symbol) => !symbols.isOverridden(symbol))
    .sort((a, b) => a.line - b.line || a.section - b.section)
    .map(({ name, section, offset, kind, declared, size, line }) => {
      const address = layout.getSectionAddress(object, section) + offset;
      return { name, address, kind, declared, size, file: object.file, line };
    });
}

export function buildImage(
  objects: readonly ObjectFile[],
  target: Target,
  layout: Layout,
  symbols: SymbolTable,
  relocator: Relocator,
): Program {
  const pointerSize = getPointerSize(target);
  const got = [...relocator.gotSlots.values()].map(({ name, getAddress }): ProgramSymbol => ({
    name,
    address: Number(getAddress()),
    kind: 'data',
    declared: false,
    size: pointerSize,
    file: UNNAMED_FILE,
    line: 0,
  }));
  const convention = objects.find((object) => object.convention)?.convention;
  const libraryFiles = objects.filter(({ isLibrary }) => isLibrary).map(({ file }) => file);
  const compiledFiles = objects.filter(({ isCompiled }) => isCompiled).map(({ file }) => file);
  const lifetime = readInitArrays(layout.groups.flat(), pointerSize);
  return {
    target: target.name,
    ...(convention && convention !== target.convention && { convention }),
    dialect: objects[0].dialect,
    files: objects.map(({ file }) => file),
    ...(libraryFiles.length > 0 && { libraryFiles }),
    segments: layout.groups.flatMap((group) => buildSegments(group, layout, target)),
    symbols: objects.flatMap((object) => listSymbols(object, layout, symbols)),
    lineTable: buildLineTable(objects, layout, relocator),
    imports: [...relocator.imports].map(([name, offset]) => ({
      name: toCName(name, target),
      address: layout.imports.address + offset,
    })),
    ...(got.length > 0 && { got }),
    pasted: false,
    ...(lifetime && { lifetime }),
    ...(compiledFiles.length > 0 && { compiledFiles }),
    ...(objects.some(({ executableStack }) => executableStack) && { executableStack: true }),
  };
}
