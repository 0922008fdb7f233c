import type { StepRecord } from '../machine/record.ts';
import type { Register } from '../machine/registers.ts';
import type { Frame } from './frame-stack.ts';
import type { AnalysisContext, Diagnosis } from './analysis-context.ts';

const MAX_TRAIL_LENGTH = 32;

/** The step that left sp out of place: the last unmatched push, or the first pop too many. */
function findImbalance(
  { replay, tracker, machine }: AnalysisContext,
  frame: Frame,
  ret: StepRecord,
): StepRecord | undefined {
  const open: { record: StepRecord; from: number }[] = [];
  let sp = frame.sp;
  let overshoot: StepRecord | undefined;
  for (const record of replay.replayFrame(frame, ret.index)) {
    const now = machine.steps > ret.index ? tracker.sp - tracker.pushedByCall : tracker.sp;
    if (now < sp) open.push({ record, from: sp });
    while (open.length > 0 && open[open.length - 1].from <= now) open.pop();
    overshoot = now > frame.sp ? (overshoot ?? record) : undefined;
    sp = now;
  }
  return overshoot ?? open.at(-1)?.record;
}

/** Follows the address that a return used back through registers, to the load that fetched it. */
function findSlot(
  { replay, machine }: AnalysisContext,
  frame: Frame,
  ret: StepRecord,
): StepRecord['loads'][number] | undefined {
  const carrier = (record: StepRecord): Register | undefined =>
    record.reads.find(({ register }) => register.group === 'general' && register.whole !== record.instruction?.sp)
      ?.register;
  if (ret.loads.length > 0) return ret.loads.at(-1);
  let register =
    carrier(ret) ?? machine.register(machine.architecture.linkRegister ?? machine.architecture.stackPointer);
  for (let before = ret.index, hops = 0; hops < MAX_TRAIL_LENGTH; hops++) {
    const record = replay.findLastWrite(register, before);
    if (!record || record.index <= frame.step || record.transfer) return undefined;
    const { whole } = register;
    const value = record.writes.find((write) => write.register.whole === whole)?.after;
    if (record.loads.length > 0) return record.loads.findLast((load) => load.value === value);
    const source = carrier(record);
    if (!source) return undefined;
    [register, before] = [source, record.index];
  }
  return undefined;
}

/** The store that replaced the right return address in a slot, if the slot ever held it. */
function findOverwrite(analysis: AnalysisContext, frame: Frame, ret: StepRecord): StepRecord | undefined {
  const { replay, machine, history } = analysis;
  const slot = findSlot(analysis, frame, ret);
  for (let before = ret.index, hops = 0; slot && hops < MAX_TRAIL_LENGTH; hops++) {
    const store = replay.findLastStore(slot.address, slot.size, before);
    if (!store || store.index <= frame.step) return undefined;
    history.seek(store.index);
    const held = machine.memory.peekValue(slot.address, slot.size);
    if ((machine.architecture.follow?.(held, machine.context).address ?? Number(held)) === frame.returnAddress)
      return store;
    before = store.index;
  }
  return undefined;
}

/** A store made inside the library is blamed on the call that asked for it. */
function findCauseAddress({ history, tracker }: AnalysisContext, record: StepRecord): number {
  if (record.instruction) return record.address;
  history.seek(record.index);
  return tracker.frames.top?.site ?? record.address;
}

/** Whether a return ends a call made by hand: a plain jump, with the address after it put in place first. */
function endsHandMadeCall({ replay, tracker, machine }: AnalysisContext, frame: Frame, ret: StepRecord): boolean {
  const destination = machine.pc;
  const sp = tracker.sp - tracker.pushedByCall - (ret.instruction?.site.popped ?? 0);
  const open: number[] = [];
  for (const { transfer, instruction } of replay.replayFrame(frame, ret.index - 1)) {
    if (!transfer?.taken) continue;
    if (transfer.kind === 'jump' && instruction?.ir.next === destination) open.push(tracker.sp);
    else if (transfer.kind === 'return' && machine.pc === destination) open.pop();
  }
  return open.at(-1) === sp;
}

/**
 * Whether the function that made a call is running again, with no return between. libgcc calls labels inside a
 * function, and `__builtin_longjmp` jumps back. Its own return then ends both calls.
 */
function isBackInCaller(analysis: AnalysisContext, { site, entry }: Frame): boolean {
  const caller = analysis.getFunctionName(site);
  if (analysis.getFunctionName(entry) === caller) return !analysis.startsFunction(entry);
  return analysis.getFunctionName(analysis.machine.pc) === caller;
}

/**
 * Whether a return that skipped its caller did so on purpose. It must end an outer call exactly as that call's own
 * return would. A stray pop can do that too, so the function must also show intent: it left sp alone, reloaded sp from
 * a saved copy, came here by a conditional branch, or never had a frame to release.
 */
