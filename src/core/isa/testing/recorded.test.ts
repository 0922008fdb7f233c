import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { loadArchitecture, loadSyntax } from '../load.ts';
import { checkBytes, checkRoundTrip, findUnsampledDefinitions } from './check-encoding.ts';
import { checkState } from './check-state.ts';
import { ARCHITECTURES, formatRecording, loadSampleSet, parseRecordings, getRecordingUrl } from './recording.ts';

const FAILURES_SHOWN = 4;

/** The first mnemonic that is neither a prefix nor padding, and the mode. */
function getTitle({ lines, mode }) {
  const line = lines.find((line) => !/^(it[te]*\s|nop$)/i.test(line)) ?? lines[0];
  const [mnemonic] = /^(?:(?:lock|rep\w*|notrack) )?\S+/.exec(line.toLowerCase());
  return mode ? `${mnemonic} (${mode})` : mnemonic;
}

function findDifferences(subject, recording) {
  try {
    const interpreted = checkState(subject, recording, 'interpreter');
    return [
      ...checkBytes(subject, recording),
      ...checkRoundTrip(subject, recording),
      ...(interpreted.length > 0 ? interpreted : checkState(subject, recording, 'compiler')),
    ];
  } catch (error) {
    return String(error.stack ?? error).split('\n', 4);
  }
}

function formatReport(subject, recordings) {
  const failures = recordings.flatMap((recording) => {
    const differences = findDifferences(subject, recording);
    const heading = formatRecording(recording).split('\t', 3).join('   ');
    return differences.length > 0 ? [[heading, ...differences].join('\n    ')] : [];
  });
  const summary = `${failures.length} of ${recordings.length} samples differ from the real thing`;
  return failures.length > 0 ? [summary, ...failures.slice(0, FAILURES_SHOWN)].join('\n  ') : undefined;
}

describe.each(ARCHITECTURES.map((name) => [name]))('%s', async (name) => {
  const subject = {
    name,
    architecture: await loadArchitecture(name),
    syntax: await loadSyntax(name),
    sampleSet: await loadSampleSet(name),
  };
  const recordings = parseRecordings(readFileSync(getRecordingUrl(name), 'utf8'));

  for (const [title, group] of Map.groupBy(recordings, getTitle)) {
    it(title, { timeout: 60_000 }, () => {
      const report = formatReport(subject, group);
      if (report) expect.fail(report);
    });
  }

  it('has a sample of every row', { timeout: 120_000 }, () => {
    expect(findUnsampledDefinitions(subject, recordings)).toEqual([]);
  });
});
