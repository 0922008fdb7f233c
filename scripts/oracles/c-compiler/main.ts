// c-compiler record [results]              records what GCC and Clang make of the test programs
// c-compiler check FIRST COUNT [TARGET...] tries other seeds in the emulator, and with the real assemblers and linkers
// c-compiler offsets FIRST COUNT [FILE...] compares frames with Clang's, in the book, the test programs, seeds and FILEs
import { writeFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { brotliCompressSync } from 'node:zlib';
import { generateProgram } from '../../../src/core/c/codegen/testing/generate-program.ts';
import {
  hashSource,
  readPrograms,
  readRecording,
  RECORDING,
  runSources,
  selectHalf,
} from '../../../src/core/c/codegen/testing/recording.ts';
import type { RecordedSeed, Recording } from '../../../src/core/c/codegen/testing/recording.ts';
import { compileC, type SourceFile, type TargetName } from '../../../src/core/index.ts';
import type { Result } from '../../../src/core/testing/compiled-programs.ts';
import { CLANG } from '../../listings/compilers.ts';
import { getVersion } from '../toolchains.ts';
import { listFrameSources, printAgreement, recordFrames } from './offsets.ts';
import { assembleForReal, compileWithClang, LINUX_TARGETS, runForReal, TARGET_NAMES } from './toolchain.ts';

const RECORDED_SEED_COUNT = 3;

function listSeeds(first: number, length: number): number[] {
  return Array.from({ length }, (_, index) => first + index);
}

/** The result on which GCC and Clang agree, on every Linux target. */
function recordResult({ name: sourceName, text }: SourceFile): Result & { sourceHash: string } {
  const results = LINUX_TARGETS.flatMap((target) =>
    ['gcc.c', 'clang.c'].map((name) => runForReal([{ name, text }], target)),
  );
  if (results.some((result) => !isDeepStrictEqual(result, results[0])))
    throw new Error(`The compilers disagree on ${sourceName}`);
  return { sourceHash: hashSource(text), ...results[0] };
}

function recordSeed(seed: number): RecordedSeed {
  const text = generateProgram(seed);
  const halves = TARGET_NAMES.map((target) => [target, compileWithClang(selectHalf(text, seed, 'clang'), target)]);
  return {
    seed,
    ...recordResult({ name: `seed ${seed}`, text }),
    halves: Object.fromEntries(halves) as RecordedSeed['halves'],
  };
}

/** Reading Clang's DWARF takes minutes, so `keepsFrames` leaves those answers as they are. */
function record(keepsFrames: boolean): void {
  const recording: Recording = {
    compilers: ['gcc', CLANG].map(getVersion),
    seeds: listSeeds(1, RECORDED_SEED_COUNT).map(recordSeed),
    programs: readPrograms().map((source) => ({ name: source.name, ...recordResult(source) })),
    frames: keepsFrames ? readRecording().frames : Object.values(listFrameSources([], [])).flatMap(recordFrames),
  };
  writeFileSync(RECORDING, brotliCompressSync(JSON.stringify(recording)));
}

/** Returns each way of running the program of `seed`, with what it gave. */
async function runEveryWay(seed: number, target: TargetName): Promise<Record<string, Result | string>> {
  const text = generateProgram(seed);
  const options = { target, hasStackProtector: seed % 3 === 0, hasRedZone: seed % 5 !== 0 };
  const ours = { name: 'ours.c', text: selectHalf(text, seed, 'ours') };
  const clangHalf = selectHalf(text, seed, 'clang');
  const { unit } = await compileC(ours, options);
  if (!unit) return { compiler: await runSources([ours], options) };
  assembleForReal(unit.assembly, target);
  const real = [
    { name: 'ours.s', text: unit.assembly },
    { name: 'clang.c', text: clangHalf },
  ];
  return {
    emulator: await runSources([{ name: 'whole.c', text }], { ...options, isPositionIndependent: seed % 4 < 2 }),
    ...(LINUX_TARGETS.includes(target)
      ? { 'linked with Clang': runForReal(real, target) }
      : {
          'with Clang in the emulator': await runSources(
            [ours, { name: 'clang.s', text: compileWithClang(clangHalf, target) }],
            options,
          ),
        }),
  };
}

async function check(seeds: readonly number[], targets: readonly TargetName[]): Promise<void> {
  let failureCount = 0;
  for (const seed of seeds) {
    const expected = runForReal([{ name: 'gcc.c', text: generateProgram(seed) }], 'x86-64-linux');
    for (const target of targets) {
      const results = await runEveryWay(seed, target).catch((error: Error) => ({ error: String(error.stack) }));
      const failures = Object.entries(results).filter(([, result]) => !isDeepStrictEqual(result, expected));
      for (const [way, result] of failures)
        console.log(`seed ${seed}, ${target}, ${way}: ${JSON.stringify(result).slice(0, 400)}`);
      if (failures.length > 0) failureCount++;
    }
  }
  const total = seeds.length * targets.length;
  console.log(`${total - failureCount} of ${total} give the real result`);
  if (failureCount > 0) process.exitCode = 1;
}

export async function main([action, first, count, ...rest]: string[]): Promise<void> {
  const seeds = listSeeds(Number(first), Number(count));
  if (action === 'record') record(first === 'results');
  else if (action === 'check') await check(seeds, rest.length > 0 ? (rest as TargetName[]) : TARGET_NAMES);
  else if (action === 'offsets') await printAgreement(listFrameSources(seeds, rest));
  else
    throw new Error(
      'usage: c-compiler record [results] | check FIRST COUNT [TARGET...] | offsets FIRST COUNT [FILE...]',
    );
}
