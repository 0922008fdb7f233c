// Reads and writes a bit-field, touching only the bytes that hold it.
import type { Selector } from '../machine/selector.ts';
import { addOffset, type Address, type Scalar, type Value } from '../machine/values.ts';
import type { BitField } from '../tree.ts';
import { computeBinary } from './arithmetic.ts';
import { listChunks } from './bytes.ts';
import { convertValue } from './conversions.ts';
import { getConstant, resolveAddress, UNSIGNED } from './scalars.ts';

interface Chunk {
  address: Address;
  size: number;
  /** The position of the chunk's lowest bit within the field. The first chunk's may be negative. */
  position: number;
}

function listFieldChunks(selector: Selector, address: Address, { offset, width }: BitField): Chunk[] {
  const start = addOffset(resolveAddress(selector, address), offset >> 3);
  const shift = offset & 7;
  return Array.from(listChunks(Math.ceil((shift + width) / 8), 4), (chunk) => ({
    address: addOffset(start, chunk.offset),
    size: chunk.width,
    position: 8 * chunk.offset - shift,
  }));
}

function shiftLeft(selector: Selector, value: Value, distance: number, type: Scalar): Value {
  return distance === 0
    ? value
    : computeBinary(selector, distance > 0 ? '<<' : '>>', value, [BigInt(Math.abs(distance))], type);
}

function getContainer({ size }: Scalar): Scalar {
  return { kind: 'unsigned', size: Math.max(size, 4) };
}

/** Extends the low `width` bits of `value`, as `type` would. */
export function truncateToWidth(selector: Selector, value: Value, width: number, type: Scalar): Value {
  const container = { ...getContainer(type), kind: type.kind };
  const spareBits = 8 * container.size - width;
  return shiftLeft(selector, shiftLeft(selector, value, spareBits, container), -spareBits, container);
}

export function loadBitField(selector: Selector, address: Address, field: BitField, type: Scalar): Value {
  const container = getContainer(type);
  const bits = listFieldChunks(selector, address, field)
    .map(({ address: chunkAddress, size, position }) => {
      const chunk = convertValue(selector, [selector.load(chunkAddress, size)], UNSIGNED, container);
      return shiftLeft(selector, chunk, position, container);
    })
    .reduce((low, high) => computeBinary(selector, '|', low, high, container));
  return truncateToWidth(selector, bits, field.width, type);
}

export function storeBitField(selector: Selector, value: Value, address: Address, field: BitField, type: Scalar): void {
  const container = getContainer(type);
  const constant = getConstant(value, container);
  for (const { address: chunkAddress, size, position } of listFieldChunks(selector, address, field)) {
    const mask = BigInt.asIntN(32, BigInt.asUintN(8 * size, ((1n << BigInt(field.width)) - 1n) >> BigInt(position)));
    const moveIntoChunk = (): Value => {
      const shifted = convertValue(selector, shiftLeft(selector, value, -position, container), container, UNSIGNED);
      return computeBinary(selector, '&', shifted, [mask], UNSIGNED);
    };
    const bits = constant === undefined ? moveIntoChunk() : [BigInt.asIntN(32, (constant >> BigInt(position)) & mask)];
    const kept = computeBinary(selector, '&', [selector.load(chunkAddress, size)], [~mask], UNSIGNED);
    selector.store(computeBinary(selector, '|', kept, bits, UNSIGNED)[0], chunkAddress, size);
  }
}
