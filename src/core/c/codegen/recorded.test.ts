import { describe, expect, it, vi } from 'vitest';
import { TARGETS, type TargetName } from '../../abi/targets.ts';
import { generateProgram } from './testing/generate-program.ts';
import { compareFrames, hashSource, readPrograms, readRecording, runSources, selectHalf } from './testing/recording.ts';

vi.setConfig({ testTimeout: 60_000 });

const { seeds, programs, frames } = readRecording();
const TARGET_NAMES = Object.keys(TARGETS) as TargetName[];

describe.each(seeds)('the program of seed $seed', ({ seed, sourceHash, halves, stdout, exitCode }) => {
  const text = generateProgram(seed);

  it('is the one that was recorded', () => {
    expect(hashSource(text)).toBe(sourceHash);
  });

  it.each(TARGET_NAMES.filter((_, index) => (index + seed) % 2 === 0))(
    'prints what the real binary does on %s',
    async (target) => {
      const options = {
        target,
        hasStackProtector: seed % 3 === 0,
        hasRedZone: seed !== 2,
        isPositionIndependent: seed < 3,
      };
      expect(await runSources([{ name: 'whole.c', text }], options)).toEqual({ stdout, exitCode });
    },
  );

  it.each(TARGET_NAMES.filter((_, index) => (index + seed) % 2 === 1))(
    'calls and is called by Clang’s code on %s',
    async (target) => {
      const sources = [
        { name: 'ours.c', text: selectHalf(text, seed, 'ours') },
        { name: 'clang.s', text: halves[target] ?? '' },
      ];
      expect(await runSources(sources, { target })).toEqual({ stdout, exitCode });
    },
  );
});

describe.each(readPrograms())('$name', (source) => {
  const { sourceHash, stdout, exitCode } = programs.find(({ name }) => name === source.name) ?? {};

  it('is the one that was recorded', () => {
    expect(hashSource(source.text)).toBe(sourceHash);
  });

  it.each(TARGET_NAMES)('prints what the real binary does on %s', async (target) => {
    expect(await runSources([source], { target })).toEqual({ stdout, exitCode });
  });
});

it.each(TARGET_NAMES)('puts variables at Clang’s offsets in nine functions of ten on %s', async (target) => {
  const lists = await Promise.all(frames.map((source) => compareFrames(source, target, source.offsets[target] ?? {})));
  const comparisons = lists.flat();
  expect(comparisons.length).toBeGreaterThan(100);
  expect(comparisons.filter(({ ours, clang }) => ours === clang).length / comparisons.length).toBeGreaterThanOrEqual(
    0.9,
  );
});
