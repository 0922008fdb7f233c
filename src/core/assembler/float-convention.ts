// ARMv7 code passes floats to the library in VFP's registers or in the core's. Where no directive says which, the
// registers that it fills before such a call, and reads after it, do.
import { getConvention } from '../abi/symbol-convention.ts';
import type { ConventionName } from '../abi/convention.ts';
import { getFloatConventions } from '../abi/infer-target.ts';
import { assignArgumentLocations } from '../abi/assign-locations.ts';
import type { ValueLocation } from '../abi/call-layout.ts';
import { TARGETS } from '../abi/targets.ts';
import { DOUBLE, type Signature } from '../abi/types.ts';
import { loadArchitecture } from '../isa/load.ts';
import { Flow, listStateWords, type FlowStep } from './flow.ts';
import type { Program } from '../program/program.ts';

/** The registers that a call uses under one convention, and not under the other. */
interface FloatAbiEvidence {
  parameters: string[];
  result: string[];
}

/** What a pointer to a library function is taken to point at. */
const THROUGH_POINTER: Signature = { result: DOUBLE, parameters: [DOUBLE] };

function listRegisters(values: readonly (ValueLocation | undefined)[]): string[] {
  return values.flatMap((value) => value?.pieces ?? []).flatMap((piece) => ('register' in piece ? piece.register : []));
}

function collectEvidence(
  program: Program,
  name: string,
  signature: Signature,
  pair: ConventionName[],
): FloatAbiEvidence {
  const [own, other] = pair.map((convention) => {
    const target = { ...TARGETS[program.target], convention };
    return assignArgumentLocations(target, signature, getConvention(name, target));
  });
  const only = (mine: string[], theirs: string[]): string[] => mine.filter((register) => !theirs.includes(register));
  return {
    parameters: only(listRegisters(own.parameters), listRegisters(other.parameters)),
    result: only(listRegisters([own.result]), listRegisters([other.result])),
  };
}

/** The state words that a call would take its arguments from, and leave its result in. */
type Expectation = (call: FlowStep) => Record<keyof FloatAbiEvidence, number[]> | undefined;

function readsResult(flow: Flow, expected: Expectation): boolean {
  return [...flow.steps.values()].some(
    (step) =>
      step.ir.transfer?.kind === 'call' &&
      expected(step)?.result.some((word) => flow.follow(word, step.ir.next, false).isRead),
  );
}

/** Whether an instruction makes a value that serves no purpose, unless it is an argument. */
function passesArgument(flow: Flow, expected: Expectation): boolean {
  const required = new Set([...flow.steps.values()].flatMap((step) => expected(step)?.parameters ?? []));
  return [...flow.steps.values()].some(({ writes, ir }) => {
    if (ir.transfer || !writes.some((word) => required.has(word))) return false;
    const livenessByRegister = writes.map((word) => ({ word, ...flow.follow(word, ir.next, true) }));
    const isPassed = ({ word, calls, escapes }: (typeof livenessByRegister)[number]): boolean =>
      !escapes && calls.length > 0 && calls.every((call) => expected(call)?.parameters.includes(word));
    return !livenessByRegister.some(({ isRead }) => isRead) && livenessByRegister.some(isPassed);
  });
}

/** Undefined if it makes no difference to the library. */
async function inferFromCalls(
  program: Program,
  pair: ConventionName[],
): Promise<ConventionName | 'unknown' | undefined> {
  const { loadImportSignatures } = await import('../libc/index.ts');
  const functions = (await loadImportSignatures(program)).filter(({ name, signature }) =>
    Object.values(collectEvidence(program, name, signature, pair)).some((registers: string[]) => registers.length > 0),
  );
  if (functions.length === 0) return undefined;
  const architecture = await loadArchitecture(TARGETS[program.target].architecture);
  const flow = new Flow(program, architecture);
  const words = (names: string[]): number[] =>
    names.flatMap((name) => listStateWords(architecture.registers.get(name)));
  const shows = (
    order: ConventionName[],
    callees: { name: string; signature: Signature; address?: number }[],
  ): boolean => {
    const byAddress = new Map(
      callees.map(({ name, signature, address }) => {
        const { parameters, result } = collectEvidence(program, name, signature, order);
        // Under either convention, the first core register also carries integers.
        const telling = address === undefined && order !== pair ? 1 : 0;
        return [address, { parameters: telling ? [] : words(parameters), result: words(result.slice(telling)) }];
      }),
    );
    const expected: Expectation = ({ ir, target }) => ir.transfer && byAddress.get(target);
    return readsResult(flow, expected) || passesArgument(flow, expected);
  };
  // A core register may be written for other reasons, so VFP's have the first say.
  for (const callees of [functions, [{ name: '', signature: THROUGH_POINTER }]]) {
    const shown = [pair, pair.toReversed()].find((order) => shows(order, callees));
    if (shown) return shown[0];
  }
  return 'unknown';
}

/** Gives a program the convention that its text `declared`, or else the one that its calls show. */
export async function inferFloatAbi(program: Program, declared: ConventionName | undefined): Promise<void> {
  const target = TARGETS[program.target];
  const pair = getFloatConventions(target);
  const convention = declared ?? (pair && program.imports.length > 0 ? await inferFromCalls(program, pair) : undefined);
  if (convention === 'unknown') program.floatsUnplaced = true;
  else if (convention && convention !== target.convention) program.convention = convention;
}
