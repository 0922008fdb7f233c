import { FLAGS_BIT } from '../machine/monitor.ts';
import { UNNAMED_FILE, type SourceLocation } from '../program/source-location.ts';
import { diagnoseReturn } from './bad-returns.ts';
import type { Finding } from './finding.ts';
import { diagnoseCalleeSaved } from './callee-saved.ts';
import { diagnoseCallerSaved, diagnoseFlags } from './caller-saved.ts';
import type { AnalysisContext, Diagnosis } from './analysis-context.ts';
import { describeOverflow, diagnoseBelowSp, diagnoseFault, diagnoseMisalignedCall } from './stack-misuse.ts';
import type { CandidateViolation } from './candidates.ts';
import { diagnoseUnnamedArgument } from './unnamed-arguments.ts';

function diagnoseCandidate(
  context: AnalysisContext,
  { kind, step, detail }: CandidateViolation,
): (Diagnosis | undefined)[] {
  switch (kind) {
    case 'bad-return':
      return [diagnoseReturn(context, step)];
    case 'saved-changed':
      return diagnoseCalleeSaved(context, step);
    case 'scratch-read':
      return [detail === FLAGS_BIT ? diagnoseFlags(context, step) : diagnoseCallerSaved(context, step, detail)];
    case 'below-sp':
      return [diagnoseBelowSp(context, step)];
    case 'misaligned-call':
      return [diagnoseMisalignedCall(context, step, detail)];
    case 'unnamed-argument':
      return [diagnoseUnnamedArgument(context, step, detail)];
    case 'stack-meets-code':
      return [describeOverflow(context, step)];
  }
}

/** One address can show faults with several causes. */
const MAX_CONFIRMATIONS = 4;

const BAD_RETURNS = new Set(['stack-unbalanced', 'return-address-overwritten', 'return-address-lost']);

/** Whether a finding only repeats an earlier one, or follows from it. */
function isRepetition(later: Finding, earlier: Finding): boolean {
  // After one return has gone astray, the rest cannot be held to account.
  if (BAD_RETURNS.has(later.kind) && BAD_RETURNS.has(earlier.kind)) return true;
  const register = (finding: Finding): string | undefined => ('register' in finding ? finding.register : undefined);
  const hasSameCause = later.causeFile === earlier.causeFile && later.causeLine === earlier.causeLine;
  return later.kind === earlier.kind && hasSameCause && register(later) === register(earlier);
}

/** Turns candidate violations into findings, each the first time it is asked about. */
export class FindingAnalyzer {
  readonly #context: AnalysisContext;
  readonly #findLocation: (address: number) => SourceLocation | undefined;
  readonly #diagnosed = new WeakMap<object, Finding[]>();

  constructor(context: AnalysisContext, findLocation: (address: number) => SourceLocation | undefined) {
    this.#context = context;
    this.#findLocation = findLocation;
  }

  /** Those that have shown so far, earliest first. */
  list(): Finding[] {
    const { history, machine, tracker } = this.#context;
    const hasCandidates = tracker.candidates.all.length > 0 || machine.stop?.kind === 'fault';
    return hasCandidates ? history.withRestoredState(() => this.#diagnoseAll()) : [];
  }

  #diagnoseAll(): Finding[] {
    const context = this.#context;
    const { steps, stop } = context.machine;
    const found: Finding[] = [];
    const confirmedCounts = new Map<string, number>();
    for (const candidate of context.tracker.candidates.all.filter(({ step }) => step < steps)) {
      const { kind, address, detail, step } = candidate;
      const key = kind === 'bad-return' ? kind : `${kind} ${address} ${detail}`;
      const confirmedCount = confirmedCounts.get(key) ?? 0;
      // Diagnosing a late step replays much of the run, and would only repeat a finding.
      if (confirmedCount >= (kind === 'bad-return' ? 1 : MAX_CONFIRMATIONS)) continue;
      const findings = this.#diagnoseOnce(candidate, step, () => diagnoseCandidate(context, candidate));
      confirmedCounts.set(key, confirmedCount + findings.length);
      found.push(...findings);
    }
    if (stop?.kind === 'fault') {
      found.push(...this.#diagnoseOnce(stop.trap, steps - 1, () => [diagnoseFault(context, steps - 1, stop.trap)]));
    }
    return found.filter((finding, index) => !found.slice(0, index).some((earlier) => isRepetition(finding, earlier)));
  }

  #diagnoseOnce(key: object, step: number, diagnose: () => (Diagnosis | undefined)[]): Finding[] {
    const known = this.#diagnosed.get(key);
    if (known?.every((finding) => finding.step === step)) return known;
    const findings = diagnose()
      .filter((diagnosis) => diagnosis !== undefined)
      .map(({ address, cause, ...detail }) => {
        const location = this.#findLocation(address) ?? this.#findLocation(cause) ?? { file: UNNAMED_FILE, line: 1 };
        const causeLocation = this.#findLocation(cause) ?? location;
        return {
          ...detail,
          step,
          // After a tail call, the function that returns is not the one that broke the promise.
          function: this.#context.getFunctionName(detail.kind === 'callee-saved-clobbered' ? cause : address),
          ...location,
          causeFile: causeLocation.file,
          causeLine: causeLocation.line,
        };
      });
    this.#diagnosed.set(key, findings);
    return findings;
  }
}
