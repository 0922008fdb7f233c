// A function's entry: each parameter gets a home, and is moved there from where it arrives.
import type { ValueLocation, CallLayout } from '../../../abi/call-layout.ts';
import { createFixedSlot } from '../machine/frame.ts';
import { addOffset, createAddress } from '../machine/values.ts';
import { copyInline } from '../operations/bytes.ts';
import { getPieceRegister, isRegisterPiece, storePieces } from '../operations/call-sequence.ts';
import type { Entity } from '../tree.ts';
import { reserveCoercion } from './calls.ts';
import type { FunctionContext, Home } from './context.ts';
import { evaluateArrayLengths } from './pointers.ts';
import { isAggregate } from './types.ts';

function createHome(
  context: FunctionContext,
  { type, alignment }: Entity,
  placed: ValueLocation,
): { home: Home; isInPlace: boolean } {
  const [piece] = placed.pieces;
  if (placed.byReference) return { home: { slot: context.createPointerSlot(), isIndirect: true }, isInPlace: false };
  if (piece && 'stack' in piece && context.layout.staysOnStack(type, piece.stack)) {
    return { home: { slot: createFixedSlot(piece.stack, piece.size) }, isInPlace: true };
  }
  const home = context.createHome(type, alignment);
  reserveCoercion(context, placed, 'parameter', createAddress(home.slot));
  return { home, isInPlace: false };
}

/** `resultHome` receives the address of a result in memory. */
export function receiveParameters(
  context: FunctionContext,
  parameters: readonly Entity[],
  placement: CallLayout,
  resultHome?: Home,
): void {
  const { selector, layout } = context;
  const all = parameters.map((entity, index) => ({ entity, placed: placement.parameters[index] }));
  const isCoerced = ({ entity, placed }: (typeof all)[number]): boolean =>
    isAggregate(entity.type) && !placed.byReference;
  const others = all.filter((parameter) => !isCoerced(parameter));
  const moves: [Home, ValueLocation][] =
    resultHome && placement.result?.byReference ? [[resultHome, placement.result]] : [];
  let hasInPlace = false;
  for (const { entity, placed } of [
    ...all.filter(isCoerced),
    ...(layout.reversesParameters ? others.reverse() : others),
  ]) {
    const { home, isInPlace } = createHome(context, entity, placed);
    context.bind(entity, home);
    if (!isInPlace) moves.push([home, placed]);
    hasInPlace ||= isInPlace && !isAggregate(entity.type);
  }

  // The argument registers come first, because copying the rest may take a loop.
  const getDestination = ([home, placed]: [Home, ValueLocation]): ReturnType<typeof createAddress> =>
    placed.byReference ? createAddress(home.slot) : context.getAddress(home);
  for (const move of moves) {
    const pieces = move[1].pieces.filter(isRegisterPiece);
    storePieces(
      selector,
      pieces.map((piece) => getPieceRegister(selector, piece)),
      pieces,
      getDestination(move),
    );
  }
  for (const move of moves) {
    for (const piece of move[1].pieces) {
      if (isRegisterPiece(piece)) continue;
      const source = createAddress(createFixedSlot(piece.stack, piece.size));
      copyInline(selector, addOffset(getDestination(move), piece.offset), source, piece.size);
    }
  }
  selector.reserveRegisters(
    layout.countEntryRegisters(
      moves.map(([, placed]) => placed),
      hasInPlace,
    ),
  );
  for (const { type } of parameters) evaluateArrayLengths(context, type);
}
