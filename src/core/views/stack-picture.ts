import type { Session } from '../session/session.ts';
import type { DebugInfo } from '../program/debug-info.ts';
import { computeFrameBounds } from './frame-bounds.ts';
import { listNamedRanges, getFrameName, getVariables } from './frame-names.ts';
import { SlotReader, type Slot } from './slots.ts';
import { findStaleSlots } from './tail-call.ts';

interface FrameBox {
  kind: 'frame';
  /** The function now running in it. */
  name: string;
  exception: string | undefined;
  /** Highest first. */
  slots: Slot[];
  /** Where this call's frame pointer points, if it has set one up. */
  framePointer: number | undefined;
}

export interface StackPicture {
  /** Outermost first; a fold stands for `count` frames. */
  boxes: (FrameBox | { kind: 'fold'; count: number })[];
  /** What the entry was passed on the stack, if it has names. Highest first. */
  above: Slot[];
  /** What lies under the innermost frame, highest first. */
  below: Slot[];
  sp: number;
  /** The frame pointer, if it points into the stack. */
  fp: { register: string; address: number } | undefined;
}

const OUTER_FRAMES = 2;
const INNER_FRAMES = 5;
/** How far below the stack to look for what earlier calls left. */
const MAX_DEAD_BYTES = 96;

function findFramePointer({ machine, getConventionAt, tracker, space, target }: Session): StackPicture['fp'] {
  const { sp } = tracker;
  const ceiling = target.system === 'bare' ? sp + 4096 : space.stack.top;
  return getConventionAt(machine.pc)
    .framePointers.map((register) => ({ register, address: Number(machine.get(register)) }))
    .find(({ address }) => address >= sp - MAX_DEAD_BYTES && address < ceiling && address > 0);
}

function splitShadowSpace(slot: Slot, end: number): Slot[] {
  const size = Math.min(slot.size, end - slot.address);
  const shadow: Slot = { ...slot, size, content: { kind: 'unused', isShadowSpace: true } };
  return size === slot.size ? [shadow] : [shadow, { ...slot, address: end, size: slot.size - size }];
}

function drawFrame(session: Session, index: number, debug: DebugInfo | undefined, fp: StackPicture['fp']): FrameBox {
  const frame = session.tracker.frames.at(index);
  const name = getFrameName(session, index);
  const reader = new SlotReader(session, frame, findStaleSlots(session, index, name));
  const { top, sp, bottom } = computeFrameBounds(session, index, reader);
  const isInnermost = index === session.depth - 1;
  const { shadowSpace } = session.getConventionAt(session.machine.pc);
  const inShadow = ({ address, content }: Slot): boolean =>
    !isInnermost && content.kind === 'unused' && address < sp + shadowSpace;
  const slots = reader
    .read(bottom, top, listNamedRanges(session, index, reader, debug))
    .flatMap((slot) => (inShadow(slot) ? splitShadowSpace(slot, sp + shadowSpace) : slot))
    .map((slot) => (slot.address < sp ? { ...slot, inRedZone: true } : slot))
    .reverse();
  const pointsHere = fp && fp.address >= bottom && fp.address < top;
  return { kind: 'frame', name, exception: frame.exception, slots, framePointer: pointsHere ? fp.address : undefined };
}

function drawPassedToEntry(session: Session, debug: DebugInfo | undefined): Slot[] {
  const { frames, pushedByCall } = session.tracker;
  const frame = frames.at(0);
  const base = frame.sp + pushedByCall;
  const named = getVariables(session, frame, session.getFunctionName(frame.entry), debug);
  const top = Math.max(base, ...named.map(({ address, size }) => address + size));
  return new SlotReader(session, frame).read(base, top, named).reverse();
}

/** What earlier calls left under `floor`. */
function drawDead(session: Session, floor: number): Slot[] {
  const { target, symbolIndex, space, tracker, depth } = session;
  const onStack =
    target.system === 'bare'
      ? (symbolIndex.findEntry(floor - 1)?.kind ?? 'data') === 'data'
      : floor > space.stack.bottom;
  if (!onStack || floor < MAX_DEAD_BYTES) return [];
  const slots = new SlotReader(session, tracker.frames.at(Math.max(0, depth - 1))).readDead(
    floor - MAX_DEAD_BYTES,
    floor,
  );
  if (slots[0]?.state === 'unwritten') slots.shift();
  return slots.reverse();
}

/** Gives outer frames their frame pointers, by following the saved ones as a debugger would. */
function followChain({ machine }: Session, boxes: FrameBox[], fp: StackPicture['fp']): void {
  const saved = boxes
    .flatMap(({ slots }) => slots)
    .filter(({ content }) => content.kind === 'saved-register' && content.register === fp?.register)
    .map(({ address, size }) => Number(machine.memory.peekValue(address, size)));
  for (const box of boxes) {
    box.framePointer ??= saved.find((pointer) =>
      box.slots.some(({ address, size }) => pointer >= address && pointer < address + size),
    );
  }
}

export function drawStack(session: Session, debug?: DebugInfo): StackPicture {
  const { sp, frames } = session.tracker;
  const { depth } = frames;
  const fp = findFramePointer(session);
  const hidden = depth > OUTER_FRAMES + INNER_FRAMES + 1 ? depth - OUTER_FRAMES - INNER_FRAMES : 0;
  const drawn = Array.from({ length: depth - hidden }, (_, at) =>
    drawFrame(session, at < OUTER_FRAMES ? at : at + hidden, debug, fp),
  );
  followChain(session, drawn, fp);

  const floor = Math.min(sp, drawn.at(-1)?.slots.at(-1)?.address ?? sp);
  const boxes =
    hidden > 0
      ? [...drawn.slice(0, OUTER_FRAMES), { kind: 'fold', count: hidden } as const, ...drawn.slice(OUTER_FRAMES)]
      : drawn;
  return { boxes, above: drawPassedToEntry(session, debug), below: drawDead(session, floor), sp, fp };
}
