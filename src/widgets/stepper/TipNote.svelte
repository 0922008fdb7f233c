<script lang="ts">
  import Prose from '../shared/Prose.svelte';
  import type { Tip } from './tip.svelte.ts';

  const { tip }: { tip: Tip } = $props();

  /** A popover lies over the page, where the figure's edges do not clip it. */
  function positionNote(note: HTMLElement): void {
    const anchor = tip.shown?.anchor;
    if (!anchor) return;
    void import('@floating-ui/dom').then(async ({ computePosition, flip, offset, shift }) => {
      if (!note.isConnected) return;
      note.togglePopover(true);
      const middleware = [offset(2), flip({ flipAlignment: false }), shift({ padding: 6 })];
      const { x, y } = await computePosition(anchor, note, { placement: 'bottom-start', middleware });
      Object.assign(note.style, { left: `${x}px`, top: `${y}px` });
    });
  }
</script>

<svelte:window onkeydown={({ key }) => key === 'Escape' && tip.hide()} />

<div aria-live="polite">
  {#if tip.shown}
    <p
      role="tooltip"
      popover="manual"
      {@attach positionNote}
      onpointerenter={() => tip.hold()}
      onpointerleave={() => tip.hide()}
    >
      <Prose text={tip.shown.text} />
    </p>
  {/if}
</div>

<style>
  p {
    position: absolute;
    inset: 0 auto auto 0;
    width: max-content;
    max-width: min(21rem, 88%);
    margin: 0;
    padding: 0.45rem 0.65rem;
    border: 1px solid var(--rule-strong);
    border-radius: var(--radius);
    background: var(--paper-raised);
    box-shadow: 0 4px 14px rgb(0 0 0 / 14%);
    color: inherit;
    font-size: 0.86rem;
    line-height: 1.4;
  }
</style>
