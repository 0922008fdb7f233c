<!-- A slider through the run, over a bar for each call. -->
<script lang="ts">
  import type { StepperState } from './stepper-state.svelte.ts';

  const { stepperState, label }: { stepperState: StepperState; label: string } = $props();

  const { spans, steps } = $derived(stepperState.variant.dimensions);
  const length = $derived(Math.max(1, steps ?? 0, stepperState.maxStep));
  const levels = $derived(Math.max(...spans.map(({ depth }) => depth)) + 1);
  const count = $derived(
    steps === undefined || stepperState.diverged || stepperState.maxStep > steps ? '' : `/${steps}`,
  );
</script>

<div class="timeline" style:--levels={levels}>
  <div class="track">
    <div class="bars" aria-hidden="true">
      {#each stepperState.diverged ? [{ ...spans[0], to: length }] : spans as { name, depth, from, to }, index (index)}
        <span
          style:--depth={depth}
          style:left="{(100 * from) / length}%"
          style:width="{(100 * (Math.min(to, length) - from)) / length}%"
        >
          {levels <= 3 ? name : ''}
        </span>
      {/each}
    </div>
    <input
      type="range"
      aria-label={label}
      min="0"
      max={length}
      value={stepperState.viewModel.step}
      data-action="seek"
      oninput={({ currentTarget: { valueAsNumber } }) => stepperState.execute({ kind: 'seek', step: valueAsNumber })}
    />
  </div>
  <span class="count" style:min-width="{`${steps ?? 100_000_000}${count}`.length}ch">
    {stepperState.viewModel.step}{count}
  </span>
</div>

<style>
  .timeline {
    display: flex;
    flex: 1 1 14rem;
    align-items: center;
    gap: 0.6rem;
  }
  .track {
    position: relative;
    flex: 1;
    height: 2.3rem;
  }
  .bars {
    position: absolute;
    inset: 0.1rem 3px;
  }
  .bars span {
    --bar: min(1.05rem, 2.1rem / var(--levels));
    position: absolute;
    top: calc(50% + (var(--depth) - var(--levels) / 2) * var(--bar));
    height: calc(var(--bar) - 1px);
    display: flex;
    flex-wrap: wrap;
    overflow: clip;
    border-radius: 2px;
    background: var(--rule);
    box-shadow: 0 0 0 0.5px var(--paper-sunken);
    color: var(--ink);
    font: 0.62rem / calc(var(--bar) - 1px) var(--font-mono);
    white-space: nowrap;
  }
  /* The indent keeps the first line, so a label that does not fit beside it wraps out of sight. */
  .bars span::before {
    width: 0.45rem;
    height: 100%;
    content: '';
  }
  input {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    margin: 0;
    background: none;
    cursor: ew-resize;
    appearance: none;
  }
  input::-webkit-slider-thumb {
    width: 6px;
    height: 2.3rem;
    border: 1px solid var(--paper-sunken);
    border-radius: 3px;
    background: var(--accent);
    appearance: none;
  }
  input::-moz-range-thumb {
    width: 4px;
    height: 2.2rem;
    border: 1px solid var(--paper-sunken);
    border-radius: 3px;
    background: var(--accent);
  }
  .count {
    color: var(--ink-soft);
    font: 0.76rem var(--font-mono);
    text-align: right;
  }
</style>
