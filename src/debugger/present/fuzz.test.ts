import * as fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { TARGETS } from '../../core/index.ts';
import { parseRecordings, getRecordingUrl } from '../../core/isa/testing/recording.ts';
import { FUZZ } from '../../core/testing/fuzz.ts';
import { start } from '../../core/testing/start.ts';
import { findings } from '../../strings/en/findings.ts';
import { steps } from '../../strings/en/steps.ts';
import { stops } from '../../strings/en/stops.ts';
import { StepPresenter } from './step-presenter.ts';

const NOISE_BYTES = 16;
const MAX_STEPS = 3;
const NONSENSE = /0xNaN|\[object|`undefined`|"undefined"|0x-|0xundefined/;

/** `main` calls `noise`, whose bytes each case replaces. */
const host = (call, back, nopSize, head = '') =>
  `${head}\nmain:\n${call} noise\n${back}\nnoise:\n${'nop\n'.repeat(NOISE_BYTES / nopSize)}${back}\n`;
const [ARM, THUMB] = [host('bl', 'bx lr', 4, '.arm'), host('bl', 'bx lr', 2, '.syntax unified\n.thumb')];

/** Uniform bytes seldom reach a sparse encoding, so half the cases are real instructions with a few bits flipped. */
function createNoise(known) {
  const uniform = fc.uint8Array({ minLength: NOISE_BYTES, maxLength: NOISE_BYTES });
  const real = fc.constantFrom(...known);
  const damaged = fc
    .tuple(uniform, real, real, fc.array(fc.nat(), { maxLength: 3 }))
    .map(([filler, first, second, flips]) => {
      const instructions = [...first, ...second].slice(0, NOISE_BYTES);
      const bytes = Uint8Array.from(filler);
      bytes.set(instructions);
      for (const bit of flips) bytes[(bit >> 3) % instructions.length] ^= 1 << (bit & 7);
      return bytes;
    });
  return fc.oneof(uniform, damaged);
}

/** Most registers point at the stack, so that loads and stores get through. */
const registerValue = fc.oneof(
  { arbitrary: fc.record({ wordsBelowSp: fc.nat(15) }), weight: 3 },
  { arbitrary: fc.record({ value: fc.bigInt({ min: -70n, max: 70n }) }), weight: 1 },
  { arbitrary: fc.record({ value: fc.bigInt({ min: 0n, max: 2n ** 64n - 1n }) }), weight: 1 },
);

test.each([
  ['x86-64', 'x86-64-linux', host('call', 'ret', 1)],
  ['i386', 'i386-linux', host('call', 'ret', 1)],
  ['A64', 'arm64-apple', host('bl', 'ret', 4)],
  ['ARM', 'armv7-linux', ARM],
  ['Thumb', 'armv7-linux', THUMB],
  ['privileged ARM', 'armv7-bare', ARM],
  ['privileged Thumb', 'armv7-bare', THUMB],
])('fuzz: any %s bytes can be disassembled, stepped and drawn', async (_, target, text) => {
  const recordings = parseRecordings(readFileSync(getRecordingUrl(TARGETS[target].architecture), 'utf8'));
  const known = recordings.filter(({ mode }) => (mode === 'thumb') === (text === THUMB)).map(({ bytes }) => bytes);
  const session = await start(text, { target, entry: 'main' });
  const { machine, history } = session;
  const options = {
    messages: { steps, stops, findings },
    startStep: 0,
    program: { assembly: { lines: text.split('\n').map(() => ({ tokens: [] })), folds: [] } },
    rows: { registers: [], flags: [], aliases: {}, unit: 8 },
  };

  const { registers, stackPointer, dialects } = machine.architecture;
  const general = registers.physical.filter(({ group, name }) => group === 'general' && name !== stackPointer);

  let completedCount = 0;
  const property = fc.property(createNoise(known), fc.tuple(...general.map(() => registerValue)), (bytes, values) => {
    session.seek(1);
    session.truncateHistory();
    history.applyExternalEvent(() => {
      machine.memory.poke(machine.pc, bytes);
      const sp = machine.get(stackPointer);
      values.forEach(({ value, wordsBelowSp }, index) =>
        machine.set(general[index].name, value ?? sp - BigInt(4 * wordsBelowSp)),
      );
    });
    for (const record of session.stepsUntil(MAX_STEPS + 1)) {
      const texts = dialects.map((dialect) => record.instruction?.decoded.text(dialect) ?? '');
      const view = new StepPresenter(session, { ...options, record }).buildViewModel();
      expect(texts.join()).not.toContain('undefined');
      expect(JSON.stringify([texts, view.sentence, view.findings, view.stack])).not.toMatch(NONSENSE);
      if (!session.stop) completedCount++;
    }
  });
  await fc.assert(property, { ...FUZZ, unbiased: true });
  expect(completedCount).toBeGreaterThan(FUZZ.numRuns / 4);
});
