<!-- The buttons of a listing that is being edited. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { stepper } from '../../strings/en/stepper.ts';
  import Prose from '../shared/Prose.svelte';
  import type { Syntax, VariantSelection } from './variant-selection.svelte.ts';

  interface Props {
    selection: VariantSelection;
    labels: typeof stepper;
    /** Why the edit cannot run, if Done found that it cannot. */
    errorMessage: string;
    onDone: () => void;
    onToggleReset: () => void;
    children?: Snippet;
  }

  const { selection, labels, errorMessage, onDone, onToggleReset, children }: Props = $props();

  const SYNTAXES: Syntax[] = ['c', 'assembly'];
</script>

<div class="bar">
  <button type="button" class="primary" data-action="done" onclick={onDone}>{labels.done}</button>
  {#if selection.original.program.cBuild}
    <span class="tabs" role="group" aria-label={labels.editWhich}>
      {#each SYNTAXES as syntax (syntax)}
        <button
          type="button"
          data-action="edit-{syntax}"
          aria-pressed={selection.syntax === syntax}
          onclick={() => (selection.syntax = syntax)}
        >
          {syntax === 'c' ? 'C' : labels.assembly}
        </button>
      {/each}
    </span>
  {/if}
  <button
    type="button"
    data-action="restore"
    disabled={!selection.hasEdit && !selection.draft.canUndoReset}
    onclick={onToggleReset}
  >
    {selection.draft.canUndoReset && !selection.hasEdit ? labels.undoRestore : labels.restore}
  </button>
  {@render children?.()}
  <span role="alert"><Prose text={errorMessage} /></span>
</div>

<style>
  .bar {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.5rem;
    padding: 0.5rem 0.75rem;
    border-top: 1px solid var(--rule);
    background: var(--paper-sunken);
    font-size: 0.9rem;
  }
  button {
    height: 2.3rem;
    padding-inline: 0.9rem;
    border: 1px solid var(--rule-strong);
    border-radius: var(--radius);
    background: var(--paper-raised);
    cursor: pointer;
  }
  button:disabled {
    opacity: 0.45;
    cursor: default;
  }
  .primary {
    border-color: transparent;
    background: var(--accent);
    color: var(--paper-raised);
    font-weight: 600;
  }
  .tabs {
    display: flex;
  }
  .tabs button:first-child {
    border-radius: var(--radius) 0 0 var(--radius);
  }
  .tabs button:last-child {
    border-left: 0;
    border-radius: 0 var(--radius) var(--radius) 0;
  }
  [aria-pressed='true'] {
    box-shadow: inset 0 -2px var(--accent);
    color: var(--accent);
    font-weight: 600;
  }
  [role='alert'] {
    color: var(--finding-ink);
  }
</style>
