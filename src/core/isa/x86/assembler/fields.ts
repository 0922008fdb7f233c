import { reject } from '../../../syntax/problem.ts';
import { toLittleEndian } from '../../../bytes.ts';

export function checkRange(value: bigint, minimum: bigint, maximum: bigint, column: number): void {
  if (value < minimum || value > maximum)
    reject({ kind: 'out-of-range', value, minimum, maximum, multipleOf: 1 }, column);
}

/** A number that the processor sign-extends from `bits` to `valueBits`; at that width it may be written unsigned. */
export function createNumberField(value: bigint, bits: number, valueBits: number, column: number): number[] {
  const half = 1n << BigInt(bits - 1);
  const signed = value >> BigInt(valueBits) === 0n ? BigInt.asIntN(valueBits, value) : value;
  if (signed < -half || signed >= half) checkRange(value, -half, (bits === valueBits ? 2n * half : half) - 1n, column);
  return [...toLittleEndian(value, bits / 8)];
}

/** The distance from `next` to `target`, in an address space that wraps round. */
export function createDistanceField(
  target: bigint,
  next: number,
  bits: number,
  wordBits: number,
  column: number,
): number[] {
  const distance = BigInt.asIntN(wordBits, target - BigInt(next));
  if (distance !== BigInt.asIntN(bits, distance)) {
    const half = 2 ** (bits - 1);
    reject(
      { kind: 'target-out-of-reach', distance: Number(distance), minimum: -half, maximum: half - 1, multipleOf: 1 },
      column,
    );
  }
  return [...toLittleEndian(distance, bits / 8)];
}
