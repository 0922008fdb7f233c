import type { Session } from '../session/session.ts';
import type { SlotReader } from './slots.ts';

/** How many steps of a call are searched for the one that sets up its stack. */
const SETTING_UP = 200;
const MAX_FRAME_BYTES = 2 ** 24;
/** Half of a bare machine's RAM. */
const MAX_BARE_FRAME_BYTES = 2 ** 23;
/** How much is drawn of a frame whose sp was pointed somewhere new. */
const MAX_MOVED_FRAME_BYTES = 256;

/** sp as the frame at this index has it: now, or when it made the call or was interrupted. */
function getSp(session: Session, index: number): number {
  const { frames, pushedByCall, sp } = session.tracker;
  if (index + 1 >= frames.depth) return sp;
  const callee = frames.at(index + 1);
  if (callee.exception === undefined) return callee.sp + pushedByCall;
  return session.evaluateAtStep(callee.step, () => session.tracker.sp);
}

/**
 * Where a frame begins on a bare machine, whose code may point sp anywhere or switch to another mode's. That is the
 * last value that its first steps gave this sp outright, or failing that, the value that this sp had on entry.
 */
function findBareTop(session: Session, index: number): number {
  const { machine, tracker } = session;
  const frame = tracker.frames.at(index);
  const until = index + 1 < session.depth ? tracker.frames.at(index + 1).step : session.steps;
  return session.evaluateAtStep(until, () => {
    const sp = machine.register(machine.architecture.stackPointer);
    session.seek(frame.step + 1);
    let top = machine.get(sp);
    let lowest = top;
    for (const { reads, writes } of session.stepsUntil(Math.min(until, frame.step + SETTING_UP))) {
      const given = writes.find(({ register }) => register === sp)?.after;
      if (given === undefined) continue;
      const isDerived = reads.some(({ register }) => register === sp);
      // `mov sp, fp` only goes back to a place within the frame.
      const restores = given <= top && given >= lowest;
      if (!isDerived && !restores && session.depth === index + 1) top = lowest = given;
      else if (given < lowest) lowest = given;
    }
    return Number(top);
  });
}

/** The addresses that the frame at this index spans. `bottom` lies below `sp` where the red zone is in use. */
export function computeFrameBounds(
  session: Session,
  index: number,
  reader: SlotReader,
): { top: number; sp: number; bottom: number } {
  const { frames, pushedByCall, guard } = session.tracker;
  const sp = getSp(session, index);
  const isBare = session.target.system === 'bare';
  let top = isBare ? findBareTop(session, index) : frames.at(index).sp + pushedByCall;
  // Startup code points sp wherever it likes; its frame is then what it has stored there.
  if (top < sp || top - sp > (isBare ? MAX_BARE_FRAME_BYTES : MAX_FRAME_BYTES)) {
    top = sp;
    while (reader.isFresh(top) && top - sp < MAX_MOVED_FRAME_BYTES) top++;
  }
  const redZone = index === frames.depth - 1 ? guard.redZone : 0;
  let bottom = sp;
  // Counted from sp, since a wild sp can be too large for subtracting 4 to change it.
  for (let below = 4; below <= redZone; below += 4) {
    if (reader.usesRedZoneAt(sp - below)) bottom = sp - below;
  }
  return { top, sp, bottom };
}
