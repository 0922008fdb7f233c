const buffer = new ArrayBuffer(128);

/** Where a helper finds its operands and leaves its result. Each operand starts on an 8-byte boundary, in order. */
export const scratch = {
  i32: new Int32Array(buffer),
  u32: new Uint32Array(buffer),
  f32: new Float32Array(buffer),
  f64: new Float64Array(buffer),
  i64: new BigInt64Array(buffer),
  u64: new BigUint64Array(buffer),
};

/** A pure computation too long to spell in micro-ops. It reads `scratch` and writes its result at the start of it. */
export type Helper = () => void;

export function countSlots(bits: number): number {
  return (bits + 63) >> 6;
}

/** Wraps a function of unsigned BigInts as a helper. */
export function createBigIntHelper(
  compute: (...operands: bigint[]) => bigint,
  operandBits: number[],
  bits: number,
): Helper {
  return () => {
    let slot = 0;
    const operands = operandBits.map((width) => {
      let value = 0n;
      for (let shift = 0; shift < width; shift += 64) value |= scratch.u64[slot++] << BigInt(shift);
      return BigInt.asUintN(width, value);
    });
    let result = compute(...operands);
    for (let index = 0; index < countSlots(bits); index++, result >>= 64n) scratch.u64[index] = result;
  };
}
