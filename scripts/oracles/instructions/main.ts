import { writeFileSync } from 'node:fs';
import type { ArchitectureName } from '../../../src/core/abi/targets.ts';
import {
  ARCHITECTURES,
  formatRecording,
  loadSampleSet,
  getRecordingUrl,
} from '../../../src/core/isa/testing/recording.ts';
import { Random } from '../../../src/core/testing/random.ts';
import { TOOLCHAINS, getVersion } from '../toolchains.ts';
import { record } from './record.ts';

function describeProvenance(architecture: ArchitectureName): string[] {
  const { triple, emulator } = TOOLCHAINS[architecture];
  return [
    `# Written by \`node scripts/oracles/main.ts ${architecture}\`. The format is in ../testing/recording.ts.`,
    `# Bytes: ${getVersion(`${triple}-as`)}. State: ${emulator.length > 0 ? getVersion(emulator[0]) : 'a real processor'}.`,
  ];
}

async function recordArchitecture(architecture: ArchitectureName, seed: number): Promise<void> {
  const samples = [...(await loadSampleSet(architecture)).samples(new Random(seed))];
  const { recordings, fromLlvm, failures } = record(architecture, samples);
  const file = [...describeProvenance(architecture), ...recordings.map(formatRecording), ''].join('\n');
  writeFileSync(getRecordingUrl(architecture), file);

  const trapped = recordings.filter(({ outcome }) => outcome?.signal);
  for (const { lines, outcome } of trapped) console.log(`traps with ${outcome?.signal}: ${lines.join('; ')}`);
  for (const title of fromLlvm) console.log(`only llvm-mc accepts: ${title}`);
  for (const failure of failures) console.error(`left out: ${failure}`);
  const size = Math.round(file.length / 1000);
  console.log(`${architecture}: recorded ${recordings.length} of ${samples.length} samples in ${size} kB`);
  if (failures.length > 0) process.exitCode = 1;
}

/** Takes the architectures to record, by default all. A number among them is the seed for the operands. */
export async function main(parameters: string[]): Promise<void> {
  const named = ARCHITECTURES.filter((architecture) => parameters.includes(architecture));
  const seed = Number(parameters.find((word) => /^\d+$/.test(word)) ?? 0);
  for (const architecture of named.length > 0 ? named : ARCHITECTURES) await recordArchitecture(architecture, seed);
}
