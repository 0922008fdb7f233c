// A debugger prints an ARM literal as an instruction, and in ARM state even inside a Thumb function.
import { EXACT_ARM_WORD } from '../../abi/disassembly.ts';
import type { InstructionReader } from '../../syntax/syntax.ts';
import { encodeRow, isData, swapHalves } from './encode.ts';
import type { PasteLinker } from './linker.ts';
import type { Block, PastedLine } from './read.ts';

export interface Readers {
  own: InstructionReader;
  /** In ARM state; undefined on other architectures. */
  literal: InstructionReader | undefined;
}

interface RowBytes {
  bytes: Uint8Array | undefined;
  /** They are certainly the program's, and not merely an instruction that does the same. */
  exact: boolean;
}

/** The least first byte of a 32-bit Thumb instruction, as a number is printed. */
const WIDE_THUMB = 0xe8;

export function getLineBytes(
  row: PastedLine,
  length: number | undefined,
  { own, literal }: Readers,
  block: Block,
  linker: PasteLinker,
): RowBytes {
  const encode = (reader: InstructionReader): Uint8Array | undefined =>
    encodeRow(row, length, reader, (name) => linker.addressOf(name, block));
  const inThumb = literal && own.pointerTag !== 0;
  if (row.bytes.length > 0) {
    const bytes = Uint8Array.from(row.bytes);
    const mayBeThumb = inThumb && row.isOpcode && bytes[3] >= WIDE_THUMB && !isData(row);
    const gives = (reader: InstructionReader, expected: Uint8Array): boolean =>
      encode(reader)?.join() === expected.join();
    const isThumb = mayBeThumb && (!gives(literal, bytes) || gives(own, swapHalves(bytes)));
    return { bytes: isThumb ? swapHalves(bytes) : bytes, exact: !isThumb };
  }
  const bytes = encode(own);
  if (!literal || !EXACT_ARM_WORD.test(row.text)) return { bytes, exact: isData(row) };
  if (!inThumb) return { bytes, exact: true };
  // Without symbols, a debugger does not know where the literals are, and prints them as Thumb code.
  const isLiteral = block.header !== undefined && (!bytes || row.text.startsWith('.inst'));
  return isLiteral ? { bytes: encode(literal), exact: true } : { bytes, exact: false };
}
