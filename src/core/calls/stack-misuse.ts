import { PAGE_SIZE } from '../machine/memory.ts';
import type { MemoryAccess, StepRecord } from '../machine/record.ts';
import type { Trap } from '../machine/trap.ts';
import { diagnoseSignature } from './bad-returns.ts';
import { findForeignConvention } from './foreign-calls.ts';
import type { AnalysisContext, Diagnosis } from './analysis-context.ts';

/** Probes touch the stack a page ahead, less whatever the frame has already claimed. */
const MIN_PROBE_DISTANCE = 1024;
/** A fault this far below sp, or nearer, is the stack's own. */
const MAX_OVERFLOW_DISTANCE = 65536;
const MAX_OVERWRITES = 32;

/** A probe is there only for the touch: it keeps nothing that it reads, and stores nothing worth keeping. */
function isProbe({ loads, stores, reads, writes }: StepRecord, sp: number, distance: number): boolean {
  if (loads.length > 0 && writes.some(({ register }) => register.group !== 'flag')) return false;
  if (loads.length > 0 && stores.some(({ before, value }) => before === value)) return true;
  const fromWholePagesBelow = reads.some(
    ({ value }) => sp > value && (sp - Number(value)) % PAGE_SIZE === 0 && sp - Number(value) < distance + PAGE_SIZE,
  );
  return fromWholePagesBelow || (distance >= MIN_PROBE_DISTANCE && stores.every(({ value }) => value === 0n));
}

/** Whether a load from the red zone expects a value that the function stored there before it made a call. */
function diagnoseRedZoneLoad(
  context: AnalysisContext,
  record: StepRecord,
  load: MemoryAccess,
  distance: number,
): Diagnosis | undefined {
  const { history, tracker, replay } = context;
  const { frames } = tracker;
  history.seek(record.index);
  const { depth, top: frame } = frames;
  const isOwn = (store: StepRecord): boolean => {
    history.seek(store.index);
    return frames.depth === depth && store.instruction !== undefined && store.transfer === undefined;
  };
  const latest = replay.findLastStore(load.address, load.size, record.index);
  let store = latest;
  for (let storeCount = 0; store && storeCount < MAX_OVERWRITES && !isOwn(store); storeCount++)
    store = replay.findLastStore(load.address, load.size, store.index);
  if (!frame || !latest || !store || store.index < frame.step || !isOwn(store)) return undefined;
  history.seek(store.index + 1);
  if (tracker.sp <= load.address) return undefined;

  // The library runs on the host, but a real one would have used this memory for its frames.
  const destroyer =
    store === latest ? replay.findRecent(store.index, record.index, ({ instruction }) => !instruction) : latest;
  if (!destroyer) return undefined;
  history.seek(destroyer.index + Number(destroyer.transfer?.kind === 'call'));
  const call = frames.depth > depth ? frames.at(depth) : undefined;
  // The function may have lowered sp over the value for the call.
  if (!call || load.address >= call.sp + tracker.pushedByCall) return undefined;
  const detail = { distance, redZone: tracker.guard.redZone, access: 'read', owner: undefined } as const;
  return {
    kind: 'below-stack-pointer',
    ...detail,
    callee: context.getFunctionName(call.entry),
    address: record.address,
    cause: call.site,
  };
}

export function diagnoseBelowSp(context: AnalysisContext, step: number): Diagnosis | undefined {
  const { history, tracker, machine, replay, stack } = context;
  history.seek(step);
  const { depth } = tracker.frames;
  const own = findForeignConvention(context, depth - 1) ?? context.getConventionAt(machine.pc);
  const redZone = Math.max(own.redZone, tracker.guard.redZone);
  const spBefore = tracker.sp;
  const record = history.step();
  const sp = Math.min(spBefore, tracker.sp);
  const isBelow = ({ address }: MemoryAccess): boolean => address < sp - redZone && address >= (stack?.bottom ?? 0);
  const store = record.stores.find(isBelow);
  const access = store ?? record.loads.find(isBelow);
  if (!access) {
    const load = record.loads.find(({ address }) => address < sp && address >= sp - redZone);
    return load && diagnoseRedZoneLoad(context, record, load, sp - load.address);
  }
  if ((stack && sp > stack.top) || isProbe(record, sp, sp - access.address)) return undefined;

  const earlier = replay.findLastStore(access.address, access.size, step);
  if (earlier) history.seek(earlier.index);
  const throughSp = record.reads.some(({ register }) => register.whole === record.instruction?.sp);
  const dead = earlier && !throughSp && tracker.frames.depth > depth ? earlier : undefined;
  return {
    kind: 'below-stack-pointer',
    distance: sp - access.address,
    redZone,
    access: store ? 'write' : 'read',
    owner: dead && context.getFunctionName(dead.address),
    address: record.address,
    cause: dead?.address ?? record.address,
  };
}

