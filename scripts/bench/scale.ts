import { DEFAULT_MAX_STEPS } from '../../src/core/index.ts';
import type { BenchmarkHarness } from './harness.ts';
import { createFibonacciProgram, LONG_RUNS } from './sources.ts';
import { count, formatMegabytes, formatMilliseconds, type Rows } from './table.ts';

export async function measureAssembling({ inTab }: BenchmarkHarness): Promise<Rows> {
  const rows = [['Lines', 'Time', 'Heap growth']];
  for (const lines of [10_000, 100_000]) {
    await inTab(async ({ probe, devTools }) => {
      await probe('assemble', createFibonacciProgram(1), 'x86-64-linux');
      const before = await devTools.send('Runtime.getHeapUsage');
      const time = await probe('assemble', createFibonacciProgram(1, lines), 'x86-64-linux');
      const after = await devTools.send('Runtime.getHeapUsage');
      rows.push([count(lines), formatMilliseconds(time), formatMegabytes(after.totalSize - before.totalSize)]);
    });
  }
  return rows;
}

export async function measureHistory({ inTab }: BenchmarkHarness): Promise<Rows> {
  const rows = [['Program', 'Time', 'Memory']];
  for (const [name, text] of Object.entries(LONG_RUNS)) {
    await inTab(async ({ probe, devTools }) => {
      const run = await probe('run', text, 'x86-64-linux', DEFAULT_MAX_STEPS);
      if (run.steps !== DEFAULT_MAX_STEPS) throw new Error(`${name} stopped after ${run.steps} steps`);
      await devTools.send('HeapProfiler.collectGarbage');
      const { usedSize, backingStorageSize } = await devTools.send('Runtime.getHeapUsage');
      rows.push([name, formatMilliseconds(run.milliseconds), formatMegabytes(usedSize + backingStorageSize)]);
    });
  }
  return rows;
}
