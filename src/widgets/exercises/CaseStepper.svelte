<!-- One case of an exercise, in the book's stepper. -->
<script lang="ts">
  import { loadStrings } from '../../strings/index.ts';
  import { compileVariant } from '../../debugger/load-source.ts';
  import { StepperState } from '../stepper/stepper-state.svelte.ts';
  import Stepper from '../stepper/Stepper.svelte';
  import { getSuppliedText, type ExerciseSpec } from '../../debugger/exercises/exercise-spec.ts';
  import type { CaseReport } from '../../debugger/exercises/grade-submission.ts';

  interface Props {
    id: string;
    exercise: ExerciseSpec;
    text: string;
    outcome: CaseReport;
    caption: string;
    close: string;
    onclose: () => void;
  }

  const { id, exercise, text, outcome, caption, close, onclose }: Props = $props();

  const { target, language, show } = $derived(exercise);
  const loading = $derived(
    Promise.all([
      compileVariant(text, {
        target,
        language,
        show,
        cBuild: exercise.cBuild,
        supplied: getSuppliedText(exercise),
        ...outcome.replay,
      }),
      loadStrings(language, 'stepper'),
    ]),
  );

  function arrive(root: HTMLElement): void {
    root.querySelector<HTMLElement>('[data-action="step"]')?.focus({ preventScroll: true });
    root.scrollIntoView({ block: 'nearest' });
  }
</script>

{#await loading then [{ variant }, { stepper: labels }]}
  {#if variant}
    {const stepperState = $derived(new StepperState(variant, language))}
    <div class="no-print" {@attach arrive}>
      <Stepper {id} {stepperState} {labels}>
        {#snippet heading()}<code>{caption}</code>{/snippet}
        {#snippet tools()}<button type="button" data-action="close" onclick={onclose}>{close}</button>{/snippet}
      </Stepper>
    </div>
  {/if}
{/await}

<style>
  div {
    margin-block: 1rem;
  }
  code {
    font-size: var(--text-code);
    overflow-wrap: anywhere;
  }
</style>
