<!-- A listing that runs: the figure around one stepperState. -->
<script lang="ts">
  import { onMount, type Snippet } from 'svelte';
  import type { stepper } from '../../strings/en/stepper.ts';
  import Prose from '../shared/Prose.svelte';
  import Controls from './Controls.svelte';
  import { onVisibleFor } from './on-visible-for.ts';
  import Notes from './Notes.svelte';
  import Panes from './Panes.svelte';
  import type { StepperState } from './stepper-state.svelte.ts';
  import Toolbar from './Toolbar.svelte';

  interface Props {
    id: string;
    stepperState: StepperState;
    labels: typeof stepper;
    showBytes?: boolean;
    /** Goes at the top left: a title, tabs. */
    heading?: Snippet;
    /** Further buttons for the toolbar. */
    tools?: Snippet;
    /** A pane of the figure's whole width, under the others. */
    children?: Snippet;
    /** Shown in place of everything under the head. */
    cover?: Snippet;
    /** Shown in place of the source pane's text, with `sourceEditorBar` above the panes. */
    sourceEditor?: Snippet;
    sourceEditorBar?: Snippet;
  }

  let {
    id,
    stepperState,
    labels,
    showBytes = false,
    heading,
    tools,
    children,
    cover,
    sourceEditor,
    sourceEditorBar,
  }: Props = $props();

  const { viewModel, variant } = $derived(stepperState);

  onMount(() => stepperState.prefetch());
</script>

<figure
  {id}
  class="stepper"
  data-listing={id}
  data-step={viewModel.step}
  data-steps={variant.dimensions.steps}
  data-stop={viewModel.stop}
>
  <div class="frame">
    <div class="head">
      {@render heading?.()}
      <Toolbar {stepperState} {labels} bind:showBytes>{@render tools?.()}</Toolbar>
    </div>
    {#if cover}{@render cover()}{:else}
      {@render sourceEditorBar?.()}
      <Panes {stepperState} {labels} {showBytes} {sourceEditor} />
      {@render children?.()}
      <Notes {viewModel} dimensions={variant.dimensions} {labels} />
      <div class="clearance needs-script no-print"></div>
      <div
        class="desk needs-script"
        data-search-ignore
        {@attach onVisibleFor(() => variant.program.libraries && stepperState.redraw())}
      >
        <Controls {stepperState} {labels} />
        <div class={['sentence', { fault: viewModel.stop === 'fault' || stepperState.failed }]}>
          <p class="room"><Prose text={variant.dimensions.longestSentence} /></p>
          <p role="status" aria-busy={stepperState.running} data-sentence>
            <Prose text={stepperState.failed ? labels.failed : viewModel.sentence} />
          </p>
        </div>
      </div>
    {/if}
  </div>
</figure>

<style>
  figure {
    container: stepper / inline-size;
    /* So that a step in one figure does not paint the others again. */
    isolation: isolate;
    margin: 0;
    scroll-margin-block: 1rem;
    overflow-wrap: normal;
    break-inside: avoid;
  }
  /* Figures far from the screen are not laid out, where the browser can hold the text still as they take their size. */
  @supports (overflow-anchor: auto) {
    @media screen {
      figure {
        content-visibility: auto;
        contain-intrinsic-height: auto 36rem;
      }
    }
  }
  .frame {
    overflow: clip;
    border: 1px solid var(--rule-strong);
    border-radius: 6px;
    background: var(--paper-raised);
  }
  .head {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.1rem 1rem;
    padding: 0.35rem 0.4rem 0.35rem 0.7rem;
  }
  /* The quiet buttons of a figure's furniture. */
  .frame :global(:is(.head, .caps) button) {
    height: 1.6rem;
    padding: 0 0.45rem;
    border: 0;
    border-radius: var(--radius);
    background: none;
    color: var(--ink-soft);
    font-size: 0.8rem;
    font-weight: 400;
    letter-spacing: 0;
    text-transform: none;
    white-space: nowrap;
    cursor: pointer;
  }
  .frame :global(:is(.head, .caps) button:is(:hover, [aria-pressed='true'])) {
    background: var(--paper-sunken);
    color: var(--ink);
  }
  .frame :global(:is(.head, .caps) button[aria-pressed='true']) {
    box-shadow: inset 0 0 0 1px var(--rule-strong);
  }
  /* The controls stay in reach, but their margin keeps them off the first lines as the figure scrolls into view. */
  .clearance {
    margin-bottom: -15rem;
  }
  .desk {
    position: sticky;
    bottom: 0;
    margin-top: 15rem;
    z-index: 2;
    border-top: 1px solid var(--rule);
    border-radius: 0 0 5px 5px;
    background: var(--paper-sunken);
  }
  .sentence {
    display: grid;
    padding: 0.4rem 0.75rem 0.6rem;
    font-size: 0.98rem;
    line-height: 1.45;
  }
  .sentence p {
    grid-area: 1 / 1;
    min-width: 0;
    margin: 0;
    overflow-wrap: anywhere;
  }
  .room {
    padding-right: 4%;
    visibility: hidden;
  }
  .fault {
    color: var(--finding-ink);
  }
  @container stepper (width < 30rem) {
    .sentence {
      font-size: 0.9rem;
      line-height: 1.35;
    }
  }
  @media print {
    .desk {
      display: none;
    }
  }
</style>
