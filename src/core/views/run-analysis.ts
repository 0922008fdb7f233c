import type { Architecture } from '../machine/architecture.ts';
import type { StepRecord } from '../machine/record.ts';
import type { Register } from '../machine/registers.ts';
import type { Session } from '../session/session.ts';
import { CallSpans, type CallSpan } from './call-spans.ts';
import { observeSlots } from './observed-slots.ts';
import type { ObservedSlot, PassedSlot } from '../program/debug-info.ts';
import type { SourceLocation } from '../program/source-location.ts';
import { PassedArguments } from './passed-arguments.ts';

/** What a figure must know in advance, so that nothing moves while the reader steps. */
export interface RunAnalysis {
  /** The step count at the stop; undefined if that lies further than was looked. */
  end: number | undefined;
  spans: CallSpan[];
  /** Those that the program's own instructions use, each by the widest name it is given. */
  registers: string[];
  /** The flags that it tests. */
  flags: string[];
  /** Whether it stores anything smaller than 8 bytes on the stack. */
  smallSlots: boolean;
  observed: Record<string, (ObservedSlot | PassedSlot)[]>;
}

const MAX_TRACED_STEPS = 4000;

/** The register that an instruction names to reach this one: `lr` for `lr_irq`. */
function getUnbankedRegister({ registers, bank }: Architecture, register: Register, context: number): Register {
  return (bank && registers.physical.find((named) => bank(named, context) === register)) ?? register;
}

/** The registers that a step's instruction names. Flags count only where they are tested. */
function listNamedRegisters({ reads, writes }: StepRecord, architecture: Architecture, context: number): Register[] {
  const written = writes.filter(({ register }) => register.group !== 'flag');
  return [...reads, ...written].map(({ register }) => getUnbankedRegister(architecture, register, context));
}

function getSlotKey(slot: ObservedSlot | PassedSlot): string {
  return slot.kind === 'passed' ? `${slot.site} ${slot.callOffset}` : String(slot.frameOffset);
}

/** Runs ahead by up to `horizon` steps, and comes back. `counts` says whether a line's registers are of interest. */
export function analyzeRun(
  session: Session,
  maxSteps: number,
  counts: (location: SourceLocation) => boolean = () => true,
  maxTracedSteps = MAX_TRACED_STEPS,
): RunAnalysis {
  return session.withRestoredState(() => {
    const { machine, tracker, symbolIndex, steps: start } = session;
    const calls = new CallSpans(session);
    const used = new Map<Register, Register>();
    const observed = new Map<string, (ObservedSlot | PassedSlot)[]>();
    const observe = (address: number, slot: ObservedSlot | PassedSlot): void => {
      const name = session.getFunctionName(address);
      const known = observed.get(name) ?? [];
      if (!known.some((other) => getSlotKey(other) === getSlotKey(slot))) observed.set(name, [...known, slot]);
    };
    const passed = new PassedArguments(session);
    let smallSlots = machine.architecture.wordBits === 32;
    // Both as they were before the step.
    let frame = tracker.frames.top;
    let { context } = machine;
    for (const record of session.stepsUntil(start + maxTracedSteps)) {
      const location = symbolIndex.findEntry(record.address);
      if (record.instruction && !record.exception && (!location || counts(location))) {
        for (const register of listNamedRegisters(record, machine.architecture, context)) {
          if (register.bits > (used.get(register.whole)?.bits ?? 0)) used.set(register.whole, register);
        }
        smallSlots ||= record.stores.some(({ address, size }) => size < 8 && session.locate(address)?.kind === 'stack');
      }
      for (const slot of frame && !frame.exception ? observeSlots(session, frame, record) : [])
        observe(record.address, slot);
      for (const slot of passed.note(record)) observe(slot.site, slot);
      calls.note(record);
      frame = tracker.frames.top;
      context = machine.context;
    }
    const spans = calls.finish(start + maxSteps);
    session.seek(start + maxSteps);
    const names = (expected: (register: Register) => boolean): string[] =>
      [...used.values()]
        .filter(expected)
        .sort((a, b) => a.index - b.index)
        .map(({ name }) => name);
    return {
      end: session.stop ? session.steps : undefined,
      spans,
      registers: names(({ group }) => group === 'general' || group === 'float'),
      flags: names(({ group }) => group === 'flag'),
      smallSlots,
      observed: Object.fromEntries(observed),
    };
  });
}
