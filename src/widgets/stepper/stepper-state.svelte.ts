import type { Command, TooltipQuery } from '../../debugger/commands.ts';
import type { Debugger } from '../../debugger/debugger.ts';
import { waitForNextTask } from '../../debugger/next-task.ts';
import type { Variant } from '../../debugger/variant.ts';
import type { NumberFormat, StepperViewModel } from '../../debugger/view-model.ts';
import type { Language } from '../../strings/index.ts';
import { shareStructure } from './share-structure.ts';

/** While a command runs, the figure is redrawn this often. */
const REDRAW_INTERVAL_MS = 120;

/** The state of one stepper. Commands given before the debugger has loaded wait for it, in order. */
export class StepperState {
  variant: Variant;
  viewModel: StepperViewModel;
  running = $state(false);
  bySourceLine = $state(false);
  format = $state<NumberFormat>('auto');
  allRegisters = $state(false);
  usesAlternateDialect = $state(false);
  entersLibraries: boolean;
  breakpoints = $state.raw<number[]>([]);
  /** The highest step seen, for a run whose end is not known in advance. */
  maxStep = $state(0);
  /** Set once the reader has raised an interrupt, after which the run is not the one that was measured. */
  diverged = $state(false);
  /** Set if the debugger threw an error as it started. */
  failed = $state(false);
  readonly language: Language;
  #debugger: Promise<Debugger> | undefined;
  #commandCount = 0;

  constructor(variant: Variant, language: Language) {
    this.variant = $state.raw(variant);
    this.viewModel = $state.raw(variant.firstView);
    this.entersLibraries = $state(variant.launchOptions.entersLibraries ?? false);
    this.format = variant.launchOptions.format ?? 'auto';
    this.language = language;
  }

  /** Gets ready for the first step. Linking libraries would hold up the page, so that waits until a reader stops here. */
  prefetch(): void {
    if (this.variant.program.libraries) void import('../../debugger/libraries/load.ts');
    else this.redraw();
  }

  load(variant: Variant): void {
    this.pause();
    this.variant = variant;
    this.viewModel = variant.firstView;
    this.breakpoints = [];
    this.maxStep = 0;
    this.diverged = false;
    this.#debugger = undefined;
    this.redraw();
  }

  /** Executes the command of one of the buttons, with the step options that the reader has chosen. */
  press(kind: 'back' | 'step' | 'over' | 'out' | 'run' | 'pause' | 'reset'): Promise<void> {
    return this.execute({ kind, bySourceLine: this.bySourceLine, entersLibraries: this.entersLibraries } as Command);
  }

  /** Executes a command until it finishes or another replaces it, and shows the result. */
  async execute(command: Command): Promise<void> {
    const [commandNumber, { failureCount }] = [++this.#commandCount, callretLoader];
    const isLatest = (): boolean => commandNumber === this.#commandCount;
    const target = await this.#getCurrentDebugger();
    // After a failed load, a further press was a retry, not a second command.
    if (!target || (!isLatest() && failureCount < callretLoader.failureCount)) return;
    if (command.kind === 'interrupt' || command.kind === 'reset') this.diverged = command.kind === 'interrupt';
    target.execute(command);
    for (let drawnAt = performance.now(); target.isRunning; target.resume()) {
      this.running = true;
      if (performance.now() - drawnAt > REDRAW_INTERVAL_MS) {
        this.#show(target);
        drawnAt = performance.now();
      }
      await waitForNextTask();
      if (!isLatest()) return;
    }
    this.running = false;
    this.#show(target);
  }

  pause(): void {
    if (!this.running) return;
    this.running = false;
    void this.execute({ kind: 'pause' });
  }

  /** Shows the same step again, after a change of view options, without disturbing a run. */
  redraw(): void {
    void this.#getCurrentDebugger().then((target) => target && this.#show(target));
  }

  toggleBreakpoint(line: number): void {
    const lines = this.breakpoints.includes(line)
      ? this.breakpoints.filter((other) => other !== line)
      : [...this.breakpoints, line];
    this.breakpoints = lines;
    void this.execute({ kind: 'set-breakpoints', lines });
  }

  async getTooltip(query: TooltipQuery): Promise<string | undefined> {
    return (await this.#getCurrentDebugger())?.getTooltip(query);
  }

  /** Loads the debugger, if that has not begun. Undefined if it failed, or another variant was loaded meanwhile. */
  async #getCurrentDebugger(): Promise<Debugger | undefined> {
    const { variant, language } = this;
    const pending = (this.#debugger ??= variant.program.libraries
      ? import('../../debugger/libraries/load.ts').then(({ loadLibraryDebugger }) =>
          loadLibraryDebugger(variant, language),
        )
      : import('../../debugger/debugger.ts').then(({ Debugger }) => Debugger.create(variant, language)));
    const target = await pending.catch(() => undefined);
    if (pending !== this.#debugger) return undefined;
    this.failed = !target;
    if (!target) this.#debugger = undefined;
    return target;
  }

  #show(target: Debugger): void {
    const { format, allRegisters, usesAlternateDialect, entersLibraries } = this;
    const viewModel = target.getViewModel({ format, allRegisters, usesAlternateDialect, entersLibraries });
    this.viewModel = shareStructure(this.viewModel, viewModel);
    this.maxStep = Math.max(this.maxStep, viewModel.step);
  }
}
