// `va_start` and `va_arg`. src/core/abi says which registers an argument takes; this file knows the `va_list`.
import type { ConventionName } from '../../../abi/convention.ts';
import { CONVENTIONS } from '../../../abi/conventions.ts';
import { createArgumentAllocator, assignArgumentLocation, assignWithAllocator } from '../../../abi/assign-locations.ts';
import type { Bank, ValueLocation } from '../../../abi/call-layout.ts';
import type { Allocator } from '../../../abi/rules/allocator.ts';
import { POINTER, type CType, type Signature } from '../../../abi/types.ts';
import { alignUp } from '../../../bytes.ts';
import { createLabel, createRegister, type VirtualRegister } from '../machine/code.ts';
import { createFixedSlot } from '../machine/frame.ts';
import type { Selector } from '../machine/selector.ts';
import { addOffset, createAddress, type Address } from '../machine/values.ts';
import { copyInline } from './bytes.ts';
import { isRegisterPiece } from './call-sequence.ts';
import { getWordType, INT, resolveAddress } from './scalars.ts';

/** The offsets of the members of a `va_list` that is a struct. */
interface ListLayout {
  stack: number;
  /** For each bank: the pointer to its saved registers, the counter that is added to it, and the counter's limit. */
  banks: Record<Bank, { area: number; counter: number; limit: number }>;
}

const LIST_LAYOUTS: Partial<Record<ConventionName, ListLayout>> = {
  'sysv-x86-64': {
    stack: 8,
    banks: { integer: { area: 16, counter: 0, limit: 48 }, float: { area: 16, counter: 4, limit: 176 } },
  },
  aapcs64: {
    stack: 0,
    banks: { integer: { area: 8, counter: 24, limit: 0 }, float: { area: 16, counter: 28, limit: 0 } },
  },
};

const BANKS = ['integer', 'float'] as const;
const SAVED_WIDTHS = { integer: 8, float: 16 };

export type ListInitializer = (list: Address) => void;

function createAllocator(selector: Selector, convention = CONVENTIONS[selector.module.target.convention]): Allocator {
  return createArgumentAllocator(selector.module.target, convention, true);
}

/** Where a `va_list` is one pointer, the unnamed registers are stored next to the arguments on the stack. */
function saveBesideStack(selector: Selector, allocator: Allocator, stack: Address): ListInitializer {
  const free = allocator.registers('integer').slice(allocator.used.integer);
  const usesRegisters = assignArgumentLocation(allocator, POINTER, false).pieces.some(isRegisterPiece);
  const first = usesRegisters ? selector.reserveArgumentHomes(free.length) : stack;
  const { wordSize } = selector;
  for (const [index, name] of usesRegisters ? free.entries() : []) {
    selector.store(selector.getRegister(name), addOffset(first, wordSize * index), wordSize);
  }
  return (list) => selector.store(first, list, wordSize);
}

/** Saves the registers that may hold unnamed arguments, and returns what `va_start` does. */
export function saveUnnamedArguments(selector: Selector, signature: Signature): ListInitializer {
  const allocator = createAllocator(selector, selector.convention);
  assignWithAllocator(allocator, signature);
  const stack = createAddress(createFixedSlot(alignUp(allocator.stack, selector.wordSize), 0));
  const layout = LIST_LAYOUTS[selector.convention.name];
  if (!layout) return saveBesideStack(selector, allocator, stack);

  const isShared = layout.banks.integer.area === layout.banks.float.area;
  const shared = isShared ? createAddress(selector.frame.createLateSlot(layout.banks.float.limit, 16)) : undefined;
  const states = BANKS.map((bank) => {
    const registers = allocator
      .registers(bank)
      .slice(allocator.used[bank])
      .map((name) => selector.getRegister(name));
    const width = SAVED_WIDTHS[bank];
    const size = width * registers.length;
    const area = shared ?? createAddress(selector.frame.createLateSlot(size, width), size);
    const counter = layout.banks[bank].limit - size;
    const homes = registers.map((_, index) => addOffset(area, counter + width * index));
    if (bank === 'float') selector.saveFloatArguments(registers, homes);
    else registers.forEach((register, index) => selector.store(register, homes[index], width));
    return { fields: layout.banks[bank], area, counter };
  });
  return (list) => {
    const start = resolveAddress(selector, list);
    selector.store(stack, addOffset(start, layout.stack), 8);
    for (const { fields, area, counter } of states) {
      selector.store(BigInt(counter), addOffset(start, fields.counter), 4);
      if (!shared || fields === layout.banks.integer) selector.store(area, addOffset(start, fields.area), 8);
    }
  };
}

