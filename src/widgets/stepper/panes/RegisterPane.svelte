<script lang="ts">
  import type { RegisterRow, StepperViewModel } from '../../../debugger/view-model.ts';
  import { attachItemNavigation, type OnPoint } from '../item-navigation.ts';

  interface Props {
    viewModel: StepperViewModel;
    label: string;
    was: string;
    onPoint: OnPoint;
    onTrace: (name: string) => void;
  }

  const { viewModel, label, was, onPoint, onTrace }: Props = $props();

  /** How many characters fit beside a name; an old value that would be cut short is left out. */
  const ROOM = 15;

  function use({ dataset }: HTMLElement, target: Element): void {
    const name = dataset.register ?? '';
    if (name !== viewModel.registers[0].name && !target.closest('.name')) onTrace(name);
  }
</script>

{#snippet register(row: RegisterRow, isFlag: boolean)}
  <div
    class={['register', { changed: row.was !== undefined }]}
    data-item="row"
    data-register={row.name}
    data-role={row.role}
  >
    <span class="name">{row.name}{row.alias && `/${row.alias}`}</span>
    <span class="value">{row.value}</span>
    {#if row.meaning}
      <span class="note meaning">{row.meaning}</span>
    {:else if !isFlag && row.was !== undefined && row.was !== row.value && row.value.length + row.was.length < ROOM}
      <span class="note">{was} {row.was}</span>
    {/if}
  </div>
{/snippet}

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div class="registers" role="group" aria-label={label} tabindex="0" {@attach attachItemNavigation(onPoint, use)}>
  {#each viewModel.registers as row (row.name)}{@render register(row, false)}{/each}
  {#if viewModel.flags.length > 0}
    <div class="flags">
      {#each viewModel.flags as row (row.name)}{@render register(row, true)}{/each}
    </div>
  {/if}
</div>

<style>
  .registers {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(100%, var(--register-width, 12rem)), 1fr));
    align-content: start;
    column-gap: 0.25rem;
    max-height: var(--tallest);
    overflow: hidden auto;
    padding: 0.25rem 0.4rem 0.5rem;
    font: var(--text-code) / 1.35rem var(--font-mono);
    outline-offset: -2px;
    scrollbar-width: thin;
  }
  .register {
    display: flex;
    gap: 1.1ch;
    min-width: 0;
    padding-left: 0.3rem;
    white-space: nowrap;
    cursor: pointer;
  }
  .name {
    flex: none;
    min-width: 3ch;
    color: var(--syntax-register);
    cursor: help;
  }
  .value,
  .note {
    min-width: 0;
    overflow: clip;
    text-overflow: ellipsis;
  }
  .value {
    margin-inline: -0.2rem;
    padding-inline: 0.2rem;
    border-radius: 3px;
  }
  .changed .value {
    background: var(--changed-tint);
    color: var(--changed-ink);
    font-weight: 600;
  }
  .note {
    flex: 1 1 0;
    color: var(--ink-soft);
    font-size: 0.86em;
  }
  [data-role] .meaning {
    color: var(--role-ink);
  }
  .flags {
    display: flex;
    flex-wrap: wrap;
    grid-column: 1 / -1;
  }
  .flags .register {
    gap: 0.7ch;
    margin-right: 0.4rem;
  }
  .flags .name {
    min-width: 0;
  }
</style>
