<!-- An extra pane: a heading, a picture to explore, and a note on whatever has `data-about` and is pointed at. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Prose from '../shared/Prose.svelte';
  import { attachItemNavigation } from './item-navigation.ts';

  interface Props {
    title: string;
    /** Shown while nothing is pointed at. */
    note: string;
    longestNote: string;
    /** A change of step lets go of what is pointed at. */
    step: number;
    /** Goes beside the title. */
    heading: Snippet;
    children: Snippet<[pointed: HTMLElement | undefined]>;
  }

  const { title, note, longestNote, step, heading, children }: Props = $props();

  let pointed = $derived.by((): HTMLElement | undefined => void step);
  const point = (item: HTMLElement | undefined): void => void (pointed = item);
</script>

<section data-panel data-search-ignore>
  <div class="heading">
    <p class="caps">{title}</p>
    {@render heading()}
  </div>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <div class="picture" role="group" aria-label={title} tabindex="0" {@attach attachItemNavigation(point, point)}>
    {@render children(pointed)}
  </div>
  <div class="note">
    <p class="room"><Prose text={longestNote} /></p>
    <p data-note>
      <span aria-live="polite"><Prose text={pointed?.dataset.about ?? ''} /></span>
      {#if !pointed}<Prose text={note} />{/if}
    </p>
  </div>
</section>

<style>
  section {
    padding: 0.15rem 0.7rem 0.5rem;
    border-top: 1px solid var(--rule);
  }
  .heading {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: space-between;
    gap: 0 1rem;
  }
  p {
    margin: 0;
  }
  .caps {
    font-size: 0.66rem;
    line-height: 1.7rem;
  }
  .picture {
    outline-offset: 2px;
  }
  .picture :global([data-cursor]) {
    outline: 2px solid var(--accent);
    outline-offset: -2px;
  }
  .note {
    display: grid;
    margin-top: 0.45rem;
    color: var(--ink-soft);
    font-size: 0.86rem;
    line-height: 1.35;
  }
  .note p {
    grid-area: 1 / 1;
    min-width: 0;
    overflow-wrap: anywhere;
  }
  .room {
    padding-right: 12%;
    visibility: hidden;
  }
  @container stepper (width < 30rem) {
    section {
      padding-inline: 0.4rem;
    }
  }
</style>
