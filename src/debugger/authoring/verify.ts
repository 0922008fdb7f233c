import { describeStop, parseInteger, type FindingKind, type Session, type Stop } from '../../core/index.ts';
import { findings } from '../../strings/en/findings.ts';
import { stops } from '../../strings/en/stops.ts';

/** What a listing's author declares about the end of its run. */
export interface Expectations {
  stop: Stop['kind'];
  exit?: number;
  output?: string;
  /** By register. */
  result: Record<string, string>;
  finding: FindingKind[];
}

/** Runs a listing to its end, and lists the ways in which it does not do what it declares. */
export function findMismatches(session: Session, declared: Expectations): string[] {
  session.run();
  const { stop, machine } = session;
  const report = describeStop(session);
  const mismatches: string[] = [];
  if (stop?.kind !== declared.stop)
    mismatches.push(
      `it should stop with ${declared.stop}. ${report ? stops.explain(report) : stops.stepLimit(session.steps)}`,
    );
  const declaresEnd =
    declared.exit !== undefined || declared.output !== undefined || Object.keys(declared.result).length > 0;
  if (declared.stop === 'exit' && !declaresEnd)
    mismatches.push('it must declare its `exit` code, `result` or `output`');
  if (declared.exit !== undefined && stop?.kind === 'exit' && stop.code !== declared.exit)
    mismatches.push(`it exits with ${stop.code}, not ${declared.exit}`);
  const output = machine.output.text('stdout');
  if (output !== (declared.output ?? ''))
    mismatches.push(`it prints ${JSON.stringify(output)}, not ${JSON.stringify(declared.output ?? '')}`);
  for (const [name, text] of Object.entries(declared.result)) {
    const expected = BigInt.asUintN(machine.register(name).bits, parseInteger(text) ?? 0n);
    if (parseInteger(text) === undefined || machine.get(name) !== expected)
      mismatches.push(`it leaves ${machine.get(name)} in ${name}, not ${text}`);
  }
  const found = session.findings();
  for (const finding of found) {
    if (!declared.finding.includes(finding.kind))
      mismatches.push(`it does not declare ${finding.kind}: ${findings.explain(finding)}`);
  }
  for (const kind of declared.finding)
    if (!found.some((finding) => finding.kind === kind)) mismatches.push(`it gives no ${kind}`);
  return mismatches;
}
