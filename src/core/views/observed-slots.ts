import type { Frame } from '../calls/frame-stack.ts';
import type { MemoryAccess, StepRecord } from '../machine/record.ts';
import type { ObservedSlot } from '../program/debug-info.ts';
import type { Session } from '../session/session.ts';

export const MAX_ARGUMENT_OFFSET = 256;

export function usesFrameBase({ tracker: { roles } }: Session, { reads }: StepRecord): boolean {
  return reads.some(({ register }) => roles.has(register, 'stack-pointer') || roles.has(register, 'frame-pointer'));
}

/** What one step of a call reveals: arguments that it fetches from its caller's frame, and what it puts by to check. */
export function observeSlots(session: Session, frame: Frame, record: StepRecord): ObservedSlot[] {
  const { roles, pushedByCall } = session.tracker;
  const { shadowSpace } = session.getConventionAt(record.address);
  const slot = (kind: ObservedSlot['kind'], { address, size }: MemoryAccess): ObservedSlot => ({
    kind,
    size,
    frameOffset: address - frame.sp - pushedByCall,
  });
  const loads = frame.step < 0 ? [] : record.loads.map((load) => slot('argument', load));
  if (!record.instruction || !usesFrameBase(session, record)) return [];
  const movesSp = record.writes.some(({ register }) => register.whole === record.instruction?.sp);
  const fetched = loads.filter(
    ({ frameOffset }) => !movesSp && frameOffset >= shadowSpace && frameOffset < MAX_ARGUMENT_OFFSET,
  );
  const savesLink = record.reads.some(({ register }) => roles.has(register, 'link'));
  const kept = record.stores.flatMap((store) => {
    if (8 * store.size !== session.machine.architecture.wordBits) return [];
    if (store.value === session.canary) return [slot('canary', store)];
    return savesLink && session.getCodeAddress(store.value) === frame.returnAddress
      ? [slot('return-address', store)]
      : [];
  });
  return [...fetched, ...kept];
}
