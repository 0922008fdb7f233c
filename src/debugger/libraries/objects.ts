import type { ObjectFile, ObjectSection } from '../../core/index.ts';

type LineTable = ObjectSection['lineTable'];

/** Its line counts from that of the entry before, and its offset is implied, so that a table compresses well. */
type PackedLineTableEntry = [lineDelta: number, size: number, kindIndex: number, pointerTag: number];

/** An object file as JSON, with its bytes in base 64. */
export type PackedObjectFile = Omit<ObjectFile, 'sections'> & {
  sections: (Omit<ObjectSection, 'bytes' | 'lineTable'> & { bytes: string; lineTable: PackedLineTableEntry[] })[];
};

const ENTRY_KINDS = ['instruction', 'data', 'padding'] as const;

function packLineTable(entries: LineTable): PackedLineTableEntry[] {
  return entries.map(({ line, size, kind, pointerTag }, index) => [
    line - (entries[index - 1]?.line ?? 0),
    size,
    ENTRY_KINDS.indexOf(kind),
    pointerTag,
  ]);
}

function unpackLineTable(entries: readonly PackedLineTableEntry[]): LineTable {
  let [line, end] = [0, 0];
  return entries.map(([lineDelta, size, kindIndex, pointerTag]) => {
    line += lineDelta;
    end += size;
    return { line, offset: end - size, size, kind: ENTRY_KINDS[kindIndex], pointerTag };
  });
}

export function packObject(object: ObjectFile): PackedObjectFile {
  const sections = object.sections.map((section) => ({
    ...section,
    bytes: section.bytes.toBase64(),
    lineTable: packLineTable(section.lineTable),
  }));
  return { ...object, sections };
}

export function unpackObject(object: PackedObjectFile): ObjectFile {
  const sections = object.sections.map((section) => ({
    ...section,
    bytes: Uint8Array.fromBase64(section.bytes),
    lineTable: unpackLineTable(section.lineTable),
  }));
  return { ...object, sections };
}

/** Adds `offset` to every line number, since a pane numbers the lines of all its files in one sequence. */
export function offsetLines(object: ObjectFile, offset: number): ObjectFile {
  const shift = <Entry extends { line: number }>(entry: Entry): Entry => ({ ...entry, line: entry.line + offset });
  return {
    ...object,
    symbols: object.symbols.map((symbol) => ('line' in symbol ? shift(symbol) : symbol)),
    sections: object.sections.map((section) => ({
      ...section,
      relocations: section.relocations.map(shift),
      lineTable: section.lineTable.map(shift),
    })),
  };
}
