<!-- One row to a mode. A register that several modes share is one cell, as tall as all of them. -->
<script lang="ts">
  import type { BanksDimensions, ModeRow } from '../../debugger/panels/register-banks/view.ts';

  const { rows, plan }: { rows: ModeRow[]; plan: BanksDimensions } = $props();
</script>

<table>
  <thead>
    <tr>
      <th scope="col" class="mode">{plan.modeHeading}</th>
      {#each Object.entries(plan.columns) as [column, heading] (column)}
        <th scope="col" class={column}><span>{heading}</span></th>
      {/each}
    </tr>
  </thead>
  <tbody>
    {#each rows as row (row.id)}
      <tr data-item="row" data-mode={row.id} data-about={row.about} data-current={row.current || undefined}>
        <th scope="row" class={{ current: row.current }}>
          <span class="long">{row.name}</span><span class="short">{row.id}</span>
        </th>
        {#each row.cells as { column, span, current, entries } (column)}
          <td rowspan={span} class={[column, { current, empty: entries.length === 0 }]}>
            {#if column === 'low'}<span class="sideways">{plan.columns.low}: {plan.shared}</span>{/if}
            <div class="entries">
              {#each entries as { physical, value, about, touched } (physical)}
                <span class={['entry', touched]} data-item data-physical={physical} data-about={about}>
                  <span class="name">{physical.split('_')[0]}<sub>{physical.split('_')[1]}</sub></span>
                  <span class="value">{value}</span>
                </span>
              {:else}
                <i>{plan.none}</i>
              {/each}
            </div>
          </td>
        {/each}
      </tr>
    {/each}
  </tbody>
</table>

<style>
  table {
    width: calc(100% + 4px);
    margin: 0 -2px;
    border: 0;
    border-collapse: separate;
    border-spacing: 2px;
    font: inherit;
    table-layout: fixed;
  }
  th,
  td {
    padding: 0;
    border: 0;
    font: inherit;
    letter-spacing: 0;
    text-align: left;
    text-transform: none;
    vertical-align: middle;
  }
  thead th {
    color: var(--ink-soft);
    text-align: center;
  }
  tbody th {
    padding-left: 0.2rem;
    border-radius: 3px;
  }
  tbody th.current {
    background: var(--ink);
    color: var(--paper-raised);
  }
  td {
    border-radius: 3px;
    background: var(--paper-sunken);
    color: var(--ink-soft);
  }
  td.current {
    background: var(--paper-raised);
    box-shadow: inset 0 0 0 1.5px var(--ink);
    color: var(--ink);
  }
  td.empty {
    background: none;
    box-shadow: none;
    color: var(--ink-soft);
    text-align: center;
  }
  i {
    font-family: var(--font-text);
  }
  .entries {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    padding: 1.5px;
  }
  .entry {
    display: flex;
    justify-content: space-between;
    gap: 0.5ch;
    height: 1.15rem;
    padding-inline: 0.15rem;
    border-radius: 2px;
    line-height: 1.15rem;
  }
  sub {
    font-size: 0.85em;
    line-height: 0;
    vertical-align: -0.15em;
  }
  .value {
    margin-left: auto;
    overflow: hidden;
    text-overflow: ellipsis;
  }
  .written,
  .copied {
    background: var(--changed-tint);
    color: var(--changed-ink);
  }
  .written {
    font-weight: 600;
  }
  .mode {
    width: 1.9rem;
  }
  th.low {
    width: 1.2rem;
  }
  th.high {
    width: 21%;
  }
  th.saved {
    width: 24%;
  }
  .sideways {
    display: block;
    margin: auto;
    line-height: 1.1rem;
    writing-mode: vertical-rl;
  }
  @container stepper (width < 40rem) {
    .long,
    .low .entries,
    :is(.sp, .lr) .name,
    .saved .entry:first-child .name,
    sub {
      display: none;
    }
    th.low span {
      display: block;
      width: 0;
      overflow: hidden;
    }
  }
  @container stepper (width >= 40rem) {
    .short,
    .sideways {
      display: none;
    }
    .long {
      font: 0.84rem / 1.2rem var(--font-text);
    }
    .mode {
      width: 5rem;
    }
    th.low {
      width: 6.4rem;
    }
    th.high {
      width: 7.6rem;
    }
    th.saved {
      width: 9rem;
    }
    .entry {
      padding-inline: 0.25rem;
    }
  }
</style>
