import {
  describeStop,
  findUnhandledException,
  formatHex,
  reportInference,
  type InferenceReport,
  type Session,
} from '../../core/index.ts';
import { findings } from '../../strings/en/findings.ts';
import { stops } from '../../strings/en/stops.ts';

/** What the user chose, and which was therefore not inferred. */
export type Overrides = Parameters<typeof reportInference>[1];

/** The object that `run --json` prints. */
export interface Report {
  stop: 'exit' | 'fault' | 'endless-loop' | 'step-limit';
  exitCode: number | null;
  steps: number;
  stdout: string;
  stderr: string;
  /** Printed by the program, and still in the library's buffers. */
  unflushed: string;
  registers: Record<string, string>;
  findings: { kind: string; file: string; line: number; causeFile: string; causeLine: number; message: string }[];
  message: string;
  file?: string;
  line?: number;
  inferred: InferenceReport;
}

function readGeneralRegisters({ machine }: Session): Record<string, string> {
  const { registers, pcName, composites = {} } = machine.architecture;
  const values: [string, bigint][] = [
    ...registers.physical
      .filter(({ group }) => group === 'general')
      .map(({ name }): [string, bigint] => [name, machine.get(name)]),
    [pcName, machine.exactPc],
    ...Object.entries(composites).map(([name, compose]): [string, bigint] => [name, compose(machine.processor)]),
  ];
  return Object.fromEntries(values.map(([name, value]) => [name, formatHex(value)]));
}

export function buildReport(session: Session, options: Overrides): Report {
  const { stop, steps, machine } = session;
  const stopped = describeStop(session);
  const location = stop?.kind === 'exit' ? undefined : (stopped ?? session.symbolIndex.findLocation(machine.pc));
  return {
    // Nobody is there to raise an interrupt, so a waiting processor would use up its steps.
    stop: !stop || stop.kind === 'waiting' ? 'step-limit' : stop.kind,
    exitCode: stop?.kind === 'exit' ? stop.code : null,
    steps,
    stdout: machine.output.text('stdout'),
    stderr: machine.output.text('stderr'),
    unflushed: new TextDecoder().decode(session.getUnflushedOutput()),
    registers: readGeneralRegisters(session),
    findings: session.findings().map((finding) => {
      const { kind, file, line, causeFile, causeLine } = finding;
      return { kind, file, line, causeFile, causeLine, message: findings.explain(finding) };
    }),
    message: stopped ? stops.explain(stopped) : stops.stepLimit(steps, findUnhandledException(session)),
    file: location?.file,
    line: location?.line,
    inferred: reportInference(session, options),
  };
}
