import { inferPasteTarget, getPointerTag, printsLiteralsAsCode } from '../../abi/disassembly.ts';
import type { InferredSystem } from '../../abi/infer-system.ts';
import { inferReaderSettings } from '../../abi/infer-target.ts';
import { INSTRUCTION_SETS, TARGETS, type InstructionSetName, type Target, type TargetName } from '../../abi/targets.ts';
import { formatHex } from '../../bytes.ts';
import { loadArchitecture, loadSyntax } from '../../isa/load.ts';
import type { Architecture } from '../../machine/architecture.ts';
import { UNNAMED_FILE } from '../../program/source-location.ts';
import { inferFloatAbi } from '../float-convention.ts';
import { sizeSymbols } from '../object-file.ts';
import { LIMITS } from '../../syntax/limits.ts';
import type { Diagnostic } from '../../syntax/problem.ts';
import type { LineTableEntry, Program, ProgramSymbol, Segment } from '../../program/program.ts';
import type { InstructionReader } from '../../syntax/syntax.ts';
import { getLineBytes, type Readers } from './bytes.ts';
import { isData } from './encode.ts';
import { PasteLinker } from './linker.ts';
import type { Block, Paste, PastedLine } from './read.ts';

/** Code that is closer than this shares a segment. */
const SEGMENT_GAP = 4096;

interface Placed {
  placement: LineTableEntry;
  bytes: Uint8Array;
  row: PastedLine;
}

function decodes(architecture: Architecture, bytes: Uint8Array, { address, pointerTag }: LineTableEntry): boolean {
  const context = architecture.follow?.(BigInt(address + pointerTag), 0).context ?? 0;
  return architecture.decode(bytes, address, context) !== undefined;
}

function layOutBlock(block: Block, readers: Readers, linker: PasteLinker, architecture: Architecture): Placed[] {
  const { pointerTag } = readers.own;
  return block.rows.map((written, index) => {
    const next = block.rows.at(index + 1);
    const length = written.bytes.length || (next && next.address - written.address);
    const row = linker.link(written, length, block);
    const { bytes, exact } = row
      ? getLineBytes(row, length, readers, block, linker)
      : { bytes: undefined, exact: false };
    const size = bytes?.length ?? length ?? architecture.instructionAlignment;
    const address = written.address + linker.shiftOf(block);
    const placement: LineTableEntry = {
      file: UNNAMED_FILE,
      line: written.line,
      address,
      size,
      kind: isData(written) ? 'data' : 'instruction',
      pointerTag,
    };
    if (!bytes || (placement.kind === 'instruction' && !decodes(architecture, bytes, placement)))
      placement.refused = written.text.split(/\s/)[0];
    if (written.isElided) placement.refused = '...';
    if (!row) placement.unlinked = true;
    if (!bytes || !exact) placement.opaque = true;
    return { placement, bytes: bytes ?? Uint8Array.from(written.bytes.slice(0, size)), row: row ?? written };
  });
}

/** In the order of their addresses. A function that was pasted twice counts once. */
function deduplicateByAddress(placed: readonly Placed[], diagnostics: Diagnostic[]): Placed[] {
  const distinct: Placed[] = [];
  for (const entry of placed.toSorted((a, b) => a.placement.address - b.placement.address)) {
    const last = distinct.at(-1);
    const { address, line } = entry.placement;
    if (!last || address >= last.placement.address + last.placement.size) distinct.push(entry);
    else if (
      address !== last.placement.address ||
      (entry.row.text !== last.row.text && entry.bytes.join() !== last.bytes.join())
    ) {
      diagnostics.push({
        problem: { kind: 'overlapping-paste', address, firstLine: last.placement.line },
        line,
        column: 1,
      });
    }
  }
  return distinct;
}

function buildSegments(sorted: readonly Placed[], target: Target): Segment[] {
  const runs: Placed[][] = [];
  let end = -Infinity;
  for (const entry of sorted) {
    if (entry.placement.address - end > SEGMENT_GAP) runs.push([]);
    runs[runs.length - 1].push(entry);
    end = entry.placement.address + entry.placement.size;
  }
  return runs.map((run) => {
    const [{ address }, last] = [run[0].placement, run[run.length - 1].placement];
    const bytes = new Uint8Array(last.address + last.size - address);
    for (const entry of run) bytes.set(entry.bytes, entry.placement.address - address);
    return { kind: 'code', address, size: bytes.length, bytes, writable: target.system === 'bare', executable: true };
  });
}

