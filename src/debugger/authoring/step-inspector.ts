import type { Session } from '../../core/index.ts';
import type { Language } from '../../strings/index.ts';
import type { Answer } from '../exercises/prediction.ts';
import { loadObjectNames } from '../objc/names.ts';
import { launchPacked } from '../packing.ts';
import { seekToLocator } from '../step-locator.ts';
import type { ListingLaunchOptions, ListingProgram } from '../variant.ts';
import { computeAnswer } from './answer.ts';
import { formatValue, type ExpressionContext, type ValueFormat } from './expressions.ts';

export interface InspectedStep {
  /** Counted from the listing's start. */
  step: number;
  formatValue(expression: string, format: ValueFormat): string;
  computeAnswer(expression: string, format: ValueFormat): Answer;
}

/** Reads values at the steps of one run, for the prose and the exercises that quote them. */
export class StepInspector {
  readonly #session: Session;
  readonly #program: ListingProgram;
  readonly #startStep: number;
  readonly #stepsByLocator = new Map<string, number | undefined>();

  private constructor(session: Session, program: ListingProgram, startStep: number) {
    this.#session = session;
    this.#program = program;
    this.#startStep = startStep;
  }

  /** `program` must be linked, and known to start. */
  static async create(program: ListingProgram, launchOptions: ListingLaunchOptions): Promise<StepInspector> {
    const { session, problem } = await launchPacked(program.image, launchOptions);
    if (!session) throw new Error(`the program does not start: ${problem.kind}`);
    return new StepInspector(session, program, launchOptions.startStep);
  }

  async inspect(locator: string, language: Language, throwError: (message: string) => never): Promise<InspectedStep> {
    const session = this.#session;
    const { libraries, debug } = this.#program;
    const step = this.#findStep(locator) ?? throwError(`the run never reaches "${locator}"`);
    const describeAddress = libraries && (await loadObjectNames(language))(session);
    const seek = (): ExpressionContext => {
      session.seek(step);
      return { session, debug, describeAddress, throwError };
    };
    return {
      step: step - this.#startStep,
      formatValue: (expression, format) => formatValue(seek(), expression, format),
      computeAnswer: (expression, format) => computeAnswer(seek(), expression, format),
    };
  }

  #findStep(locator: string): number | undefined {
    return this.#stepsByLocator.getOrInsertComputed(locator, () => {
      this.#session.seek(this.#startStep);
      return seekToLocator(this.#session, locator, this.#program) ? this.#session.steps : undefined;
    });
  }
}
