import { PADDING } from '../../abi/disassembly.ts';
import { createCursor } from '../cursor.ts';
import { expectEnd } from '../../syntax/expect.ts';
import { evaluate } from '../evaluate.ts';
import { catchAssemblyError, reject } from '../../syntax/problem.ts';
import { encodeLittleEndian } from '../sections.ts';
import type { InstructionReader, Site } from '../../syntax/syntax.ts';
import type { PastedLine } from './read.ts';

const DATA = /^\.(byte|short|word|long|inst)\s+(0x[\da-f]+)$/i;

export function isData(row: PastedLine): boolean {
  return /^\.(?:byte|short|word|long)\s/i.test(row.text);
}

/** A 32-bit Thumb instruction is printed with its first halfword on top. */
export function swapHalves(bytes: Uint8Array): Uint8Array {
  return Uint8Array.of(...bytes.subarray(2), ...bytes.subarray(0, 2));
}

/**
 * The bytes of a row that has none, or undefined if no encoding has its length. `addressOf` finds a function that
 * the row calls by name.
 */
export function encodeRow(
  { text, address }: PastedLine,
  length: number | undefined,
  reader: InstructionReader,
  addressOf: (name: string) => number | undefined,
): Uint8Array | undefined {
  const [, directive, value] = DATA.exec(text) ?? [];
  if (value) {
    const bytes = encodeLittleEndian(
      BigInt(value),
      directive === 'byte' ? 1 : directive === 'short' ? 2 : (length ?? 4),
    );
    return directive === 'inst' && reader.pointerTag ? swapHalves(bytes) : bytes;
  }

  const site: Site = {
    address,
    minimumLength: 0,
    exactLength: length,
    resolve(expression) {
      let absolute = true;
      const { value } = evaluate(expression, (leaf) => {
        absolute = false;
        const found = leaf.kind === 'symbol' ? (leaf.name === '.' ? address : addressOf(leaf.name)) : undefined;
        return { value: BigInt(found ?? reject({ kind: 'not-constant' })) };
      });
      return { value, absolute, near: true, pointerTag: undefined };
    },
    literal: () => reject({ kind: 'not-constant' }),
  };
  let bytes: Uint8Array | undefined;
  catchAssemblyError(() => {
    const cursor = createCursor(text);
    const encode = reader.instruction(cursor);
    expectEnd(cursor);
    bytes = encode(site);
  });
  if (bytes && bytes.length === (length ?? bytes.length)) return bytes;
  const nops = length && PADDING.test(text) ? reader.nops(length) : undefined;
  return nops?.length === length ? nops : undefined;
}
