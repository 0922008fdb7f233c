// Spells the bytes of a static object as directives that a person can read.
import { formatSymbol, type SymbolReference } from './machine/values.ts';

export interface DataImage {
  size: number;
  /** Zeros follow these, up to `size`. */
  bytes: Uint8Array;
  pointers: { offset: number; symbol: SymbolReference; addend: number }[];
  /** The width of the numbers that it is spelled in. Bytes are spelled as text. */
  elementSize: number;
  isFloat?: boolean;
}

const DIRECTIVES: Record<number, string> = { 1: '.byte', 2: '.short', 4: '.long', 8: '.quad' };
const ESCAPES: Partial<Record<number, string>> = { 9: '\\t', 10: '\\n', 34: '\\"', 92: '\\\\' };
const MAX_TEXT_LENGTH = 120;
/** From this many zero elements up, they are one `.zero`. */
const MIN_ZERO_RUN = 2;

function escapeByte(byte: number): string {
  return (
    ESCAPES[byte] ?? (byte >= 32 && byte < 127 ? String.fromCharCode(byte) : `\\${byte.toString(8).padStart(3, '0')}`)
  );
}

function readInteger(bytes: Uint8Array): bigint {
  return bytes.reduceRight((value, byte) => (value << 8n) | BigInt(byte), 0n);
}

/** Spells the bytes from `start` to `end`, which hold no pointer. */
function* formatRange({ bytes, elementSize, isFloat }: DataImage, start: number, end: number): Generator<string> {
  for (let offset = start; offset < end;) {
    let zeroEnd = offset;
    while (zeroEnd < end && !bytes[zeroEnd]) zeroEnd = zeroEnd < bytes.length ? zeroEnd + 1 : end;
    const zeroSize = zeroEnd - offset - ((zeroEnd - offset) % elementSize);
    const width = offset + elementSize <= end ? elementSize : 1;
    if (zeroSize >= MIN_ZERO_RUN * elementSize) {
      yield `.zero ${zeroSize}`;
      offset += zeroSize;
    } else if (elementSize === 1 && bytes[offset] && end - offset > 1) {
      const window = bytes.subarray(offset, Math.min(end, offset + MAX_TEXT_LENGTH));
      const text = window.includes(0) ? window.subarray(0, window.indexOf(0)) : window;
      const isTerminated = offset + text.length < end && !bytes[offset + text.length];
      yield `${isTerminated ? '.asciz' : '.ascii'} "${Array.from(text, escapeByte).join('')}"`;
      offset += text.length + Number(isTerminated);
    } else {
      const value = readInteger(bytes.subarray(offset, offset + width));
      yield `${DIRECTIVES[width]} ${isFloat ? `0x${value.toString(16)}` : BigInt.asIntN(8 * width, value)}`;
      offset += width;
    }
  }
}

export function* formatData(image: DataImage, pointerSize: number): Generator<string> {
  let end = 0;
  for (const { offset, symbol, addend } of image.pointers.toSorted((left, right) => left.offset - right.offset)) {
    yield* formatRange(image, end, offset);
    yield `${DIRECTIVES[pointerSize]} ${formatSymbol(symbol, addend)}`;
    end = offset + pointerSize;
  }
  yield* formatRange(image, end, Math.max(image.size, 1));
}
