<!-- What the run has printed and which rules it has broken, in space set aside for them from the start. -->
<script lang="ts">
  import type { stepper } from '../../strings/en/stepper.ts';
  import Prose from '../shared/Prose.svelte';
  import type { FindingView, StepperViewModel } from '../../debugger/view-model.ts';
  import type { PaneDimensions } from '../../debugger/variant.ts';

  const {
    viewModel,
    dimensions,
    labels,
  }: { viewModel: StepperViewModel; dimensions: PaneDimensions; labels: typeof stepper } = $props();

  const MAX_OUTPUT_LINES = 6;

  const unflushed = $derived(viewModel.unflushed);

  function keepAtEnd(pane: HTMLElement): void {
    if (viewModel.output || unflushed) pane.scrollTop = pane.scrollHeight;
  }
</script>

{#snippet list(findings: FindingView[])}
  {#each findings as { kind, title, text }, index (index)}
    <p data-finding={findings === viewModel.findings ? kind : undefined}>
      <a href="findings.html#{kind}">{title}</a>
      <Prose {text} />
    </p>
  {/each}
{/snippet}

{#snippet unflushedText({ text, isLost, label, description }: NonNullable<typeof unflushed>)}
  <span data-unflushed class={{ lost: isLost }} title={description}>
    <span class="text">{text}</span><small>{label}</small>
  </span>
{/snippet}

{#if dimensions.outputLines > 0 || viewModel.output || unflushed}
  <div class="output">
    <span class="caps">{labels.output}</span>
    <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
    <samp
      role="log"
      aria-label={labels.output}
      tabindex="0"
      style:--lines={Math.min(MAX_OUTPUT_LINES, dimensions.outputLines || 3)}
      {@attach keepAtEnd}
    >
      {viewModel.output}{#if unflushed}{@render unflushedText(unflushed)}{/if}
    </samp>
  </div>
{/if}
{#if dimensions.findings.length > 0 || viewModel.findings.length > 0}
  <div class={['findings needs-script', { found: viewModel.findings.length > 0 }]}>
    <div class="room">
      {#each dimensions.findings as { title, text }, index (index)}<p><b>{title}</b> <Prose {text} /></p>{/each}
    </div>
    <div aria-live="polite">
      {#if viewModel.findings.length > 0}{@render list(viewModel.findings)}{:else}<p class="none">
          {labels.noFindings}
        </p>{/if}
    </div>
  </div>
{/if}

<style>
  .output {
    display: flex;
    align-items: baseline;
    gap: 0.9rem;
    padding: 0.45rem 0.75rem;
    border-top: 1px solid var(--rule);
  }
  samp {
    flex: 1;
    align-self: start;
    height: calc(var(--lines) * 1.35rem);
    overflow: auto;
    font: var(--text-code) / 1.35rem var(--font-mono);
    white-space: pre-wrap;
    scrollbar-width: thin;
  }
  [data-unflushed] {
    color: var(--ink-soft);
  }
  [data-unflushed].lost {
    color: var(--finding-ink);
  }
  .text {
    background: var(--paper-sunken);
    text-decoration: underline dashed 1px;
    text-underline-offset: 0.25em;
  }
  .lost .text {
    background: var(--finding-tint);
    text-decoration: line-through 1px;
  }
  small {
    margin-left: 0.75em;
    font: italic 0.85rem / 1 var(--font-text);
    white-space: nowrap;
  }
  small:lang(zh) {
    font-style: normal;
  }
  .caps {
    align-self: start;
    line-height: 1.35rem;
  }
  .findings {
    display: grid;
    padding: 0.3rem 0.75rem;
    border-top: 1px solid var(--rule);
    font-size: 0.92rem;
    line-height: 1.45;
  }
  .found {
    background: var(--finding-tint);
  }
  .findings > div {
    grid-area: 1 / 1;
  }
  .room {
    visibility: hidden;
  }
  p {
    margin: 0.25rem 0;
  }
  a,
  b {
    margin-right: 0.3em;
    color: var(--finding-ink);
    font-weight: 600;
  }
  .none {
    color: var(--ink-soft);
    font-style: italic;
  }
  @media print {
    .findings:not(.found),
    .output:has(samp:empty) {
      display: none;
    }
  }
</style>
