<!-- The island of a code exercise: the reader's code beside its cases. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import type { exercises } from '../../strings/en/exercises.ts';
  import CodeEditor from '../editor/CodeEditor.svelte';
  import StaticCode from '../editor/StaticCode.svelte';
  import { getFirstSuppliedLine } from '../../debugger/supplied.ts';
  import type { Token } from '../../debugger/highlight.ts';
  import { waitForNextTask } from '../../debugger/next-task.ts';
  import { markSolved } from '../storage/progress.ts';
  import { SavedText } from '../storage/saved-text.ts';
  import { getSuppliedText, joinTokenLines, type ExerciseSpec } from '../../debugger/exercises/exercise-spec.ts';
  import CaseList from './CaseList.svelte';
  import type { GradeReport } from '../../debugger/exercises/grade-submission.ts';

  interface Given {
    id: string;
    exercise: ExerciseSpec;
    starter: Token[][];
    rows: number;
    labels: typeof exercises.bench;
  }

  const { json }: { json: string } = $props();

  // svelte-ignore state_referenced_locally
  const { id, exercise, starter, rows, labels } = JSON.parse(json) as Given;
  const { name, target, language, captions, support, task } = exercise;
  const original = joinTokenLines(starter);
  const saved = new SavedText(`answer/${name}`);

  let editor: CodeEditor;
  let text = $state(original);
  let canUndoReset = $state(false);
  let running = $state(false);
  let lastSubmitted: string | undefined;
  let marked = $state.raw<GradeReport & { text: string }>();
  let opened = $state.raw<{ index: number; button: HTMLElement }>();

  const isStale = $derived(marked?.text !== text);
  const lineCount = $derived(text.split('\n').length);
  const remarks = $derived(isStale ? [] : (marked?.caseReports.flatMap((outcome) => outcome.feedback) ?? []));
  const flagged = $derived(remarks.flatMap(({ lines }) => lines).filter((line) => line <= lineCount));
  const passed = $derived(marked?.caseReports.length === captions.length && !isStale && remarks.length === 0);

  function save(next: string): void {
    saved.save(next === original ? undefined : next);
  }

  async function run(): Promise<void> {
    const submitted = text;
    if (running && submitted === lastSubmitted) return;
    lastSubmitted = submitted;
    running = true;
    const marks = await import('../../debugger/exercises/grade-submission.ts')
      .then(({ gradeSubmission }) => gradeSubmission(exercise, submitted, waitForNextTask))
      .catch((): GradeReport => ({ summary: labels.internalError, caseReports: [] }));
    if (submitted !== lastSubmitted) return;
    [marked, opened, running] = [{ ...marks, text: submitted }, undefined, false];
    if (marks.error) void editor.goTo(marks.error);
    if (passed) markSolved(name);
  }

  function close(): void {
    opened?.button.focus();
    opened = undefined;
  }

  onMount(() => saved.watch((stored) => (text = stored ?? original)));
  onMount(() => saved.watchUndo((canUndo) => (canUndoReset = canUndo)));
</script>

<div class="bench" data-search-ignore>
  <div class="code">
    <p class="head">
      <span class="caps">{labels.code}</span>
      {#if task.signature}<code>{task.signature}</code>{/if}
    </p>
    <CodeEditor
      bind:this={editor}
      bind:text
      {target}
      {language}
      {rows}
      {flagged}
      cBuild={exercise.cBuild}
      label={labels.code}
      lines={starter}
      supplied={getSuppliedText(exercise)}
      oninput={save}
      onsubmit={run}
    />
    {#if support}
      <details>
        <summary class="caps">{labels.support}</summary>
        <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
        <div class="support" tabindex="0"><StaticCode lines={support} first={getFirstSuppliedLine(text)} /></div>
      </details>
    {/if}
  </div>
  <div class="desk needs-script no-print">
    <button type="button" class="primary" data-action="grade" aria-disabled={running} onclick={run}>
      {labels.run}
    </button>
    <button
      type="button"
      class="tool"
      data-action="restore"
      disabled={text === original && !canUndoReset}
      onclick={() => (canUndoReset ? saved.undoReset() : saved.reset())}
    >
      {canUndoReset ? labels.undoRestore : labels.restore}
    </button>
    <p role="status" class={{ passed }} data-summary>{running || isStale ? '' : marked?.summary}</p>
  </div>
  <div class={['cases', { stale: isStale }]}>
    <p class="head caps">{labels.cases}</p>
    <CaseList
      {captions}
      outcomes={marked?.caseReports ?? []}
      {labels}
      onstep={(index, button) => (opened = { index, button })}
    />
  </div>
</div>
{#if marked && opened}
  {const { input, expected } = $derived(captions[opened.index])}
  {#await import('./CaseStepper.svelte') then { default: CaseStepper }}
    <CaseStepper
      id="{id}-case"
      {exercise}
      text={marked.text}
      outcome={marked.caseReports[opened.index]}
      caption="{input} → {expected}"
      close={labels.close}
      onclose={close}
    />
  {/await}
{/if}

<style>
  .bench {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    margin-block: 1rem;
    overflow: clip;
    border: 1px solid var(--rule-strong);
    border-radius: 6px;
    background: var(--paper-raised);
    break-inside: avoid;
  }
  .head {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    gap: 0 1rem;
    margin: 0;
    padding: 0.45rem 0.75rem 0.2rem;
    line-height: 1.4rem;
  }
  .head code {
    font-size: var(--text-code);
  }
  details {
    border-top: 1px solid var(--rule);
  }
  summary {
    padding: 0.45rem 0.75rem;
    cursor: pointer;
  }
  .support {
    overflow-x: auto;
    outline-offset: -2px;
  }
  .cases {
    padding: 0 0.75rem 0.3rem;
  }
  .cases .head {
    padding-inline: 0;
  }
  .stale :global(.mark) {
    opacity: 0.4;
  }
  .desk {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.25rem 0.5rem;
    padding: 0.5rem 0.75rem;
    border-block: 1px solid var(--rule);
    background: var(--paper-sunken);
  }
  .desk p {
    flex: 1 1 auto;
    margin: 0;
    font-size: 0.98rem;
    line-height: 1.4rem;
  }
  .passed {
    color: var(--local-ink);
    font-weight: 600;
  }
  :disabled {
    opacity: 0.45;
    cursor: default;
  }
  @container sheet (min-width: 46rem) {
    .bench {
      grid-template-columns: minmax(0, 6fr) minmax(0, 5fr);
    }
    .cases {
      grid-area: 1 / 2;
      border-left: 1px solid var(--rule);
    }
    .desk {
      grid-column: 1 / -1;
      border-bottom: 0;
    }
    .desk p {
      text-align: right;
    }
  }
</style>
