// What GCC and Clang make of the test programs, and how our compiler is compared with them.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { brotliDecompressSync } from 'node:zlib';
import {
  buildProgram,
  compileC,
  isCFile,
  launch,
  type DebugInfo,
  type SourceFile,
  type TargetName,
} from '../../../index.ts';
import type { Result } from '../../../testing/compiled-programs.ts';
import { show } from '../../../testing/show.ts';

export const RECORDING = new URL('../fixtures/recording.json.br', import.meta.url);
const STEP_LIMIT = 20_000_000;

/** For each function, `name@offset` for each of its variables. */
export type FrameOffsets = Record<string, string>;

export interface RecordedSeed extends Result {
  seed: number;
  sourceHash: string;
  /** Clang's assembly for the half of the program that `getOtherPart` names. */
  halves: Partial<Record<TargetName, string>>;
}

export interface RecordedFrames extends SourceFile {
  offsets: Partial<Record<TargetName, FrameOffsets>>;
}

export interface Recording {
  compilers: string[];
  seeds: RecordedSeed[];
  /** The files of fixtures/programs. */
  programs: (Result & { name: string; sourceHash: string })[];
  frames: RecordedFrames[];
}

export function readRecording(): Recording {
  return JSON.parse(brotliDecompressSync(readFileSync(RECORDING)).toString()) as Recording;
}

export function readPrograms(): SourceFile[] {
  const directory = new URL('../fixtures/programs/', import.meta.url);
  const readText = (name: string): string => readFileSync(new URL(name, directory), 'utf8').replaceAll('\r', '');
  return readdirSync(directory)
    .sort()
    .map((name) => ({ name, text: readText(name) }));
}

export function hashSource(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 16);
}

/** The half of a generated program that `compiler` builds. Ours has `main` for every other seed. */
export function selectHalf(source: string, seed: number, compiler: 'ours' | 'clang'): string {
  return `#define PART ${1 + ((seed + Number(compiler === 'ours')) % 2)}\n${source}`;
}

/** Leaves out what is not in the frame but only pointed at from it, such as a variable-length array. */
export function listFrameOffsets({ functions }: DebugInfo): FrameOffsets {
  const entries = Object.entries(functions).map(([symbol, variables]) => {
    const placed = variables.filter(({ name, frameOffset }) => frameOffset !== undefined && !name.startsWith('&'));
    return [
      symbol,
      placed
        .map(({ name, frameOffset }) => `${name}@${frameOffset}`)
        .sort()
        .join(' '),
    ];
  });
  return Object.fromEntries(entries.filter(([, offsets]) => offsets !== '')) as FrameOffsets;
}

export interface FrameComparison {
  name: string;
  ours: string | undefined;
  clang: string;
}

/** Returns nothing for a source that our compiler refuses. The book compiles its listings with `-fno-pie`. */
export async function compareFrames(
  source: SourceFile,
  target: TargetName,
  expected: FrameOffsets,
): Promise<FrameComparison[]> {
  const { unit } = await compileC(source, { target, isPositionIndependent: false });
  if (!unit) return [];
  const offsets = listFrameOffsets(unit.debug);
  return Object.entries(expected).map(([symbol, clang]) => ({
    name: `${source.name} ${symbol}`,
    ours: offsets[symbol],
    clang,
  }));
}

/** Runs `sources` in the emulator. A diagnostic, a fault or a finding that involves the C is returned as a string. */
export async function runSources(
  sources: readonly SourceFile[],
  options: Parameters<typeof buildProgram>[1],
): Promise<Result | string> {
  const { program, diagnostics, cDiagnostics } = await buildProgram(sources, options);
  if (!program) return show([...cDiagnostics, ...diagnostics].slice(0, 3));
  const { session, problem } = await launch(program);
  if (!session) return show(problem);
  session.run(STEP_LIMIT);
  const { stop, machine, symbolIndex } = session;
  const finding = session.findings().find(({ file, causeFile }) => isCFile(file) || isCFile(causeFile));
  if (finding) return show(finding);
  if (stop?.kind !== 'exit') return `${show(stop ?? 'step limit')} at ${show(symbolIndex.findLocation(machine.pc))}`;
  return { stdout: machine.output.text('stdout'), exitCode: stop.code };
}
