// Turns a launched program into all that a stepper needs. The build does this for the book, the browser for an edit.
import {
  isLibraryCode,
  analyzeRun,
  type DebugInfo,
  type RunAnalysis,
  type Session,
  type SourceLocation,
} from '../core/index.ts';
import type { Language } from '../strings/index.ts';
import { annotateLines } from './annotate.ts';
import { Debugger } from './debugger.ts';
import { measurePanes, type Scenario } from './dimensions.ts';
import type { Token } from './highlight.ts';
import type { LibraryText } from './libraries/library.ts';
import { loadMessages } from './messages.ts';
import { packProgram } from './packing.ts';
import { selectPaneRows } from './pane-rows.ts';
import { loadPanel } from './panel.ts';
import { containsLine, type Fold, type SourceText } from './source-text.ts';
import { seekToLocator } from './step-locator.ts';
import type { CBuild, ListingLaunchOptions, ListingProgram, Variant } from './variant.ts';

export interface PreparationLimits {
  /** How many steps to run, looking for the end. */
  maxDryRunSteps: number;
  /** How many steps to examine, looking for a start locator. */
  maxSearchSteps: number;
  /** How many steps to examine one by one, in a program with guest libraries. */
  maxLibrarySteps: number;
}

export interface VariantInput {
  label: string;
  text: string;
  language: Language;
  launchOptions: Omit<ListingLaunchOptions, 'startStep' | 'startLocator'>;
  /** The listing opens at the first of these that the run reaches, or else at step 0. */
  startLocators?: string[];
  highlight: (line: string) => Token[];
  folds?: Fold[];
  /** Registers to show, besides those that the run uses. */
  show?: string[];
  compiled?: { provenance: string; source: SourceText; sourceLines: number[] };
  debug?: DebugInfo;
  cBuild?: CBuild;
  libraries?: { names: string[]; texts: readonly LibraryText[] };
  limits: PreparationLimits;
  /** Awaited between pieces of work, to let a page take input. */
  pause?: () => Promise<unknown>;
}

const MAX_LIBRARY_TIMELINE_DEPTH = 3;

function describeProgram(session: Session, input: VariantInput): ListingProgram {
  const { program } = session;
  const { dialects } = session.machine.architecture;
  const otherDialect =
    dialects.length === 2 && !program.pasted ? dialects.find((name) => name !== program.dialect) : undefined;
  const lines = annotateLines(session, input, otherDialect);
  const hasOtherDialect = otherDialect && lines.some(({ alternateTokens }) => alternateTokens);
  return {
    image: packProgram(program),
    assembly: { lines, folds: input.folds ?? [] },
    source: input.compiled?.source,
    provenance: input.compiled?.provenance,
    dialects: hasOtherDialect ? [program.dialect, otherDialect] : undefined,
    debug: input.debug,
    cBuild: input.cBuild,
    libraries: input.libraries?.names,
  };
}

/** Profiles the run as it is, and then with each of `interrupts` raised at once. */
function performDryRuns(session: Session, assembly: SourceText, interrupts: string[], maxSteps: number): RunAnalysis[] {
  const isShown = (location: SourceLocation): boolean =>
    !isLibraryCode(session.program, location) && !assembly.folds.some((fold) => containsLine(fold, location.line));
  const plainRun = analyzeRun(session, maxSteps, isShown);
  const interruptedRuns = interrupts.map((line) => {
    session.interrupt(line);
    const run = analyzeRun(session, maxSteps, isShown);
    session.truncateHistory();
    return run;
  });
  return [plainRun, ...interruptedRuns];
}

/** `session` must have been launched with `input.launchOptions`. */
export async function prepareVariant(session: Session, input: VariantInput): Promise<Variant> {
  const { language, limits, pause, show = [] } = input;
  const [messages, panel, libraries] = await Promise.all([
    loadMessages(language),
    loadPanel(input.launchOptions.panel, language),
    input.libraries && import('./libraries/prepare.ts'),
  ]);
  const program = describeProgram(session, input);
  const startLocator = input.startLocators?.find((locator) => {
    session.seek(0);
    return seekToLocator(session, locator, program, limits.maxSearchSteps);
  });
  if (startLocator === undefined) session.seek(0);
  const startStep = session.steps;
  const launchOptions = { ...input.launchOptions, startStep, startLocator };

  const interrupts = panel?.interrupts ?? [];
  const dryRuns = performDryRuns(session, program.assembly, interrupts, limits.maxDryRunSteps);
  const scenarios = dryRuns.map(({ end }, index): Scenario => ({
    command: index > 0 ? { kind: 'interrupt', line: interrupts[index - 1] } : undefined,
    format: launchOptions.format,
    lastStep: end === undefined ? undefined : end - startStep,
  }));
  const [{ observed, spans }] = dryRuns;
  // What a dry run observes in a program with libraries is mostly theirs, and would travel with the page.
  if (!libraries) program.debug = { functions: {}, globals: {}, ...input.debug, observed };

  const linked = await libraries?.prepareLibraries(session, program, input);
  const rows = selectPaneRows(session, [...dryRuns, ...(linked?.dryRuns ?? [])], show, program.assembly);
  const parts = { session, program, launchOptions, rows, language, messages, panel };
  const target = (await linked?.createDebugger(parts)) ?? new Debugger(parts);
  if (linked) scenarios.push({ ...scenarios[0], entersLibraries: true });
  const maxSteps = linked ? limits.maxLibrarySteps : Infinity;
  return {
    label: input.label,
    program,
    launchOptions,
    dimensions: {
      ...rows,
      ...(await measurePanes(target, { scenarios, panel, maxSteps, pause: linked && pause })),
      steps: scenarios[0].lastStep,
      spans: spans
        .filter(({ depth }) => !linked || depth < MAX_LIBRARY_TIMELINE_DEPTH)
        .map((span) => ({ ...span, from: span.from - startStep, to: span.to - startStep })),
    },
    firstView: target.getViewModel({ format: launchOptions.format }),
  };
}
