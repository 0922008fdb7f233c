// Decides whether a read of a scratch register relied on a value that a call had destroyed. Three things must hold: the
// function had a value there, a call or system call replaced it with something that is no result, and the read matters.
import { getVectorResults, listScalarResults } from '../abi/alternate-conventions.ts';
import type { StepRecord } from '../machine/record.ts';
import type { Register } from '../machine/registers.ts';
import { findReaders, isPush, isRead, isValueUsed, readsRegister, setsOnlyFlags, testsFlag } from './data-flow.ts';
import { findForeignConvention } from './foreign-calls.ts';
import type { Frame } from './frame-stack.ts';
import { listsRegister, type AnalysisContext, type Diagnosis } from './analysis-context.ts';

const MAX_CALLS_BETWEEN = 16;
const MAX_PACKING_STEPS = 32;

/** A write to a register, placed among the calls that were in progress when the register was read. */
interface AttributedWrite {
  record: StepRecord;
  /** The index of the innermost of those calls that had begun by then. */
  ownerIndex: number;
  /** The call of the owner's that made the write, unless the owner made it itself. */
  call: Frame | undefined;
  /** Whether the library or the kernel left a meaningless value. */
  isClobber: boolean;
}

function findWrite(
  context: AnalysisContext,
  register: Register,
  before: number,
  useStep: number,
): AttributedWrite | undefined {
  const { history, replay, tracker } = context;
  const { frames } = tracker;
  const record = replay.findLastWrite(register, before);
  if (!record) return undefined;
  history.seek(useStep);
  let ownerIndex = frames.depth - 1;
  while (ownerIndex > 0 && frames.at(ownerIndex).step >= record.index) ownerIndex--;
  history.seek(record.index);
  const call = frames.depth > ownerIndex + 1 ? frames.at(ownerIndex + 1) : undefined;
  const isClobber = record.writes.every((write) => write.register.whole !== register || write.isClobber);
  return { record, ownerIndex, call, isClobber };
}

/** Whether a step masks a register and a later one ors a field in: how compilers pack a struct, over whatever was there. */
function packsField(context: AnalysisContext, use: StepRecord, register: Register): boolean {
  const applies = (record: StepRecord | undefined, operator: string): boolean =>
    record?.instruction?.ir.writes.some(
      ({ register: { whole }, value: { origin } }) =>
        whole === register && origin.kind === 'operator' && origin.operator === operator,
    ) ?? false;
  return (
    applies(use, '&') && applies(findReaders(context, use, register, use.index + MAX_PACKING_STEPS).next().value, '|')
  );
}

/** Whether a call worked out a value in each register of a vector result, and had no use of its own for an upper one. */
function returnsVector(context: AnalysisContext, call: Frame, last: number, register: Register): boolean {
  const convention = context.getConventionAt(call.entry);
  const results = getVectorResults(convention);
  if (!listsRegister(context, results, register) || context.isLibrary(call.entry)) return false;
  const computed = new Set<Register>();
  const unused = new Set<Register>();
  for (const { reads, writes } of context.replay.replayFrame(call, last)) {
    for (const read of reads) unused.delete(read.register);
    for (const { register: written } of writes) {
      unused.add(written);
      if (reads.length > 0 && listsRegister(context, results, written)) computed.add(written);
    }
    if (context.tracker.frames.top?.step !== call.step) break;
  }
  const isUpper = (one: Register): boolean => !listsRegister(context, convention.integerResults, one);
  return computed.size === results.length && [...computed].some((one) => isUpper(one) && unused.has(one));
}

/** Whether a callee's last write to a register served the callee: it computed with it, or counted a loop in it. */
function isTemporary(context: AnalysisContext, write: StepRecord, register: Register, useStep: number): boolean {
  if (findReaders(context, write, register, useStep).some((reader) => !setsOnlyFlags(reader))) return true;
  const isCounter = write.reads.length === 1 && readsRegister(write, register);
  return isCounter && context.replay.findLastWrite(register, write.index)?.address === write.address;
}

/**
 * Whether a call's write is its result. The library's prototypes say so. For the program's own functions the first
 * result register always is. A further one, such as `rdx` or `x1`, is unless the code shows otherwise: the callee used
 * it as a temporary, or nothing ever read what the caller put there. A compiler may do either, so text that a compiler
 * may have written has to show both.
 */
function isResult(context: AnalysisContext, write: AttributedWrite, register: Register, useStep: number): boolean {
  const { record, call, ownerIndex, isClobber } = write;
  if (isClobber || !call) return false;
  if (!record.instruction) return true;
  const { roles } = context.tracker;
  context.history.seek(record.index);
  const convention = findForeignConvention(context, ownerIndex + 1) ?? context.getConventionAt(call.entry);
  if (!listsRegister(context, listScalarResults(convention), register))
    return returnsVector(context, call, useStep, register);
  const author = context.getAuthor(call.site);
  if (author === 'compiler' || convention !== roles.convention || roles.primaryResults.includes(register)) return true;
  const earlier = findWrite(context, register, call.step, useStep);
  const isWasted = earlier !== undefined && !earlier.call && !isRead(context, earlier.record, register, useStep);
  const wasTemporary = isTemporary(context, record, register, useStep);
  return !(author === 'person' ? isWasted || wasTemporary : isWasted && wasTemporary);
}

