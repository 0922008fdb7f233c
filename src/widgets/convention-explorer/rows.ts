import type { Piece, ValueLocation } from '../../core/index.ts';

/** A value with the name that the drawing gives it. The result has the id 0, and arguments count from 1. */
export interface NamedValue {
  id: number;
  name: string;
  placed: ValueLocation;
}

interface Cell {
  /** In bytes, from the low end of its row. */
  start: number;
  size: number;
  label: string;
  role: 'argument' | 'result' | 'padding' | 'return-address';
  value?: number;
}

/** A register, or one word of the stack. */
export interface ByteRow {
  name: string;
  width: number;
  cells: Cell[];
}

const MAX_ROWS_PER_VALUE = 6;

/** The path that two members of a union share. */
function findCommonPath(left: string, right: string): string {
  const [steps, others] = [left, right].map((path) => path.split(/(?=[.[])/));
  const parting = steps.findIndex((step, index) => step !== others[index]);
  return parting < 0 ? left : steps.slice(0, parting).join('');
}

/** A piece's members and padding, counted from the piece's first byte. */
function listCells({ id, name, placed }: NamedValue, piece: Piece): Cell[] {
  if (placed.byReference) return [{ start: 0, size: piece.size, label: `&${name}`, role: 'argument', value: id }];
  const spans: { start: number; end: number; path: string }[] = [];
  for (const { offset, size, path } of placed.fields.toSorted((left, right) => left.offset - right.offset)) {
    const start = Math.max(offset - piece.offset, 0);
    const end = Math.min(offset + size - piece.offset, piece.size);
    if (start >= end) continue;
    const last = spans.at(-1);
    if (last && start < last.end)
      Object.assign(last, { end: Math.max(end, last.end), path: findCommonPath(last.path, path) });
    else spans.push({ start, end, path });
  }
  if (spans.length === 0) return [{ start: 0, size: piece.size, label: '', role: 'padding' }];
  return spans.flatMap(({ start, end, path }, index): Cell[] => {
    // A narrow cell has space for only the last step of a path.
    const label = (end - start <= 2 && /[.[][^.[]*$/.exec(path)?.[0]) || name + path;
    const cell: Cell = { start, size: end - start, label, role: id === 0 ? 'result' : 'argument', value: id };
    const gap = (spans.at(index + 1)?.start ?? piece.size) - end;
    return gap > 0 ? [cell, { start: end, size: gap, label: '', role: 'padding' }] : [cell];
  });
}

export function registerRows(values: readonly NamedValue[], word: number): ByteRow[] {
  return values.flatMap((value) =>
    value.placed.pieces.flatMap((piece) => {
      if (!('register' in piece)) return [];
      const names = [piece.register, value.placed.duplicate ?? []].flat();
      return names.map((name) => ({ name, width: Math.max(word, piece.size), cells: listCells(value, piece) }));
    }),
  );
}

function fold(rows: ByteRow[]): ByteRow[] {
  const ownerOf = (row: ByteRow): number | undefined => row.cells.find((cell) => cell.value !== undefined)?.value;
  const runs: ByteRow[][] = [];
  for (const row of rows) {
    const last = runs.at(-1);
    if (last && ownerOf(row) !== undefined && ownerOf(row) === ownerOf(last[0])) last.push(row);
    else runs.push([row]);
  }
  return runs.flatMap((run) => {
    if (run.length <= MAX_ROWS_PER_VALUE) return run;
    const { width } = run[0];
    const rest: Cell = { start: 0, size: width, label: '⋯', role: 'argument', value: ownerOf(run[0]) };
    return run.toSpliced(2, run.length - 4, { name: '⋮', width, cells: [rest] });
  });
}

/** The words of the argument area that hold arguments, highest first, each named by `nameOf` its offset. */
export function buildStackRows(
  values: readonly NamedValue[],
  word: number,
  nameOf: (offset: number) => string,
): ByteRow[] {
  const cells = values.flatMap((value) =>
    value.placed.pieces.flatMap((piece) =>
      'stack' in piece ? listCells(value, piece).map((cell) => ({ ...cell, start: piece.stack + cell.start })) : [],
    ),
  );
  const rows: ByteRow[] = [];
  for (const cell of cells) {
    const end = cell.start + cell.size;
    for (let at = cell.start - (cell.start % word); at < end; at += word) {
      const start = Math.max(cell.start, at);
      rows[at / word] ??= { name: nameOf(at), width: word, cells: [] };
      rows[at / word].cells.push({ ...cell, start: start - at, size: Math.min(end, at + word) - start });
    }
  }
  const padding: Cell[] = [{ start: 0, size: word, label: '', role: 'padding' }];
  const filled = Array.from(
    rows,
    (row: ByteRow | undefined, index) => row ?? { name: nameOf(index * word), width: word, cells: padding },
  );
  return fold(filled.slice(rows.findIndex(Boolean))).reverse();
}
