import type { StepRecord } from '../machine/record.ts';
import type { Register } from '../machine/registers.ts';
import { isRead } from './data-flow.ts';
import type { AnalysisContext, Diagnosis } from './analysis-context.ts';

function savesPreservedRegister({ tracker }: AnalysisContext, store: StepRecord): boolean {
  return store.reads.some(({ register }) => tracker.roles.has(register, 'link'));
}

/**
 * Apple's arm64 passes every unnamed argument on the stack. The library has read the one at `index` from there; this
 * finds a caller that stored nothing in that slot, and set the register that AAPCS64 would use.
 */
export function diagnoseUnnamedArgument(context: AnalysisContext, step: number, index: number): Diagnosis | undefined {
  const { history, machine, replay, tracker } = context;
  const { convention } = tracker.roles;
  const record = replay.replay(step);
  const slot = record.loads.filter(({ isUnnamedArgument }) => isUnnamedArgument).at(index);
  const call = replay.replay(step - 1);
  history.seek(call.index);
  const caller = tracker.frames.top;
  const callee = context.getFunctionName(record.address);
  if (!slot || !caller) return undefined;

  const namedCount = convention.integerArguments.filter((name) =>
    record.reads.some(({ register }) => register.whole.name === name),
  ).length;
  const candidates = [convention.integerArguments.at(namedCount + index), convention.floatArguments[0]];
  const store = replay.findLastStore(slot.address, slot.size, step);
  const isStored = store !== undefined && store.index > caller.step && !savesPreservedRegister(context, store);
  const findOwnWrite = (register: Register): StepRecord | undefined => {
    const write = replay.findLastWrite(register, step);
    history.seek(write?.index ?? 0);
    return write?.instruction && tracker.frames.top?.step === caller.step ? write : undefined;
  };
  for (const register of candidates.flatMap((name) => (name ? [machine.register(name)] : []))) {
    const write = findOwnWrite(register);
    history.seek(step);
    if (!write || BigInt.asUintN(8 * slot.size, machine.get(register)) === slot.value) continue;
    if (isStored) {
      // A slot from before the previous call is stale, if the register was then set for nothing else.
      const previousCall = replay.findLastWrite(machine.register(machine.architecture.linkRegister ?? ''), call.index);
      if (!previousCall || previousCall.index < store.index || isRead(context, write, register, step)) continue;
    }
    const name = write.writes.find((entry) => entry.register.whole === register)?.register.name ?? register.name;
    return {
      kind: 'argument-misplaced',
      register: name,
      callee,
      offset: 8 * index,
      address: call.address,
      cause: write.address,
    };
  }
  return undefined;
}
