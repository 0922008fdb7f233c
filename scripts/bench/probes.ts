// Bundled, and run in the browser.
import { RP2040 } from 'rp2040js';
import { assemble, loadGrader, type TargetName } from '../../src/core/index.ts';
import { start } from '../../src/core/testing/start.ts';
import { FLASH, RAM, type Workload } from './workload.ts';

export interface Timed {
  milliseconds: number;
  steps: number;
  result: number;
}

const PEER_STACK = RAM + 0x4_0000;
const PEER_EXIT = FLASH + 0x10_0000;

/** What must not be collected before its memory has been measured. */
const kept: unknown[] = [];

async function measureTime(work: () => unknown): Promise<number> {
  const began = performance.now();
  kept.push(await work());
  return performance.now() - began;
}

const PROBES = {
  async run(text: string, target: TargetName, limit: number): Promise<Timed> {
    const session = await start(text, { target });
    const milliseconds = await measureTime(() => {
      session.run(limit);
      if (session.findings().length > 0) throw new Error('A correct program drew a finding');
      return session;
    });
    const [resultRegister] = session.getConventionAt(session.machine.pc).integerResults;
    const result = Number(BigInt.asUintN(32, session.machine.get(resultRegister)));
    return { milliseconds, steps: session.steps, result };
  },

  async runPeer({ image, entry }: Workload): Promise<Timed> {
    const { flash, core } = new RP2040();
    flash.set(Uint8Array.fromBase64(image));
    [core.PC, core.SP, core.LR] = [entry, PEER_STACK, PEER_EXIT | 1];
    const finish = (): number => {
      let count = 0;
      for (; core.PC !== PEER_EXIT; count++) core.executeInstruction();
      return count;
    };
    let steps = 0;
    const milliseconds = await measureTime(() => (steps = finish()));
    return { milliseconds, steps, result: core.registers[0] };
  },

  assemble(text: string, target: TargetName): Promise<number> {
    return measureTime(
      async () => (await assemble(text, { target })).program ?? Promise.reject(new Error('Not assembled')),
    );
  },

  grade(text: string, signature: string, cases: string): Promise<number> {
    return measureTime(async () => {
      const [{ program }, { gradeCase, parseCases }] = await Promise.all([assemble(text), loadGrader()]);
      for (const given of parseCases(cases)) {
        const { failures } = await gradeCase(program!, { signature }, given);
        if (failures.length > 0) throw new Error(`A right answer fell short: ${failures[0].kind}`);
      }
    });
  },
};

export type Probes = typeof PROBES;

Object.assign(globalThis, { probes: PROBES });
