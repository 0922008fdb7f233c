import type { Relocation } from '../program/object-file.ts';
import type { LineTableEntry, Segment } from '../program/program.ts';
import type { Encode, Site } from '../syntax/syntax.ts';
import type { Value } from './evaluate.ts';

/** A place between two items of a section. */
export interface Position {
  section: Section;
  /** Of the item that follows. */
  index: number;
  /** How many symbol definitions came before it, which tells `1b` from `1f` and one `.set` from the next. */
  order: number;
}

/** A run of bytes that one statement places. */
export interface Item extends Position, Omit<LineTableEntry, 'file'> {
  column: number;
  /** Zeros follow these, up to `size`. */
  bytes?: Uint8Array;
  /** Present for as long as the bytes may depend on the layout. */
  encode?: Encode;
  /** Present if the size depends on the address. `fill` then gives the bytes. */
  measure?: (site: Site) => number;
  fill?: (size: number) => Uint8Array;
  /** Where its literals go. */
  pool: LiteralPool;
  /** From the latest round of layout. Those of its literals are among them. */
  relocations?: PendingRelocation[];
}

export interface PendingRelocation extends Pick<Relocation, 'type' | 'isIndirectBranch' | 'column'> {
  address: number;
  value: Value;
}

export type Contents = Pick<Item, 'kind'> &
  Partial<Pick<Item, 'size' | 'bytes' | 'encode' | 'measure' | 'fill' | 'pointerTag'>>;

/** For each size of literal, the item that holds them and their values by a key that equal literals share. */
type LiteralPool = Map<number, { item: Item; entries: Map<string, { index: number; value: bigint }> }>;

export interface Traits {
  /** A skipped section holds debugging or unwinding tables, which a running program does not see. */
  kind: Segment['kind'] | 'skipped';
  writable: boolean;
}

export interface Section extends Traits {
  name: string;
  items: Item[];
  alignment: number;
  /** Provisional: the linker gives the real one. */
  address: number;
  size: number;
  pool: LiteralPool;
  /** The latest stretch of items whose sizes are known before layout, in which distances are constants. */
  stretch: { size: number };
}

export const CODE: Traits = { kind: 'code', writable: false };
export const CONSTANTS: Traits = { kind: 'constants', writable: false };
export const DATA: Traits = { kind: 'data', writable: true };
export const BSS: Traits = { kind: 'bss', writable: true };
export const SKIPPED: Traits = { kind: 'skipped', writable: false };

export function createSection(name: string, { kind, writable }: Traits): Section {
  return { name, kind, writable, items: [], alignment: 1, address: 0, size: 0, pool: new Map(), stretch: { size: 0 } };
}

export function getAddress({ section, index }: Position): number {
  return section.items[index]?.address ?? section.address + section.size;
}

export function encodeLittleEndian(value: bigint, size: number): Uint8Array {
  const bytes = new Uint8Array(size);
  for (let index = 0; index < size; index++) bytes[index] = Number((value >> BigInt(index * 8)) & 0xffn);
  return bytes;
}
