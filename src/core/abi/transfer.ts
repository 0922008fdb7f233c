import { alignUp } from '../bytes.ts';
import { getFormat, pack, unpack } from '../machine/float/format.ts';
import type { Mode } from '../machine/float/mode.ts';
import type { Processor } from '../machine/processor.ts';
import type { Piece, ValueLocation, CallLayout } from './call-layout.ts';
import type { ArchitectureName, Target } from './targets.ts';
import { getDataModel, isSigned } from './types.ts';

// Values cross these functions as their bytes, read as one little-endian number: a float as its bit pattern, a
// struct whole. Only a signed integer can be negative.

export type Storage = Pick<Processor, 'get' | 'set' | 'load' | 'store'>;

export const STACK_POINTERS: Record<ArchitectureName, string> = {
  'x86-64': 'rsp',
  i386: 'esp',
  arm64: 'sp',
  armv7: 'sp',
};
const X87: Mode = { rounding: 'nearest-even', defaultNaN: 'negative', propagate: 'larger-significand' };

/** What a call instruction pushes. */
export function returnAddressSize(target: Target): number {
  return target.architecture === 'i386' || target.architecture === 'x86-64' ? getDataModel(target).pointer : 0;
}

/** The address that stack offsets count from, as seen at the callee's first instruction. */
export function getArgumentBase(storage: Storage, target: Target): bigint {
  return storage.get(STACK_POINTERS[target.architecture]) + BigInt(returnAddressSize(target));
}

function convertFloat(pattern: bigint, fromSize: number, toSize: number): bigint {
  const [from, to] = [fromSize, toSize].map((size) => getFormat(Math.min(8 * size, 80)));
  return pack(to, unpack(from, BigInt.asUintN(from.bits, pattern)), X87);
}

function extractBytes(value: bigint, offset: number, size: number): bigint {
  return BigInt.asUintN(8 * size, value >> BigInt(8 * offset));
}

function loadValue(storage: Storage, address: bigint, size: number): bigint {
  let value = 0n;
  for (let offset = 0; offset < size; offset += 8) {
    value |= storage.load(address + BigInt(offset), Math.min(8, size - offset)) << BigInt(8 * offset);
  }
  return value;
}

function storeValue(storage: Storage, address: bigint, size: number, value: bigint): void {
  for (let offset = 0; offset < size; offset += 8) {
    const length = Math.min(8, size - offset);
    storage.store(address + BigInt(offset), length, extractBytes(value, offset, length));
  }
}

function gather(storage: Storage, pieces: readonly Piece[], base: bigint): bigint {
  const read = (piece: Piece): bigint => {
    if ('stack' in piece) return loadValue(storage, base + BigInt(piece.stack), piece.size);
    const bits = storage.get(piece.register);
    return piece.register === 'st0' ? convertFloat(bits, 10, piece.size) : extractBytes(bits, 0, piece.size);
  };
  return pieces.reduce((value, piece) => value | (read(piece) << BigInt(8 * piece.offset)), 0n);
}

function scatter(storage: Storage, pieces: readonly Piece[], base: bigint, value: bigint): void {
  for (const piece of pieces) {
    if ('stack' in piece) {
      storeValue(storage, base + BigInt(piece.stack), piece.size, value >> BigInt(8 * piece.offset));
    } else if (piece.register === 'st0') {
      for (let depth = 7; depth > 0; depth--) storage.set(`st${depth}`, storage.get(`st${depth - 1}`));
      storage.set('st0', convertFloat(value, piece.size, 10));
      storage.set('ftag', (storage.get('ftag') << 1n) | 1n);
    } else {
      // Compilers count on a narrow integer arriving extended to 32 bits.
      const size = pieces.length === 1 ? Math.max(piece.size, 4) : piece.size;
      storage.set(piece.register, extractBytes(value, piece.offset, size));
    }
  }
}

function normalize(target: Target, { type, size }: ValueLocation, value: bigint): bigint {
  return isSigned(type, getDataModel(target)) ? BigInt.asIntN(8 * size, value) : BigInt.asUintN(8 * size, value);
}

/** Reads one placed value, with stack offsets counted from `base`. */
export function readValue(storage: Storage, target: Target, placed: ValueLocation, base: bigint): bigint {
  const bits = gather(storage, placed.pieces, base);
  return normalize(target, placed, placed.byReference ? loadValue(storage, bits, placed.size) : bits);
}

/** For the callee, at its first instruction. */
export function readArguments(storage: Storage, target: Target, placement: CallLayout): bigint[] {
  const base = getArgumentBase(storage, target);
  return placement.parameters.map((placed) => readValue(storage, target, placed, base));
}

/** For the callee, while sp and any hidden result pointer are still as it received them. */
export function writeResult(storage: Storage, target: Target, placement: CallLayout, value: bigint): void {
  const { result, resultPointerEcho } = placement;
  if (!result) return;
  if (result.byReference) {
    const buffer = gather(storage, result.pieces, getArgumentBase(storage, target));
    storeValue(storage, buffer, result.size, value);
    if (resultPointerEcho) storage.set(resultPointerEcho, buffer);
  } else {
    scatter(storage, result.pieces, 0n, normalize(target, result, value));
  }
}

export interface PreparedCall {
  /** sp just before the call, with no return address pushed yet. */
  stackPointer: bigint;
  /** Where a result in memory will be. */
  resultBuffer: bigint;
}

/** For the caller: builds the arguments below the current sp and lowers it. What remains is the call itself. */
export function writeArguments(
  storage: Storage,
  target: Target,
  placement: CallLayout,
  values: readonly bigint[],
): PreparedCall {
  const { result, parameters, stackBytes, vectorCount } = placement;
  const sp = STACK_POINTERS[target.architecture];
  let top = storage.get(sp) & -16n;
  const reserve = (size: number): bigint => (top -= BigInt(alignUp(size, 16)));
  const resultBuffer = reserve(result?.byReference ? result.size : 0);
  const copies = parameters.map((placed) => reserve(placed.byReference ? placed.size : 0));
  const stackPointer = reserve(stackBytes);
  storage.set(sp, stackPointer);
  if (result?.byReference) scatter(storage, result.pieces, stackPointer, resultBuffer);
  parameters.forEach((placed, index) => {
    const value = normalize(target, placed, values[index]);
    if (placed.byReference) storeValue(storage, copies[index], placed.size, value);
    scatter(storage, placed.pieces, stackPointer, placed.byReference ? copies[index] : value);
    if (placed.duplicate) storage.set(placed.duplicate, value);
  });
  if (vectorCount !== undefined) storage.set('rax', BigInt(vectorCount));
  return { stackPointer, resultBuffer };
}

/** For the caller, after the return. Only a result in memory needs `resultBuffer`. A `void` function gives 0. */
export function readResult(storage: Storage, target: Target, { result }: CallLayout, resultBuffer = 0n): bigint {
  if (!result) return 0n;
  const bits = result.byReference ? loadValue(storage, resultBuffer, result.size) : gather(storage, result.pieces, 0n);
  return normalize(target, result, bits);
}
