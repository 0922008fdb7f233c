<!-- The stack as a map: high addresses on top, and every slot as tall as it is large. -->
<script lang="ts">
  import { hasHeading, type SlotRow, type StackBox } from '../../../debugger/view-model.ts';
  import type { PaneDimensions } from '../../../debugger/variant.ts';
  import { attachItemNavigation, scrollRangeIntoView, type OnPoint } from '../item-navigation.ts';

  interface Props {
    boxes: StackBox[];
    dimensions: PaneDimensions;
    label: string;
    onPoint: OnPoint;
    onTrace: (slot: SlotRow) => void;
  }

  const { boxes, dimensions, label, onPoint, onTrace }: Props = $props();

  const LANES = 3;
  /** A step that fills more slots than this has crossed a library, and what matters is where it ended. */
  const ONE_STORE = 2;
  let pane: HTMLElement;

  /** Each slot with its middle, in rows from the top. */
  const placed = $derived.by(() => {
    let top = 0;
    return boxes.flatMap((box) => {
      if (hasHeading(box)) top++;
      return box.slots.map((slot) => ({ slot, middle: (top += slot.rows) - slot.rows / 2 }));
    });
  });
  const arrows = $derived(
    placed.flatMap(({ slot, middle }) => {
      const target = placed.find((other) => other.slot.address === slot.pointsTo && other.slot !== slot);
      return target ? [{ role: slot.role, from: middle, to: target.middle }] : [];
    }),
  );

  function show(item: HTMLElement | null): void {
    if (!item) return;
    const top = item.getBoundingClientRect().top - pane.getBoundingClientRect().top + pane.scrollTop;
    scrollRangeIntoView(pane, top - 24, top + item.offsetHeight + 32);
  }

  $effect(() => {
    void boxes;
    const stored = pane.querySelectorAll<HTMLElement>('.stored');
    if (stored.length > 0 && stored.length <= ONE_STORE) return show(stored[0]);
    show(pane.querySelector('.running'));
    show(pane.querySelector('.running .slot:last-child'));
  });

  function use({ dataset }: HTMLElement, target: Element): void {
    const slot = placed.find((entry) => `${entry.slot.address}` === dataset.address)?.slot;
    if (slot && !target.closest('.where')) onTrace(slot);
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div
  class={['stack', { fine: dimensions.unit === 4 }]}
  role="group"
  aria-label={label}
  tabindex="0"
  style:--rows={dimensions.stackRows}
  bind:this={pane}
  {@attach attachItemNavigation(onPoint, use)}
>
  <div class="map">
    {#each boxes as box, index (index)}
      <div class="box {box.kind}" data-frame={box.kind === 'frame' || box.kind === 'running' ? box.name : undefined}>
        {#if hasHeading(box)}
          <div class="heading">
            <span class="owner">{box.name}</span> <span class="remark">{box.slots.length === 0 ? box.note : ''}</span>
          </div>
        {:else}
          <span class="owner beside">{box.name}</span>
        {/if}
        {#each box.slots as slot (slot.address)}
          <div
            class={['slot', slot.touched, { unwritten: !slot.written, 'in-zone': slot.inRedZone }]}
            style:--height={slot.rows}
            data-item="row"
            data-address={slot.address}
            data-about={slot.tooltip}
            data-role={slot.role}
          >
            <span class="where">{slot.shortAddress}</span>
            <span class="cell">
              {#if slot.offset}<span class="offset">{slot.offset}</span>{/if}
              <span class="what">{slot.label}</span>
              <span class="value">{slot.value}</span>
            </span>
            <span class="markers">
              {#each slot.markers as marker (marker)}<b>{marker}</b>{/each}{#if slot.zone}<i>{slot.zone}</i>{/if}
            </span>
          </div>
        {/each}
      </div>
    {/each}
    {#each arrows as { role, from, to }, index (index)}
      <div
        class={['arrow', { up: to < from }]}
        data-role={role}
        style:--from={Math.min(from, to)}
        style:--span={Math.abs(to - from)}
        style:--lane={index % LANES}
      ></div>
    {/each}
  </div>
</div>

<style>
  .stack {
    --row: 1.6rem;
    --markers: 3.8rem;
    height: min(var(--rows) * var(--row) + 0.9rem, var(--tallest));
    min-height: 100%;
    overflow: hidden auto;
    padding: 0.25rem 0.25rem 0.5rem 0.6rem;
    font: 0.76rem / 1 var(--font-mono);
    outline-offset: -2px;
    scrollbar-width: thin;
  }
  .fine {
    --row: 1.15rem;
  }
  .map {
    position: relative;
  }
  /* A name that floated out of its box by a rounding error would push the next name aside. */
  .box {
    position: relative;
    display: flow-root;
  }
  .box + .box::before {
    position: absolute;
    inset: -1px var(--markers) auto 0;
    border-top: 1px solid var(--rule-strong);
    content: '';
  }
  .box.fold {
    position: sticky;
    top: -0.25rem;
    z-index: 2;
    background: var(--paper-raised);
  }
  .owner {
    color: var(--ink-soft);
    line-height: var(--row);
    white-space: nowrap;
  }
  .beside {
    float: left;
  }
  .running .beside {
    position: sticky;
    top: 0;
  }
  /* A remark that has no room wraps out of sight. */
  .heading {
    display: flex;
    flex-wrap: wrap;
    justify-content: space-between;
    gap: 0 0.5rem;
    height: var(--row);
    overflow: clip;
  }
  .heading .owner {
    min-width: 0;
    overflow: clip;
    text-overflow: ellipsis;
  }
  .remark {
    margin-right: calc(var(--markers) + 0.35rem);
    color: var(--ink-soft);
    font: italic 0.8rem / var(--row) var(--font-text);
  }
  .running .owner {
    color: var(--ink);
    font-weight: 600;
  }
  .outside .owner {
    font: italic 0.8rem / var(--row) var(--font-text);
  }
  .slot {
    display: grid;
    grid-template-columns: 2.4rem minmax(0, 1fr) var(--markers);
    margin-left: 4.3rem;
    align-items: center;
    height: calc(var(--height) * var(--row));
    white-space: nowrap;
  }
  .where {
    color: var(--ink-soft);
    font-size: 0.9em;
    cursor: help;
  }
  .cell {
    display: flex;
    align-items: center;
    gap: 0.4rem;
    height: 100%;
    padding-inline: 0.35rem;
    border-left: 3px solid var(--role-ink);
    background: var(--role-tint);
    box-shadow: inset 0 -1px var(--paper-raised);
    cursor: pointer;
  }
  .offset {
    flex: none;
    min-width: 3ch;
    color: var(--ink-soft);
    font-size: 0.86em;
    text-align: right;
  }
  .what {
    flex: 1 1 auto;
    min-width: 1.5rem;
    overflow: clip;
    color: var(--role-ink);
    font: 0.82rem / 1.3 var(--font-text);
    text-overflow: ellipsis;
  }
  .value {
    flex: none;
    max-width: 62%;
    min-width: 0;
    margin-left: auto;
    overflow: clip;
    line-height: 1.3;
    text-overflow: ellipsis;
  }
  .unwritten .cell {
    border-left-color: var(--role-tint);
    background: repeating-linear-gradient(135deg, var(--role-tint) 0 1px, transparent 1px 5px);
  }
  .unwritten .value,
  [data-role='dead'] .value {
    color: var(--ink-soft);
  }
  [data-role='dead'] .what {
    font-style: italic;
  }
  .box:first-child .cell {
    border-color: transparent;
    background: none;
    color: var(--ink-soft);
    cursor: default;
  }
  .stored .value {
    margin-right: -0.2rem;
    padding-inline: 0.2rem;
    border-radius: 3px;
    background: var(--changed-tint);
    color: var(--changed-ink);
    font-weight: 600;
  }
  .stored .cell {
    outline: 1.5px solid var(--changed-ink);
    outline-offset: -1.5px;
  }
  .loaded .cell {
    outline: 1px dashed var(--ink-soft);
    outline-offset: -1px;
  }
  .markers {
    z-index: 1;
    display: flex;
    gap: 1px;
    justify-self: start;
    font-size: 0.86em;
  }
  .in-zone .markers {
    align-items: center;
    height: 100%;
    margin-left: 2px;
    padding-left: 3px;
    border-left: 2px solid var(--finding-ink);
  }
  i {
    color: var(--finding-ink);
    font: italic 0.76rem / 1 var(--font-text);
  }
  b {
    padding: 0.17rem 0.2rem;
    border-radius: 2px;
    background: var(--ink);
    color: var(--paper-raised);
    font-weight: 600;
  }
  b:first-child {
    padding-left: 0.45rem;
    clip-path: polygon(0 50%, 0.35rem 0, 100% 0, 100% 100%, 0.35rem 100%);
  }
  .arrow {
    position: absolute;
    top: calc(var(--from) * var(--row) - 3px);
    left: calc(100% - var(--markers) + 2px);
    width: calc(2.3rem + var(--lane) * 0.45rem);
    height: calc(var(--span) * var(--row) + 6px);
    border: 1px solid var(--role-ink);
    border-left: 0;
    border-radius: 0 7px 7px 0;
    pointer-events: none;
  }
  .arrow.up {
    top: calc(var(--from) * var(--row) + 3px);
    height: calc(var(--span) * var(--row) - 6px);
  }
  .arrow::after {
    position: absolute;
    bottom: -3.5px;
    left: -2px;
    width: 6px;
    height: 6px;
    background: var(--role-ink);
    clip-path: polygon(100% 0, 0 50%, 100% 100%);
    content: '';
  }
  .arrow.up::after {
    top: -3.5px;
  }
  @media print {
    .stack {
      height: auto;
    }
  }
</style>