function isNonLocalReturn(analysis: AnalysisContext, frame: Frame, ret: StepRecord): boolean {
  const { history, machine, replay, tracker } = analysis;
  const { frames, roles } = tracker;
  history.seek(ret.index + 1);
  const [outerIndex, { pc }, { sp }] = [frames.depth, machine, tracker];
  const savedValues = roles.calleeSaved.map((register) => machine.get(register));
  history.seek(ret.index);
  if (outerIndex >= frames.depth - 1) return false;
  const outer = frames.at(outerIndex);
  if (pc !== outer.returnAddress || sp !== outer.sp + tracker.pushedByCall) return false;
  history.seek(outer.step + 1);
  if (roles.calleeSaved.some((register, index) => machine.get(register) !== savedValues[index])) return false;

  let hasFrame = false;
  for (const { instruction, reads, writes, transfer } of replay.replayFrame(frame, ret.index - 1)) {
    const reloadsSp =
      writes.some(({ register }) => register.whole === instruction?.sp) &&
      !reads.some(({ register }) => register.whole === instruction?.sp || roles.has(register, 'frame-pointer'));
    const isConditional = transfer && instruction?.ir.transfer?.when.words[0].kind !== 'constant';
    if (reloadsSp || isConditional) return true;
    hasFrame ||= tracker.sp < frame.sp;
  }
  return outer.sp === frame.sp + tracker.pushedByCall && (!hasFrame || tracker.pushedByCall === 0);
}

/** A signed return address fails its check if sp is not as it was, or if the address itself has been replaced. */
export function diagnoseSignature(analysis: AnalysisContext, step: number): Diagnosis | undefined {
  const { history, tracker, machine } = analysis;
  history.seek(step);
  const { top: frame } = tracker.frames;
  const { linkRegister } = machine.architecture;
  if (!frame || !linkRegister) return undefined;
  const address = machine.pc;
  const excess = tracker.sp - frame.sp;
  const found = machine.get(linkRegister);
  const check = history.step();
  if (excess !== 0)
    return {
      kind: 'stack-unbalanced',
      excess,
      address,
      cause: (findImbalance(analysis, frame, check) ?? check).address,
    };
  const overwrite = findOverwrite(analysis, frame, check);
  return (
    overwrite && { kind: 'return-address-overwritten', found, address, cause: findCauseAddress(analysis, overwrite) }
  );
}

export function diagnoseReturn(analysis: AnalysisContext, step: number): Diagnosis | undefined {
  const { history, tracker, replay, machine } = analysis;
  history.seek(step);
  const { frames } = tracker;
  const frame = frames.top;
  const outer = frame && frames.depth > 1 && isBackInCaller(analysis, frame) ? frames.at(frames.depth - 2) : undefined;
  const ret = history.step();
  if (machine.pc === outer?.returnAddress && tracker.sp === outer.sp + tracker.pushedByCall) return undefined;
  // A library function only passes on a fault that was made before it was reached, in a tail call.
  const address = ret.instruction || !frame ? ret.address : replay.replay(step - 1).address;
  if (!frame || isNonLocalReturn(analysis, frame, ret)) return undefined;
  history.seek(step + 1);
  const excess = tracker.sp - frame.sp - tracker.pushedByCall - (ret.instruction?.site.popped ?? 0);
  const returnedToCaller = machine.pc === frame.returnAddress;
  const found = machine.exactPc;
  const bank = (context: number): Register | undefined =>
    machine.architecture.bank?.(machine.architecture.registers.get(machine.architecture.stackPointer), context);
  const sameStack = bank(frame.context) === bank(machine.context);

  const { linkRegister } = machine.architecture;
  // Thumb-1 code has no other way to jump far: it pops a function's address, and leaves the link register alone.
  const keepsLink = linkRegister && Number(machine.get(linkRegister) & -2n) === frame.returnAddress;
  if (excess === 0 && keepsLink && analysis.startsFunction(machine.pc)) return undefined;
  if (!returnedToCaller && endsHandMadeCall(analysis, frame, ret)) return undefined;
  if (excess !== 0 && sameStack) {
    const cause = findImbalance(analysis, frame, ret) ?? ret;
    const setsUpStack =
      !analysis.stack && !cause.reads.some(({ register }) => register.whole === cause.instruction?.sp);
    if (!returnedToCaller || !setsUpStack) return { kind: 'stack-unbalanced', excess, address, cause: cause.address };
  }
  if (returnedToCaller) return undefined;
  const overwrite = findOverwrite(analysis, frame, ret);
  if (overwrite || !linkRegister) {
    return {
      kind: 'return-address-overwritten',
      found,
      address,
      cause: overwrite ? findCauseAddress(analysis, overwrite) : address,
    };
  }
  const lost = { kind: 'return-address-lost', register: linkRegister, address } as const;
  for (const record of replay.replayFrame(frame, step)) {
    const link = machine.register(linkRegister);
    if (record.writes.some(({ register }) => register.whole === link)) return { ...lost, cause: record.address };
  }
  return { ...lost, cause: address };
}
