// Turns a reader's text into something to step, in the browser. Import it on demand: it brings the assembler.
import {
  assemble,
  assembleObject,
  loadVocabulary,
  reportInference,
  TARGETS,
  type InferenceReport,
  type ObjectFile,
  type Program,
  type Target,
  type TargetName,
} from '../core/index.ts';
import { loadStrings, type Language } from '../strings/index.ts';
import type { CompiledC } from './compile-c.ts';
import { C_RULES, createAssemblyRules, createHighlighter, type Token } from './highlight.ts';
import type { CBuild, Variant } from './variant.ts';
import { waitForNextTask } from './next-task.ts';
import { launchPacked, packProgram } from './packing.ts';
import { prepareVariant, type PreparationLimits, type VariantInput } from './prepare.ts';
import { loadMessages } from './messages.ts';
import { appendSupplied, getFirstSuppliedLine, SUPPLIED_FILE } from './supplied.ts';

/** An error in a text, with its message. Line and column count from 1. */
export interface LocalizedDiagnostic {
  line: number;
  column: number;
  message: string;
}

export interface AssembleOptions {
  /** Inferred from the text, if absent. */
  target?: TargetName;
  language: Language;
  /** The guest libraries to link with the text. */
  libraries?: readonly ObjectFile[];
  /** An exercise's supplied code, which is linked with the text. It needs a `target`. */
  supplied?: string;
  /** Present if the text is C. */
  cBuild?: CBuild;
}

export interface CompileOptions
  extends
    Omit<AssembleOptions, 'libraries'>,
    Partial<Omit<VariantInput, 'text' | 'language' | 'highlight' | 'cBuild' | 'limits' | 'pause'>> {
  /** The extra pane, where that depends on the target's system. */
  panelBySystem?: Partial<Record<Target['system'], string>>;
}

export interface CompileResult {
  variant?: Variant;
  inference?: InferenceReport;
  /** At least one, if there is no variant. */
  errors: LocalizedDiagnostic[];
  /** Set if the text assembled, but its program did not start. */
  assembled?: true;
}

/** Small enough that preparing a variant does not hold up the page. */
const LIMITS: PreparationLimits = { maxDryRunSteps: 1_000_000, maxSearchSteps: 30_000, maxLibrarySteps: 8000 };

export const highlightC = createHighlighter(C_RULES);

const highlighters = new Map<TargetName, Promise<(line: string) => Token[]>>();

export function loadLineHighlighter(target: TargetName): Promise<(line: string) => Token[]> {
  const highlighter =
    highlighters.get(target) ??
    loadVocabulary(TARGETS[target]).then((vocabulary) => createHighlighter(createAssemblyRules(vocabulary)));
  highlighters.set(target, highlighter);
  return highlighter;
}

async function assembleSupplied(text: string, { supplied, target }: AssembleOptions): Promise<ObjectFile | undefined> {
  if (supplied === undefined || !target) return undefined;
  const numbered = '\n'.repeat(getFirstSuppliedLine(text) - 1) + supplied;
  const { object, diagnostics } = await assembleObject({ name: SUPPLIED_FILE, text: numbered }, target);
  if (!object) throw new Error(`the supplied code does not assemble: ${diagnostics[0].problem.kind}`);
  return object;
}

export interface AssembledText {
  program?: Program;
  errors: LocalizedDiagnostic[];
  warnings?: LocalizedDiagnostic[];
  /** Present if the text is C. */
  compiled?: CompiledC;
}

async function assembleAssembly(text: string, options: AssembleOptions): Promise<AssembledText> {
  const { target, language, libraries = [] } = options;
  const [{ program, diagnostics }, { describeProblem }] = await Promise.all([
    assemble(text, { target, loadLibraries: async () => libraries, supplied: await assembleSupplied(text, options) }),
    loadStrings(language, 'problems'),
  ]);
  const errors = diagnostics.map(({ problem, line, column }) => ({ line, column, message: describeProblem(problem) }));
  return { program, errors };
}

/** Errors are at lines of `text`. The program's lines are those of the assembly. */
export async function assembleText(text: string, options: AssembleOptions): Promise<AssembledText> {
  const { cBuild, language } = options;
  if (!cBuild) return assembleAssembly(text, options);
  const compiled = await (await import('./compile-c.ts')).compileReaderC(text, cBuild, options.target, language);
  const { assembly, unit, companion, sourceLines, warnings } = compiled;
  if (assembly === undefined) return { errors: compiled.errors, warnings };
  const supplied = companion?.assembly ?? options.supplied;
  const { program, errors } = await assembleAssembly(assembly, { ...options, target: unit?.target, supplied });
  const linkErrors = errors.map(({ line, message }) => ({ line: sourceLines[line - 1] || 1, column: 1, message }));
  return { program, errors: linkErrors, warnings, compiled };
}

/** What a figure shows of compiled C, in place of what `options` say of the text. */
function describeCompiledC(
  text: string,
  { assembly = '', unit, companion, sourceLines }: CompiledC,
  provenance: string,
  supplied: string | undefined,
): Pick<VariantInput, 'text' | 'compiled' | 'debug'> {
  const lines = text
    .trimEnd()
    .split(/\r\n?|\n/)
    .map((line) => ({ tokens: highlightC(line) }));
  return {
    text: appendSupplied(assembly, companion?.assembly ?? supplied),
    compiled: { provenance, source: { lines, folds: [] }, sourceLines },
    debug: {
      functions: { ...companion?.debug.functions, ...unit?.debug.functions },
      globals: { ...companion?.debug.globals, ...unit?.debug.globals },
    },
  };
}

export async function compileVariant(readerText: string, options: CompileOptions): Promise<CompileResult> {
  const { target, language, supplied, libraries, label = '' } = options;
  // The libraries' lines are counted from the last one shown.
  const text = libraries ? readerText.trimEnd() : readerText;
  const objects =
    libraries &&
    (await import('./libraries/link.ts')).getLibraryObjects(libraries.texts, text.split(/\r\n?|\n/).length);
  const { program, errors, compiled } = await assembleText(text, { ...options, libraries: objects });
  if (!program) return { errors };
  const launchOptions = {
    panel: options.panelBySystem?.[TARGETS[program.target].system],
    ...options.launchOptions,
    // An edit may use instructions that the original did not.
    integerOnly: false,
  };
  const [{ session, problem }, { stops }, highlight, { editor }] = await Promise.all([
    launchPacked(packProgram(program), launchOptions),
    loadMessages(language),
    loadLineHighlighter(program.target),
    loadStrings(language, 'editor'),
  ]);
  if (!session) {
    const message = editor.cannotStart(stops.launchProblem(problem));
    return { assembled: true, errors: [{ line: 1, column: 1, message }] };
  }
  const inference = reportInference(session, { target, entry: launchOptions.entry });
  const variant = await prepareVariant(session, {
    ...options,
    label,
    text: appendSupplied(text, supplied),
    ...(compiled && describeCompiledC(text, compiled, editor.bookCompiler, supplied)),
    launchOptions,
    highlight,
    limits: LIMITS,
    pause: waitForNextTask,
  });
  return { variant, inference, errors: [] };
}
