import { blankBlockComments } from '../abi/evidence.ts';
import type { InferredSystem } from '../abi/infer-system.ts';
import { inferTarget } from '../abi/infer-target.ts';
import { hasThumb, TARGETS, type InstructionSetName, type TargetName } from '../abi/targets.ts';
import type { ObjectFile } from '../program/object-file.ts';
import { UNNAMED_FILE } from '../program/source-location.ts';
import { LIMITS } from '../syntax/limits.ts';
import { findCandidateEvidence } from './argument-evidence.ts';
import { assemblePaste, inferTargetOfPaste } from './paste/assemble.ts';
import { readPaste, type Paste } from './paste/read.ts';
import { createLimitProblem, type Assembled, type FileDiagnostic, type Problem } from '../syntax/problem.ts';
import { linkSources, type Dependencies } from './link-sources.ts';
import { assembleSource, type AssembledObject } from './source.ts';
import { splitLines } from './statements.ts';

export type { Assembled };

const C_FUNCTION = /^(?:static )?(?:int|void|long|char|double|float|unsigned)[\w *]{1,80}\([^()]*\)\s*(?:\{.*)?$/;

export interface SourceFile {
  /** The `file` of its source locations. */
  name: string;
  text: string;
}

export interface AssembleOptions extends Dependencies {
  /** Inferred from all the sources, if absent. */
  target?: TargetName;
  /** The one that ARMv7 code starts in. Inferred for each source, if absent. */
  instructionSet?: InstructionSetName;
}

interface ReadSource {
  name: string;
  lines: readonly string[];
}

interface Attempt {
  result: Assembled;
  hasSemicolonComments: boolean;
}

function createRefusal(problem: Problem, file: string, line = 1): Assembled {
  return { program: undefined, diagnostics: [{ problem, file, line, column: 1 }] };
}

function readSource({ name, text }: SourceFile): ReadSource | Assembled {
  if (text.length > LIMITS.source) return createRefusal(createLimitProblem('source'), name);
  // UTF-16 and binary files are full of zero bytes; Clang writes the odd one into a comment.
  if (/\0.?\0/s.test(text)) return createRefusal({ kind: 'not-utf-8' }, name);
  const overlong = text.split(/\r\n?|\n/).findIndex((line) => line.length > LIMITS.line);
  return overlong >= 0
    ? createRefusal(createLimitProblem('line'), name, overlong + 1)
    : { name, lines: splitLines(text) };
}

type NamedObject = Omit<AssembledObject, 'diagnostics'> & { diagnostics: FileDiagnostic[] };

async function assembleFile(
  { name: file, lines }: ReadSource,
  target: TargetName,
  instructionSet?: InstructionSetName,
): Promise<NamedObject> {
  const { object, diagnostics, assumptions } = await assembleSource(lines, { fileName: file, target, instructionSet });
  if (object) return { object: { ...object, file }, diagnostics: [], assumptions };
  const cFunction = blankBlockComments(lines).findIndex((line) =>
    C_FUNCTION.test(line.replace(/\s*\/\/.*/, '').trimEnd()),
  );
  if (cFunction >= 0) return createRefusal({ kind: 'c-source' }, file, cFunction + 1);
  if (readPaste(lines)) return createRefusal({ kind: 'paste-among-files' }, file);
  return { diagnostics: diagnostics.map((error) => ({ ...error, file })), assumptions };
}

/** If the text is sound for another processor than the `given` one, that one fact explains every error. */
async function assembleForGivenTarget(
  source: ReadSource,
  given: TargetName,
  instructionSet?: InstructionSetName,
): Promise<NamedObject> {
  const result = await assembleFile(source, given, instructionSet);
  if (result.diagnostics.length < 3) return result;
  const likely = inferTarget([source.lines]).target;
  if (TARGETS[likely].architecture === TARGETS[given].architecture) return result;
  const { object } = await assembleFile(source, likely);
  return object
    ? createRefusal({ kind: 'wrong-target', given, likely }, source.name, result.diagnostics[0].line)
    : result;
}

/** Assembles one source file, for `link`. */
export async function assembleObject(
  file: SourceFile,
  target: TargetName,
): Promise<{ object?: ObjectFile; diagnostics: FileDiagnostic[] }> {
  const source = readSource(file);
  return 'lines' in source ? assembleForGivenTarget(source, target) : source;
}

function selectInstructionSet(target: TargetName, { instructionSet }: AssembleOptions): InstructionSetName | undefined {
  return hasThumb(TARGETS[target]) ? instructionSet : undefined;
}

async function buildSources(
  sources: readonly ReadSource[],
  target: TargetName,
  options: AssembleOptions,
): Promise<Attempt> {
  const assembleOne = options.target || sources.length > 1 ? assembleForGivenTarget : assembleFile;
  const results = await Promise.all(
    sources.map((source) => assembleOne(source, target, selectInstructionSet(target, options))),
  );
  const assumptions = [...new Set(results.flatMap((result) => result.assumptions ?? []))];
  const hasSemicolonComments = assumptions.includes('semicolon-comments');
  const diagnostics = results.flatMap((result) => result.diagnostics);
  if (diagnostics.length > 0) return { result: { program: undefined, diagnostics }, hasSemicolonComments };
  const linked = await linkSources(
    results.flatMap(({ object }) => object ?? []),
    options,
  );
  if (linked.program && assumptions.length > 0) linked.program.assumptions = assumptions;
  return { result: linked, hasSemicolonComments };
}

async function buildPaste(
  paste: Paste,
  file: string,
  target: TargetName,
  options: AssembleOptions,
): Promise<Assembled> {
  const { program, diagnostics } = await assemblePaste(paste, target, selectInstructionSet(target, options));
  if (!program) return { program, diagnostics: diagnostics.map((error) => ({ ...error, file })) };
  for (const entry of [...program.symbols, ...program.lineTable]) entry.file = file;
  return { program: { ...program, files: [file] }, diagnostics: [] };
}

/** Takes the `result` for the inferred target, unless the text fits another system as well or better. */
async function resolveSystem(
  { target, alternative, candidate }: InferredSystem,
  result: Assembled,
  build: (target: TargetName) => Promise<Assembled>,
): Promise<Assembled> {
  const { program } = result;
  if (!program) return result;
  if (alternative) return createRefusal({ kind: 'ambiguous-target', targets: [target, alternative] }, program.files[0]);
  const address = candidate && (await findCandidateEvidence(program, candidate.target));
  if (!candidate || address === undefined) return result;
  if (candidate.reservesShadowSpace) return build(candidate.target);
  const { file = program.files[0], line = 1 } = program.lineTable.find((entry) => entry.address === address) ?? {};
  return createRefusal({ kind: 'ambiguous-target', targets: [target, candidate.target] }, file, line);
}

async function assemblePasted(paste: Paste, file: string, options: AssembleOptions): Promise<Assembled> {
  const build = (target: TargetName): Promise<Assembled> => buildPaste(paste, file, target, options);
  if (options.target) return build(options.target);
  const inferred = inferTargetOfPaste(paste);
  return resolveSystem(inferred, await build(inferred.target), build);
}

async function assembleSources(sources: readonly ReadSource[], options: AssembleOptions): Promise<Assembled> {
  const build = async (target: TargetName): Promise<Assembled> => (await buildSources(sources, target, options)).result;
  if (options.target) return build(options.target);
  const files = sources.map(({ lines }) => lines);
  const inferred = inferTarget(files, 'separator');
  const first = await buildSources(sources, inferred.target, options);
  if (first.result.program && !first.hasSemicolonComments) return resolveSystem(inferred, first.result, build);
  // The text after each `;` was taken for evidence, and it may be a comment.
  const revised = inferTarget(files, 'comment');
  const second = revised.target === inferred.target ? first : await buildSources(sources, revised.target, options);
  const hasComments = first.hasSemicolonComments || second.hasSemicolonComments;
  return hasComments ? resolveSystem(revised, second.result, build) : first.result;
}

/** Makes a program from one text, which may be a pasted disassembly, or from several source files. */
export async function assemble(
  input: string | readonly SourceFile[],
  options: AssembleOptions = {},
): Promise<Assembled> {
  const sources: ReadSource[] = [];
  for (const file of typeof input === 'string' ? [{ name: UNNAMED_FILE, text: input }] : input) {
    const source = readSource(file);
    if (!('lines' in source)) return source;
    sources.push(source);
  }
  const paste = sources.length === 1 ? readPaste(sources[0].lines) : undefined;
  if (!paste) return assembleSources(sources, options);
  const asSource = paste.mayBeSource ? await assembleSources(sources, options) : undefined;
  return asSource?.program ? asSource : assemblePasted(paste, sources[0].name, options);
}
