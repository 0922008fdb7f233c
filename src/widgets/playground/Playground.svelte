<!-- The reader's own programs: their list, an editor, the launch settings, and a stepper. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import { TARGETS } from '../../core/index.ts';
  import type { playground } from '../../strings/en/playground.ts';
  import type { stepper } from '../../strings/en/stepper.ts';
  import CodeEditor from '../editor/CodeEditor.svelte';
  import Prose from '../shared/Prose.svelte';
  import { getPlainText } from '../../debugger/source-text.ts';
  import type { Listing } from '../../debugger/variant.ts';
  import Stepper from '../stepper/Stepper.svelte';
  import { PlaygroundState } from './playground-state.svelte.ts';
  import type { ProgramNames } from './program-selection.ts';
  import ProgramBar from './ProgramBar.svelte';

  const { json }: { json: string } = $props();

  // svelte-ignore state_referenced_locally
  const { listing, labels, messages, names } = JSON.parse(json) as {
    listing: Listing;
    labels: typeof stepper;
    messages: typeof playground;
    names: ProgramNames;
  };
  const [example] = listing.variants;
  const playgroundState = new PlaygroundState(
    example,
    getPlainText(example.program.assembly),
    listing.language,
    messages,
    names,
  );
  const { stepperState } = playgroundState;
  const { content, isStale, RegisterBanks } = $derived(playgroundState);

  let editor = $state<CodeEditor>();

  /** A finding counts lines of the assembly, and the editor may hold C. */
  function toEditorLine(line: number): number | never[] {
    const { source, assembly } = stepperState.variant.program;
    return source ? (assembly.lines[line - 1]?.sourceLine ?? []) : line;
  }

  function saveInput(): void {
    playgroundState.saveInput();
  }

  onMount(() => playgroundState.mount());
</script>

<svelte:window onhashchange={() => playgroundState.openLink(location.hash.slice(1))} />

<div class="playground" data-playground>
  <div class="editor-panel">
    <ProgramBar {playgroundState} {messages} focusEditor={() => editor?.goTo({ line: 1, column: 1 })} />
    <div class="settings needs-script no-print">
      <label>
        <span class="caps">{messages.target}</span>
        <select autocomplete="off" bind:value={content.target} onchange={saveInput}>
          <option value="">{messages.infer}</option>
          {#each Object.keys(TARGETS) as name (name)}<option>{name}</option>{/each}
        </select>
      </label>
      <label>
        <span class="caps">{messages.entry}</span>
        <input
          placeholder="main"
          autocapitalize="off"
          autocomplete="off"
          spellcheck="false"
          bind:value={content.entry}
          oninput={saveInput}
        />
      </label>
      <label class="registers">
        <span class="caps">{messages.registers}</span>
        <input
          placeholder="x0=21, x1=0x10"
          autocapitalize="off"
          autocomplete="off"
          spellcheck="false"
          bind:value={content.registers}
          oninput={saveInput}
        />
      </label>
    </div>
    {#key playgroundState.editorKey}
      <CodeEditor
        bind:this={editor}
        bind:text={content.text}
        target={playgroundState.target}
        cBuild={playgroundState.cBuild}
        language={listing.language}
        label={playgroundState.cBuild ? labels.source : labels.assembly}
        rows={11}
        lines={example.program.assembly.lines.map(({ tokens }) => tokens)}
        flagged={stepperState.viewModel.findings.flatMap(({ line, causeLine }) =>
          isStale ? [] : [line, causeLine].flatMap(toEditorLine),
        )}
        oninput={saveInput}
      />
    {/key}
  </div>
  <div class="notice">
    <p role="status" data-notice><Prose text={playgroundState.notice} /></p>
    {#if !playgroundState.notice}<p class="inference" data-inference><Prose text={playgroundState.inference} /></p>{/if}
  </div>
  <div class={{ stale: isStale }} inert={isStale}>
    <Stepper id={listing.id} {stepperState} {labels}>
      {#snippet heading()}<code data-target>{stepperState.variant.program.image.target}</code>{/snippet}
      {#if RegisterBanks && stepperState.variant.launchOptions.panel}<RegisterBanks {stepperState} />{/if}
    </Stepper>
  </div>
</div>

<style>
  .editor-panel {
    overflow: clip;
    border: 1px solid var(--rule-strong);
    border-radius: 6px;
  }
  .settings {
    display: flex;
    flex-wrap: wrap;
    align-items: end;
    gap: 0.5rem 0.75rem;
    padding: 0.5rem 0.75rem 0.7rem;
    border-bottom: 1px solid var(--rule);
    background: var(--paper-sunken);
  }
  label {
    display: grid;
    flex: 1 1 8rem;
  }
  .registers {
    flex: 2 1 14rem;
  }
  select,
  input {
    width: 100%;
    min-width: 0;
    height: 2.2rem;
    padding-inline: 0.5rem;
    border: 1px solid var(--rule-strong);
    border-radius: var(--radius);
    background: var(--paper-raised);
    font: 0.86rem var(--font-mono);
  }
  input::placeholder {
    color: var(--ink-soft);
    font-style: italic;
    opacity: 0.9;
  }
  .notice {
    min-height: 1.5rem;
    margin: 0.4rem 0.75rem;
    font-size: 0.92rem;
    line-height: 1.5rem;
  }
  .notice p {
    margin: 0;
  }
  .inference {
    color: var(--ink-soft);
    overflow-wrap: anywhere;
  }
  .stale {
    opacity: 0.4;
    /* Longer than the typing debounce, so that a short edit does not make the stepper blink. */
    transition: opacity 0.2s 0.8s;
  }
  code {
    padding: 0;
    background: none;
    font-size: var(--text-code);
  }
</style>
