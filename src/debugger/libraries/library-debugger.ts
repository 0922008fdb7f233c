import { describeStop, formatHexBytes, isLibraryCode, type StepRecord } from '../../core/index.ts';
import type { libraries } from '../../strings/en/libraries.ts';
import { loadStrings, type Language } from '../../strings/index.ts';
import type { StepOptions, ViewOptions } from '../commands.ts';
import { Debugger, loadDebuggerParts, type DebuggerParts, type TimeSlicedTask } from '../debugger.ts';
import type { Messages } from '../messages.ts';
import { loadObjectNames } from '../objc/names.ts';
import type { AddressDescriber } from '../present/numbers.ts';
import type { ResizablePanes, StepPresenter } from '../present/step-presenter.ts';
import { containsLine } from '../source-text.ts';
import type { Variant } from '../variant.ts';
import type { LibraryExcerpt, StepperViewModel } from '../view-model.ts';
import type { LibraryText } from './library.ts';
import { linkLibraries, type LinkedProgram } from './link.ts';
import { LibraryStepRanges, type LibraryStepRange } from './step-ranges.ts';

interface LibraryDebuggerParts extends DebuggerParts {
  program: LinkedProgram;
  messages: Messages & { libraries: typeof libraries };
  describeAddress: AddressDescriber;
}

/** More than any pane shows without scrolling: library frames are deep. */
const STACK_ROWS = 40;

/** Several steps as one that is no instruction, for marking what they changed. */
function mergeRecords(records: StepRecord[]): StepRecord {
  return {
    ...records[records.length - 1],
    instruction: undefined,
    writes: records.flatMap(({ writes }) => writes),
    loads: records.flatMap(({ loads }) => loads),
    stores: records.flatMap(({ stores }) => stores),
  };
}

/** Crosses library code in one step, unless a command asks to enter it or the run is inside it already. */
export class LibraryDebugger extends Debugger {
  readonly #parts: LibraryDebuggerParts;
  readonly #ranges: LibraryStepRanges;
  #isAnnotated = false;

  constructor(parts: LibraryDebuggerParts) {
    super(parts);
    this.#parts = parts;
    this.#ranges = new LibraryStepRanges(this.session);
  }

  static async fromParts(parts: DebuggerParts, program: LinkedProgram): Promise<LibraryDebugger> {
    const [{ libraries }, createDescriber] = await Promise.all([
      loadStrings(parts.language, 'libraries'),
      loadObjectNames(parts.language),
    ]);
    const messages = { ...parts.messages, libraries };
    return new LibraryDebugger({ ...parts, program, messages, describeAddress: createDescriber(parts.session) });
  }

  static async createLinked(
    variant: Variant,
    texts: readonly LibraryText[],
    language: Language,
  ): Promise<LibraryDebugger> {
    const program = await linkLibraries(variant.program, texts);
    return LibraryDebugger.fromParts(await loadDebuggerParts({ ...variant, program }, language), program);
  }

  override getViewModel(options: ViewOptions = {}): StepperViewModel {
    const { assembly, listingLines } = this.#parts.program;
    const view = super.getViewModel(options);
    const excerpt = this.#findExcerpt(view.line);
    const shownLines = excerpt?.assembly.range ?? listingLines;
    const callerLine = view.callerLines.find((line) => containsLine(listingLines, line)) ?? 0;
    return {
      ...view,
      excerpt,
      branch: containsLine(shownLines, view.branch?.line) ? view.branch : undefined,
      sourceLine: excerpt && !excerpt.source ? assembly.lines[callerLine - 1]?.sourceLine : view.sourceLine,
    };
  }

  override getResizablePanes(options: ViewOptions = {}): ResizablePanes {
    return this.createPresenter(options).buildResizablePanes(STACK_ROWS);
  }

