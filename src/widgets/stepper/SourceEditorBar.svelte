<!-- The buttons and compiler switches of a listing whose C is being edited. -->
<script lang="ts">
  import { createCompilerExplorerUrl } from '../../debugger/compiler-explorer.ts';
  import type { LocalizedDiagnostic } from '../../debugger/load-source.ts';
  import { getPlainText } from '../../debugger/source-text.ts';
  import type { CBuild } from '../../debugger/variant.ts';
  import type { stepper } from '../../strings/en/stepper.ts';
  import EditorBar from './EditorBar.svelte';
  import type { VariantSelection } from './variant-selection.svelte.ts';

  interface Props {
    selection: VariantSelection;
    cBuild: CBuild;
    labels: typeof stepper;
    onDone: () => Promise<LocalizedDiagnostic | undefined>;
  }

  const { selection, cBuild, labels, onDone }: Props = $props();

  const { image, source } = $derived(selection.original.program);
  const flags = $derived(selection.flags ?? cBuild.flags);
  const text = $derived(selection.draft.text ?? getPlainText(cBuild.source ?? source ?? { lines: [] }));
  const switches = $derived(['hasStackProtector', ...(cBuild.offersRedZone ? ['hasRedZone' as const] : [])] as const);
  let errorMessage = $derived<string>(text && '');

  function toggleFlag(name: (typeof switches)[number]): void {
    const next = { ...flags, [name]: !flags[name] };
    selection.flags = switches.some((one) => next[one] !== cBuild.flags[one]) ? next : undefined;
  }

  function toggleReset(): void {
    if (selection.draft.text !== undefined || !selection.flags) selection.draft.toggleReset();
    selection.flags = undefined;
  }
</script>

<EditorBar
  {selection}
  {labels}
  {errorMessage}
  onDone={async () => (errorMessage = (await onDone())?.message ?? '')}
  onToggleReset={toggleReset}
>
  {#each switches as name (name)}
    <label>
      <input type="checkbox" checked={flags[name]} onchange={() => toggleFlag(name)} />
      {labels.cFlags[name]}
    </label>
  {/each}
  <a href={createCompilerExplorerUrl(text, image.target, flags)} target="_blank" rel="noreferrer">
    {labels.compilerExplorer}
  </a>
</EditorBar>

<style>
  label {
    display: flex;
    align-items: center;
    gap: 0.35rem;
    min-height: 1.5rem;
    padding-inline: 0.3rem;
  }
  input {
    margin: 0;
    accent-color: var(--accent);
  }
  a {
    margin-left: auto;
  }
</style>
