<script lang="ts">
  import { onMount, untrack } from 'svelte';
  import type { ConventionName } from '../../core/index.ts';
  import type { Language } from '../../strings/index.ts';
  import Comparison from './Comparison.svelte';
  import type { Example } from './examples.ts';
  import { Explorer, type Comparison as ComparisonView, type Labels } from './explorer.ts';
  import './frame.css';
  import SourceField from './SourceField.svelte';

  interface Props {
    source: string;
    /** What the server drew, which stands until the parser has loaded. */
    initial: ComparisonView;
    examples: Example[];
    labels: Labels;
    language: Language;
  }

  const { source, initial, examples, labels, language }: Props = $props();
  let text = $state(untrack(() => source));
  let chosen = $state<ConventionName[]>(untrack(() => initial.drawings.map((drawing) => drawing.convention)));
  let explorer = $state.raw<Explorer>();

  const isInitialText = $derived(text === source);
  const reading = $derived(explorer?.compare(text, chosen) ?? (isInitialText ? { comparison: initial } : undefined));
  const problem = $derived(reading && 'problem' in reading ? reading.problem : undefined);

  onMount(async () => {
    explorer = await Explorer.load(language);
  });
</script>

<div class="placement-figure wide" data-convention-explorer data-ready={explorer !== undefined}>
  <SourceField label={labels.field} bind:text {problem} examplesLabel={labels.examples} {examples} />
  {#if reading && 'comparison' in reading}
    <Comparison comparison={reading.comparison} bind:chosen {labels} />
  {/if}
</div>