  protected override createPresenter(options: ViewOptions): StepPresenter {
    const range = this.#shouldStepOver(options) ? this.#findCrossedRange(this.session.steps) : undefined;
    const records = range && this.#replay(range);
    const crossing = records && { record: mergeRecords(records), sentence: this.#describeCrossing(records) };
    return super.createPresenter({ ...options, ...crossing, describeAddress: this.#parts.describeAddress });
  }

  protected override step(options: StepOptions): void {
    const stepsOver = this.#shouldStepOver(options);
    super.step(options);
    if (stepsOver) this.#leaveLibrary();
  }

  protected override stepBack(options: StepOptions): void {
    const stepsOver = this.#shouldStepOver(options);
    super.stepBack(options);
    const range = stepsOver ? this.#findCrossedRange(this.session.steps + 1) : undefined;
    if (range) this.session.seek(range.from - 1);
  }

  protected override stepOut(options: StepOptions): TimeSlicedTask {
    const stepsOver = this.#shouldStepOver(options);
    const task = super.stepOut(options);
    return () => {
      const isFinished = task();
      if (isFinished && stepsOver) this.#leaveLibrary();
      return isFinished;
    };
  }

  /** With no lines of C to go by, each instruction of a hand-written function is a line. */
  protected override getSourceLineKey(): string | undefined {
    const line = this.session.symbolIndex.findLine(this.session.machine.pc);
    const guestFunction = this.#parts.program.functions.find(({ assembly }) => containsLine(assembly, line));
    return guestFunction && !guestFunction.source ? `${line}` : super.getSourceLineKey();
  }

  #shouldStepOver({ entersLibraries }: StepOptions): boolean {
    return !entersLibraries && !this.#ranges.includes(this.session.steps);
  }

  /** The range that ends at `step`, if it was entered since the listing opened. */
  #findCrossedRange(step: number): LibraryStepRange | undefined {
    const range = this.#ranges.findRangeEndingAt(step);
    return range && range.from > this.#parts.launchOptions.startStep ? range : undefined;
  }

  #leaveLibrary(): void {
    const end = this.#ranges.findEnd(this.session.steps);
    if (end > this.session.steps) this.session.seek(end);
  }

  /** The step that went into the library, and all those taken there. */
  #replay({ from, to }: LibraryStepRange): StepRecord[] {
    this.session.seek(from - 1);
    return [...this.session.stepsUntil(to)];
  }

  #describeCrossing(records: StepRecord[]): string {
    const { session } = this;
    const { libraries, stops } = this.#parts.messages;
    const report = describeStop(session);
    if (report) return stops.explain(report);
    const [entry, first] = records;
    // A function of the C library returns without a transfer of its own.
    const [entered, left] = [entry, records[records.length - 1]].map(({ transfer }) =>
      transfer?.kind === 'call' || transfer?.kind === 'jump' ? transfer.kind : 'return',
    );
    return libraries.crossed({
      entered,
      routine: session.getFunctionName(first.address),
      steps: records.length - 1,
      left,
      destination: session.getFunctionName(session.machine.pc),
    });
  }

  #findExcerpt(line: number | undefined): LibraryExcerpt | undefined {
    const { functions, assembly, source } = this.#parts.program;
    const guestFunction = functions.find((candidate) => containsLine(candidate.assembly, line));
    if (!guestFunction) return undefined;
    if (!this.#isAnnotated) this.#annotate();
    return {
      file: guestFunction.file,
      assembly: { lines: assembly.lines, folds: [], range: guestFunction.assembly },
      source: source && guestFunction.source && { lines: source.lines, folds: [], range: guestFunction.source },
    };
  }

  /** A library's addresses, and some of its bytes, depend on the listing in front of it. */
  #annotate(): void {
    const { assembly } = this.#parts.program;
    for (const { kind, file, line, address, bytes, decoded } of this.session.disassemble()) {
      if (kind !== 'instruction' || !isLibraryCode(this.session.program, { file, line })) continue;
      const annotation = { address: address.toString(16), bytes: formatHexBytes(bytes), definitionName: decoded?.name };
      assembly.lines[line - 1] = { ...assembly.lines[line - 1], ...annotation };
    }
    this.#isAnnotated = true;
  }
}
