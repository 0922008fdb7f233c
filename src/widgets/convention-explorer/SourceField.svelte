<script lang="ts">
  import type { Example } from './examples.ts';
  import type { ShownProblem } from './explorer.ts';

  interface Props {
    label: string;
    text: string;
    problem?: ShownProblem;
    examplesLabel: string;
    examples: Example[];
  }

  let { label, text = $bindable(), problem, examplesLabel, examples }: Props = $props();
  const id = $props.id();
</script>

<label class="caps" for="{id}-text">{label}</label>
<textarea
  id="{id}-text"
  bind:value={text}
  rows={Math.min(text.split('\n').length, 12)}
  spellcheck="false"
  autocapitalize="off"
  autocomplete="off"
  data-unsaved
  aria-invalid={problem !== undefined}
  aria-describedby="{id}-problem"></textarea>
<div id="{id}-problem" role="status">
  {#if problem}
    {const [before, fault, after] = $derived(problem.excerpt)}
    <p data-role="finding">
      {problem.message}
      <code aria-hidden="true">{before}<mark>{fault || ' '}</mark>{after}</code>
    </p>
  {/if}
</div>
<div class="chips needs-script" role="group" aria-label={examplesLabel}>
  <span class="caps" aria-hidden="true">{examplesLabel}</span>
  {#each examples as example (example.title)}
    <button type="button" class="chip" onclick={() => (text = example.text)}>{example.title}</button>
  {/each}
</div>

<style>
  textarea {
    display: block;
    width: 100%;
    max-height: 20rem;
    margin-block: 0.3rem 0.6rem;
    padding: 0.6rem 0.75rem;
    border: 1px solid var(--rule-strong);
    border-radius: var(--radius);
    background: var(--paper);
    /* Any smaller, and a phone zooms in on focus. */
    font: 1rem / 1.5 var(--font-mono);
    font-variant-ligatures: none;
    field-sizing: content;
    resize: vertical;
  }
  @media (pointer: fine) {
    textarea {
      font-size: 0.9rem;
    }
  }
  textarea[aria-invalid='true'] {
    border-color: var(--finding-ink);
  }
  p {
    margin: 0 0 0.6rem;
    padding: 0.45rem 0.75rem;
    border-radius: var(--radius);
    background: var(--role-tint);
    color: var(--role-ink);
  }
  code {
    display: block;
    color: var(--ink);
    white-space: pre-wrap;
  }
  mark {
    background: var(--role-ink);
    color: var(--paper);
  }
</style>
