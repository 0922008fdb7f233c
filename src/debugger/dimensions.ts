// The one place that measures panes: it steps a debugger through a run, and keeps the largest size of each.
import type { Command, ViewOptions } from './commands.ts';
import type { Debugger } from './debugger.ts';
import type { PanelPresenter } from './panel.ts';
import type { ResizablePanes } from './present/step-presenter.ts';
import { findLongest } from './text-width.ts';
import type { PaneSizes } from './variant.ts';

/** One way for a reader to go through a run. */
export interface Scenario extends ViewOptions {
  /** Executed at the start. */
  command?: Command;
  /** Counted from the listing's start; undefined if the run is too long to know. */
  lastStep: number | undefined;
}

export interface MeasureOptions {
  scenarios: Scenario[];
  panel: PanelPresenter | undefined;
  /** Sampling ends at this step, which one Step across a library may pass. */
  maxSteps: number;
  /** Awaited between samples, to let a page take input. */
  pause?: () => Promise<unknown>;
}

const MAX_SAMPLES = 300;

/** Samples the first steps and the last, and leaves the debugger at the start. */
async function sampleScenario(
  target: Debugger,
  { command, lastStep, ...options }: Scenario,
  { maxSteps, pause }: MeasureOptions,
): Promise<ResizablePanes[]> {
  if (command) target.execute(command);
  let sample = target.getResizablePanes(options);
  const samples = [sample];
  while (!sample.stop && sample.step < maxSteps && samples.length < MAX_SAMPLES) {
    await pause?.();
    target.execute({ kind: 'step', entersLibraries: options.entersLibraries });
    samples.push((sample = target.getResizablePanes(options)));
  }
  if (!sample.stop && lastStep !== undefined) {
    target.execute({ kind: 'seek', step: lastStep });
    samples.push(target.getResizablePanes(options));
  }
  target.execute(command ? { kind: 'reset' } : { kind: 'seek', step: 0 });
  return samples;
}

function countLines(text: string): number {
  return text ? text.replace(/\n$/, '').split('\n').length : 0;
}

export async function measurePanes(target: Debugger, options: MeasureOptions): Promise<PaneSizes> {
  const samples: ResizablePanes[] = [];
  for (const scenario of options.scenarios) samples.push(...(await sampleScenario(target, scenario, options)));
  return {
    stackRows: Math.max(...samples.map(({ stackRows }) => stackRows)),
    longestSentence: findLongest(samples.map(({ sentence }) => sentence)),
    findings: findLongest(samples.map(({ findings }) => findings)),
    outputLines: Math.max(...samples.map(({ output, unflushed }) => countLines(output + (unflushed?.text ?? '')))),
    panel: options.panel?.measure(samples.map(({ panel }) => panel)),
  };
}

/** For figures that stand side by side, so that their panes line up. */
export function findCommonSizes(sizes: PaneSizes[]): Pick<PaneSizes, 'stackRows' | 'longestSentence'> {
  return {
    stackRows: Math.max(...sizes.map(({ stackRows }) => stackRows)),
    longestSentence: findLongest(sizes.map(({ longestSentence }) => longestSentence)),
  };
}
