import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { withTempDirectory, run } from '../oracles/toolchains.ts';
import type { BenchmarkHarness } from './harness.ts';
import { FIBONACCI, createFibonacciProgram } from './sources.ts';
import { computeMedian, formatMilliseconds, type Rows } from './table.ts';

const COMMAND = join(import.meta.dirname, '../../src/cli/main.ts');

function timeCommand(text: string): string {
  return withTempDirectory((directory) => {
    writeFileSync(join(directory, 'program.s'), text);
    const times = Array.from({ length: 3 }, () => {
      const began = performance.now();
      run([process.execPath, COMMAND, 'run', 'program.s', '--json'], directory);
      return performance.now() - began;
    });
    return formatMilliseconds(computeMedian(times));
  });
}

export async function measureTasks({ inTab }: BenchmarkHarness): Promise<Rows> {
  const grade = async (cases: string): Promise<string> =>
    formatMilliseconds(await inTab(({ probe }) => probe('grade', FIBONACCI, 'int fib(int n)', cases)));
  return [
    ['Task', 'Time'],
    ['`callret run`, 20 lines', timeCommand(createFibonacciProgram(5))],
    ['`callret run`, 100,000 lines', timeCommand(createFibonacciProgram(5, 100_000))],
    ['Grading four short cases', await grade('0 -> 0; 1 -> 1; 5 -> 5; 7 -> 13')],
    ['Grading four cases of up to 900,000 steps', await grade('20 -> 6765; 21 -> 10946; 22 -> 17711; 23 -> 28657')],
  ];
}
