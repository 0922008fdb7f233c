import { CONVENTIONS } from './conventions.ts';
import { createArgumentAllocator, assignArgumentLocation, assignWithAllocator } from './assign-locations.ts';
import type { Bank } from './call-layout.ts';
import type { Allocator } from './rules/allocator.ts';
import type { Target } from './targets.ts';
import { getArgumentBase, readValue, type Storage } from './transfer.ts';
import { getDataModel, computeLayout, type CType, type Signature } from './types.ts';

/** Like `va_arg`: gives the next unnamed argument, as its promoted type. */
export type NextArgument = (type: CType) => bigint;

function createVariadicAllocator(target: Target): Allocator {
  return createArgumentAllocator(target, CONVENTIONS[target.convention], true);
}

/**
 * An AAPCS32 callee pushes r0 to r3 below the stacked arguments, and `va_arg` aligns a 64-bit argument by its address.
 * If sp is not a multiple of 8, it therefore reads other words than the caller wrote. Each named parameter is one word.
 */
function readMisalignedArguments(storage: Storage, target: Target, named: Signature, sp: bigint): NextArgument {
  const registers = CONVENTIONS[target.convention].integerArguments;
  const start = sp - BigInt(4 * registers.length);
  const readWord = (index: number): bigint =>
    index < registers.length ? storage.get(registers[index]) : storage.load(start + BigInt(4 * index), 4);
  let index = named.parameters.length;
  return (type) => {
    if (computeLayout(type, getDataModel(target)).size <= 4) {
      const word = readWord(index++);
      return type.kind === 'integer' && type.signed ? BigInt.asIntN(32, word) : word;
    }
    if (index % 2 === 0) index++;
    return readWord(index++) | (readWord(index++) << 32n);
  };
}

/** The arguments that follow those of `named`, for a callee at its first instruction. */
export function readUnnamedArguments(storage: Storage, target: Target, named: Signature): NextArgument {
  const allocator = createVariadicAllocator(target);
  assignWithAllocator(allocator, named);
  const base = getArgumentBase(storage, target);
  if (target.architecture === 'armv7' && base % 8n !== 0n) return readMisalignedArguments(storage, target, named, base);
  return (type) => {
    const placed = assignArgumentLocation(allocator, type, false);
    // Told by al that no xmm register is in use, a System V callee saves none, and reads an unused slot instead.
    const inXmm = placed.pieces.some((piece) => 'register' in piece && piece.register.startsWith('xmm'));
    if (inXmm && target.convention === 'sysv-x86-64' && storage.get('al') === 0n) return 0n;
    return readValue(storage, target, placed, base);
  };
}

/** How far a `va_list` has got, and where its function saved the first register of each bank. */
interface ListState {
  stack: bigint;
  used: Record<Bank, number>;
  saved?: Record<Bank, bigint>;
}

const SAVED_WIDTH = { integer: 8, float: 16 };

function readList(storage: Storage, target: Target, list: bigint): ListState {
  const pointerAt = (offset: bigint): bigint => storage.load(list + offset, 8);
  const intAt = (offset: bigint): number => Number(BigInt.asIntN(32, storage.load(list + offset, 4)));
  if (target.convention === 'sysv-x86-64') {
    const area = pointerAt(16n);
    const used = { integer: intAt(0n) / 8, float: (intAt(4n) - 48) / 16 };
    return { stack: pointerAt(8n), used, saved: { integer: area, float: area + 48n } };
  }
  if (target.convention === 'aapcs64') {
    const used = { integer: 8 + intAt(24n) / 8, float: 8 + intAt(28n) / 16 };
    return { stack: pointerAt(0n), used, saved: { integer: pointerAt(8n) - 64n, float: pointerAt(16n) - 128n } };
  }
  return { stack: list, used: { integer: Infinity, float: Infinity } };
}

/** The arguments left in a `va_list`. On every platform that parameter arrives as one pointer, which is `list`. */
export function readListedArguments(storage: Storage, target: Target, list: bigint): NextArgument {
  const { stack, used, saved } = readList(storage, target, list);
  const allocator = createVariadicAllocator(target);
  for (const bank of ['integer', 'float'] as const) {
    allocator.used[bank] = Math.max(0, Math.min(Math.floor(used[bank]), allocator.registers(bank).length));
  }
  allocator.stack = Number(stack % 16n);
  const base = stack - (stack % 16n);
  const savedAt = (register: string): number => {
    const position = allocator.registers('integer').indexOf(register);
    const [bank, index] =
      position < 0 ? (['float', Number(register.at(-1))] as const) : (['integer', position] as const);
    return Number((saved?.[bank] ?? 0n) - base) + index * SAVED_WIDTH[bank];
  };
  return (type) => {
    const placed = assignArgumentLocation(allocator, type, false);
    const pieces = placed.pieces.map((piece) =>
      'stack' in piece ? piece : { ...piece, stack: savedAt(piece.register) },
    );
    return readValue(storage, target, { ...placed, pieces }, base);
  };
}
