<!-- The island of a code exercise's solution, which steps with the first case's inputs. -->
<script lang="ts">
  import type { exercises } from '../../strings/en/exercises.ts';
  import StaticCode from '../editor/StaticCode.svelte';
  import type { Token } from '../../debugger/highlight.ts';
  import { joinTokenLines, type ExerciseSpec } from '../../debugger/exercises/exercise-spec.ts';

  interface Given {
    id: string;
    exercise: ExerciseSpec;
    solution: Token[][];
    labels: typeof exercises.bench;
  }

  const { json }: { json: string } = $props();

  // svelte-ignore state_referenced_locally
  const { id, exercise, solution, labels } = JSON.parse(json) as Given;
  const text = joinTokenLines(solution);
  const [{ input, expected }] = exercise.captions;

  let button: HTMLElement;
  let isOpen = $state(false);

  async function toggle(): Promise<void> {
    // A click while the stepper is still loading is a retry, and must not close it again.
    const willOpen = !isOpen;
    await import('./CaseStepper.svelte');
    isOpen = willOpen;
  }

  function close(): void {
    isOpen = false;
    button.focus();
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div tabindex="0" data-solution-code><StaticCode lines={solution} /></div>
<button
  type="button"
  class="primary needs-script"
  data-action="open-solution"
  aria-expanded={isOpen}
  bind:this={button}
  onclick={toggle}
>
  {labels.stepSolution}
</button>
{#if isOpen}
  {#await Promise.all( [import('./CaseStepper.svelte'), import('../../debugger/exercises/grade-submission.ts').then( ({ gradeSubmission }) => gradeSubmission(exercise, text) )] ) then [{ default: CaseStepper }, { caseReports }]}
    <CaseStepper
      id="{id}-solution"
      {exercise}
      {text}
      outcome={caseReports[0]}
      caption="{input} → {expected}"
      close={labels.close}
      onclose={close}
    />
  {:catch}
    <p role="alert">{labels.internalError}</p>
  {/await}
{/if}

<style>
  div {
    max-width: var(--measure);
    margin-block: 0.75rem;
    overflow-x: auto;
    border: 1px solid var(--rule);
    border-radius: 6px;
    background: var(--paper-raised);
  }
</style>
