import type { RegionKind } from '../../core/index.ts';
import { formatScaled } from '../shared/numbers.ts';

type Access = 'read' | 'write' | 'execute';

/** A name, and what it is for. */
const REGIONS: Record<RegionKind, [string, string]> = {
  null: ['null page', 'Left out on purpose, so that a null pointer faults.'],
  code: ['code', 'The program’s instructions.'],
  imports: ['imports', 'One entry point for each library function that the program calls.'],
  constants: ['constants', 'String literals and other values that never change.'],
  data: ['data', 'Globals and statics whose first values come from the program’s file.'],
  bss: ['bss', 'Globals and statics that start as zero.'],
  library: ['C library', 'The code that calls `main`, and the library’s own variables.'],
  heap: ['heap', 'What `malloc` hands out. A block lasts until it is freed.'],
  stack: ['stack', 'The variables of functions that are running now.'],
  gap: ['nothing', 'No memory has these addresses.'],
  ram: ['free RAM', 'Memory that the program may use as it likes.'],
};

const RIGHTS: Record<string, string> = {
  'r--': 'Read only.',
  'rw-': 'Read and write.',
  'r-x': 'Read and execute.',
  rwx: 'Read, write and execute.',
  '---': 'Any access faults.',
};

const DONE = { read: 'read from', write: 'wrote to' };
const TRIED: Record<Access, string> = { read: 'read', write: 'write to', execute: 'run' };

function size(bytes: number): string {
  return formatScaled(bytes, bytes === 1 ? 'byte' : 'bytes');
}

function within(kind: RegionKind): string {
  if (kind === 'gap') return 'a gap';
  return `${['null', 'library', 'heap', 'stack'].includes(kind) ? 'the ' : ''}${REGIONS[kind][0]}`;
}

/** The messages of the memory map. Backticks mark code. */
export const memoryMap = {
  title: 'Memory map',
  order: 'high addresses on top, not to scale',
  invitation: 'Point at a region or a variable, or move among them with the arrow keys.',
  size,
  name: (kind: RegionKind): string => REGIONS[kind][0],
  gap: (bytes: number): string => `nothing for ${size(bytes)}`,
  block: 'block',
  more: (count: number): string => `${count} more`,
  marks: { read: 'read', write: 'written', fault: 'fault' },
  aboutRegion: (kind: RegionKind, first: string, last: string, bytes: number, permissions: string[]): string =>
    `${REGIONS[kind][1]} ${permissions.length === 1 ? `${RIGHTS[permissions[0]]} ` : ''}${first} to ${last}, ${size(bytes)}.`,
  aboutName: (name: string, type: string | undefined, bytes: number, address: string, kind: RegionKind): string =>
    `\`${name}\`${type ? `, of type \`${type}\`` : ''}: ${size(bytes)} at ${address}, in ${within(kind)}.`,
  aboutBlock: (bytes: number, address: string): string =>
    `A block from \`malloc\`, with room for ${size(bytes)} at ${address}. Its first bytes are shown.`,
  pointsInto: (about: string, address: string, kind: RegionKind): string =>
    `${about} It points at ${address}, in ${within(kind)}.`,
  accessed: (accesses: { access: 'read' | 'write'; kind: RegionKind }[]): string =>
    `The last step ${new Intl.ListFormat('en-GB').format(accesses.map(({ access, kind }) => `${DONE[access]} ${within(kind)}`))}.`,
  refused: (access: Access, address: string, kind: RegionKind, permissions: string[]): string =>
    `The last step tried to ${TRIED[access]} ${address}, in ${within(kind)}. ${RIGHTS[permissions[0]]}`,
};
