// The 8-bit constants of `fmov` and `vmov`: a sign, an exponent from -3 to 4 and a four-bit fraction.

export function getFloatImmediateValue(imm8: number): number {
  const exponent = (((imm8 >> 4) & 7) ^ 4) - 3;
  return (imm8 & 0x80 ? -1 : 1) * (1 + (imm8 & 15) / 16) * 2 ** exponent;
}

/** The constant as the bits of a single or a double. */
export function expandFloatImmediate(imm8: number, bits: number): bigint {
  const value = getFloatImmediateValue(imm8);
  return bits === 32
    ? BigInt(new Uint32Array(Float32Array.of(value).buffer)[0])
    : new BigUint64Array(Float64Array.of(value).buffer)[0];
}

/** Undefined if the value is not one of the 256. */
export function encodeFloatImmediate(value: number): number | undefined {
  for (let imm8 = 0; imm8 < 256; imm8++) if (getFloatImmediateValue(imm8) === value) return imm8;
  return undefined;
}
