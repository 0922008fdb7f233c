import type { ArchitectureName } from '../../../src/core/abi/targets.ts';
import { toLittleEndian } from '../../../src/core/bytes.ts';
import type { Outcome, Recording } from '../../../src/core/isa/testing/recording.ts';
import { CODE, type Sample } from '../../../src/core/isa/testing/sample.ts';
import { listChanges, OBSERVED, createStartingState, type Given } from '../../../src/core/isa/testing/state.ts';
import { Random } from '../../../src/core/testing/random.ts';
import { assembleForReal } from './assemble.ts';
import { executeForReal, type End } from './execute.ts';

export interface Recorded {
  recordings: Recording[];
  /** The samples that only llvm-mc accepts. */
  fromLlvm: string[];
  /** Why each sample that is left out was left out. */
  failures: string[];
}

function getTitle({ text, mode }: Sample): string {
  return text.replaceAll('\n', '; ') + (mode ? ` (${mode})` : '');
}

function getInputs(architecture: ArchitectureName, sample: Sample, seed: number): Given {
  const overrides = { ...(sample.mode === 'thumb' && { thumb: 1 }), ...sample.registers };
  const registers = Object.entries(overrides).map(([name, value]): [string, bigint] => {
    const register = OBSERVED[architecture].find((observed) => observed.name === name);
    if (!register) throw new Error(`${getTitle(sample)} sets ${name}, which is not among the registers in sample.ts`);
    return [name, BigInt.asUintN(register.bits, BigInt(value))];
  });
  const memory = (sample.memory ?? []).map(({ address, size, value }) => ({
    address,
    bytes: toLittleEndian(BigInt(value), size),
  }));
  return { seed, registers: Object.fromEntries(registers), memory };
}

function getOutcome(architecture: ArchitectureName, sample: Sample, { given, bytes }: Recording, end: End): Outcome {
  const { registers, memory } = listChanges(createStartingState(architecture, given), end.state);
  const unknown = sample.undefined ?? [];
  const next = BigInt(CODE + bytes.length);
  // x86 reports a breakpoint after the instruction, and every other trap at it.
  const trapped = (end.pc >= CODE && end.pc < next) || end.signal === 'SIGTRAP';
  return {
    registers: Object.fromEntries(Object.entries(registers).filter(([name]) => !unknown.includes(name))),
    memory,
    undefined: unknown,
    ...(trapped ? { signal: end.signal } : end.pc !== next && { pc: end.pc }),
  };
}

export function record(architecture: ArchitectureName, samples: Sample[]): Recorded {
  const gnu = assembleForReal(architecture, samples, 'gnu');
  const refused = [...gnu.rejections].filter(([, message]) => /^error/i.test(message)).map(([sample]) => sample);
  const llvm = assembleForReal(architecture, refused, 'llvm');
  const seeds = new Random(2);
  const failures: string[] = [];
  const recordings = new Map<Sample, Recording>();
  for (const sample of samples) {
    const given = getInputs(architecture, sample, seeds.below(0x100000));
    const bytes = gnu.bytes.get(sample) ?? llvm.bytes.get(sample);
    const lines = sample.text.split('\n').map((line) => line.trim().replace(/\s+/g, ' '));
    if (bytes) recordings.set(sample, { lines, mode: sample.mode, bytes, given });
    else failures.push(`${getTitle(sample)}: ${gnu.rejections.get(sample)}`);
  }

  const runnable = [...recordings].filter(([sample]) => !sample.encodingOnly);
  const starts = runnable.map(([, { bytes, given }]) => ({ bytes, state: createStartingState(architecture, given) }));
  const ends = executeForReal(architecture, starts);
  if (ends.length < starts.length) throw new Error(`The runner died at ${getTitle(runnable[ends.length][0])}`);
  runnable.forEach(([sample, recording], index) => {
    recording.outcome = getOutcome(architecture, sample, recording, ends[index]);
    if (ends[index].signal !== 'SIGALRM') return;
    failures.push(`${getTitle(sample)}: it never ends`);
    recordings.delete(sample);
  });
  return { recordings: [...recordings.values()], fromLlvm: [...llvm.bytes.keys()].map(getTitle), failures };
}
