// One variant of a listing in the book. It is launched and checked once, and then prepared for each language.
import {
  assembleObject,
  launch,
  loadArgumentNames,
  TARGETS,
  UNNAMED_FILE,
  type DebugInfo,
  type Program,
  type Session,
} from '../../core/index.ts';
import { stops } from '../../strings/en/stops.ts';
import type { Language } from '../../strings/index.ts';
import { stripImage } from '../libraries/link.ts';
import { launchPacked, packProgram } from '../packing.ts';
import { prepareVariant, type PreparationLimits, type VariantInput } from '../prepare.ts';
import { MAX_SEARCH_STEPS } from '../step-locator.ts';
import type { Variant } from '../variant.ts';
import { foldFunctions } from './folds.ts';
import { findMismatches, type Expectations } from './verify.ts';

export interface ListingInput extends Omit<VariantInput, 'language' | 'limits' | 'folds' | 'startLocators'> {
  startLocator: string | undefined;
  foldedFunctions: string[];
  /** Prototypes of hand-written functions, which name their arguments. */
  signatures: string[];
  expectations: Expectations;
}

const LIMITS: PreparationLimits = {
  maxDryRunSteps: 100_000_000,
  maxSearchSteps: MAX_SEARCH_STEPS,
  maxLibrarySteps: 100_000,
};

/** Whether the page can do without the floating-point and vector instructions. */
async function isIntegerOnly(program: Program, entry: string | undefined): Promise<boolean> {
  const { session } = await launch(program, { integerOnly: true, entry });
  const writesCode =
    program.segments.some(({ writable, executable }) => writable && executable) &&
    TARGETS[program.target].system !== 'bare';
  return (
    !writesCode &&
    [...(session?.disassemble() ?? [])].every(
      ({ kind, decoded, refused }) => kind !== 'instruction' || decoded || refused,
    )
  );
}

async function describeSignatures(session: Session, signatures: string[]): Promise<DebugInfo> {
  const { describeArguments } = await loadArgumentNames();
  const functions = signatures.map((text) => {
    const entry = describeArguments(session, text);
    if (!entry) throw new Error(`"${text}" is not the prototype of a function here`);
    return entry;
  });
  return { globals: {}, functions: Object.fromEntries(functions) };
}

/** Its methods throw errors whose messages are for the author. */
export class BookVariant {
  readonly #session: Session;
  readonly #input: Omit<VariantInput, 'language'>;
  /** Preparation moves the session, so one language waits for another. */
  #queue: Promise<unknown> = Promise.resolve();

  private constructor(session: Session, input: Omit<VariantInput, 'language'>) {
    this.#session = session;
    this.#input = input;
  }

  /** Runs the program to its end, and checks it against `input.expectations`. */
  static async verify(assembled: Program, input: ListingInput): Promise<BookVariant> {
    const { startLocator, signatures } = input;
    // The listing does not show the directives by which a compiler signs its output.
    const program = input.compiled ? { ...assembled, compiledFiles: [UNNAMED_FILE] } : assembled;
    const integerOnly = await isIntegerOnly(program, input.launchOptions.entry);
    const launchOptions = { ...input.launchOptions, integerOnly };
    const { session, problem } = await launchPacked(packProgram(program), launchOptions);
    if (!session) throw new Error(stops.launchProblem(problem));
    const mismatches = session.withRestoredState(() => findMismatches(session, input.expectations));
    if (mismatches.length > 0) throw new Error(mismatches.join('\n'));
    return new BookVariant(session, {
      ...input,
      launchOptions,
      startLocators: startLocator === undefined ? [] : [startLocator],
      folds: foldFunctions(session, input, input.foldedFunctions),
      debug: signatures.length > 0 ? await describeSignatures(session, signatures) : input.debug,
      limits: LIMITS,
    });
  }

  /** The variant as a page carries it. */
  async prepare(language: Language): Promise<Variant> {
    const { startLocators = [], libraries, text, compiled } = this.#input;
    const prepared = this.#queue.then(() => prepareVariant(this.#session, { ...this.#input, language }));
    this.#queue = prepared.catch(() => undefined);
    const variant = await prepared;
    if (variant.launchOptions.startLocator !== startLocators.at(0))
      throw new Error(`the run never reaches "${startLocators[0]}"`);
    if (variant.firstView.excerpt) throw new Error('a listing cannot open inside a library');
    if (!libraries) return variant;
    const { object } = await assembleObject({ name: UNNAMED_FILE, text }, variant.program.image.target);
    if (!object) throw new Error('a listing with libraries must be source text');
    return { ...variant, program: stripImage(variant.program, compiled ? { ...object, isCompiled: true } : object) };
  }
}
