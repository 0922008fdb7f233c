export function alignUp(value: number, alignment: number): number {
  return Math.ceil(value / alignment) * alignment;
}

/** The low `size` bytes of a value, in two's complement. */
export function toLittleEndian(value: bigint, size: number): Uint8Array {
  const bytes = new Uint8Array(size);
  for (let start = 0, rest = value; start < size; start += 4, rest >>= 32n) {
    const word = Number(BigInt.asIntN(32, rest));
    for (let index = start; index < size && index < start + 4; index++) bytes[index] = word >> (8 * (index - start));
  }
  return bytes;
}

export function formatHex(value: number | bigint): string {
  return `0x${value.toString(16)}`;
}

export function formatHexBytes(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join(' ');
}
