import type { Report } from '../debugger/batch/report.ts';
import { describeInference } from '../strings/en/inference.ts';
import { stops } from '../strings/en/stops.ts';

/** The findings and the end of the run, as lines for a person. */
export function formatSummary(file: string, result: Report): string {
  const lines = result.findings.flatMap(({ file, line, causeFile, causeLine, kind, message }) => [
    `${file}:${line}: ${kind}: ${message}`,
    ...(causeFile === file ? [] : [`${causeFile}:${causeLine}: note: the cause, line ${causeLine}, is in this file.`]),
  ]);
  const inference = describeInference(result.inferred);
  if (inference) lines.push(`${file}: ${inference}`);
  const where = result.line === undefined ? file : `${result.file}:${result.line}`;
  const count =
    result.stop === 'step-limit'
      ? ''
      : ` (${result.steps.toLocaleString('en')} ${result.steps === 1 ? 'step' : 'steps'})`;
  const isLost = result.stop === 'exit' || result.stop === 'fault';
  if (result.unflushed) lines.push(`${file}: ${stops.describeUnflushed(isLost)}: ${JSON.stringify(result.unflushed)}`);
  return [...lines, `${where}: ${result.message}${count}`, ''].join('\n');
}
