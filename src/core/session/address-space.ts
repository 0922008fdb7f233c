import type { Target } from '../abi/targets.ts';
import { findMissingRange, listMissingRanges } from '../program/missing-data.ts';
import { IMPORT_SIZE, type Program } from '../program/program.ts';
import { alignUp } from '../bytes.ts';
import type { LibraryAreas } from '../libc/library.ts';
import { PAGE_SIZE, type Memory } from '../machine/memory.ts';
import type { SymbolIndex } from './symbol-index.ts';
import { planStartupData } from './startup-data.ts';

export const DEFAULT_STACK_SIZE = 8 * 2 ** 20;
const HEAP_SIZE = 64 * 2 ** 20;
/** Above the first frame, where a real process keeps its arguments and environment. */
const STARTUP_SIZE = PAGE_SIZE;
/** In the library's code page, clear of its own places. */
const EXIT_OFFSET = 0x800;
const MARGIN = 2 ** 20;

/** Where the loader puts what the program itself does not place. */
export interface AddressSpace {
  library: LibraryAreas;
  /** `start` is sp before the entry is called. */
  stack: { bottom: number; start: number; top: number };
  /** What the entry returns to. */
  exitAddress: number;
}

/** Follows the target's layout, stepping aside where a paste is in the way. */
export function planAddressSpace(program: Program, target: Target, stackSize: number): AddressSpace {
  const { layout, system } = target;
  const taken = [...program.segments, ...program.imports.map(({ address }) => ({ address, size: IMPORT_SIZE }))];
  const claim = (expected: number, size: number): number => {
    const margin = system === 'bare' ? 0 : MARGIN;
    const unsupportedReason = taken.find(
      (other) => other.address < expected + size + margin && expected - margin < other.address + other.size,
    );
    if (unsupportedReason && system !== 'bare')
      return claim(alignUp(unsupportedReason.address + unsupportedReason.size, MARGIN) + 2 * MARGIN, size);
    taken.push({ address: expected, size });
    return expected;
  };
  const heapSize = system === 'bare' ? (layout.stackTop - layout.heap) / 2 : HEAP_SIZE;
  const heap = claim(layout.heap, heapSize);
  const size = alignUp(stackSize, PAGE_SIZE) + STARTUP_SIZE;
  const bottom = claim(layout.stackTop - size, size);
  const code = claim(layout.library, 3 * PAGE_SIZE);
  const top = bottom + size;
  const envp = system === 'bare' ? undefined : planStartupData(target, top).envp;
  const library = { code, state: code + PAGE_SIZE, streams: code + 2 * PAGE_SIZE, heap, heapSize, envp };
  return {
    library,
    stack: { bottom, start: system === 'bare' ? top : top - STARTUP_SIZE, top },
    exitAddress: library.code + EXIT_OFFSET,
  };
}

/** Maps everything and copies the program in. Of the imported variables, only those in `variables` can be read. */
export function mapAddressSpace(
  memory: Memory,
  program: Program,
  target: Target,
  { library, stack }: AddressSpace,
  symbolIndex: SymbolIndex,
  variables: ReadonlyMap<number, Uint8Array>,
): void {
  const data = { writable: true, executable: false };
  const code = { writable: false, executable: true };
  if (target.system === 'bare')
    memory.map({ address: 0, size: stack.top, writable: true, executable: true, tagged: true });
  const wasPasted = (address: number): boolean => {
    const placement = symbolIndex.findEntry(address);
    return placement !== undefined && !placement.opaque;
  };
  const missingRanges = listMissingRanges(program);
  const isPresent =
    missingRanges.length > 0 ? (address: number) => !findMissingRange(missingRanges, address) : undefined;
  for (const { address, size, writable, executable } of program.segments) {
    const holds = writable ? isPresent : program.pasted ? wasPasted : undefined;
    if (size > 0) memory.map({ address, size, writable, executable, holds });
  }
  const sizeAt = (start: number): number => Math.max(IMPORT_SIZE, variables.get(start)?.length ?? 0);
  const isKnown = (address: number): boolean =>
    [...variables.keys()].some((start) => address >= start && address < start + sizeAt(start));
  for (const { address } of program.imports) memory.map({ address, size: sizeAt(address), ...code, holds: isKnown });
  memory.map({ address: library.code, size: PAGE_SIZE, ...code });
  memory.map({ address: library.state, size: PAGE_SIZE, ...data });
  memory.map({ address: library.streams, size: PAGE_SIZE, ...data, opaque: true });
  memory.map({ address: library.heap, size: library.heapSize, ...data, reserved: true });
  memory.map({
    address: stack.bottom,
    size: stack.top - stack.bottom,
    writable: true,
    executable: program.executableStack ?? false,
    tagged: true,
  });
  for (const { address, bytes } of program.segments) memory.poke(address, bytes);
  for (const [address, bytes] of variables) memory.poke(address, bytes);
}