/** Returns the address of the next argument on the stack, and moves the pointer at `cursor` past it. */
function takeFromStack(selector: Selector, cursor: Address, type: CType): VirtualRegister {
  const { wordSize } = selector;
  const wordType = getWordType(selector);
  // With the registers gone and one word on the stack, the allocator reveals the argument's alignment.
  const allocator = createAllocator(selector);
  for (const bank of BANKS) allocator.used[bank] = allocator.registers(bank).length;
  allocator.stack = wordSize;
  const [piece] = assignArgumentLocation(allocator, type, false).pieces;
  const alignment = piece && 'stack' in piece ? piece.stack : wordSize;
  let pointer = selector.load(cursor, wordSize);
  if (alignment > wordSize) {
    const advanced = selector.computeInteger('+', pointer, BigInt(alignment - 1), wordType);
    pointer = selector.computeInteger('&', advanced, BigInt(-alignment), wordType);
  }
  selector.store(createAddress(pointer, allocator.stack - alignment), cursor, wordSize);
  return pointer;
}

function takeFromRegistersOrStack(
  selector: Selector,
  list: Address,
  layout: ListLayout,
  placed: ValueLocation,
  type: CType,
): VirtualRegister {
  const pieces = placed.pieces
    .filter(isRegisterPiece)
    .map((piece) => ({ ...piece, bank: selector.getRegister(piece.register).bank }));
  const [onStack, end] = [createLabel(), createLabel()];
  const result = createRegister('integer', 8);
  const claims = [...Map.groupBy(pieces, ({ bank }) => bank)].map(([bank, own]) => {
    const fields = layout.banks[bank];
    const counterAddress = addOffset(list, fields.counter);
    let counter = selector.load(counterAddress, 4);
    if (bank === 'integer' && fields.limit === 0 && placed.alignment === 16 && !placed.byReference) {
      counter = selector.computeInteger('&', selector.computeInteger('+', counter, 15n, INT), -16n, INT);
    }
    const next = selector.computeInteger('+', counter, BigInt(own.length * SAVED_WIDTHS[bank]), INT);
    // On ARM64 an argument that does not fit closes its bank.
    if (fields.limit === 0) selector.store(next, counterAddress, 4);
    selector.branch(selector.compare('>', next, BigInt(fields.limit), INT), onStack);
    return { bank, own, fields, counter, next };
  });
  const isContiguous = pieces.length === 1 || pieces.every(({ bank }) => bank === 'integer');
  const copy = isContiguous ? undefined : createAddress(selector.frame.createSlot(placed.size, placed.alignment));
  for (const { bank, own, fields, counter, next } of claims) {
    if (fields.limit > 0) selector.store(next, addOffset(list, fields.counter), 4);
    const area = selector.load(addOffset(list, fields.area), 8);
    const saved = selector.computeInteger('+', area, selector.extend(counter, INT, 8), getWordType(selector));
    if (!copy) selector.move(result, saved);
    for (const [index, { offset, size }] of own.entries()) {
      if (copy) copyInline(selector, addOffset(copy, offset), createAddress(saved, index * SAVED_WIDTHS[bank]), size);
    }
  }
  if (copy) selector.move(result, copy);
  selector.jump(end);
  selector.code.placeLabel(onStack);
  selector.move(result, takeFromStack(selector, addOffset(list, layout.stack), type));
  selector.code.placeLabel(end);
  return result;
}

/** `va_arg`: returns the address of the next argument of the `va_list` at `list`. */
export function takeNextArgument(selector: Selector, list: Address, type: CType): Address {
  const placed = assignArgumentLocation(createAllocator(selector), type, false);
  const layout = LIST_LAYOUTS[selector.module.target.convention];
  const start = resolveAddress(selector, list);
  const pointer =
    layout && placed.pieces.some(isRegisterPiece)
      ? takeFromRegistersOrStack(selector, start, layout, placed, type)
      : takeFromStack(selector, addOffset(start, layout?.stack ?? 0), type);
  return createAddress(placed.byReference ? selector.load(createAddress(pointer), selector.wordSize) : pointer);
}
