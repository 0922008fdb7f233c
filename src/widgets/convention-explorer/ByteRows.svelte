<script lang="ts">
  import type { ByteRow } from './rows.ts';

  interface Props {
    title: string;
    empty: string;
    rows: ByteRow[];
    /** Rows of the stack touch, as its words do. */
    joined?: boolean;
    traced?: number;
  }

  const { title, empty, rows, joined = false, traced }: Props = $props();
</script>

<div role="group" aria-label={title}>
  <div class="caps" aria-hidden="true">{title}</div>
  {#if rows.length === 0}
    <p>{empty}</p>
  {:else}
    <dl class={{ joined }}>
      {#each rows as { name, width, cells }, index (index)}
        <dt>{name}</dt>
        <dd style:--width={width}>
          {#each cells as { start, size, label, role, value } (start)}
            <!-- A name too long for its bytes goes beside them, where the row has space. -->
            {const isBeside = $derived(
              cells.length === 1 && start === 0 && 2 * size < width && label.length > 3 * size,
            )}
            {#if isBeside}
              <span class="beside" data-role={role} style:grid-column="1 / span {width - size}">{label}</span>
            {/if}
            <span
              class={{ cell: true, traced: value !== undefined && value === traced }}
              data-role={role}
              data-value={value}
              title={label || undefined}
              style:grid-column="{width - start - size + 1} / span {size}"
            >
              {isBeside ? '' : label}
            </span>
          {/each}
        </dd>
      {/each}
    </dl>
  {/if}
</div>

<style>
  .caps {
    margin-block: 0.8rem 0.3rem;
    font-size: 0.66rem;
  }
  p {
    margin: 0;
    color: var(--ink-soft);
    font-style: italic;
  }
  dl {
    display: grid;
    grid-template-columns: 3.9rem minmax(0, 1fr);
    gap: 3px 0;
    margin: 0;
    font: 0.75rem / 1.45rem var(--font-mono);
  }
  dl.joined {
    gap: 0;
  }
  dt {
    font-weight: 400;
    white-space: nowrap;
  }
  dd {
    display: grid;
    grid-template-columns: repeat(var(--width), minmax(0, 1fr));
    margin: 0;
    /* One tick for each byte. */
    background: linear-gradient(to right, var(--rule) 1px, transparent 1px) 0 0 / calc(100% / var(--width)) 100%;
    box-shadow: inset 0 0 0 1px var(--rule);
  }
  span {
    grid-row: 1;
    overflow: hidden;
    color: var(--role-ink);
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .beside {
    place-self: center end;
    max-width: 100%;
    padding-inline: 0.4em;
    background: var(--paper-raised);
    line-height: 1.25rem;
  }
  .cell {
    min-height: calc(1.45rem + 2px);
    border: 1px solid var(--role-ink);
    background: var(--role-tint);
    text-align: center;
    print-color-adjust: exact;
  }
  .joined dd:not(:first-of-type) {
    margin-top: -1px;
  }
  span[data-role='result'] {
    --role-ink: var(--ink);
    --role-tint: var(--paper-sunken);
  }
  .cell[data-role='padding'] {
    border-color: var(--rule-strong);
  }
  .cell[data-role='padding']:empty {
    background: repeating-linear-gradient(135deg, var(--role-tint) 0 4px, var(--rule-strong) 4px 4.7px);
  }
  .cell.traced {
    border-color: var(--role-tint);
    background: var(--role-ink);
    color: var(--paper);
    font-weight: 600;
  }
</style>