/** The first of the calls that destroyed a value which the function had set, received or been returned. */
function findLoss(context: AnalysisContext, register: Register, useStep: number): AttributedWrite | undefined {
  const { history, machine, tracker } = context;
  const isArgument = tracker.roles.has(register, 'argument');
  const losses: AttributedWrite[] = [];
  let write = findWrite(context, register, useStep, useStep);
  while (write && (write.call || write.isClobber) && !isResult(context, write, register, useStep)) {
    // What a call made by an outer function left there was never this function's value.
    if (losses.length === MAX_CALLS_BETWEEN || write.ownerIndex < (losses.at(0)?.ownerIndex ?? 0)) return undefined;
    losses.push(write);
    write = findWrite(context, register, write.call?.step ?? write.record.index, useStep);
  }
  const [latest, earliest] = [losses.at(0), losses.at(-1)];
  if (!latest || !earliest) return undefined;
  if (!write) {
    history.seek(0);
    return isArgument && machine.get(register) !== 0n ? earliest : undefined;
  }
  if (write.ownerIndex < latest.ownerIndex && (!isArgument || write.call)) return undefined;
  // An argument that the library consumed is not what the function wants back from a later call of its own.
  const isPrivateResult =
    earliest.isClobber &&
    !latest.isClobber &&
    isRead(context, write.record, register, useStep) &&
    !isTemporary(context, latest.record, register, useStep);
  return isPrivateResult ? undefined : earliest;
}

function getCause(
  context: AnalysisContext,
  { call, record }: AttributedWrite,
): { callee: string | undefined; cause: number } {
  return call
    ? { callee: context.getFunctionName(call.entry), cause: call.site }
    : { callee: undefined, cause: record.address };
}

export function diagnoseCallerSaved(context: AnalysisContext, step: number, bit: number): Diagnosis | undefined {
  const { history, tracker, machine, replay } = context;
  const register = tracker.roles.tracked[bit];
  const read = replay.replay(step);
  // An argument that a library function reads belongs to the call just before.
  const use = read.instruction ? read : replay.replay(step - 1);
  const loss = packsField(context, use, register) ? undefined : findLoss(context, register, use.index);
  if (!loss) return undefined;
  const view = read.reads.find((entry) => entry.register.whole === register)?.register ?? register;
  history.seek(loss.call?.step ?? loss.record.index);
  const before = machine.get(view);
  history.seek(use.index);
  const after = machine.get(view);
  if (before === after || after === BigInt(loss.call?.returnAddress ?? -1)) return undefined;

  const { frames } = tracker;
  // A call that the value was passed to is where the function relied on it.
  const receiver = frames.depth > loss.ownerIndex + 1 ? frames.at(loss.ownerIndex + 1) : undefined;
  const mayOnlySave = receiver || isPush(read) || read.stores.length > 0;
  if (read.instruction && mayOnlySave && !isValueUsed(context, step, register)) return undefined;
  const address = receiver?.site ?? use.address;
  return { kind: 'caller-saved-lost', register: view.name, before, after, address, ...getCause(context, loss) };
}

/**
 * A function may return a status in the flags, so a test after a call to one of the program's own is a fault only if
 * the caller had set the flags on purpose, and not tested them. The library returns nothing in them.
 */
export function diagnoseFlags(context: AnalysisContext, step: number): Diagnosis | undefined {
  const { roles } = context.tracker;
  const use = context.replay.replay(step);
  const flag = roles.conditionFlags.find((candidate) => testsFlag(use, candidate));
  let loss = flag && findWrite(context, flag, step, step);
  if (!flag || !loss?.call) return undefined;
  const { record: calleeWrite, isClobber } = loss;
  let write = findWrite(context, flag, loss.call.step, step);
  for (let callCount = 0; write?.call && callCount < MAX_CALLS_BETWEEN; callCount++) {
    loss = write;
    write = findWrite(context, flag, write.call.step, step);
  }
  if (!write || write.call || write.ownerIndex !== loss.ownerIndex) return undefined;
  if (!isClobber) {
    const { record } = write;
    const isTested = (setter: StepRecord): boolean =>
      roles.conditionFlags.some((one) => isRead(context, setter, one, step));
    const updatesCounter =
      record.writes.some(({ register }) => roles.has(register, 'callee-saved')) && record.reads.length > 0;
    const returnsStatus = setsOnlyFlags(calleeWrite) && !isTested(calleeWrite);
    if (isTested(record) || !(setsOnlyFlags(record) || (updatesCounter && !returnsStatus))) return undefined;
  }
  const { callee = '', cause } = getCause(context, loss);
  return { kind: 'caller-saved-lost', register: undefined, callee, address: use.address, cause };
}
