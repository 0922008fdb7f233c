import type { LineTableEntry, Program } from '../program/program.ts';
import type { Architecture, Decoded } from '../machine/architecture.ts';
import { Graph } from '../machine/graph.ts';
import { IrBuilder } from '../machine/ir-builder.ts';
import { Machine } from '../machine/machine.ts';
import { CONTEXT_WORD, joinWords } from '../machine/registers.ts';

/** What can be told of a line-table entry without running it. */
export interface DisassembledEntry extends LineTableEntry {
  bytes: Uint8Array;
  /** Absent for data, and for what no definition decodes. */
  decoded?: Decoded;
  ir?: IrBuilder;
  /** Where a direct jump or call goes. */
  target?: number;
}

export function getEntryBytes({ segments }: Program, { address, size }: LineTableEntry): Uint8Array {
  const segment = segments.find(
    (candidate) => address >= candidate.address && address < candidate.address + candidate.size,
  );
  const start = address - (segment?.address ?? 0);
  return segment?.bytes.subarray(start, start + size) ?? new Uint8Array();
}

export function resetContext(architecture: Architecture, platform: 'hosted' | 'bare'): number {
  const machine = new Machine(architecture);
  architecture.reset?.(machine.processor, platform);
  return machine.context;
}

/** Decodes a program in the order of its text, starting each stretch of code from `context`. */
export function* disassembleProgram(
  program: Program,
  architecture: Architecture,
  context: number,
): Generator<DisassembledEntry> {
  let carried: { address: number; context: number } | undefined;
  for (const placement of program.lineTable) {
    const { address, kind, pointerTag, refused } = placement;
    const bytes = getEntryBytes(program, placement);
    const entered = architecture.follow?.(BigInt(address + pointerTag), context).context ?? context;
    // An IT block sets the context of the instructions that follow it.
    const here = carried?.address === address ? carried.context : entered;
    const decoded = kind === 'instruction' && !refused ? architecture.decode(bytes, address, here) : undefined;
    if (!decoded) {
      yield { ...placement, bytes };
      continue;
    }
    const ir = new IrBuilder(new Graph(), address, decoded.length, here);
    decoded.lower(ir);
    const next = ir.graph.state(CONTEXT_WORD);
    carried = next.kind === 'constant' && !ir.transfer ? { address: ir.next, context: next.value } : undefined;
    const [low, high] = ir.transfer?.target.words ?? [];
    yield {
      ...placement,
      bytes,
      decoded,
      ir,
      target: low?.kind === 'constant' ? joinWords(low.value, high.value) : undefined,
    };
  }
}
