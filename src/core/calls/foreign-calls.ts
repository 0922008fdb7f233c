// A function marked `sysv_abi` follows System V in a Windows program. Assembly does not show the mark, but the code
// around the call does.
import type { Convention } from '../abi/convention.ts';
import { getAlternateConvention } from '../abi/alternate-conventions.ts';
import { TAG } from '../machine/monitor.ts';
import type { Register } from '../machine/registers.ts';
import { isPush, readsRegister, writesRegister } from './data-flow.ts';
import { getFrameId, type Frame } from './frame-stack.ts';
import type { AnalysisContext } from './analysis-context.ts';

/** A prologue saves its registers this near the top of the frame. */
const SAVE_AREA = 512;
const MAX_CALLERS = 100_000;
const MAX_OWN_STEPS = 64;

/** The floating-point registers that a call has stored in its own frame. */
function findSavedFloats(
  { machine: { memory }, tracker }: AnalysisContext,
  frame: Frame,
  bottom: number,
): Set<Register> {
  const low = Math.max(bottom, frame.sp - SAVE_AREA);
  const saved = new Set<Register>();
  memory.tags(low, Math.max(0, frame.sp - low)).forEach((tag, offset) => {
    const register = tag & TAG.stored ? tracker.roles.tracked.at(tag & TAG.noRegister) : undefined;
    if (register?.group === 'float' && (memory.stamp(low + offset) & ~1) === getFrameId(frame.step))
      saved.add(register);
  });
  return saved;
}

/** Whether the running function uses what a register now holds, before it replaces it or returns. It moves the machine. */
export function reliesOn({ history, machine, tracker, replay }: AnalysisContext, register: Register): boolean {
  const { depth } = tracker.frames;
  for (let own = 0; own < MAX_OWN_STEPS && !machine.stop && tracker.frames.depth === depth; own++) {
    const record = history.step();
    if (!isPush(record) && readsRegister(record, register)) return true;
    if (writesRegister(record, register)) return false;
    replay.finishCalls(depth);
  }
  return false;
}

/** The entry has no caller to ask. It was given nothing where its target passes a first argument, and looks elsewhere. */
function entryUsesConvention(context: AnalysisContext, own: Convention, other: Convention): boolean {
  const { history, machine } = context;
  history.seek(0);
  return machine.get(own.integerArguments[0]) === 0n && reliesOn(context, machine.register(other.integerArguments[0]));
}

/**
 * The laxer convention that the call at this index may follow, if any. A compiler shows it in the last caller to
 * follow the target's: that one saves every floating-point register which only the target's convention preserves.
 */
export function findForeignConvention(context: AnalysisContext, index: number): Convention | undefined {
  const { tracker, machine, history } = context;
  const { frames, roles } = tracker;
  if (index < 0) return undefined;
  const { entry } = frames.at(index);
  const own = context.getConventionAt(entry);
  const other = getAlternateConvention(own);
  if (!other || context.isLibrary(entry)) return undefined;
  const atRisk = roles.calleeSaved.filter(({ name, group }) => group === 'float' && !other.calleeSaved.includes(name));
  if (atRisk.length === 0) return undefined;
  for (let caller = index - 1; caller >= Math.max(0, index - MAX_CALLERS); caller--) {
    const saved = findSavedFloats(context, frames.at(caller), frames.at(caller + 1).sp);
    if (atRisk.every(({ whole }) => saved.has(whole))) return other;
  }
  const { steps } = machine;
  const follows = entryUsesConvention(context, own, other);
  history.seek(steps);
  return follows ? other : undefined;
}
