import type { Stop } from '../machine/machine.ts';
import type { SourceLocation } from '../program/source-location.ts';
import { findMissingRange, listMissingRanges } from '../program/missing-data.ts';
import type { SymbolicAddress, Session } from './session.ts';
import { findUnhandledException, type UnhandledException } from './unhandled-exception.ts';

export interface StopReport {
  stop: Stop;
  /** The line that faulted, or the last one that ran before control left the program. */
  line: number | undefined;
  /** The file that `line` is in. */
  file: string | undefined;
  /** For a fault at an address: what lies there. */
  place: SymbolicAddress | undefined;
  /** The library function that was running. */
  inside: string | undefined;
  /** Execution went past the last instruction: with no branch, or by returning from a call that was the last. */
  ranOffEnd: boolean;
  /** `_start` returned, though it has no return address: the pc came from the stack, or from the link register. */
  startReturnedThrough: 'stack' | 'link-register' | undefined;
  pasted: boolean;
  /** The address is on a pasted line that does not give its bytes. */
  bytesUnknown: boolean;
  /** The address is past the data that the text has after this `.LANCHOR` label. */
  missingAnchor: string | undefined;
  /** What objdump calls the first function of a Mach-O object, in place of its name. */
  unnamedFunction: string | undefined;
  exception: UnhandledException | undefined;
}

/** The instruction that ends at `returnAddress`, which is the call that a proper return comes back from. */
function findCallBefore({ symbolIndex }: Session, returnAddress: number): SourceLocation | undefined {
  const entry = symbolIndex.findEntry(returnAddress - 1);
  return entry?.kind === 'instruction' ? entry : undefined;
}

/** Gathers what a message about the stop needs. */
export function describeStop(session: Session): StopReport | undefined {
  const { stop, machine, symbolIndex, steps } = session;
  if (!stop) return undefined;
  const trap = stop.kind === 'fault' ? stop.trap : undefined;
  const here = session.locate(machine.pc);
  const ownLocation = symbolIndex.findLocation(machine.pc);
  const previous =
    trap && !ownLocation && steps > 1 ? session.withRestoredState(() => session.replay.replay(steps - 2)) : undefined;
  const finalCall = previous?.transfer?.kind === 'return' ? findCallBefore(session, machine.pc) : undefined;
  const location =
    ownLocation ??
    finalCall ??
    (previous &&
      (symbolIndex.findLocation(previous.address) ?? symbolIndex.findLocation(session.tracker.frames.top?.site ?? -1)));
  const startReturned =
    session.entryKind === 'process' &&
    previous?.transfer?.kind === 'return' &&
    session.evaluateAtStep(previous.index, () => session.depth) <= 1;
  const returnAddressSource = machine.architecture.linkRegister ? 'link-register' : 'stack';
  return {
    stop,
    line: location?.line,
    file: location?.file,
    place: trap && 'address' in trap ? session.locate(Number(trap.address)) : undefined,
    inside: here?.kind === 'library' ? here.name : undefined,
    ranOffEnd: !!finalCall || (previous !== undefined && !previous.transfer?.taken && previous.exception === undefined),
    startReturnedThrough: startReturned ? returnAddressSource : undefined,
    pasted: session.program.pasted,
    bytesUnknown: trap?.kind === 'unmapped' && symbolIndex.findEntry(Number(trap.address))?.opaque === true,
    missingAnchor:
      trap && 'address' in trap
        ? findMissingRange(listMissingRanges(session.program), Number(trap.address))?.anchor
        : undefined,
    unnamedFunction: session.program.pasted ? symbolIndex.findSymbol('ltmp0')?.name : undefined,
    exception: findUnhandledException(session),
  };
}
