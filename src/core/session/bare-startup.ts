import type { DisassembledEntry } from '../isa/disassemble-program.ts';
import type { Program } from '../program/program.ts';
import type { SymbolIndex } from './symbol-index.ts';

const RESET_ENTRIES = ['main', '_start'];
const FIRST_VECTORS = [0, 4];

/**
 * Whether a bare program relies on startup code that it does not contain, which would have enabled floating point.
 * That is so for compiler output, a disassembly and a function chosen by `entryName`, unless the program has a vector table or
 * writes a system control register.
 */
export function reliesOnStartupCode(
  program: Program,
  entryName: string | undefined,
  symbolIndex: SymbolIndex,
  entries: Iterable<DisassembledEntry>,
): boolean {
  const isFragment = program.pasted || (entryName !== undefined && !RESET_ENTRIES.includes(entryName));
  if (!(isFragment || program.compiledFiles) || FIRST_VECTORS.every((address) => symbolIndex.isJumpAt(address)))
    return false;
  return !Iterator.from(entries).some(({ decoded }) => decoded?.name === 'mcr');
}
