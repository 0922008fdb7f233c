import type { Frame } from '../calls/frame-stack.ts';
import type { Trap } from '../machine/trap.ts';
import type { Session } from './session.ts';

/** An exception on a bare target from which no handler has returned. */
export interface UnhandledException {
  name: string;
  /** The line that raised it, or that it interrupted. */
  line: number | undefined;
  /** Absent for an interrupt. */
  trap: Trap | undefined;
}

/**
 * An exception with no branch at its vector runs unrelated code, so any later one is only a consequence of it.
 * The FIQ vector is the last, and may hold the handler itself.
 */
function findExceptionFrame({ tracker: { frames }, symbolIndex }: Session): Frame | undefined {
  const vectorsWithBranch = new Set<number>();
  let innermost: Frame | undefined;
  for (let index = 0; index < frames.depth; index++) {
    const frame = frames.at(index);
    if (!frame.exception) continue;
    if (frame.exception !== 'fiq' && !vectorsWithBranch.has(frame.entry) && !symbolIndex.isJumpAt(frame.entry))
      return frame;
    vectorsWithBranch.add(frame.entry);
    innermost = frame;
  }
  return innermost;
}

/** The exception that explains how the run ended, if any. */
export function findUnhandledException(session: Session): UnhandledException | undefined {
  const { target, symbolIndex, replay, stop } = session;
  const frame = target.system === 'bare' ? findExceptionFrame(session) : undefined;
  if (!frame?.exception) return undefined;
  const { exception: name, site, step, entry } = frame;
  const { trap } = session.withRestoredState(() => replay.replay(step));
  // The handler of a call or an interrupt may end the program, or be in progress at the step limit.
  const isRequested = !trap || trap.kind === 'system-call';
  if (isRequested && (!stop || stop.kind === 'exit') && (name === 'fiq' || symbolIndex.isJumpAt(entry)))
    return undefined;
  // A failed fetch, or a library function, is attributed to the branch that led there.
  const line =
    symbolIndex.findLine(site) ??
    symbolIndex.findLine(session.withRestoredState(() => replay.replay(Math.max(0, step - 1))).address);
  return { name, line, trap };
}
