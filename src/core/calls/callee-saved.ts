import type { StepRecord } from '../machine/record.ts';
import type { Register } from '../machine/registers.ts';
import { findForeignConvention, reliesOn } from './foreign-calls.ts';
import type { Frame } from './frame-stack.ts';
import { listsRegister, type AnalysisContext, type Diagnosis } from './analysis-context.ts';

/** The last step of a call that changed a register. A call that it made counts as one step. */
function findChange(
  { replay, machine, history }: AnalysisContext,
  frame: Frame,
  last: number,
  register: Register,
): StepRecord | undefined {
  history.seek(frame.step + 1);
  let value = machine.get(register);
  let change: StepRecord | undefined;
  for (const record of replay.replayFrame(frame, last)) {
    if (machine.get(register) !== value) [change, value] = [record, machine.get(register)];
  }
  return change ?? replay.findLastWrite(register, last + 1);
}

export function diagnoseCalleeSaved(context: AnalysisContext, step: number): Diagnosis[] {
  const { history, tracker, machine } = context;
  history.seek(step);
  const frame = tracker.frames.top;
  const address = machine.pc;
  if (!frame) return [];
  const foreign = findForeignConvention(context, tracker.frames.depth - 1);
  const { calleeSaved } = tracker.roles;
  const readValues = (steps: number): bigint[] => {
    history.seek(steps);
    return calleeSaved.map((register) => machine.get(register));
  };
  const [leaving, entering] = [readValues(step + 1), readValues(frame.step + 1)];
  return calleeSaved.flatMap((register, index): Diagnosis[] => {
    const [before, after] = [entering[index], leaving[index]];
    const isPreserved = [frame.entry, address].every((at) =>
      listsRegister(context, context.getConventionAt(at).calleeSaved, register),
    );
    // A thunk that hands its return address back is how i386 code reads the program counter.
    if (before === after || !isPreserved || after === BigInt(frame.returnAddress)) return [];
    history.seek(step + 1);
    if (foreign && !listsRegister(context, foreign.calleeSaved, register) && !reliesOn(context, register)) return [];
    const change = findChange(context, frame, step, register);
    const isCalleeAtFault =
      change?.transfer?.kind === 'call' && !change.writes.some((write) => write.register.whole === register.whole);
    if (isCalleeAtFault) return [];
    return [
      {
        kind: 'callee-saved-clobbered',
        register: register.name,
        before,
        after,
        address,
        cause: change?.address ?? address,
      },
    ];
  });
}
