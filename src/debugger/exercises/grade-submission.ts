// Runs a text against an exercise's cases, and describes the outcome. It is loaded on demand.
import { loadGrader, type FindingKind, type LaunchOptions, type CaseFailure } from '../../core/index.ts';
import { loadStrings, type Language } from '../../strings/index.ts';
import { assembleText, type LocalizedDiagnostic, type CompileOptions } from '../load-source.ts';
import type { SerializedLaunchOptions } from '../variant.ts';
import { loadMessages } from '../messages.ts';
import { getSuppliedText, type ExerciseSpec } from './exercise-spec.ts';

export interface CaseFeedback {
  text: string;
  finding?: { kind: FindingKind; title: string };
  /** The lines that it speaks of. */
  lines: number[];
}

export interface CaseReport {
  /** Empty if the case passed. */
  feedback: CaseFeedback[];
  /** What the stepper needs to run it again. Absent if it could not start. */
  replay?: Pick<CompileOptions, 'launchOptions' | 'debug'>;
}

export interface GradeReport {
  summary: string;
  /** One for each case, or none if the text does not assemble. */
  caseReports: CaseReport[];
  error?: LocalizedDiagnostic;
}

async function describeFailures(failures: CaseFailure[], language: Language): Promise<CaseFeedback[]> {
  const [{ findings, stops }, { grading }, { editor }] = await Promise.all([
    loadMessages(language),
    loadStrings(language, 'grading'),
    loadStrings(language, 'editor'),
  ]);
  const feedback = failures.map((failure): CaseFeedback => {
    if (failure.kind === 'launch') return { text: editor.cannotStart(stops.launchProblem(failure.problem)), lines: [] };
    if (failure.kind === 'stopped')
      return { text: stops.explain(failure.report), lines: failure.report.line ? [failure.report.line] : [] };
    if (failure.kind !== 'finding') return { text: grading.explain(failure), lines: [] };
    const { kind, line, causeLine } = failure.finding;
    return {
      text: findings.explain(failure.finding),
      finding: { kind, title: findings.title[kind] },
      lines: [causeLine, line],
    };
  });
  const onlyBreaksRules = feedback.length > 0 && feedback.every(({ finding }) => finding);
  return onlyBreaksRules ? [{ text: grading.rightButBroken, lines: [] }, ...feedback] : feedback;
}

function serializeLaunchOptions({ registers = {}, ...rest }: LaunchOptions): SerializedLaunchOptions {
  return {
    ...rest,
    registers: Object.fromEntries(Object.entries(registers).map(([name, value]) => [name, `${value}`])),
  };
}

export async function gradeSubmission(
  exercise: ExerciseSpec,
  text: string,
  pause?: () => Promise<unknown>,
): Promise<GradeReport> {
  const { language, task, cases } = exercise;
  const [{ program, errors, compiled }, { parseCases, gradeCase }, { grading }] = await Promise.all([
    assembleText(text, { ...exercise, supplied: getSuppliedText(exercise) }),
    loadGrader(),
    loadStrings(language, 'grading'),
  ]);
  if (!program) return { summary: grading.notAssembled(errors[0].line), caseReports: [], error: errors[0] };
  // The editor marks lines of the C, though a message counts those of the assembly, which the stepper shows.
  const toSourceLines = (feedback: CaseFeedback): CaseFeedback =>
    compiled
      ? { ...feedback, lines: feedback.lines.flatMap((line) => compiled.sourceLines[line - 1] || []) }
      : feedback;
  const caseReports: CaseReport[] = [];
  for (const testCase of parseCases(cases)) {
    const { failures, start, debug } = await gradeCase(program, task, testCase, pause);
    caseReports.push({
      feedback: (await describeFailures(failures, language)).map(toSourceLines),
      replay: start && { launchOptions: serializeLaunchOptions(start), debug },
    });
  }
  const passed = caseReports.filter(({ feedback }) => feedback.length === 0).length;
  return { summary: grading.tally(passed, caseReports.length), caseReports };
}
