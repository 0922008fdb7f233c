import type { Session } from '../core/index.ts';
import { joinTokens, type CodeLine } from './source-text.ts';
import type { ListingProgram } from './variant.ts';

export const MAX_SEARCH_STEPS = 200_000;
/** Running is this many times quicker than looking at each step. */
const RUN_SPEEDUP = 500;

type ProgramText = Pick<ListingProgram, 'assembly' | 'source'>;

/** A line's text without its comments. */
function getCode(line: CodeLine | undefined): string | undefined {
  return line && joinTokens(line.tokens.filter(([kind]) => kind !== 'c'));
}

function collapseWhitespace(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** Makes the test for a `label` or a `function/text`. It must be asked once before each step, in order. */
function createMatcher(session: Session, pattern: string, text: ProgramText): () => boolean {
  const { symbolIndex, machine, program } = session;
  const [name, ...rest] = pattern.split('/');
  const expectedText = collapseWhitespace(rest.join('/'));
  const symbol = symbolIndex.findSymbol(name);
  if (!expectedText) {
    if (symbol) return () => machine.pc === symbol.address;
    if (pattern === 'start') return () => true;
    return () => symbolIndex.findLine(machine.pc) === undefined && session.getFunctionName(machine.pc) === name;
  }
  const getInstructionText = (line: number): string =>
    collapseWhitespace((getCode(text.assembly.lines[line - 1]) ?? '').replace(/^\s*[\w.$]+:/, ''));
  const functionEntries = program.lineTable.filter(
    ({ address }) => symbol && symbolIndex.findContainingSymbol(address) === symbol,
  );
  // `ret` must not find `return`, so the source is tried only if no instruction of the function fits.
  const triesSource = !functionEntries.some(({ line }) => getInstructionText(line).startsWith(expectedText));
  let previous: string | undefined;
  return () => {
    const line = symbolIndex.findLine(machine.pc);
    const owner = session.getFunctionName(machine.pc);
    if (line === undefined || (owner !== name && owner !== symbol?.name)) return false;
    const source = getCode(text.source?.lines[(text.assembly.lines[line - 1]?.sourceLine ?? 0) - 1]);
    const entersSourceLine = source !== previous;
    previous = source;
    const instruction = getInstructionText(line);
    if (program.pasted ? instruction.includes(expectedText) : instruction.startsWith(expectedText)) return true;
    return triesSource && entersSourceLine && collapseWhitespace(source ?? '').includes(expectedText);
  };
}

/**
 * Moves a session forward to the step that a locator names: `start`, `end`, `label`, or `function/text` for the first line of that
 * function whose assembly starts with the text, or whose source holds it. `#2` asks for the second time; `:after` then
 * takes that step, and `:returned` also finishes any call that it makes. Returns false if the run never reaches it.
 */
export function seekToLocator(
  session: Session,
  locator: string,
  text: ProgramText,
  maxSteps = MAX_SEARCH_STEPS,
): boolean {
  const [, pattern = '', occurrence = '1', suffix] = /^(.+?)(?:#(\d+))?(?::(after|returned))?$/.exec(locator) ?? [];
  if (pattern === 'end' && !session.symbolIndex.findSymbol(pattern)) {
    session.run(RUN_SPEEDUP * maxSteps);
    return session.stop !== undefined;
  }
  const matches = createMatcher(session, pattern, text);
  for (let matchCount = 0; ; session.step()) {
    if (matches()) matchCount++;
    if (matchCount > 0 && matchCount === Number(occurrence)) break;
    if (session.stop || session.steps > maxSteps) return false;
  }
  const { depth } = session;
  if (suffix) session.step();
  if (suffix === 'returned' && session.depth > depth) session.run(RUN_SPEEDUP * maxSteps, depth);
  return suffix !== 'returned' || session.depth <= depth || session.stop !== undefined;
}
