// A file in a legacy encoding, such as GBK or Latin-1, is read as bytes, which is how a real assembler reads it. Each
// byte above 0x7f becomes a private-use character, which survives the editor, storage and share links.

const RAW_BYTE_BASE = 0x10ff00;
/** Matches one such character, and captures it. */
export const RAW_BYTE = /([\u{10ff80}-\u{10ffff}])/u;

export function decodeSource(bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    const hasBom = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
    const characters = Array.from({ length: 256 }, (_, byte) =>
      String.fromCodePoint(byte < 0x80 ? byte : RAW_BYTE_BASE + byte),
    );
    return Array.from(bytes.subarray(hasBom ? 3 : 0), (byte) => characters[byte]).join('');
  }
}

/** The inverse of `decodeSource`. */
export function encodeSource(text: string): number[] {
  const encoder = new TextEncoder();
  return text
    .split(RAW_BYTE)
    .flatMap((part, index) => (index % 2 ? (part.codePointAt(0) ?? 0) - RAW_BYTE_BASE : [...encoder.encode(part)]));
}
