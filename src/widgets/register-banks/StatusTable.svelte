<!-- The CPSR and the current SPSR, in binary and in words. -->
<script lang="ts">
  import type { BanksView } from '../../debugger/panels/register-banks/view.ts';

  const { view, label }: { view: BanksView; label: string } = $props();
</script>

<div class="statuses" role="group" aria-label={label}>
  {#each view.statuses as { name, value, summary, fields }, index (index)}
    <div data-item="row" data-status={name} data-about={summary}>
      <p class="title"><b>{name}</b> <span>{value}</span></p>
      <div class={['fields', { absent: fields.length === 0 }]}>
        {#each view.fields as field, at (at)}
          <span
            class={['field', { changed: fields[at]?.changed }]}
            data-item
            data-field={field.name}
            data-about={field.about}
          >
            <span class="name">{field.name}</span>
            <span class="bits">{fields[at]?.bits ?? view.statuses[0].fields[at].bits.replace(/./g, '·')}</span>
          </span>
        {/each}
      </div>
      <p class="summary">{summary}</p>
    </div>
  {/each}
</div>

<style>
  .statuses {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 19rem), 1fr));
    gap: 0.5rem 1rem;
  }
  p {
    margin: 0;
  }
  .title {
    display: flex;
    justify-content: space-between;
    padding-block: 2px;
  }
  b {
    font-weight: 600;
  }
  .fields {
    display: flex;
    border: 1px solid var(--rule-strong);
    border-radius: 3px;
  }
  .field {
    display: grid;
    flex: 1 1 auto;
    text-align: center;
  }
  .field + .field {
    border-left: 1px solid var(--rule);
  }
  .name,
  .absent {
    color: var(--ink-soft);
  }
  .name {
    background: var(--paper-sunken);
  }
  .changed .bits {
    background: var(--changed-tint);
    color: var(--changed-ink);
    font-weight: 600;
  }
  /* Room for two lines, so that a change of mode moves nothing. */
  .summary {
    height: 2.5rem;
    padding-top: 0.2rem;
    font: 0.84rem / 1.1rem var(--font-text);
    white-space: normal;
  }
</style>
