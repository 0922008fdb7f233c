// Moves arguments and results between values and the locations that src/core/abi assigns them.
import { getConvention } from '../../../abi/symbol-convention.ts';
import type { Convention } from '../../../abi/convention.ts';
import { assignArgumentLocations } from '../../../abi/assign-locations.ts';
import type { Piece, ValueLocation, CallLayout } from '../../../abi/call-layout.ts';
import { DOUBLE, FLOAT, createIntegerType, LONG_DOUBLE, type CType } from '../../../abi/types.ts';
import { define, use, type PhysicalRegister, type Register, type VirtualRegister } from '../machine/code.ts';
import type { Helper, Selector } from '../machine/selector.ts';
import { addOffset, createAddress, type Address, type Scalar } from '../machine/values.ts';
import type { SymbolReference, Value, Word } from '../machine/values.ts';
import { copyInline, loadBytes, storeBytes } from './bytes.ts';
import { isInFloatRegister, resolveAddress, storeValue } from './scalars.ts';

/** A scalar, or the address of a struct or union. What is passed by reference is a scalar: its address. */
export type Argument = Value | Address;

export type RegisterAssignment = [register: PhysicalRegister, word: Word];

export interface Call {
  callee: SymbolReference | VirtualRegister;
  convention: Convention;
  placement: CallLayout;
  arguments: readonly Argument[];
  /** Where a struct or union result goes. */
  resultAddress?: Address;
}

type RegisterPiece = Piece & { register: string };

export function isRegisterPiece(piece: Piece): piece is RegisterPiece {
  return 'register' in piece;
}

/** The register of `piece`, at the width that holds it. */
export function getPieceRegister(selector: Selector, { register, size }: RegisterPiece): PhysicalRegister {
  return { ...selector.getRegister(register), size: size <= 4 ? 4 : Math.max(size, 8) };
}

/** Pairs each register of `placed` with what it must hold. */
export function assignRegisters(selector: Selector, argument: Argument, placed: ValueLocation): RegisterAssignment[] {
  const pieces = placed.pieces.filter(isRegisterPiece);
  if (pieces.length === 0) return [];
  const registers = pieces.map((piece) => getPieceRegister(selector, piece));
  if ('base' in argument) {
    const start = resolveAddress(selector, argument);
    return pieces.map(({ offset, size }, index) => {
      const register = registers[index];
      return [register, loadBytes(selector, addOffset(start, offset), size, register.bank)];
    });
  }
  const [first] = argument;
  const isFloat = typeof first !== 'bigint' && first.kind === 'virtual' && first.bank === 'float';
  const words = isFloat && registers[0].bank === 'integer' ? selector.splitFloat(first) : argument;
  const assignments = registers.map((register, index): RegisterAssignment => [register, words[index]]);
  if (!placed.duplicate) return assignments;
  return [...assignments, [getPieceRegister(selector, { ...pieces[0], register: placed.duplicate }), first]];
}

function storeStackPiece(selector: Selector, argument: Argument, placed: ValueLocation): void {
  const piece = placed.pieces.at(-1);
  if (!piece || isRegisterPiece(piece)) return;
  const destination = createAddress({ kind: 'outgoing' }, piece.stack);
  if ('base' in argument) return copyInline(selector, destination, addOffset(argument, piece.offset), piece.size);
  // A narrow integer arrives extended, unless the next argument may lie within the same four bytes.
  const isPacked = placed.rule.kind === 'packed-on-stack';
  storeValue(selector, argument, destination, isPacked ? piece.size : Math.max(piece.size, 4));
}

/** Stores the pieces of a value that have arrived in `registers`. */
export function storePieces(
  selector: Selector,
  registers: readonly Register[],
  pieces: readonly Piece[],
  address: Address,
): void {
  const start = resolveAddress(selector, address);
  registers.forEach((register, index) => {
    storeBytes(selector, register, addOffset(start, pieces[index].offset), pieces[index].size);
  });
}

/** Returns a scalar result, in the registers of its own bank. A narrow integer is not yet extended. */
export function emitCall(selector: Selector, call: Call): Value {
  const { callee, convention, placement, resultAddress } = call;
  const { result, vectorCount } = placement;
  const { frame, code } = selector;
  const passed = placement.parameters.map((placed, index): [Argument, ValueLocation] => [
    call.arguments[index],
    placed,
  ]);
  if (result?.byReference && resultAddress) passed.unshift([[resultAddress], result]);

  const assignments = passed.flatMap(([argument, placed]) => assignRegisters(selector, argument, placed));
  for (const [argument, placed] of passed) storeStackPiece(selector, argument, placed);
  const instruction = selector.formatCall(callee);
  if (vectorCount !== undefined) assignments.push([selector.getRegister('eax'), BigInt(vectorCount)]);
  for (const [register, word] of assignments) selector.move(register, word);

  const pieces = result && !result.byReference ? result.pieces.filter(isRegisterPiece) : [];
  const resultRegisters = pieces.map((piece) => getPieceRegister(selector, piece));
  const operands = [
    ...instruction.operands,
    ...assignments.map(([register]) => use(register)),
    ...resultRegisters.map((register) => define(register)),
  ];
  code.append({ operands, format: instruction.format }, { clobbers: selector.listClobbers(convention) });
  if (code.isReachable) {
    frame.hasCalls = true;
    frame.outgoingSize = Math.max(frame.outgoingSize, placement.stackBytes);
  }
  selector.finishCall(placement);

  const words = resultRegisters.map((register) => selector.copyToRegister(register, register.size, register.bank));
  if (resultAddress) storePieces(selector, words, pieces, resultAddress);
  return result?.type.kind === 'float' ? moveToFloatBank(selector, words, result.size) : words;
}

function moveToFloatBank(selector: Selector, words: VirtualRegister[], size: number): Value {
  const isMisplaced = words[0].bank === 'integer' && isInFloatRegister(selector, { kind: 'float', size });
  return isMisplaced ? [selector.joinFloat(words, size)] : words;
}

function toAbiType({ kind, size }: Scalar): CType {
  if (kind === 'float') return size === 4 ? FLOAT : size === 8 ? DOUBLE : LONG_DOUBLE;
  return createIntegerType(size === 8 ? 'long long' : 'int');
}

/** Calls a function of the runtime, all of whose parameters are scalars. */
export function callHelper(
  selector: Selector,
  { name, resultRegisters }: Helper,
  parameters: readonly [Value, Scalar][],
  resultType?: Scalar,
): Value {
  const { module } = selector;
  const convention = getConvention(name, module.target);
  const signature = {
    parameters: parameters.map(([, type]) => toAbiType(type)),
    result: resultType && toAbiType(resultType),
  };
  const placement = assignArgumentLocations(module.target, signature, convention);
  if (placement.result && resultRegisters) {
    placement.result.pieces = resultRegisters.map((register, index) => ({ register, offset: 4 * index, size: 4 }));
  }
  const callee = module.getRuntimeSymbol(name);
  return emitCall(selector, { callee, convention, placement, arguments: parameters.map(([value]) => value) });
}
