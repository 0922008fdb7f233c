<!-- An exercise's cases, and how each came out. -->
<script lang="ts">
  import type { exercises } from '../../strings/en/exercises.ts';
  import Prose from '../shared/Prose.svelte';
  import type { ExerciseSpec } from '../../debugger/exercises/exercise-spec.ts';
  import type { CaseReport, CaseFeedback } from '../../debugger/exercises/grade-submission.ts';

  interface Props {
    captions: ExerciseSpec['captions'];
    outcomes: CaseReport[];
    labels: typeof exercises.bench;
    onstep: (index: number, button: HTMLElement) => void;
  }

  const { captions, outcomes, labels, onstep }: Props = $props();

  /** A fault that several cases share is explained once. */
  function isNew({ text, finding, lines }: CaseFeedback, index: number): boolean {
    const isSame = (other: CaseFeedback): boolean =>
      finding ? other.finding?.kind === finding.kind && `${other.lines}` === `${lines}` : other.text === text;
    return !outcomes.slice(0, index).some(({ feedback }) => feedback.some(isSame));
  }
</script>

<ol>
  {#each captions as { input, expected }, index (index)}
    {const outcome = $derived(outcomes.at(index))}
    {const state = $derived(outcome && (outcome.feedback.length > 0 ? 'failed' : 'passed'))}
    <li data-case={state ?? ''}>
      <span class="mark" role={state && 'img'} aria-label={state && labels[state]}></span>
      <span class="caption">
        {#if input}<code>{input}</code>{:else}<i>{labels.wholeProgram}</i>{/if}
        <span class="arrow">→</span>
        <code>{expected}</code>
      </span>
      {#if outcome?.replay}
        <button type="button" data-action="open-case" onclick={({ currentTarget }) => onstep(index, currentTarget)}>
          {labels.step}
        </button>
      {/if}
      {#each outcome?.feedback.filter((remark) => isNew(remark, index)) ?? [] as { text, finding }, at (at)}
        <p>
          {#if finding}<a href="findings.html#{finding.kind}">{finding.title}</a>{/if}
          <Prose {text} />
        </p>
      {/each}
    </li>
  {/each}
</ol>

<style>
  ol {
    margin: 0;
    padding: 0;
    list-style: none;
  }
  li {
    display: grid;
    grid-template-columns: 1.3rem minmax(0, 1fr) auto;
    margin: 0;
    padding-block: 0.3rem;
    font-size: 0.9rem;
    line-height: 1.5rem;
    overflow-wrap: anywhere;
  }
  li + li {
    border-top: 1px solid var(--rule);
  }
  .mark::before {
    color: var(--rule-strong);
    content: '○' / '';
  }
  [data-case='passed'] .mark::before {
    color: var(--local-ink);
    content: '✓';
  }
  [data-case='failed'] .mark::before {
    color: var(--finding-ink);
    content: '✕';
  }
  .caption code {
    font-size: var(--text-code);
  }
  .arrow {
    color: var(--ink-soft);
  }
  button {
    align-self: start;
    padding: 0 0 0 0.6rem;
    border: 0;
    background: none;
    color: var(--accent);
    font-size: 0.82rem;
    text-decoration: underline dashed 1px;
    text-underline-offset: 0.2em;
    cursor: pointer;
  }
  p {
    grid-column: 2 / -1;
    margin: 0.15rem 0;
    line-height: 1.4;
  }
  a {
    margin-right: 0.3em;
    color: var(--finding-ink);
    font-weight: 600;
  }
</style>