/** A function without a header takes its name from a call to it, or else from its address. */
function buildSymbols(
  blocks: readonly Block[],
  linker: PasteLinker,
  calledAs: ReadonlyMap<number, string>,
  end: number,
): ProgramSymbol[] {
  const symbols = new Map<number, ProgramSymbol>();
  for (const block of blocks) {
    if (!block.header) continue;
    const address = block.header.address + linker.shiftOf(block);
    const name = block.header.name ?? calledAs.get(address) ?? formatHex(address);
    if (!symbols.has(address))
      symbols.set(address, {
        name,
        address,
        kind: 'code',
        declared: true,
        size: 0,
        file: UNNAMED_FILE,
        line: block.header.line,
      });
  }
  sizeSymbols([...symbols.values()], ({ address }) => address, end);
  return [...symbols.values()];
}

/** The paste as lines of source, for inference. */
function listStatements({ blocks, attributes }: Paste): string[] {
  const statements = blocks.flatMap(({ header, rows }) => [
    ...(header?.name === 'main' ? ['main:'] : []),
    ...rows.map(({ text, destination }) =>
      destination?.name?.startsWith('__aeabi_') ? `bl ${destination.name}` : text,
    ),
  ]);
  return [...statements, ...attributes];
}

export function inferTargetOfPaste(paste: Paste): InferredSystem {
  return inferPasteTarget(listStatements(paste), paste.blocks[0].rows[0].address, paste.format);
}

/** `instructionSet` is for the functions whose addresses and mnemonics show neither. */
export async function assemblePaste(
  paste: Paste,
  targetName: TargetName,
  instructionSet: InstructionSetName = 'arm',
): Promise<{ program?: Program; diagnostics: Diagnostic[] }> {
  const inferred = inferReaderSettings(listStatements(paste), targetName, 'comment');
  const target = TARGETS[targetName];
  const [syntax, architecture] = await Promise.all([
    loadSyntax(target.architecture),
    loadArchitecture(target.architecture),
  ]);
  const linker = new PasteLinker(paste, target);
  // A stub jumps through a table that was not pasted, so the library takes its place.
  const blocks = paste.blocks.filter(
    ({ header, rows }) => !/@plt$|^__main$/.test(header?.name ?? '') && !(header && rows[0].jumpsToImport),
  );
  const tags = blocks.map(({ rows }) =>
    getPointerTag(
      rows.filter((row) => !isData(row)),
      target.architecture,
    ),
  );
  let pointerTag = tags.find((tag) => tag !== undefined) ?? INSTRUCTION_SETS.indexOf(instructionSet);
  const createReader = (): InstructionReader =>
    syntax.createReader({ target, dialect: inferred.dialect, pasted: true });
  const literal = printsLiteralsAsCode(target.architecture) ? createReader() : undefined;
  const placed = blocks.flatMap((block, index) => {
    const reader = createReader();
    reader.pointerTag = pointerTag = tags[index] ?? pointerTag;
    return layOutBlock(block, { own: reader, literal }, linker, architecture);
  });

  const diagnostics: Diagnostic[] = [];
  const sorted = deduplicateByAddress(placed, diagnostics);
  if (diagnostics.length > 0)
    return { program: undefined, diagnostics: diagnostics.sort((a, b) => a.line - b.line).slice(0, LIMITS.errors) };

  const pasted = new Set(sorted.map(({ placement }) => placement.address));
  const calledAs = new Map<number, string>();
  for (const { row, placement } of sorted) {
    if (!row.destination?.name) continue;
    const address = row.destination.address + placement.address - row.address;
    if (pasted.has(address)) calledAs.set(address, row.destination.name);
    else if (Number.isSafeInteger(address)) linker.addImport(row.destination.name, address);
  }
  const segments = buildSegments(sorted, target);
  const end = segments.reduce((highest, { address, size }) => Math.max(highest, address + size), 0);
  const program = {
    target: target.name,
    dialect: inferred.dialect ?? architecture.dialects[0],
    files: [UNNAMED_FILE],
    segments,
    symbols: buildSymbols(blocks, linker, calledAs, end),
    lineTable: sorted.map(({ placement }) => placement).sort((a, b) => a.line - b.line),
    imports: [...linker.imports.values()],
    pasted: true,
  };
  await inferFloatAbi(program, inferred.convention);
  return { program, diagnostics: [] };
}
