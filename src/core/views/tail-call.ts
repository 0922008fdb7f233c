import { getFrameId } from '../calls/frame-stack.ts';
import type { Session } from '../session/session.ts';

/** How a function came to run in a frame that another began, as after a tail jump. */
interface TailCall {
  step: number;
  sp: number;
  /** The step at which it first stored to each byte. */
  stored: Map<number, number>;
  /** Nothing is known from this step on. */
  until: number;
}

const MAX_OWN_STEPS = 1000;
const MAX_SEARCH_STEPS = 100_000;

const known = new WeakMap<Session, Map<string, TailCall | undefined>>();

/** Goes through the call's own steps, and over those of its callees. */
function findTailCall(session: Session, index: number, name: string): TailCall | undefined {
  const first = session.tracker.frames.at(index).step + 1;
  let tailCall: TailCall | undefined;
  session.seek(first);
  for (let own = 0; own < MAX_OWN_STEPS && session.depth > index && !session.stop; own++) {
    const { steps, tracker, machine } = session;
    if (steps >= first + MAX_SEARCH_STEPS) break;
    if (session.depth > index + 1) session.run(MAX_SEARCH_STEPS, index + 1);
    else {
      if (!tailCall && session.getFunctionName(machine.pc) === name)
        tailCall = { step: steps, sp: tracker.sp, stored: new Map(), until: steps };
      for (const { address, size } of session.step()?.stores ?? []) {
        for (let at = address; tailCall && at < address + size; at++)
          if (!tailCall.stored.has(at)) tailCall.stored.set(at, steps);
      }
    }
    if (tailCall) tailCall.until = session.steps + 1;
  }
  return tailCall;
}

/**
 * Says which bytes of a frame were left by functions that ran in it before `name` did. Stamps cannot tell, since they
 * name a call, and a tail jump makes none.
 */
export function findStaleSlots(
  session: Session,
  index: number,
  name: string,
): ((address: number) => boolean) | undefined {
  const frame = session.tracker.frames.at(index);
  // An interrupt can change a bare machine's run, and what was learnt of it.
  if (session.target.system === 'bare' || session.getFunctionName(frame.entry) === name) return undefined;
  const tailCalls = known.get(session) ?? new Map<string, TailCall | undefined>();
  const key = `${frame.step} ${name}`;
  if (!tailCalls.has(key))
    tailCalls.set(
      key,
      session.withRestoredState(() => findTailCall(session, index, name)),
    );
  known.set(session, tailCalls);
  const tailCall = tailCalls.get(key);
  const { steps, machine } = session;
  if (!tailCall || steps >= tailCall.until) return undefined;
  return (address) =>
    address < tailCall.sp &&
    machine.memory.stamp(address) < getFrameId(tailCall.step) &&
    (tailCall.stored.get(address) ?? Infinity) >= steps;
}