/** The last step of the running function to leave sp with this remainder; else the place where it showed. */
function findMisalignment(
  { history, tracker, replay }: AnalysisContext,
  step: number,
  alignment: number,
): number | undefined {
  history.seek(step);
  const frame = tracker.frames.top;
  if (!frame) return undefined;
  let [cause, sp]: [number | undefined, number] = [undefined, frame.sp];
  for (const record of replay.replayFrame(frame, step - 1)) {
    if ((tracker.sp - sp) % alignment !== 0) cause = record.address;
    sp = tracker.sp;
  }
  return cause;
}

export function diagnoseMisalignedCall(context: AnalysisContext, step: number, alignment: number): Diagnosis {
  const { history, tracker, machine, replay } = context;
  history.seek(step);
  const remainder = (tracker.sp + tracker.pushedByCall) % alignment;
  const callee = context.getFunctionName(machine.pc);
  const { address } = replay.replay(Math.max(0, step - 1));
  const cause = findMisalignment(context, Math.max(0, step - 1), alignment) ?? address;
  return { kind: 'stack-misaligned', alignment, remainder, callee, address, cause };
}

/** Blames a fault on the outermost of the innermost calls that were all made with sp misaligned, if there are any. */
function findMisalignedCall(context: AnalysisContext, step: number): Diagnosis | undefined {
  const { history, tracker, machine } = context;
  const { frames, pushedByCall } = tracker;
  history.seek(step);
  const alignment = context.getConventionAt(machine.pc).stackAlignment;
  let index = frames.depth;
  while (index > 1 && (frames.at(index - 1).sp + pushedByCall) % alignment !== 0) index--;
  return index < frames.depth ? diagnoseMisalignedCall(context, frames.at(index).step + 1, alignment) : undefined;
}

export function describeOverflow({ history, tracker, machine }: AnalysisContext, step: number): Diagnosis {
  history.seek(step);
  const { depth, top } = tracker.frames;
  return { kind: 'stack-overflow', depth, address: machine.pc, cause: top && depth > 16 ? top.site : machine.pc };
}

function accessesStack({ replay, stack }: AnalysisContext, step: number): boolean {
  const { instruction, evaluate } = replay.replay(step);
  const { loads = [], stores = [] } = instruction?.ir ?? {};
  return [...loads, ...stores].some(({ address }) => Number(evaluate?.(address)) >= (stack?.bottom ?? 0));
}

/** What a fault says about the stack, if anything. */
export function diagnoseFault(context: AnalysisContext, step: number, trap: Trap): Diagnosis | undefined {
  const { history, tracker, machine, stack } = context;
  if (trap.kind === 'authentication-failed') return diagnoseSignature(context, step);
  history.seek(step);
  const { sp } = tracker;
  const isAlignmentFault =
    trap.kind === 'misaligned-sp' || (trap.kind === 'misaligned-access' && accessesStack(context, step));
  const misalignedCall = isAlignmentFault ? findMisalignedCall(context, step) : undefined;
  if (misalignedCall) return misalignedCall;
  history.seek(step);
  if (trap.kind === 'misaligned-sp') {
    const address = machine.pc;
    const alignment = context.getConventionAt(address).stackAlignment;
    const cause = findMisalignment(context, step, alignment) ?? address;
    return { kind: 'stack-misaligned', alignment, remainder: sp % alignment, callee: undefined, address, cause };
  }
  if (!stack || trap.kind !== 'unmapped' || trap.access === 'execute') return undefined;
  const address = Number(trap.address);
  const ranOut =
    address < stack.bottom &&
    address >= sp - MAX_OVERFLOW_DISTANCE &&
    sp > Math.max(MAX_OVERFLOW_DISTANCE, stack.bottom - 2 ** 31);
  return ranOut ? describeOverflow(context, step) : undefined;
}
