// Ends a function: the canary's check, the return, and then allocation, frame layout and printing.
import type { CallLayout } from '../../../abi/call-layout.ts';
import type { SourceLocation } from '../../../program/source-location.ts';
import { createLabel, defer, use, type Label } from '../machine/code.ts';
import { allocateRegisters } from '../machine/register-allocator.ts';
import type { Selector } from '../machine/selector.ts';
import { createAddress } from '../machine/values.ts';
import type { AssemblyLine } from '../module.ts';
import { callHelper, type RegisterAssignment } from './call-sequence.ts';
import { getWordType } from './scalars.ts';

export interface FunctionExit {
  /** That of the function's own arguments. */
  placement: CallLayout;
  /** Fetches the result, after the canary has been checked. */
  assignResult(): RegisterAssignment[];
  entryLocation: SourceLocation;
  /** Starts the names of its labels. */
  labelPrefix: string;
}

/** Stores the canary on entry, and checks it here. Returns the label that a failed check branches to, if any. */
function protectStack(selector: Selector, entryLocation: SourceLocation): Label | undefined {
  const { code, frame, wordSize } = selector;
  const canary = createAddress((frame.canary = { kind: 'slot', size: wordSize, alignment: wordSize, offset: 0 }));
  code.prepend(() => selector.store(selector.loadStackGuard(), canary, wordSize), entryLocation);
  const type = getWordType(selector);
  if (selector.module.target.system === 'windows') {
    callHelper(selector, { name: '__security_check_cookie' }, [[[selector.load(canary, wordSize)], type]]);
    return undefined;
  }
  const failure = createLabel();
  selector.branch(
    selector.compare('!=', selector.loadStackGuard(), { kind: 'memory', address: canary }, type),
    failure,
  );
  return failure;
}

export function finishFunction(selector: Selector, exit: FunctionExit): { lines: AssemblyLine[]; frameSize: number } {
  const { code, frame, module } = selector;
  const isProtected = module.options.hasStackProtector && frame.needsProtection();
  const failure = isProtected ? protectStack(selector, exit.entryLocation) : undefined;
  const assignments = exit.assignResult();
  for (const [register, word] of assignments) selector.move(register, word);
  const results = assignments.map(([register]) => use(register));
  code.append(
    defer(() => epilogue.join('\n'), results),
    { kind: 'jump' },
  );
  if (failure) {
    code.placeLabel(failure);
    callHelper(selector, { name: '__stack_chk_fail' }, []);
  }

  const reachable = code.instructions.filter(({ kind, label }) => kind !== 'label' || label?.referenceCount);
  const instructions = allocateRegisters(selector, reachable);
  const { prologue, epilogue, size } = selector.finishFrame(exit.placement);
  let labelCount = 0;
  for (const { kind, label } of instructions) {
    if (kind === 'label' && label) label.name = exit.labelPrefix + String(++labelCount);
  }
  const lines: AssemblyLine[] = prologue.map((text) => ({ text, location: exit.entryLocation }));
  for (const { format, location } of instructions) {
    for (const text of format().split('\n')) if (text) lines.push({ text, location });
  }
  return { lines, frameSize: size };
}
