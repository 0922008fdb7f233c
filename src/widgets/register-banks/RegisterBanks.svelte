<!-- ARMv7's registers by mode, its status registers, and its interrupt lines. -->
<script lang="ts">
  import PanelFrame from '../stepper/PanelFrame.svelte';
  import type { StepperState } from '../stepper/stepper-state.svelte.ts';
  import BankTable from './BankTable.svelte';
  import StatusTable from './StatusTable.svelte';
  import type { BanksDimensions, BanksView } from '../../debugger/panels/register-banks/view.ts';

  const { stepperState }: { stepperState: StepperState } = $props();

  const view = $derived(stepperState.viewModel.panel as BanksView);
  const plan = $derived(stepperState.variant.dimensions.panel as BanksDimensions);
  const hasEnded = $derived(stepperState.viewModel.stop === 'exit' || stepperState.viewModel.stop === 'fault');

  function fire(line: string): void {
    if (!hasEnded) void stepperState.execute({ kind: 'interrupt', line });
  }
</script>

<PanelFrame title={plan.title} note={view.note} longestNote={plan.longestNote} step={stepperState.viewModel.step}>
  {#snippet heading()}
    <div class="lines needs-script no-print">
      {#each view.lines as { name, label, state, pending } (name)}
        <button type="button" data-action={name} aria-disabled={hasEnded} onclick={() => fire(name)}>{label}</button>
        <span class={{ pending }} data-line-state={name} aria-live="polite">{state}</span>
      {/each}
    </div>
  {/snippet}
  <div class="tables">
    <BankTable rows={view.rows} {plan} />
    <StatusTable {view} label={plan.status} />
  </div>
</PanelFrame>

<style>
  .lines {
    display: flex;
    align-items: center;
    gap: 0.4rem;
    padding-block: 0.2rem 0.35rem;
    font-size: 0.82rem;
    white-space: nowrap;
  }
  button {
    height: 1.9rem;
    padding: 0 0.6rem;
    border: 1px solid var(--accent);
    border-radius: var(--radius);
    background: var(--paper-raised);
    color: var(--accent);
    font-weight: 600;
    cursor: pointer;
    touch-action: manipulation;
  }
  button:hover {
    background: var(--paper-sunken);
  }
  button[aria-disabled='true'] {
    opacity: 0.45;
    cursor: default;
  }
  span {
    width: 4.3rem;
    color: var(--ink-soft);
    font-style: italic;
  }
  .pending {
    color: var(--changed-ink);
    font-weight: 600;
  }
  .tables {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-items: start;
    gap: 0.6rem 1rem;
    font: 0.68rem / 1.25rem var(--font-mono);
    white-space: nowrap;
    cursor: default;
  }
  @container stepper (width >= 40rem) {
    .tables {
      font-size: 0.74rem;
    }
  }
  @container stepper (width >= 58rem) {
    .tables {
      grid-template-columns: minmax(0, 1fr) 19.5rem;
    }
  }
</style>
