<!-- The list of saved programs, and the commands that act on it. -->
<script lang="ts">
  import { tick } from 'svelte';
  import type { playground } from '../../strings/en/playground.ts';
  import type { PlaygroundState } from './playground-state.svelte.ts';
  import { EXAMPLE_KEY } from './program-selection.ts';

  interface Props {
    playgroundState: PlaygroundState;
    messages: typeof playground;
    focusEditor: () => void;
  }

  const { playgroundState, messages, focusEditor }: Props = $props();

  const MAX_NAME_CHARS = 80;

  const { programs } = $derived(playgroundState);
  const isExample = $derived(programs.selectedKey === EXAMPLE_KEY);
  let isRenaming = $state(false);
  let select = $state<HTMLSelectElement>();
  let undoButton = $state<HTMLButtonElement>();
  let fileInput: HTMLInputElement;

  function insertName(template: string, name: string): string {
    return template.replace('{}', () => name);
  }

  function focusName(input: HTMLInputElement): void {
    input.focus();
    input.select();
  }

  function finishRename(input: HTMLInputElement): void {
    if (!isRenaming) return;
    isRenaming = false;
    const name = input.value.trim();
    if (name && name !== programs.selectedName) programs.save({ name });
  }

  async function handleRenameKey(event: KeyboardEvent & { currentTarget: HTMLInputElement }): Promise<void> {
    if (event.isComposing || (event.key !== 'Enter' && event.key !== 'Escape')) return;
    event.preventDefault();
    if (event.key === 'Enter') finishRename(event.currentTarget);
    isRenaming = false;
    await tick();
    select?.focus();
  }

  async function createProgram(): Promise<void> {
    programs.create();
    await tick();
    focusEditor();
  }

  async function deleteProgram(): Promise<void> {
    programs.delete(() => confirm(insertName(messages.confirmErase, programs.selectedName)));
    await tick();
    (undoButton ?? select)?.focus();
  }

  function undoDelete(deletedKey: string): void {
    programs.undoDelete(deletedKey);
    select?.focus();
  }
</script>

<div class="bar needs-script no-print" data-search-ignore>
  <div class="name">
    {#if isRenaming}
      <input
        aria-label={messages.programName}
        autocomplete="off"
        enterkeyhint="done"
        maxlength={MAX_NAME_CHARS}
        value={programs.selectedName}
        onblur={({ currentTarget }) => finishRename(currentTarget)}
        onkeydown={handleRenameKey}
        {@attach focusName}
      />
    {:else}
      <select
        aria-label={messages.program}
        autocomplete="off"
        data-programs
        bind:this={select}
        value={programs.selectedKey}
        onchange={({ currentTarget }) => programs.select(currentTarget.value)}
      >
        <option value={EXAMPLE_KEY}>{messages.exampleName}</option>
        {#each programs.options as { key, displayName } (key)}<option value={key}>{displayName}</option>{/each}
      </select>
    {/if}
    <button type="button" class="tool" data-action="rename" disabled={isExample} onclick={() => (isRenaming = true)}>
      {messages.rename}
    </button>
    <button type="button" class="tool" data-action="delete" disabled={isExample} onclick={deleteProgram}>
      {messages.delete}
    </button>
  </div>
  <div class="commands">
    <button type="button" class="tool" data-action="new" onclick={createProgram}>{messages.create}</button>
    <button type="button" class="tool" data-action="open" onclick={() => fileInput.click()}>{messages.open}</button>
    <button type="button" class="tool" data-action="share" onclick={() => playgroundState.copyLink()}>
      {messages.share}
    </button>
    <input type="file" hidden bind:this={fileInput} onchange={() => playgroundState.openFile(fileInput)} />
  </div>
</div>
<div class="no-print" role="status" data-program-notice>
  {#if programs.notice}
    {const { kind, name, deletedKey } = $derived(programs.notice)}
    <p>
      {insertName(messages.listNotices[kind], name)}
      {#if deletedKey}
        <button type="button" data-action="undo" bind:this={undoButton} onclick={() => undoDelete(deletedKey)}>
          {messages.undo}
        </button>
      {/if}
    </p>
  {/if}
</div>

<style>
  .bar {
    display: flex;
    flex-wrap: wrap;
    justify-content: space-between;
    gap: 0.1rem 1.5rem;
    padding: 0.4rem 0.15rem 0.4rem 0.75rem;
    border-bottom: 1px solid var(--rule);
    background: var(--paper-raised);
  }
  .name,
  .commands {
    display: flex;
    align-items: center;
  }
  .name {
    flex: 0 1 26rem;
    min-width: 0;
  }
  .commands {
    margin-left: -0.6rem;
  }
  select,
  input {
    flex: 1;
    width: 0;
    height: 2.2rem;
    margin-right: 0.4rem;
    padding-inline: 0.5rem;
    border: 1px solid var(--rule-strong);
    border-radius: var(--radius);
    background: var(--paper-raised);
    font-size: 1rem;
    font-weight: 600;
    text-overflow: ellipsis;
  }
  .tool {
    min-height: 2.2rem;
  }
  .tool:enabled {
    color: var(--ink);
  }
  :focus-visible {
    outline-offset: -1px;
  }
  .tool:disabled {
    background: none;
    opacity: 0.55;
    cursor: default;
  }
  p {
    margin: 0;
    padding: 0.35rem 0.75rem;
    border-bottom: 1px solid var(--rule);
    background: var(--current-line-tint);
    font-size: 0.92rem;
    line-height: 1.5rem;
    overflow-wrap: anywhere;
  }
  p button {
    padding: 0 0.3rem;
    border: 0;
    background: none;
    color: var(--accent);
    font-weight: 600;
    text-decoration: underline 1px;
    text-underline-offset: 0.18em;
    cursor: pointer;
  }
</style>
