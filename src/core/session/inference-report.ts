import { hasThumb, INSTRUCTION_SETS, type InstructionSetName, type TargetName } from '../abi/targets.ts';
import { formatHex } from '../bytes.ts';
import type { Assumption } from '../program/program.ts';
import type { Session } from './session.ts';

/** The settings of a run that the reader did not give. */
export interface InferenceReport {
  target?: TargetName;
  /** That of the entry, where the target has two. */
  instructionSet?: InstructionSetName;
  /** A label, or an address in hexadecimal. */
  entry?: string;
  assumptions: Assumption[];
}

export function reportInference(
  { program, target, symbolIndex, entryAddress }: Session,
  given: { target?: string; instructionSet?: string; entry?: string },
): InferenceReport {
  const labels = program.symbols.filter(({ address, kind }) => address === entryAddress && kind !== 'local');
  const label = labels.find(({ name }) => /^_?(?:main|start)$/i.test(name)) ?? labels.at(0);
  const instructionSet = INSTRUCTION_SETS[symbolIndex.findEntry(entryAddress)?.pointerTag ?? 0];
  return {
    target: given.target ? undefined : target.name,
    instructionSet: given.instructionSet || !hasThumb(target) ? undefined : instructionSet,
    entry: given.entry ? undefined : (label?.name ?? formatHex(entryAddress)),
    assumptions: program.assumptions ?? [],
  };
}
