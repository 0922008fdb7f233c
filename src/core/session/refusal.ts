import type { Target } from '../abi/targets.ts';
import type { Program } from '../program/program.ts';
import type { Machine } from '../machine/machine.ts';
import type { Trap } from '../machine/trap.ts';
import type { SymbolIndex } from './symbol-index.ts';

/** Why the bytes at an address are not the program's to run. */
export function findRefusal(
  address: number,
  program: Program,
  target: Target,
  symbolIndex: SymbolIndex,
  machine: Machine,
): Trap | undefined {
  const absent = { kind: 'absent-code', address: machine.exactPc } as const;
  const placement = symbolIndex.findEntry(address);
  const imported = symbolIndex.findImport(address);
  if (placement?.unlinked) return { kind: 'unlinked' };
  if (placement) return placement.refused === undefined ? undefined : { kind: 'unsupported', name: placement.refused };
  if (imported) return { ...absent, name: imported.name };
  const region = machine.memory.regionAt(address);
  if (target.system === 'bare') return region && machine.memory.tags(address, 1)[0] === 0 ? absent : undefined;
  if (region?.writable) return undefined;
  if (program.pasted) return absent;
  const inSegment = program.segments.some(
    (segment) => address >= segment.address && address < segment.address + segment.size,
  );
  return region?.executable && !inSegment ? absent : undefined;
}
