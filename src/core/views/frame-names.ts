// What is known by name in a frame: from debug information, from watching the run, and from the call itself.
import type { Frame } from '../calls/frame-stack.ts';
import { lookUp } from '../look-up.ts';
import { ARGC } from '../session/startup-data.ts';
import type { Session } from '../session/session.ts';
import { listLeaves } from './debug-info.ts';
import type { DebugInfo } from '../program/debug-info.ts';
import type { NamedRange, SlotReader } from './slots.ts';

/** The function now running in the frame at this index. */
export function getFrameName(session: Session, index: number): string {
  const { frames } = session.tracker;
  const address = index + 1 < frames.depth ? frames.at(index + 1).site : session.machine.pc;
  const place = session.locate(address);
  return session.getFunctionName(
    place?.kind === 'code' || place?.kind === 'library' ? address : frames.at(index).entry,
  );
}

/** The variables of a call, where they are now. Those at or above `frame.sp` lie in its caller's box. */
export function getVariables(session: Session, frame: Frame, name: string, debug: DebugInfo | undefined): NamedRange[] {
  const variables = lookUp(debug?.functions, name) ?? [];
  const base = frame.sp + session.tracker.pushedByCall;
  return variables.flatMap(({ name: variable, role, type, frameOffset }) =>
    frameOffset === undefined
      ? []
      : listLeaves(variable, type).map((leaf) => ({
          address: base + frameOffset + leaf.offset,
          size: leaf.type.size,
          content: { kind: 'variable', name: leaf.name, role, type: leaf.type },
        })),
  );
}

function getObservedSlots(
  { tracker }: Session,
  frame: Frame,
  name: string,
  debug: DebugInfo | undefined,
): NamedRange[] {
  const seen = lookUp(debug?.observed, name) ?? [];
  return seen.flatMap(({ kind, frameOffset, size }) =>
    kind === 'passed'
      ? []
      : {
          address: frame.sp + tracker.pushedByCall + frameOffset,
          size,
          content: kind === 'argument' ? { kind, register: undefined } : { kind },
        },
  );
}

/** What the call at this index has stored for a call of its own, which is in progress or just ahead. */
function findArgumentsPassedBy(
  { tracker, machine, depth }: Session,
  index: number,
  name: string,
  debug: DebugInfo | undefined,
): NamedRange[] {
  const { frames, pushedByCall } = tracker;
  const callee = index + 1 < depth ? frames.at(index + 1) : undefined;
  return (lookUp(debug?.observed, name) ?? []).flatMap((slot) => {
    if (slot.kind !== 'passed') return [];
    const { site, storedAt, size, source } = slot;
    const at = callee?.site ?? machine.pc;
    if (at > site || at <= storedAt) return [];
    const start = callee?.site === site ? callee.sp + slot.callOffset : frames.at(index).sp + slot.frameOffset;
    const content = {
      kind: 'argument',
      register: undefined,
      source,
      ...(callee?.site === site && { isCallees: true }),
    } as const;
    return { address: start + pushedByCall, size, content };
  });
}

/** What the call at this index was passed on the stack, as far as anything is known of it. */
function findArgumentsPassedTo(session: Session, index: number, debug: DebugInfo | undefined): NamedRange[] {
  const frame = session.tracker.frames.at(index);
  const name = getFrameName(session, index);
  const unnamed = getObservedSlots(session, frame, name, debug).filter(({ content }) => content.kind === 'argument');
  return [...getVariables(session, frame, name, debug), ...unnamed].map((range) => ({
    ...range,
    content: { ...range.content, isCallees: true },
  }));
}

/** What `_start` has where a function would have its return address. */
function countArguments(size: number): NamedRange['content'] {
  return { kind: 'variable', name: 'argc', role: 'argument', type: { kind: 'signed', name: 'long', size } };
}

export function listNamedRanges(
  session: Session,
  index: number,
  reader: SlotReader,
  debug: DebugInfo | undefined,
): NamedRange[] {
  const { frames, pushedByCall } = session.tracker;
  const frame = frames.at(index);
  const name = getFrameName(session, index);
  // A canary or a return address keeps its name even when something has overwritten it.
  const guarded = getObservedSlots(session, frame, name, debug).filter(({ address }) => reader.isFresh(address));
  const named = [...getVariables(session, frame, name, debug), ...guarded];
  if (pushedByCall > 0) {
    const content = frame.returnAddress === ARGC ? countArguments(pushedByCall) : ({ kind: 'return-address' } as const);
    named.push({ address: frame.sp, size: pushedByCall, content });
  }
  const stored = findArgumentsPassedBy(session, index, name, debug).filter(({ address }) => reader.isFresh(address));
  return [...named, ...(index + 1 < frames.depth ? findArgumentsPassedTo(session, index + 1, debug) : []), ...stored];
}
