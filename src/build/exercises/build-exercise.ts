import type { z } from 'astro/zod';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isConventionName, loadGrader, TARGETS, type ConventionName, type TargetName } from '../../core/index.ts';
import { DEFAULT_LANGUAGE, type Language } from '../../strings/index.ts';
import { joinTokenLines, type ExerciseSpec } from '../../debugger/exercises/exercise-spec.ts';
import { gradeSubmission } from '../../debugger/exercises/grade-submission.ts';
import type { Token } from '../../debugger/highlight.ts';
import { DEFAULT_C_FLAGS } from '../../debugger/variant.ts';
import { loadHighlighter } from '../listings/shiki.ts';
import { LISTINGS_DIRECTORY, resolveTarget } from '../listings/sources.ts';
import { fail } from '../listings/spec.ts';
import type { Exercise, SCHEMAS } from './spec.ts';

type Spec = Exercise<z.infer<typeof SCHEMAS.code>>;

/** The first thing wrong with a text, as `file:line: message`, or undefined if it passes. It must assemble. */
async function findFirstFailure(exercise: ExerciseSpec, file: string, lines: Token[][]): Promise<string | undefined> {
  const { caseReports, error } = await gradeSubmission(
    { ...exercise, language: DEFAULT_LANGUAGE },
    joinTokenLines(lines),
  );
  if (error) throw new Error(`${file}:${error.line}: ${error.message}`);
  const index = caseReports.findIndex(({ feedback }) => feedback.length > 0);
  if (index < 0) return undefined;
  const { feedback } = caseReports[index];
  const line = feedback.flatMap((remark) => remark.lines)[0] ?? 1;
  return `${file}:${line}: case ${index + 1} fails. ${feedback.map((remark) => remark.text).join(' ')}`;
}

async function build(
  spec: Spec,
  language: Language,
): Promise<{ exercise: ExerciseSpec; starter: Token[][]; solution: Token[][] }> {
  const target = resolveTarget(spec) as TargetName;
  const extension = existsSync(join(LISTINGS_DIRECTORY, `${spec.src}.starter.c`)) ? 'c' : 's';
  const [highlightAssembly, highlightC] = await Promise.all([loadHighlighter(TARGETS[target]), loadHighlighter('c')]);
  const read = (path: string): Token[][] => {
    if (!existsSync(path)) throw new Error(`there is no ${path}`);
    return (path.endsWith('.c') ? highlightC : highlightAssembly)(readFileSync(path, 'utf8').trimEnd());
  };
  const convention = (name: string): ConventionName => {
    if (isConventionName(name)) return name;
    throw new Error(`no convention is named ${name}`);
  };
  const { parseCases, getFunctionName } = await loadGrader();
  const { name, signature, entry, stack, cases, show } = spec;
  const callee = signature && getFunctionName(signature, target);
  const exercise: ExerciseSpec = {
    name,
    language,
    target,
    cases,
    show,
    task: {
      signature,
      entry,
      stackSize: stack,
      convention: spec.convention === undefined ? undefined : convention(spec.convention),
      conventions: Object.fromEntries(
        Object.entries(spec.conventions).map(([symbol, own]) => [symbol, convention(own)]),
      ),
    },
    captions: parseCases(cases).map(({ inputText, expected: required }) => ({
      input: callee ? `${callee}(${inputText})` : inputText,
      expected: required,
    })),
    cBuild: extension === 'c' ? { flags: DEFAULT_C_FLAGS } : undefined,
    support: spec.with === undefined ? undefined : read(join(LISTINGS_DIRECTORY, spec.with)),
  };
  const [starterFile, solutionFile] = ['starter', 'solution'].map((kind) =>
    join(LISTINGS_DIRECTORY, `${spec.src}.${kind}.${extension}`),
  );
  const [starter, solution] = [read(starterFile), read(solutionFile)];
  // A translation shares its original's files and cases, so the original's page proves it.
  if (language !== DEFAULT_LANGUAGE) return { exercise, starter, solution };
  const failure = await findFirstFailure(exercise, solutionFile, solution);
  if (failure) throw new Error(failure);
  if (!(await findFirstFailure(exercise, starterFile, starter)))
    throw new Error(`${starterFile}:1: the starter already passes every case`);
  return { exercise, starter, solution };
}

/** Reads a code exercise, and proves that its solution passes and its starter fails. */
export function buildExercise(spec: Spec, language: Language): ReturnType<typeof build> {
  return build(spec, language).catch((error: Error) => fail(spec, error.message));
}
