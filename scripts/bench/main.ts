// bench [section...]  measures, and prints the tables of docs/performance.md
// bench --write       also puts them there
// bench record        compiles programs/*.c again
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism, loadavg } from 'node:os';
import { parseArgs } from 'node:util';
import { outputDirectory } from '../../src/build/settings.ts';
import { run } from '../run.ts';
import { runAudit } from './audit.ts';
import { measureDownload } from './download.ts';
import { createHarness, type BenchmarkHarness } from './harness.ts';
import { measureStepping, measureTyping } from './latency.ts';
import { recordWorkloads } from './record.ts';
import { measureRunning } from './running.ts';
import { measureAssembling, measureHistory } from './scale.ts';
import { formatTable, type Rows } from './table.ts';
import { measureTasks } from './tasks.ts';

const DOCUMENT = 'docs/performance.md';

/** By their headings in the document. */
const SECTIONS: Record<string, (harness: BenchmarkHarness) => Promise<Rows>> = {
  Running: measureRunning,
  Download: measureDownload,
  Stepping: measureStepping,
  Typing: measureTyping,
  Lighthouse: runAudit,
  Assembling: measureAssembling,
  History: measureHistory,
  Tasks: measureTasks,
};

function replace(pattern: RegExp, replacement: string): void {
  writeFileSync(DOCUMENT, readFileSync(DOCUMENT, 'utf8').replace(pattern, replacement));
}

function replaceTable(heading: string, table: string): void {
  const firstTable = new RegExp(`(^## ${heading}\\n[^|]*)(\\|.*\\n)+`, 'm');
  replace(firstTable, `$1${table}\n`);
}

async function measure(expected: string[], write: boolean): Promise<void> {
  const headings = Object.keys(SECTIONS);
  const unknown = expected.find((name) => !headings.some((heading) => heading.toLowerCase() === name));
  if (unknown) throw new Error(`No section is named ${unknown}; there is ${headings.join(', ').toLowerCase()}`);
  if (!existsSync(outputDirectory)) run('npm run build');
  const harness = await createHarness();
  const machine = `${availableParallelism()} cores with a load average of ${loadavg()[0].toFixed(1)}`;
  const conditions = `Measured in headless Chromium ${harness.browser.version()}, on ${machine}.`;
  console.log(conditions);
  if (write) replace(/^Measured in .*/m, conditions);
  try {
    for (const heading of headings.filter((name) => expected.length === 0 || expected.includes(name.toLowerCase()))) {
      const table = formatTable(await SECTIONS[heading](harness));
      console.log(`\n## ${heading}\n\n${table}`);
      if (write) replaceTable(heading, table);
    }
  } finally {
    await harness.close();
  }
}

const { positionals, values } = parseArgs({ allowPositionals: true, options: { write: { type: 'boolean' } } });
if (positionals[0] === 'record') recordWorkloads();
else await measure(positionals, values.write ?? false);
