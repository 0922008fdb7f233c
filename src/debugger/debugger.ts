// The headless debugger. A client sends it commands and asks it for view models, and never sees the session behind
// them. A view model depends only on the step and the view options, and a command on the step and its own fields.
import { DEFAULT_MAX_STEPS, type Session, type StepRecord } from '../core/index.ts';
import type { Language } from '../strings/index.ts';
import type { Command, StepOptions, TooltipQuery, ViewOptions, WriteTarget } from './commands.ts';
import { loadMessages, type Messages } from './messages.ts';
import { launchPacked } from './packing.ts';
import { loadPanel, type PanelPresenter } from './panel.ts';
import { StepPresenter, type RenderOptions, type ResizablePanes } from './present/step-presenter.ts';
import type { ListingLaunchOptions, ListingProgram, PaneRows, Variant } from './variant.ts';
import type { StepperViewModel } from './view-model.ts';

/** Work that may take many steps. Each call runs for one time slice, and returns whether the work has finished. */
export type TimeSlicedTask = () => boolean;

export interface DebuggerParts {
  session: Session;
  program: ListingProgram;
  launchOptions: ListingLaunchOptions;
  rows: PaneRows;
  language: Language;
  messages: Messages;
  panel: PanelPresenter | undefined;
}

const TIME_SLICE_MS = 12;
const STEPS_BETWEEN_CLOCK_READS = 20_000;
/** A line of C that takes more steps than this is a loop, and the reader would want to see it go round. */
const MAX_STEPS_PER_SOURCE_LINE = 2000;
const MAX_SEARCHED_STEPS = 10_000;
/** A run of at most this many steps does not load the trace compiler. */
const MAX_INTERPRETED_STEPS = 1000;

export async function loadDebuggerParts(
  { program, launchOptions, dimensions }: Variant,
  language: Language,
): Promise<DebuggerParts> {
  const { steps = Infinity, findings } = dimensions;
  // Only through a panel can the reader make a run differ from its dry run.
  const isShort = launchOptions.startStep + steps <= MAX_INTERPRETED_STEPS && launchOptions.panel === undefined;
  const shortRunOptions = isShort ? { compileAfter: Infinity, knownCorrect: findings.length === 0 } : {};
  const [{ session, problem }, messages, panel] = await Promise.all([
    launchPacked(program.image, { ...launchOptions, ...shortRunOptions }),
    loadMessages(language),
    loadPanel(launchOptions.panel, language),
  ]);
  if (!session) throw new Error(messages.stops.launchProblem(problem));
  return { session, program, launchOptions, rows: dimensions, language, messages, panel };
}

export class Debugger {
  protected readonly session: Session;
  readonly #parts: DebuggerParts;
  readonly #startStep: number;
  /** Kept so that a view model need not replay the step that was just taken. */
  #lastRecord: StepRecord | undefined;
  #task: TimeSlicedTask | undefined;

