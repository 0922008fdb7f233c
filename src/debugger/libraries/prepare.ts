// What `prepareVariant` needs besides for a program that links guest libraries.
import { isLibraryCode, analyzeRun, type RunAnalysis, type Session } from '../../core/index.ts';
import type { DebuggerParts } from '../debugger.ts';
import type { Token } from '../highlight.ts';
import type { VariantInput } from '../prepare.ts';
import type { ListingProgram } from '../variant.ts';
import { LibraryDebugger } from './library-debugger.ts';
import { linkLibraries } from './link.ts';

export interface PreparedLibraries {
  /** The listing's registers, and the libraries' general ones, apart from any that they only save and restore. */
  dryRuns: RunAnalysis[];
  createDebugger(parts: DebuggerParts): Promise<LibraryDebugger>;
}

/** `program` holds the whole image and only the listing's own text. */
export async function prepareLibraries(
  session: Session,
  program: ListingProgram,
  { libraries, limits: { maxLibrarySteps: maxSteps }, pause }: VariantInput,
): Promise<PreparedLibraries> {
  const linked = await linkLibraries(program, libraries?.texts ?? []);
  const { registers, stackPointer } = session.machine.architecture;
  const usesStack = ([kind, text]: Token): boolean =>
    kind === 'r' ? text.endsWith(stackPointer) : kind === 'm' && /^(push|pop)/.test(text);
  // An ordinary dry run examines only the first few thousand steps, and a library can use those up.
  const outside = analyzeRun(session, maxSteps, (location) => !isLibraryCode(session.program, location), maxSteps);
  await pause?.();
  const inside = analyzeRun(
    session,
    maxSteps,
    ({ line }) => !linked.assembly.lines[line - 1]?.tokens.some(usesStack),
    maxSteps,
  );
  const general = inside.registers.filter((name) => registers.get(name).group === 'general');
  return {
    dryRuns: [outside, { ...inside, registers: general }],
    createDebugger: (parts) => LibraryDebugger.fromParts(parts, linked),
  };
}
