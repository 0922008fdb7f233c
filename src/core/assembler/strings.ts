import { encodeSource } from '../syntax/decode-source.ts';

const ESCAPES: Readonly<Record<string, number>> = { a: 7, b: 8, t: 9, n: 10, v: 11, f: 12, r: 13, e: 27 };

/** The bytes that a literal stands for, given with its quotes. */
export function parseStringBytes(literal: string): number[] {
  return [...literal.slice(1, -1).matchAll(/\\([0-7]{1,3})|\\[xX]([\da-fA-F]+)|\\(.)|[^\\]+/gsu)].flatMap(
    ([plain, octal, hex, escaped]) => {
      if (octal) return parseInt(octal, 8) & 0xff;
      if (hex) return parseInt(hex.slice(-2), 16);
      return ESCAPES[escaped] ?? encodeSource(escaped ?? plain);
    },
  );
}

/** A name, with any quotes around it removed. */
export function parseStringText(text: string): string {
  return text.startsWith('"') ? text.slice(1, -1).replace(/\\(["\\])/g, '$1') : text;
}
