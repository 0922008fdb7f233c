<!-- Objects, classes, caches and blocks: a card for each, with its fields named. -->
<script lang="ts">
  import type { StepperState } from '../stepper/stepper-state.svelte.ts';
  import type { Card, ObjectsDimensions } from '../../debugger/panels/objects/view.ts';

  const { stepperState }: { stepperState: StepperState } = $props();

  const cards = $derived(stepperState.viewModel.panel as Card[]);
  const { title, nothing, marks, rows, columns } = $derived(stepperState.variant.dimensions.panel as ObjectsDimensions);
  let shelf: HTMLElement;

  // On a narrow screen the cards scroll sideways, and follow the step.
  $effect(() => {
    void cards;
    const card = (shelf.querySelector('.write') ?? shelf.querySelector('.read'))?.parentElement;
    if (card && shelf.scrollWidth > shelf.clientWidth) shelf.scrollLeft = card.offsetLeft;
  });
</script>

<section data-panel data-search-ignore>
  <p class="head">
    <span class="caps">{title}</span>
    <span class="key"><i class="read">{marks.read}</i> <i class="write">{marks.write}</i></span>
  </p>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <div
    class="shelf scroll-shadows"
    role="group"
    aria-label={title}
    tabindex="0"
    style:--rows={rows}
    style:--columns={columns}
    bind:this={shelf}
  >
    {#each cards as card (card.heading + card.address)}
      <div class="card" data-card={card.heading}>
        <p class="heading">
          <span class="name">{card.heading}</span>
          {#each card.markers as marker (marker)}<b>{marker}</b>{/each}
          <span class="address">{card.address}</span>
        </p>
        {#each card.rows as { name, value, touched }, index (index)}
          <p class={touched} data-field={name} title={touched && marks[touched]}>
            <span class="field">{name}</span>
            <span class="value" title={value}>{value}</span>
          </p>
        {/each}
      </div>
    {:else}
      <p class="nothing">{nothing}</p>
    {/each}
  </div>
</section>

<style>
  section {
    padding: 0.15rem 0.7rem 0;
    border-top: 1px solid var(--rule);
  }
  p {
    margin: 0;
  }
  .head {
    display: flex;
    align-items: center;
    justify-content: space-between;
    height: 1.7rem;
  }
  .caps {
    font-size: 0.66rem;
  }
  .key,
  .nothing {
    color: var(--ink-soft);
    font: italic 0.76rem var(--font-text);
  }
  .key i {
    padding-inline: 0.4rem;
  }
  .shelf {
    --row: 1.2rem;
    --behind: var(--paper-raised);
    position: relative;
    display: flex;
    flex-flow: column wrap;
    align-content: start;
    gap: calc(var(--row) / 2) 0.6rem;
    height: calc(var(--rows) * var(--row) + 0.3rem);
    overflow: auto hidden;
    font: 0.72rem / var(--row) var(--font-mono);
    scrollbar-width: thin;
  }
  .card {
    width: max(15rem, (100% + 0.5rem) / var(--columns) - 0.6rem);
    overflow: hidden;
    border-radius: 3px;
    outline: 1px solid var(--rule-strong);
    outline-offset: -1px;
  }
  .card p {
    display: flex;
    align-items: center;
    gap: 0.4rem;
    height: var(--row);
    padding-inline: 0.45rem;
    white-space: nowrap;
  }
  .card span {
    overflow: hidden;
    text-overflow: ellipsis;
  }
  .heading {
    background: var(--paper-sunken);
  }
  .name {
    flex: none;
    font: 600 0.8rem / var(--row) var(--font-text);
  }
  b {
    padding-inline: 0.25rem;
    border-radius: 3px;
    background: var(--ink);
    color: var(--paper-raised);
    line-height: 0.9rem;
  }
  .address,
  .field {
    color: var(--ink-soft);
  }
  .field {
    flex: none;
    max-width: 50%;
  }
  .address,
  .value {
    margin-left: auto;
  }
  .read {
    box-shadow: inset 3px 0 var(--changed-ink);
  }
  .write {
    background: var(--changed-tint);
    color: var(--changed-ink);
    font-weight: 600;
  }
</style>
