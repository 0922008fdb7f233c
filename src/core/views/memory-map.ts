import { IMPORT_SIZE, type Segment } from '../program/program.ts';
import { alignUp } from '../bytes.ts';
import { listAllocatedBlocks } from '../libc/heap.ts';
import { lookUp } from '../look-up.ts';
import type { LibraryAreas } from '../libc/library.ts';
import { PAGE_SIZE, type Memory } from '../machine/memory.ts';
import type { Session } from '../session/session.ts';
import { listLeaves } from './debug-info.ts';
import type { DebugInfo, ValueType } from '../program/debug-info.ts';
import type { StackPicture } from './stack-picture.ts';

/** `ram` is what a bare machine has between the program's parts, where a hosted one has a `gap`. */
export type RegionKind = Segment['kind'] | 'null' | 'imports' | 'library' | 'heap' | 'stack' | 'gap' | 'ram';

export type MapEntry = { address: number; size: number } & (
  | { kind: 'function' | 'label'; name: string }
  /** `role` is absent for one that lasts the whole run. */
  | { kind: 'variable'; name: string; type: ValueType; role?: 'argument' | 'local'; isSet: boolean }
  | { kind: 'block' }
);

export interface MapRegion {
  kind: RegionKind;
  address: number;
  /** The first address past it. */
  end: number;
  /** In the manner of `ls -l`, such as `r-x`. The library has two, for its code and its data. */
  permissions: string[];
  /** Lowest first. */
  mapEntries: MapEntry[];
}

type Extent = Omit<MapRegion, 'permissions'>;

function listMapEntries({ program, symbolIndex }: Session, segment: Segment, debug: DebugInfo | undefined): MapEntry[] {
  const end = segment.address + segment.size;
  const symbols = program.symbols
    .filter((symbol) => symbol.address >= segment.address && symbol.address < end)
    .filter((symbol) => symbolIndex.findContainingSymbol(symbol.address) === symbol)
    .sort((a, b) => a.address - b.address);
  return symbols.flatMap(({ name, address, kind }, index): MapEntry[] => {
    const variable = lookUp(debug?.globals, name);
    const size = (symbols.at(index + 1)?.address ?? end) - address;
    if (!variable) return [{ kind: kind === 'code' ? 'function' : 'label', name, address, size }];
    return listLeaves(variable.name, variable.type).map(({ name: leaf, offset, type }) => ({
      kind: 'variable',
      name: leaf,
      address: address + offset,
      size: type.size,
      type,
      isSet: true,
    }));
  });
}

function listStackVariables({ boxes }: StackPicture): MapEntry[] {
  return boxes
    .flatMap((box) => (box.kind === 'frame' ? box.slots : []))
    .flatMap(({ address, size, content, state }) =>
      content.kind === 'variable' ? [{ ...content, address, size, isSet: state === 'written' }] : [],
    )
    .reverse();
}

/** One for each run of adjacent mappings. Until `malloc` has obtained memory, the heap's whole range stands in. */
function listHeapExtents(memory: Memory, library: LibraryAreas): Extent[] {
  const blocks = listAllocatedBlocks(memory, library).map((block): MapEntry => ({ kind: 'block', ...block }));
  const ranges: { address: number; end: number }[] = [];
  for (const { address, size } of memory.mappings) {
    const previous = ranges.at(-1);
    if (previous?.end === address) previous.end += size;
    else ranges.push({ address, end: address + size });
  }
  if (ranges.length === 0) ranges.push({ address: library.heap, end: library.heap + library.heapSize });
  return ranges.map((range) => ({
    kind: 'heap',
    ...range,
    mapEntries: blocks.filter(({ address }) => address >= range.address && address < range.end),
  }));
}

/** What an operating system and its loader add to a program. */
function listUnmappedRegions({ program, machine, space }: Session, picture: StackPicture): Extent[] {
  const { library, stack } = space;
  const imports = program.imports
    .map(({ name, address }): MapEntry => ({ kind: 'function', name, address, size: IMPORT_SIZE }))
    .sort((a, b) => a.address - b.address);
  const extents: Extent[] = [
    { kind: 'null', address: 0, end: PAGE_SIZE, mapEntries: [] },
    { kind: 'library', address: library.code, end: library.streams + PAGE_SIZE, mapEntries: [] },
    ...listHeapExtents(machine.memory, library),
    { kind: 'stack', address: stack.bottom, end: stack.top, mapEntries: listStackVariables(picture) },
  ];
  if (imports.length === 0 || program.pasted) return extents;
  const end = alignUp(imports[imports.length - 1].address + IMPORT_SIZE, PAGE_SIZE);
  return [...extents, { kind: 'imports', address: imports[0].address, end, mapEntries: imports }];
}

/** Every address from 0 to the top of the stack, or of a bare machine's RAM, lowest first. */
export function drawMemory(session: Session, picture: StackPicture, debug?: DebugInfo): MapRegion[] {
  const { program, machine, target, space } = session;
  const isBare = target.system === 'bare';
  const segments = program.segments
    .filter(({ size }) => size > 0)
    .map((segment): Extent => {
      const { kind, address, size } = segment;
      const end = isBare ? address + size : alignUp(address + size, PAGE_SIZE);
      return { kind, address, end, mapEntries: listMapEntries(session, segment, debug) };
    });
  const extents = [...segments, ...(isBare ? [] : listUnmappedRegions(session, picture))].sort(
    (a, b) => a.address - b.address,
  );
  const between = (address: number, end: number): Extent[] =>
    address < end ? [{ kind: isBare ? 'ram' : 'gap', address, end, mapEntries: [] }] : [];
  const permissionsAt = (address: number): string => {
    const region = machine.memory.regionAt(address);
    return region && machine.memory.isMapped(address)
      ? `r${region.writable ? 'w' : '-'}${region.executable ? 'x' : '-'}`
      : '---';
  };
  return [
    ...extents.flatMap((extent, index) => [...between(extents[index - 1]?.end ?? 0, extent.address), extent]),
    ...between(extents[extents.length - 1].end, space.stack.top),
  ].map((extent) => ({ ...extent, permissions: [...new Set([extent.address, extent.end - 1].map(permissionsAt))] }));
}