  constructor(parts: DebuggerParts) {
    this.#parts = parts;
    this.session = parts.session;
    this.#startStep = parts.launchOptions.startStep;
    this.session.seek(this.#startStep);
  }

  /** For a variant without guest libraries. */
  static async create(variant: Variant, language: Language): Promise<Debugger> {
    return new Debugger(await loadDebuggerParts(variant, language));
  }

  /** Whether the last command has more to do, which `resume` does. */
  get isRunning(): boolean {
    return this.#task !== undefined;
  }

  /** Completes a short command, and runs a long one for its first time slice. */
  execute(command: Command): void {
    if (command.kind === 'set-breakpoints') return this.#setBreakpoints(command.lines);
    this.#task = this.#dispatch(command) ?? undefined;
    this.resume();
  }

  /** Runs the last command for another time slice. */
  resume(): void {
    if (this.#task?.()) this.#task = undefined;
  }

  getViewModel(options: ViewOptions = {}): StepperViewModel {
    return this.createPresenter(options).buildViewModel();
  }

  /** Only the part of the view model whose size varies from step to step. */
  getResizablePanes(options: ViewOptions = {}): ResizablePanes {
    return this.createPresenter(options).buildResizablePanes();
  }

  async getTooltip(query: TooltipQuery): Promise<string | undefined> {
    return (await import('./tooltips.ts')).getTooltip(this.session, this.#parts.language, query);
  }

  protected createPresenter(options: ViewOptions & Partial<RenderOptions>): StepPresenter {
    const { session, messages, panel, program, rows } = this.#parts;
    const record = this.#lastRecord?.index === session.steps - 1 ? this.#lastRecord : undefined;
    return new StepPresenter(session, {
      messages,
      panel,
      program,
      rows,
      record,
      startStep: this.#startStep,
      ...options,
    });
  }

  protected step({ bySourceLine }: StepOptions): void {
    const startKey = this.getSourceLineKey();
    let stepCount = 0;
    do this.#lastRecord = this.session.step();
    while (bySourceLine && !this.session.stop && ++stepCount < MAX_STEPS_PER_SOURCE_LINE && this.#isOnLine(startKey));
  }

  protected stepBack(options: StepOptions): void {
    const { session } = this;
    const currentStep = session.steps;
    let targetStep = currentStep - 1;
    if (options.bySourceLine) {
      // Steps by line through the recent past, and keeps the last stop before the current one.
      session.seek(Math.max(this.#startStep, currentStep - MAX_STEPS_PER_SOURCE_LINE));
      for (; session.steps < currentStep; this.step(options)) targetStep = session.steps;
    }
    this.#seek(targetStep);
  }

  protected stepOut(_options: StepOptions): TimeSlicedTask {
    return this.#runToDepth(this.session.depth - 1);
  }

  /** Identifies the line of C being run, and in which call; undefined between lines. */
  protected getSourceLineKey(): string | undefined {
    const { symbolIndex, machine, depth } = this.session;
    const line = this.#parts.program.assembly.lines[(symbolIndex.findLine(machine.pc) ?? 0) - 1]?.sourceLine;
    return line === undefined ? undefined : `${line} ${depth}`;
  }

  #dispatch(command: Exclude<Command, { kind: 'set-breakpoints' }>): TimeSlicedTask | void {
    switch (command.kind) {
      case 'step':
        return this.step(command);
      case 'back':
        return this.stepBack(command);
      case 'over':
        return this.#stepOver(command);
      case 'out':
        return this.stepOut(command);
      case 'run':
        return this.#runToDepth(-1);
      case 'pause':
        return undefined;
      case 'reset':
        return this.#reset();
      case 'seek':
        return this.#seek(this.#startStep + command.step);
      case 'seek-last-write':
        return this.#seekLastWrite(command.target);
      case 'seek-past-source-line':
        return this.#seekPastSourceLine(command.line);
      case 'interrupt':
        return this.session.interrupt(command.line);
    }
  }

  #isOnLine(key: string | undefined): boolean {
    return [undefined, key].includes(this.getSourceLineKey());
  }

  /** Takes the last step singly, for its record. */
  #seek(step: number): void {
    this.session.seek(Math.max(this.#startStep, step - 1));
    this.#lastRecord = step > this.#startStep ? this.session.step() : undefined;
  }

  /** Takes one step, and if that was a call, runs until it has returned. */
  #stepOver(options: StepOptions): TimeSlicedTask {
    const { session } = this;
    const { depth } = session;
    const startKey = this.getSourceLineKey();
    let finishCall: TimeSlicedTask | undefined;
    return () => {
      for (let stepCount = 0; stepCount < MAX_STEPS_PER_SOURCE_LINE; stepCount++) {
        if (!finishCall) this.step({ ...options, bySourceLine: false });
        if (session.depth > depth && !session.stop) {
          if (!(finishCall ??= this.#runToDepth(depth))()) return false;
          finishCall = undefined;
        }
        if (!options.bySourceLine || session.stop || session.depth > depth || !this.#isOnLine(startKey)) break;
      }
      return true;
    };
  }

  #runToDepth(depth: number): TimeSlicedTask {
    const { session } = this;
    const lastStep = session.steps + DEFAULT_MAX_STEPS - ((session.steps - this.#startStep) % DEFAULT_MAX_STEPS);
    return () => {
      const deadline = performance.now() + TIME_SLICE_MS;
      do {
        const isPaused = session.run(Math.min(STEPS_BETWEEN_CLOCK_READS, lastStep - session.steps), depth);
        if (isPaused || session.stop || session.steps === lastStep) return true;
      } while (performance.now() < deadline);
      return false;
    };
  }

  #setBreakpoints(lines: readonly number[]): void {
    const { program, machine } = this.session;
    const addresses = lines.flatMap(
      (line) => program.lineTable.find((entry) => entry.line === line && entry.kind === 'instruction')?.address ?? [],
    );
    machine.breakpoints = new Set(addresses);
  }

  #seekLastWrite(target: WriteTarget): void {
    const { session } = this;
    const { replay, machine, steps } = session;
    const record = session.withRestoredState(() =>
      typeof target === 'string'
        ? replay.findLastWrite(machine.register(target), steps)
        : replay.findLastStore(target.address, target.size, steps),
    );
    if (record && record.index >= this.#startStep) this.#seek(record.index + 1);
  }

  #seekPastSourceLine(line: number): void {
    const { session } = this;
    const { lines } = this.#parts.program.assembly;
    const target = lines.reduce(
      (nearest, { sourceLine = 0 }) => (sourceLine >= line ? Math.min(nearest, sourceLine) : nearest),
      Infinity,
    );
    const isAtTarget = (): boolean =>
      lines[(session.symbolIndex.findLine(session.machine.pc) ?? 0) - 1]?.sourceLine === target;
    session.seek(this.#startStep);
    while (!session.stop && !isAtTarget() && session.steps < this.#startStep + MAX_SEARCHED_STEPS) session.step();
    if (isAtTarget()) this.step({ bySourceLine: true });
    else this.#seek(this.#startStep);
  }

  #reset(): void {
    this.#seek(this.#startStep);
    this.session.truncateHistory();
    this.session.schedule(this.#parts.launchOptions.interrupts);
  }
}
