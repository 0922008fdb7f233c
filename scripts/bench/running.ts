import type { ArchitectureName } from '../../src/core/abi/targets.ts';
import type { BenchmarkHarness, Tab } from './harness.ts';
import type { Timed } from './probes.ts';
import { readWorkloads } from './record.ts';
import { count, measureMedianOfThree, formatMilliseconds, type Rows } from './table.ts';

const ARCHITECTURES: ArchitectureName[] = ['x86-64', 'i386', 'arm64', 'armv7'];
const STEP_LIMIT = 1e9;

function measureRate({ steps, milliseconds: taken }: Timed): string {
  return count(steps / taken / 1000);
}

export async function measureRunning({ inTab }: BenchmarkHarness): Promise<Rows> {
  const rows = [['Program', 'rp2040js', ...ARCHITECTURES]];
  for (const workload of readWorkloads()) {
    const measure = (work: (tab: Tab) => Promise<Timed>): Promise<Timed> =>
      measureMedianOfThree(
        async () => {
          const timed = await inTab(work);
          if (timed.result !== workload.result) throw new Error(`${workload.name} gave ${timed.result}`);
          return timed;
        },
        (timed) => timed.milliseconds,
      );
    const peer = await measure(({ probe }) => probe('runPeer', workload));
    const row = [workload.name, `${formatMilliseconds(peer.milliseconds)} (${measureRate(peer)})`];
    for (const name of ARCHITECTURES) {
      const ours = await measure(({ probe }) => probe('run', workload.assembly[name], `${name}-linux`, STEP_LIMIT));
      row.push(`${(peer.milliseconds / ours.milliseconds).toFixed(1)}× (${measureRate(ours)})`);
    }
    rows.push(row);
  }
  return rows;
}
