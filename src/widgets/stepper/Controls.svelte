<script lang="ts">
  import type { stepper } from '../../strings/en/stepper.ts';
  import type { StepperState } from './stepper-state.svelte.ts';
  import Timeline from './Timeline.svelte';

  const { stepperState, labels }: { stepperState: StepperState; labels: typeof stepper } = $props();

  const atStart = $derived(stepperState.viewModel.step === 0);
  const stopped = $derived(stepperState.viewModel.stop !== undefined);
</script>

<!-- aria-disabled, so that a keyboard user's focus stays put when the run ends under it. -->
{#snippet control(action: keyof typeof labels.actions, isDisabled: boolean)}
  <button
    type="button"
    data-action={action}
    title={labels.actions[action][1]}
    aria-disabled={isDisabled}
    onclick={() => stepperState.press(action)}
  >
    {labels.actions[action][0]}
  </button>
{/snippet}

<div class="controls needs-script">
  <div class="buttons">
    {@render control('back', atStart)}
    {@render control('step', stopped)}
    {@render control('over', stopped)}
    {@render control('out', !stepperState.viewModel.canStepOut)}
    {@render control(stepperState.running ? 'pause' : 'run', stopped)}
    {@render control('reset', atStart)}
  </div>
  <Timeline {stepperState} label={labels.timeline} />
</div>

<style>
  .controls {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.25rem 1rem;
    padding: 0.5rem 0.75rem 0;
  }
  .buttons {
    display: flex;
    flex: 0 1 auto;
    gap: 0.2rem;
  }
  button {
    min-width: 3.1rem;
    height: 2.3rem;
    padding: 0 0.5rem;
    border: 1px solid transparent;
    border-radius: var(--radius);
    background: none;
    font-size: 0.9rem;
    white-space: nowrap;
    cursor: pointer;
    touch-action: manipulation;
  }
  button:hover {
    border-color: var(--rule-strong);
  }
  [data-action='back'] {
    border-color: var(--rule-strong);
    background: var(--paper-raised);
  }
  [data-action='step'] {
    min-width: 5rem;
    background: var(--accent);
    color: var(--paper-raised);
    font-weight: 600;
  }
  [data-action='run'],
  [data-action='pause'] {
    width: 3.4rem;
    padding: 0;
  }
  button[aria-disabled='true'] {
    opacity: 0.45;
    cursor: default;
  }
  @container stepper (width < 30rem) {
    .controls {
      padding-inline: 0.5rem;
    }
    .buttons {
      flex: 1 1 100%;
    }
    button {
      flex: 1 1 auto;
      min-width: 0;
      padding: 0;
    }
    [data-action='step'] {
      min-width: 4.2rem;
    }
  }
  @media print {
    .controls {
      display: none;
    }
  }
</style>
