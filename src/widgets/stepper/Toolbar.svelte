<!-- The ways to look at a listing. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { stepper } from '../../strings/en/stepper.ts';
  import FormatPicker from './FormatPicker.svelte';
  import type { StepperState } from './stepper-state.svelte.ts';

  interface Props {
    stepperState: StepperState;
    labels: typeof stepper;
    showBytes: boolean;
    children?: Snippet;
  }

  let { stepperState, labels, showBytes = $bindable(), children }: Props = $props();

  const { dialects, source, image, libraries } = $derived(stepperState.variant.program);
</script>

<div class="toolbar needs-script" data-search-ignore>
  {#if dialects}
    <span class="choice" role="group" aria-label={labels.syntax}>
      {#each dialects.toSorted() as dialect (dialect)}
        {const isOther = $derived(dialect === dialects[1])}
        <button
          type="button"
          aria-pressed={isOther === stepperState.usesAlternateDialect}
          onclick={() => {
            stepperState.usesAlternateDialect = isOther;
            stepperState.redraw();
          }}
        >
          {labels.dialects[dialect] ?? dialect}
        </button>
      {/each}
    </span>
  {/if}
  {#if libraries}
    <button
      type="button"
      data-action="into-library"
      title={labels.intoLibrary[1]}
      aria-pressed={stepperState.entersLibraries}
      onclick={() => {
        stepperState.entersLibraries = !stepperState.entersLibraries;
        stepperState.redraw();
      }}
    >
      {labels.intoLibrary[0]}
    </button>
  {/if}
  {#if source}
    <button
      type="button"
      aria-pressed={stepperState.bySourceLine}
      onclick={() => (stepperState.bySourceLine = !stepperState.bySourceLine)}
    >
      {labels.bySourceLine}
    </button>
  {/if}
  {#if !image.pasted}
    <button type="button" data-action="bytes" aria-pressed={showBytes} onclick={() => (showBytes = !showBytes)}>
      {labels.bytes}
    </button>
  {/if}
  <FormatPicker {stepperState} {labels} />
  {@render children?.()}
</div>

<style>
  .toolbar {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.15rem;
    margin-left: auto;
  }
  .choice {
    display: flex;
    margin-right: 0.3rem;
  }
  @media print {
    .toolbar {
      display: none;
    }
  }
</style>
