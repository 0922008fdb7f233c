// Moves runs of bytes without calling anything, so that argument registers survive.
import type { Bank } from '../../../abi/call-layout.ts';
import { createLabel, type Register, type VirtualRegister } from '../machine/code.ts';
import type { Selector } from '../machine/selector.ts';
import { addOffset, createAddress, type Address, type Scalar } from '../machine/values.ts';
import { getWordType, resolveAddress } from './scalars.ts';

/** A longer copy is a loop. */
const MAX_UNROLLED_WORDS = 16;

/** Cuts `size` bytes into the widest accesses that fit. */
export function* listChunks(size: number, maxWidth: number): Generator<{ offset: number; width: number }> {
  for (let offset = 0, width = maxWidth; offset < size; offset += width) {
    while (width > size - offset) width /= 2;
    yield { offset, width };
  }
}

function getRegisterType(size: number): Scalar {
  return { kind: 'unsigned', size: size > 4 ? 8 : 4 };
}

/** Loads up to a word, of any size, without touching the bytes beyond. An integer is zero-extended. */
export function loadBytes(selector: Selector, address: Address, size: number, bank: Bank = 'integer'): VirtualRegister {
  if (bank === 'float') return selector.load(address, size, bank);
  const type = getRegisterType(size);
  return listChunks(size, 8)
    .map(({ offset, width }) => {
      let chunk = selector.load(addOffset(address, offset), width);
      if (chunk.size < type.size) chunk = selector.extend(chunk, getRegisterType(4), type.size);
      return offset === 0 ? chunk : selector.computeInteger('<<', chunk, BigInt(8 * offset), type);
    })
    .reduce((low, high) => selector.computeInteger('|', low, high, type));
}

export function storeBytes(selector: Selector, source: Register, address: Address, size: number): void {
  if (source.bank === 'float') return selector.store(source, address, size);
  const type = getRegisterType(size);
  for (const { offset, width } of listChunks(size, 8)) {
    const chunk =
      offset === 0
        ? source
        : selector.computeInteger('>>', selector.copyToRegister(source, type.size), BigInt(8 * offset), type);
    selector.store(chunk, addOffset(address, offset), width);
  }
}

function copyUnrolled(selector: Selector, destination: Address, source: Address, size: number): void {
  const [to, from] = [destination, source].map((address) => resolveAddress(selector, address));
  for (const { offset, width } of listChunks(size, selector.wordSize)) {
    selector.store(selector.load(addOffset(from, offset), width), addOffset(to, offset), width);
  }
}

export function copyInline(selector: Selector, destination: Address, source: Address, size: number): void {
  const { wordSize } = selector;
  if (size <= MAX_UNROLLED_WORDS * wordSize) return copyUnrolled(selector, destination, source, size);
  const type = getWordType(selector);
  const wholeSize = size - (size % wordSize);
  const counter = selector.toRegister(0n);
  const loop = createLabel();
  selector.code.placeLabel(loop, selector.code.isReachable);
  const addCounter = (address: Address): Address => ({
    ...(address.index ? createAddress(selector.toRegister(address)) : address),
    index: { register: counter, scale: 1 },
  });
  selector.store(selector.load(addCounter(source), wordSize), addCounter(destination), wordSize);
  selector.move(counter, selector.computeInteger('+', counter, BigInt(wordSize), type));
  selector.branch(selector.compare('<', counter, BigInt(wholeSize), type), loop);
  if (size > wholeSize)
    copyUnrolled(selector, addOffset(destination, wholeSize), addOffset(source, wholeSize), size - wholeSize);
}
