import type { ConventionName } from '../abi/convention.ts';
import { TARGETS, type TargetName } from '../abi/targets.ts';
import type { Program } from '../program/program.ts';
import type { Finding } from '../calls/finding.ts';
import type { LaunchProblem } from '../session/entry.ts';
import { launch, type LaunchOptions } from '../session/launch.ts';
import type { Session } from '../session/session.ts';
import { describeStop, type StopReport } from '../session/stop-report.ts';
import type { DebugInfo } from '../program/debug-info.ts';
import { Caller, MissingLabel, type Call } from './caller.ts';
import type { Case } from './cases.ts';
import { compare, type Comparison } from './expectations.ts';
import { nameInputs } from './inputs.ts';
import { parseSignature } from './values.ts';

export { parseCases } from './cases.ts';

const MAX_CASE_STEPS = 1_000_000;
const STEPS_BETWEEN_PAUSES = 5000;
/** Small enough that runaway recursion overflows it within the steps allowed. */
const STACK_SIZE = 256 * 1024;

/** What the cases of one exercise share. */
export interface Task extends Pick<LaunchOptions, 'entry' | 'stackSize' | 'conventions'> {
  /** The prototype of the function to call. Without one, the whole program is run. */
  signature?: string;
  convention?: ConventionName;
}

/** One way in which a run fell short. */
export type CaseFailure =
  | ({ kind: 'wrong' } & Comparison)
  | { kind: 'finding'; finding: Finding }
  | { kind: 'stopped'; report: StopReport }
  | { kind: 'launch'; problem: LaunchProblem }
  | { kind: 'wrong-pop'; popped: number; expected: number }
  | { kind: 'step-limit'; steps: number }
  | { kind: 'overrun' | 'missing-label' | 'never-reached' | 'no-result-pointer'; name: string }
  | { kind: 'never-returned' | 'relies-on-junk' };

export interface Graded {
  /** Empty if the case passed. */
  failures: CaseFailure[];
  /** How to run it again. Absent if it could not start. */
  start?: LaunchOptions;
  /** Names for what the case put on the stack. */
  debug?: DebugInfo;
}

type Pause = () => Promise<unknown> | undefined;
type Raised = NonNullable<LaunchOptions['interrupts']>[number];

export function getFunctionName(signature: string, target: TargetName): string {
  return parseSignature(signature, TARGETS[target]).name;
}

/** Runs to the end, raising the case's interrupts in order. Returns those that it raised. */
async function run(session: Session, caller: Caller, { interrupts }: Case, pause: Pause): Promise<Raised[]> {
  const addresses = interrupts.map(({ label }) => caller.addressOf(label));
  const arrivals = new Map<number, number>();
  const raised: Raised[] = [];
  while (session.steps < MAX_CASE_STEPS) {
    const { pc } = session.machine;
    if (addresses.includes(pc)) arrivals.set(pc, (arrivals.get(pc) ?? 0) + 1);
    for (const { line, arrival } of interrupts.slice(raised.length)) {
      const hasCome = pc === addresses[raised.length] && (arrivals.get(pc) ?? 0) >= arrival;
      if (session.stop ? session.stop.kind !== 'waiting' : !hasCome) break;
      raised.push({ step: session.steps, line });
      session.interrupt(line);
    }
    if (session.stop) break;
    session.run(raised.length < interrupts.length ? 1 : STEPS_BETWEEN_PAUSES - (session.steps % STEPS_BETWEEN_PAUSES));
    if (session.steps % STEPS_BETWEEN_PAUSES === 0) await pause();
  }
  return raised;
}

/** The duties of a function that only its prototype reveals, so that no finding covers them. */
function checkReturn(
  session: Session,
  { prototype, placement, buffers, resultBuffer, stackPointer }: Call,
): CaseFailure[] {
  const { machine, tracker } = session;
  const failures = buffers.flatMap((buffer, index): CaseFailure[] =>
    buffer?.fence.bytes.some((byte, at) => machine.memory.peekValue(buffer.fence.address + at, 1) !== BigInt(byte))
      ? [{ kind: 'overrun', name: prototype.labels[index].name || `#${index + 1}` }]
      : [],
  );
  const { resultPointerEcho: echo, calleePops } = placement;
  if (echo && machine.get(echo) !== resultBuffer) failures.push({ kind: 'no-result-pointer', name: echo });
  const popped = tracker.sp - Number(stackPointer);
  if (popped !== calleePops && !session.findings().some(({ kind }) => kind === 'stack-unbalanced'))
    failures.push({ kind: 'wrong-pop', popped, expected: calleePops });
  return failures;
}

function checkFinalState(session: Session, caller: Caller, given: Case, raised: number): CaseFailure[] {
  const { machine, target, space, steps } = session;
  const { call } = caller;
  const report = describeStop(session);
  if (!report) return [{ kind: 'step-limit', steps }];
  const mayIdle = target.system === 'bare' && !call;
  if (report.stop.kind === 'fault' || (report.stop.kind !== 'exit' && !mayIdle)) return [{ kind: 'stopped', report }];
  if (call && machine.pc !== space.exitAddress) return [{ kind: 'never-returned' }];
  if (raised < given.interrupts.length) return [{ kind: 'never-reached', name: given.interrupts[raised].label }];
  const wrong = given.expectations
    .map((expectation) => ({ kind: 'wrong' as const, ...compare(session, caller, expectation) }))
    .filter(({ actual, expected }) => actual !== expected);
  return [...wrong, ...(call ? checkReturn(session, call) : [])];
}

async function runCase(program: Program, task: Task, given: Case, junk: boolean, pause: Pause): Promise<Graded> {
  const { signature, convention, stackSize = STACK_SIZE } = task;
  const entry = task.entry ?? (signature && getFunctionName(signature, program.target));
  const conventions = { ...task.conventions };
  for (const name of entry && convention ? [entry, `_${entry}`] : []) conventions[name] = convention as ConventionName;
  const fresh = await launch(program, { entry, stackSize, conventions });
  if (!fresh.session) return { failures: [{ kind: 'launch', problem: fresh.problem }] };
  const caller = new Caller(fresh.session, signature, given, junk);
  const start = {
    entry,
    stackSize,
    conventions,
    registers: Object.fromEntries(caller.registers),
    memory: caller.memory,
  };
  const { session, problem } = await launch(program, start);
  if (!session) return { failures: [{ kind: 'launch', problem }] };
  const interrupts = await run(session, caller, given, pause);
  const atEnd = checkFinalState(session, caller, given, interrupts.length);
  const findings = session.findings().map((finding): CaseFailure => ({ kind: 'finding', finding }));
  return {
    failures: [...findings, ...atEnd],
    start: { ...start, interrupts },
    debug: caller.call && nameInputs(session, caller.call),
  };
}

/** Runs one case under the findings. `pause` is awaited every few thousand steps, so that a page can stay alive. */
export async function gradeCase(
  program: Program,
  task: Task,
  given: Case,
  pause: Pause = () => undefined,
): Promise<Graded> {
  try {
    const graded = await runCase(program, task, given, true, pause);
    if (graded.failures.length > 0 && (await runCase(program, task, given, false, pause)).failures.length === 0)
      graded.failures.push({ kind: 'relies-on-junk' });
    return graded;
  } catch (thrown) {
    if (thrown instanceof MissingLabel) return { failures: [{ kind: 'missing-label', name: thrown.message }] };
    throw thrown;
  }
}
