import { reject, AssemblyError } from '../../../syntax/problem.ts';
import type { Site } from '../../../syntax/syntax.ts';
import { MAXIMUM_LENGTH, OPERAND_SIZE } from '../instruction.ts';
import { encode, type Encoded, type EncodingLayout } from './encode.ts';
import type { Match } from './match.ts';
import { FWAIT } from './prefixes.ts';

/** Whether a match puts in one byte something that only a linker would know, which real assemblers avoid. */
function isTooNarrow({ definition, operands }: Match, pasted: boolean): boolean {
  return definition.slots.some(({ text, field }, index) => {
    const operand = operands[index];
    if (operand?.kind === 'target') return text === 'rel8' && !operand.quantity.near && !pasted;
    return operand?.kind === 'immediate' && (text === 'simm8' || field === 'one') && !operand.quantity.absolute;
  });
}

function allowance({ problem }: AssemblyError): number {
  return 'maximum' in problem ? Number(problem.maximum) : Infinity;
}

/** Every encoding of the matches, shortest first. If there is none, the complaint is that of the roomiest form. */
function encodeAll(matches: Match[], layout: Omit<EncodingLayout, 'displacementBits'>, widths: number[]): Encoded[] {
  const encodings: Encoded[] = [];
  let failure: AssemblyError | undefined;
  for (const displacementBits of widths) {
    for (const match of matches) {
      try {
        encodings.push(encode(match, { ...layout, displacementBits }));
      } catch (error) {
        if (!(error instanceof AssemblyError)) throw error;
        if (!failure || allowance(error) > allowance(failure)) failure = error;
      }
    }
  }
  if (failure && encodings.length === 0) reject(failure.problem, failure.column);
  return encodings.sort((a, b) => a.bytes.length - b.bytes.length);
}

/** The encoding that a real assembler would pick, or in a paste the one that has the pasted length. */
export function chooseEncoding(
  matches: Match[],
  layout: Pick<EncodingLayout, 'wordBits' | 'prefixes'>,
  { address, exactLength, minimumLength }: Site,
  pasted: boolean,
): number[] {
  const roomy = matches.filter((match) => !isTooNarrow(match, pasted));
  const widths = (exactLength ?? minimumLength) > 0 ? [0, 8, 32] : [0];
  const encodings = encodeAll(roomy.length > 0 ? roomy : matches, { ...layout, address }, widths);
  const longest = encodings[encodings.length - 1];
  if (exactLength === undefined) {
    const { bytes, relocations } = encodings.find(({ bytes }) => bytes.length >= minimumLength) ?? longest;
    for (const { quantity, field } of relocations) quantity.relocate?.(field);
    return bytes;
  }
  const exact = encodings.find(({ bytes }) => bytes.length === exactLength);
  if (exact) return exact.bytes;
  // lldb does not print the extra prefixes that stretch a nop.
  if (matches[0].definition.name === 'nop' && longest.bytes.length < exactLength && exactLength <= MAXIMUM_LENGTH) {
    return [...new Uint8Array(exactLength - longest.bytes.length).fill(OPERAND_SIZE), ...longest.bytes];
  }
  // objdump folds an fwait into the x87 instruction after it.
  if (matches[0].definition.name.startsWith('f') && encodings[0].bytes.length + 1 === exactLength)
    return [FWAIT, ...encodings[0].bytes];
  return reject({ kind: 'no-encoding-of-length', length: exactLength });
}
