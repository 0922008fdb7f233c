// The format of `<architecture>.recorded.txt`. A line has four fields, separated by tabs:
//
//   push %rax ⇥ 50 ⇥ seed=5e1 rax=2a ⇥ rsp=200007f8 @200007f8=2a00000000000000
//
// They are the text, its bytes, what was given and what changed. Numbers are hexadecimal, `@` marks bytes in memory,
// and `?` an undefined value. `pc` appears if control did not fall through. An encoding-only line has no last field.
import type { ArchitectureName } from '../../abi/targets.ts';
import type { Sample, SampleSet } from './sample.ts';
import type { Given, Patch, RegisterValues } from './state.ts';

export interface Outcome {
  registers: RegisterValues;
  memory: Patch[];
  undefined: readonly string[];
  /** Where control went, unless it fell through. */
  pc?: bigint;
  /** The signal that the sample itself raised, such as SIGFPE. */
  signal?: string;
}

export interface Recording {
  lines: string[];
  mode: Sample['mode'];
  bytes: Uint8Array;
  given: Given;
  outcome?: Outcome;
}

const DIRECTORIES: Record<ArchitectureName, string> = { 'x86-64': 'x86', i386: 'x86', arm64: 'arm64', armv7: 'armv7' };

export const ARCHITECTURES = Object.keys(DIRECTORIES) as ArchitectureName[];

export function getRecordingUrl(architecture: ArchitectureName): URL {
  return new URL(`../${DIRECTORIES[architecture]}/${architecture}.recorded.txt`, import.meta.url);
}

export async function loadSampleSet(architecture: ArchitectureName): Promise<SampleSet> {
  const module = (await import(`../${DIRECTORIES[architecture]}/samples.ts`)) as {
    sampleSet(architecture: ArchitectureName): SampleSet;
  };
  return module.sampleSet(architecture);
}

function formatValues({ registers, memory }: Pick<Given, 'registers' | 'memory'>): string[] {
  return [
    ...Object.entries(registers).map(([name, value]) => `${name}=${value.toString(16)}`),
    ...memory.map(({ address, bytes }) => `@${address.toString(16)}=${bytes.toHex()}`),
  ];
}

export function formatRecording({ lines, mode, bytes, given, outcome }: Recording): string {
  const inputs = outcome ? [`seed=${given.seed.toString(16)}`, ...formatValues(given)] : [];
  const fields = [[lines.join('; ')], [bytes.toHex()], [mode && `mode=${mode}`, ...inputs]];
  if (outcome) {
    const { pc, signal } = outcome;
    const unknown = outcome.undefined.map((name) => `${name}=?`);
    const control = [pc === undefined ? '' : `pc=${pc.toString(16)}`, signal && `signal=${signal}`];
    fields.push([...formatValues(outcome), ...unknown, ...control]);
  }
  return fields.map((words) => words.filter(Boolean).join(' ') || '-').join('\t');
}

function parsePairs(field: string): Record<string, string | undefined> {
  return Object.fromEntries(field.split(' ').map((pair) => pair.split('=') as [string, string?]));
}

function parseValues(pairs: Record<string, string | undefined>): Omit<Outcome, 'pc' | 'signal'> {
  const values = { registers: {} as RegisterValues, memory: [] as Patch[], undefined: [] as string[] };
  for (const [name, text] of Object.entries(pairs)) {
    if (text === undefined) continue;
    if (text === '?') values.undefined.push(name);
    else if (name[0] === '@')
      values.memory.push({ address: parseInt(name.slice(1), 16), bytes: Uint8Array.fromHex(text) });
    else values.registers[name] = BigInt(`0x${text}`);
  }
  return values;
}

function parseOutcome(field: string): Outcome {
  const { pc, signal, ...changed } = parsePairs(field);
  return { ...parseValues(changed), pc: pc === undefined ? undefined : BigInt(`0x${pc}`), signal };
}

export function parseRecordings(file: string): Recording[] {
  const records = file.split(/\r?\n/).filter((line) => line && !line.startsWith('#'));
  return records.map((record) => {
    const [text, bytes, inputs, outputs] = record.split('\t');
    const { seed = '0', mode, ...overrides } = parsePairs(inputs);
    return {
      lines: text.split('; '),
      mode: mode as Sample['mode'],
      bytes: Uint8Array.fromHex(bytes),
      given: { seed: parseInt(seed, 16), ...parseValues(overrides) },
      outcome: outputs ? parseOutcome(outputs) : undefined,
    };
  });
}
