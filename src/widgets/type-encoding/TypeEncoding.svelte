<script lang="ts">
  import { onMount, untrack } from 'svelte';
  import type { ConventionName } from '../../core/index.ts';
  import type { Language } from '../../strings/index.ts';
  import Comparison from '../convention-explorer/Comparison.svelte';
  import type { Example } from '../convention-explorer/examples.ts';
  import type { Labels } from '../convention-explorer/explorer.ts';
  import '../convention-explorer/frame.css';
  import SourceField from '../convention-explorer/SourceField.svelte';
  import { Decoder, type Decoded, type DecoderLabels } from './decoder.ts';

  interface Props {
    value: string;
    /** What the server made of `value`, which stands until the parser has loaded. */
    initial: Decoded;
    examples: Example[];
    labels: DecoderLabels;
    explorerLabels: Labels;
    language: Language;
  }

  const { value, initial, examples, labels, explorerLabels, language }: Props = $props();
  let text = $state(untrack(() => value));
  let chosen = $state<ConventionName[]>(untrack(() => initial.comparison.drawings.map((entry) => entry.convention)));
  let decoder = $state.raw<Decoder>();

  const isInitialText = $derived(text === value);
  const reading = $derived(decoder?.decode(text, chosen) ?? (isInitialText ? { decoded: initial } : undefined));
  const problem = $derived(reading && 'problem' in reading ? reading.problem : undefined);
  const decoded = $derived(reading && 'decoded' in reading ? reading.decoded : undefined);

  onMount(async () => {
    decoder = await Decoder.load(language);
  });
</script>

<div class="placement-figure wide" data-type-encoding data-ready={decoder !== undefined}>
  <SourceField label={labels.field} bind:text {problem} examplesLabel={explorerLabels.examples} {examples} />
  {#if decoded}
    <ol>
      {#each decoded.values as { title, declaration, tokens }, index (index)}
        <li data-role={index > 0 ? 'argument' : undefined}>
          <code class="run">{tokens.map((token) => token.text).join('')}</code>
          <div class="value"><span class="caps">{title}</span> <code>{declaration}</code></div>
          <dl>
            {#each tokens as { text, meaning }, position (position)}
              <dt><code>{text}</code></dt>
              <dd>{meaning}</dd>
            {/each}
          </dl>
        </li>
      {/each}
    </ol>
    <div class="caps">{labels.inC}</div>
    <p class="source"><code>{decoded.source}</code></p>
    <p>{labels.offsets} {decoded.hasUnconfirmedLayout ? labels.unconfirmedLayout : ''}</p>
    <Comparison comparison={decoded.comparison} bind:chosen labels={explorerLabels} />
  {/if}
</div>

<style>
  ol {
    margin: 1rem 0;
    padding: 0;
    border-bottom: 1px solid var(--rule);
    list-style: none;
  }
  li {
    display: grid;
    grid-template-columns: minmax(0, 1fr) minmax(0, 1.2fr) minmax(0, 2.8fr);
    align-items: start;
    gap: 0.4rem 1rem;
    margin: 0;
    padding-block: 0.5rem;
    border-top: 1px solid var(--rule);
  }
  code {
    padding: 0;
    font-size: var(--text-code);
    overflow-wrap: anywhere;
  }
  .run {
    justify-self: start;
    padding: 0.15rem 0.45rem;
    border: 1px solid var(--role-ink, var(--ink));
    background: var(--role-tint, var(--paper-sunken));
    color: var(--role-ink, var(--ink));
    font-size: 0.95rem;
  }
  .value .caps {
    display: block;
    font-size: 0.66rem;
  }
  dl {
    display: grid;
    grid-template-columns: 4.5rem minmax(0, 1fr);
    align-items: baseline;
    column-gap: 0.5rem;
    margin: 0;
  }
  dd {
    margin: 0;
  }
  .source {
    margin: 0.3rem 0;
    padding: 0.6rem 0.75rem;
    border-radius: var(--radius);
    background: var(--paper-sunken);
    white-space: pre-wrap;
  }
  @media (max-width: 40rem) {
    li {
      grid-template-columns: repeat(2, minmax(0, 1fr));
    }
    dl {
      grid-column: span 2;
    }
  }
</style>
