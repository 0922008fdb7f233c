<script lang="ts">
  import type { ConventionName } from '../../core/index.ts';
  import ByteRows from './ByteRows.svelte';
  import type { Comparison, Labels } from './explorer.ts';

  interface Props {
    comparison: Comparison;
    chosen: ConventionName[];
    labels: Labels;
  }

  let { comparison, chosen = $bindable(), labels }: Props = $props();
  let pinned = $state<number>();
  let pointed = $state<number>();
  const traced = $derived(pointed ?? pinned);
  const names = $derived(Object.keys(labels.names) as ConventionName[]);

  function toggle(name: ConventionName): void {
    chosen = chosen.includes(name) ? chosen.filter((other) => other !== name) : [...chosen, name];
  }

  function point({ target }: PointerEvent): void {
    const value = (target as HTMLElement).dataset.value;
    pointed = value === undefined ? undefined : Number(value);
  }
</script>

<div class="chips" role="group" aria-label={labels.conventions}>
  <span class="caps" aria-hidden="true">{labels.conventions}</span>
  {#each names as name (name)}
    <button type="button" class="chip" aria-pressed={chosen.includes(name)} onclick={() => toggle(name)}>
      {labels.names[name]}
    </button>
  {/each}
</div>

<div role="presentation" onpointerover={point} onpointerleave={() => (pointed = undefined)}>
  {#if comparison.values.length > 0}
    <div class="chips" role="group" aria-label={labels.trace}>
      <span class="caps" aria-hidden="true">{labels.trace}</span>
      {#each comparison.values as { id, text } (id)}
        <button
          type="button"
          class="chip value"
          data-role={id > 0 ? 'argument' : undefined}
          data-value={id}
          aria-pressed={pinned === id}
          onclick={() => (pinned = pinned === id ? undefined : id)}
        >
          {text}
        </button>
      {/each}
    </div>
  {/if}

  <div class="drawings">
    {#each comparison.drawings as { convention, unsupportedReason, registers, stack, result, reasons } (convention)}
      <div class="drawing" role="group" aria-label={labels.names[convention]} data-convention={convention}>
        <div class="name" aria-hidden="true">{labels.names[convention]}</div>
        {#if unsupportedReason}
          <p>{unsupportedReason}</p>
        {:else}
          <ByteRows title={labels.registers} empty={labels.none} rows={registers} {traced} />
          <ByteRows title={labels.stack} empty={labels.none} rows={stack} joined {traced} />
          <ByteRows title={labels.result} empty={labels.none} rows={result} {traced} />
          <ul aria-label={labels.why}>
            {#each reasons as { subjects, sentence } (sentence)}
              <li class={{ traced: traced !== undefined && subjects.some(({ value }) => value === traced) }}>
                {#each subjects as { name, value }, index (index)}
                  {index > 0 ? ', ' : ''}<code data-value={value} data-role={value ? 'argument' : undefined}>
                    {name}
                  </code>
                {/each}
                {sentence}
              </li>
            {/each}
          </ul>
        {/if}
      </div>
    {/each}
  </div>
  <p class="legend">{labels.legend}</p>
</div>

<style>
  .chips .value {
    font: 0.75rem var(--font-mono);
  }
  .drawings {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(15.5rem, 100%), 1fr));
    column-gap: 1.75rem;
  }
  .drawing {
    display: grid;
    grid-row: span 5;
    grid-template-rows: subgrid;
    max-width: 30rem;
    margin-top: 1rem;
    break-inside: avoid;
  }
  .name {
    padding-bottom: 0.2rem;
    border-bottom: 1.5px solid var(--ink);
    font-size: 1rem;
    font-weight: 620;
  }
  ul {
    margin: 0.9rem 0 0;
    padding: 0.4rem 0 0;
    border-top: 1px solid var(--rule);
    list-style: none;
  }
  li {
    margin: 0 -0.35rem;
    padding: 0.2rem 0.35rem;
    border-radius: var(--radius);
    font-size: 0.85rem;
  }
  li.traced {
    background: var(--current-line-tint);
  }
  code {
    padding: 0;
    color: var(--role-ink, var(--ink));
    font-size: 0.75rem;
    font-weight: 600;
  }
  code:last-of-type {
    margin-right: 0.3em;
  }
  .legend {
    margin: 0.9rem 0 0;
    color: var(--ink-soft);
    font-size: 0.8rem;
    font-style: italic;
  }
</style>
