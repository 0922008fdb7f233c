import { launch, type LaunchOptions, type Program, type Session } from '../../core/index.ts';
import { stops } from '../../strings/en/stops.ts';
import { formatAssemblyLines, formatTraceLine } from './listing.ts';
import { buildReport, type Overrides, type Report } from './report.ts';

/** A run with no figure, for the command. Like `Debugger`, it returns only plain data. */
export class BatchRun {
  readonly #session: Session;

  private constructor(session: Session) {
    this.#session = session;
  }

  /** Returns the run, or the message that says why the program cannot start. */
  static async launch(program: Program, options: LaunchOptions): Promise<BatchRun | string> {
    const { session, problem } = await launch(program, options);
    return session ? new BatchRun(session) : stops.launchProblem(problem);
  }

  run(maxSteps: number): void {
    this.#session.run(maxSteps);
  }

  /** Runs as the lines are consumed, one for each step. */
  *trace(maxSteps: number): Generator<string> {
    for (const record of this.#session.stepsUntil(maxSteps)) yield formatTraceLine(this.#session, record);
  }

  disassemble(): Iterable<string> {
    return formatAssemblyLines(this.#session);
  }

  /** The bytes that the program has written, in order across both streams. */
  listOutput(): Iterable<{ stream: 'stdout' | 'stderr'; bytes: Uint8Array }> {
    return this.#session.machine.output.listChunks();
  }

  getReport(overrides: Overrides): Report {
    return buildReport(this.#session, overrides);
  }
}
