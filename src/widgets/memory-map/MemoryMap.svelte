<!-- The whole address space, one row to a region, with what lives in each. -->
<script lang="ts">
  import PanelFrame from '../stepper/PanelFrame.svelte';
  import type { StepperState } from '../stepper/stepper-state.svelte.ts';
  import type { MapDimensions, MapView } from '../../debugger/panels/memory-map/view.ts';

  const { stepperState }: { stepperState: StepperState } = $props();

  const { regions, note } = $derived(stepperState.viewModel.panel as MapView);
  const { title, order, marks, entryCounts, longestNote } = $derived(
    stepperState.variant.dimensions.panel as MapDimensions,
  );
</script>

<PanelFrame {title} {note} {longestNote} step={stepperState.viewModel.step}>
  {#snippet heading()}<span class="order">{order}</span>{/snippet}
  {#snippet children(pointed)}
    <div class="map">
      {#each regions as region, index (region.address)}
        <div
          class={['region', region.touched, { absent: region.permissions === '---' }]}
          data-item="row"
          data-region={region.kind}
          data-about={region.about}
        >
          <span class="address">{region.kind === 'gap' ? '' : region.address}</span>
          <span class="label">
            <span class="name">{region.name}</span>
            {#if region.kind !== 'gap'}<span class="permissions">{region.permissions}</span>{/if}
          </span>
          <span class="markers">
            {#if region.touched}<i>{marks[region.touched]}</i>{/if}
            {#each region.markers as marker (marker)}<b>{marker}</b>{/each}
          </span>
          {#if entryCounts[index] > 0}
            <div class="entries" style:--room={entryCounts[index]}>
              {#each region.entries as entry (entry.address)}
                <span
                  class={[
                    'entry',
                    entry.touched,
                    { running: entry.running, target: pointed?.dataset.pointsTo === `${entry.address}` },
                  ]}
                  data-item
                  data-entry={entry.name}
                  data-role={entry.role}
                  data-about={entry.about}
                  data-points-to={entry.pointsTo}
                >
                  <span class="where">{entry.shortAddress}</span>
                  <span class="what">{entry.name}</span>
                  <span class="value">{entry.value}</span>
                </span>
              {/each}
            </div>
          {/if}
        </div>
      {/each}
    </div>
  {/snippet}
</PanelFrame>

<style>
  .order {
    color: var(--ink-soft);
    font-size: 0.76rem;
    font-style: italic;
  }
  .map {
    --columns: 2;
    --line: 1.4rem;
    border-bottom: 1px solid var(--rule-strong);
    font: 0.74rem / var(--line) var(--font-mono);
    white-space: nowrap;
    cursor: default;
  }
  .region {
    display: grid;
    grid-template: 'label markers address' var(--line) / auto 1fr auto;
    column-gap: 0.6rem;
    padding-inline: 0.3rem;
    border: solid var(--rule-strong);
    border-width: 1px 1px 0;
    background: var(--paper);
  }
  .absent {
    border-inline-color: transparent;
    background: repeating-linear-gradient(135deg, var(--paper-sunken) 0 2px, transparent 2px 7px);
    color: var(--ink-soft);
  }
  [data-region='gap'] {
    --line: 1.05rem;
    line-height: var(--line);
  }
  .address {
    grid-area: address;
    color: var(--ink-soft);
    text-align: right;
  }
  .label {
    display: flex;
    grid-area: label;
    justify-content: space-between;
    gap: 0.6rem;
  }
  .name {
    font: 600 0.86rem / var(--line) var(--font-text);
  }
  [data-region='gap'] .name {
    font-size: 0.76rem;
    font-style: italic;
    font-weight: 400;
  }
  .permissions,
  .where {
    color: var(--ink-soft);
  }
  .markers {
    display: flex;
    grid-area: markers;
    align-items: center;
    justify-content: end;
    gap: 0.25rem;
    height: var(--line);
  }
  .markers > * {
    padding-inline: 0.3rem;
    border-radius: 3px;
    line-height: 1rem;
  }
  b {
    background: var(--ink);
    color: var(--paper-raised);
    font-weight: 600;
  }
  i {
    background: var(--changed-tint);
    color: var(--changed-ink);
    font-style: normal;
  }
  .entries {
    display: grid;
    grid-column: 1 / -1;
    grid-template-columns: repeat(var(--columns), minmax(0, 1fr));
    grid-auto-rows: var(--line);
    gap: 2px 0.3rem;
    height: calc(round(up, var(--room) / var(--columns), 1) * (var(--line) + 2px) + 2px);
    padding-block: 2px;
    overflow: hidden;
  }
  .entry {
    display: flex;
    gap: 1ch;
    padding-inline: 0.3rem;
    border-radius: 3px;
    background: var(--role-tint, var(--paper-sunken));
  }
  .where {
    display: none;
  }
  .what,
  .value {
    overflow: hidden;
    text-overflow: ellipsis;
  }
  .what {
    flex: 0 0 auto;
    max-width: 70%;
    color: var(--role-ink, var(--ink));
  }
  .value {
    margin-left: auto;
  }
  .running .what {
    font-weight: 600;
  }
  .running {
    background: var(--current-line-tint);
  }
  .entry.read {
    box-shadow: inset 0 0 0 1px var(--changed-ink);
  }
  .entry.write {
    background: var(--changed-tint);
    box-shadow: inset 0 0 0 1px var(--changed-ink);
    font-weight: 600;
  }
  .region.fault,
  .entry.fault,
  .fault i {
    background: var(--finding-tint);
    color: var(--finding-ink);
    font-weight: 600;
  }
  .entry:is(.target, .fault) {
    box-shadow: inset 0 0 0 2px currentcolor;
  }
  @container stepper (width >= 44rem) {
    .region {
      grid-template: 'address label entries markers' auto / 14ch 8rem minmax(0, 1fr) 6rem;
      align-items: end;
    }
    .region > span {
      padding-block: 2px;
      box-sizing: content-box;
    }
    [data-region='gap'] > span {
      padding-block: 0;
    }
    .entries {
      grid-area: entries;
    }
    .where {
      display: block;
    }
  }
  @container stepper (width >= 58rem) {
    .map {
      --columns: 3;
    }
  }
</style>
