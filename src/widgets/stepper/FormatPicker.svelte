<!-- Chooses how numbers are written. The real control lies unseen over its label. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import type { stepper } from '../../strings/en/stepper.ts';
  import type { NumberFormat } from '../../debugger/view-model.ts';
  import type { StepperState } from './stepper-state.svelte.ts';

  const { stepperState, labels }: { stepperState: StepperState; labels: typeof stepper } = $props();

  /** As a page loads, the browser's autofill measures each `select`, which would lay out every figure. */
  let isLive = $state(false);
  onMount(() => (isLive = true));

  function choose({ value }: HTMLSelectElement): void {
    stepperState.format = value as NumberFormat;
    stepperState.redraw();
  }
</script>

<span class="picker">
  <span aria-hidden="true">{labels.formats[stepperState.format]}</span>
  {#if isLive}
    <select aria-label={labels.numbers} onchange={({ currentTarget }) => choose(currentTarget)}>
      {#each Object.entries(labels.formats) as [format, name] (format)}
        <option value={format} selected={format === stepperState.format}>{name}</option>
      {/each}
    </select>
  {/if}
</span>

<style>
  .picker {
    position: relative;
    display: flex;
    align-items: center;
    gap: 0.3rem;
    height: 1.6rem;
    padding: 0 0.45rem;
    border-radius: var(--radius);
    color: var(--ink-soft);
    font-size: 0.8rem;
    white-space: nowrap;
  }
  .picker::after {
    width: 0.5rem;
    height: 0.3rem;
    background: currentcolor;
    clip-path: polygon(0 0, 100% 0, 50% 100%);
    pointer-events: none;
    content: '';
  }
  .picker:hover {
    background: var(--paper-sunken);
    color: var(--ink);
  }
  .picker:focus-within {
    outline: 2px solid var(--accent);
  }
  select {
    position: absolute;
    inset: 0;
    width: 100%;
    background: var(--paper-raised);
    opacity: 0;
    cursor: pointer;
  }
</style>
