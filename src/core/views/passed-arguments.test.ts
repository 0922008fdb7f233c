import { expect, test } from 'vitest';
import { readExcerpts } from '../testing/excerpts.ts';
import { start } from '../testing/start.ts';
import { analyzeRun } from './run-analysis.ts';
import { drawStack } from './stack-picture.ts';

/** How many of nine unnamed ints fit in registers, after one named argument. */
const IN_REGISTERS = { 'x86-64': 5, windows: 3, i386: 0, 'arm64-gcc': 7, 'arm64-apple': 0, hard: 3 };

const CASES = readExcerpts()
  .filter(({ name }) => name.startsWith('variadic/'))
  .map(({ name, assembly }) => [name, assembly]);

test.each(CASES)('%s: stacked arguments are labelled from before the call, and nothing else is', async (name, text) => {
  const session = await start(text);
  const debug = { functions: {}, globals: {}, observed: analyzeRun(session, 10_000).observed };
  const labelled = (box) =>
    box.slots
      .filter(({ content }) => content.kind === 'argument' && !content.register)
      .map(({ address }) => Number(session.machine.memory.peekValue(address, 4)))
      .filter((value) => value > 100 && value < 1000)
      .reverse();
  const [before, during] = [[], []];
  while (!session.stop) {
    const isCall = session.peekInstruction()?.ir.transfer?.kind === 'call';
    if (isCall) before.push(...labelled(drawStack(session, debug).boxes.at(-1)));
    session.step();
    if (isCall) during.push(...drawStack(session, debug).boxes.slice(-2, -1).flatMap(labelled));
  }
  const [, skipped] = Object.entries(IN_REGISTERS).find(([compiler]) => name.includes(compiler));
  const stacked = [100, 200, 300].flatMap((base) => [1, 2, 3, 4, 5, 6, 7, 8, 9].slice(skipped).map((n) => base + n));
  expect({ before, during }).toEqual({ before: stacked, during: stacked });
});
