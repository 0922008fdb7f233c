<!--
  The book's editor for assembly and C, with the errors under it as the reader types.

    <CodeEditor bind:text {target} {language} label="Your code" rows={12} oninput={save} onsubmit={run} />

  It starts as static code under a see-through text field, and fetches CodeMirror on focus, so no key is lost and
  nothing moves. Give `lines` to have it highlighted from the server. `compileVariant` makes the text steppable.
-->
<script lang="ts">
  import { onMount, untrack } from 'svelte';
  import type { ObjectFile, TargetName } from '../../core/index.ts';
  import { loadStrings, type Language } from '../../strings/index.ts';
  import type { Token } from '../../debugger/highlight.ts';
  import Prose from '../shared/Prose.svelte';
  import type { Editor, Highlight, Spot } from './codemirror.ts';
  import type { LocalizedDiagnostic } from '../../debugger/load-source.ts';
  import type { CBuild } from '../../debugger/variant.ts';
  import StaticCode from './StaticCode.svelte';

  interface Props {
    text: string;
    /** If absent, it is inferred from the text. */
    target?: TargetName;
    language: Language;
    label: string;
    /** Its height, in lines. The reader can drag it taller. */
    rows: number;
    /** The tokens of the text that it starts with. */
    lines?: Token[][];
    /** The guest libraries to link with the text. */
    libraries?: readonly ObjectFile[];
    /** An exercise's supplied code, which is linked with the text. */
    supplied?: string;
    /** Present if the text is C. */
    cBuild?: CBuild;
    /** Further lines to mark, such as those of findings. */
    flagged?: readonly number[];
    autofocus?: boolean;
    /** Only for the reader's own changes. */
    oninput?: (text: string) => void;
    /** Ctrl-Enter or Cmd-Enter. */
    onsubmit?: () => void;
  }

  let {
    text = $bindable(),
    target,
    language,
    label,
    rows,
    lines,
    libraries,
    supplied,
    cBuild,
    flagged = [],
    autofocus,
    oninput,
    onsubmit,
  }: Props = $props();

  const TYPING_PAUSE = 400;
  /** Static code is only a stand-in, so a long text is not drawn whole. */
  const MAX_STATIC_LINES = 300;

  let host: HTMLElement;
  let field = $state<HTMLTextAreaElement>();
  let scrolled = $state('0 0');
  let editor = $state.raw<Editor>();
  let highlight = $state.raw<Highlight>();
  let inferred = $state<TargetName>();
  let errors = $state.raw<LocalizedDiagnostic[]>([]);
  let note = $state({ at: '', message: '' });
  let opening: Promise<void> | undefined;

  const isC = $derived(cBuild !== undefined);
  const givenText = $derived(lines?.map((tokens) => tokens.map(([, part]) => part).join('')).join('\n'));
  const isUntouched = $derived(!editor && text === givenText);
  const shown = $derived(
    lines && isUntouched
      ? lines
      : text.split('\n', MAX_STATIC_LINES).map((line): Token[] => highlight?.(line) ?? [['', line]]),
  );

  function type(typed: string): void {
    text = typed;
    oninput?.(typed);
  }

  function open(): Promise<void> {
    const tools = Promise.all([import('./codemirror.ts'), target && loadHighlight(target)]);
    return (opening ??= tools.then(([{ Editor }]) => {
      if (!field) return;
      editor = new Editor({ parent: host, text, label, onInput: type, onSubmit: () => onsubmit?.() });
      editor.succeed(field);
    }));
  }

  async function loadHighlight(name: TargetName | undefined): Promise<void> {
    const { highlightC, loadLineHighlighter } = await import('../../debugger/load-source.ts');
    highlight = cBuild ? highlightC : name && (await loadLineHighlighter(name));
  }

  async function check(source: string): Promise<void> {
    const [{ assembleText }, { editor: messages }] = await Promise.all([
      import('../../debugger/load-source.ts'),
      loadStrings(language, 'editor'),
    ]);
    const result = await assembleText(source, { target, language, libraries, supplied, cBuild });
    if (source !== text) return;
    const isWarning = result.errors.length === 0;
    [errors, inferred] = [isWarning ? (result.warnings ?? []) : result.errors, result.program?.target ?? inferred];
    const [first, ...others] = errors;
    const more = others.length > 0 && !isWarning ? ` ${messages.more(others.length)}` : '';
    note = first
      ? {
          at: messages.at(first.line, first.column),
          message: (isWarning ? messages.warning : '') + first.message + more,
        }
      : { at: '', message: '' };
  }

  /** Puts the caret there. */
  export async function goTo(spot: Spot): Promise<void> {
    await open();
    editor?.goTo(spot);
  }

  $effect(() => editor?.setText(text));
  $effect(() => highlight && editor?.setHighlight(highlight));
  $effect(() => editor?.setSpots([...errors, ...flagged.map((line) => ({ line, column: Infinity }))]));
  $effect(() => {
    const name = target ?? inferred;
    if ((isC || name) && !isUntouched) void untrack(() => loadHighlight(name));
  });
  $effect(() => {
    const source = text;
    if (isUntouched && errors.length === 0) return;
    void [target, libraries, isC];
    const timer = setTimeout(() => check(source), TYPING_PAUSE);
    return () => clearTimeout(timer);
  });

  onMount(() => {
    if (autofocus) field?.focus();
    if (document.activeElement === field) void open();
    return () => editor?.destroy();
  });
</script>

<div class="editor" data-editor>
  <div class="source page" style:--rows={rows} bind:this={host}>
    <div class={{ replaced: editor }} style:translate={scrolled}><StaticCode lines={shown} /></div>
    {#if !editor}
      <textarea
        class="needs-script no-print"
        aria-label={label}
        autocapitalize="off"
        autocomplete="off"
        spellcheck="false"
        wrap="off"
        bind:this={field}
        bind:value={() => text, type}
        onfocus={open}
        onscroll={({ currentTarget: { scrollLeft, scrollTop } }) => (scrolled = `${-scrollLeft}px ${-scrollTop}px`)}
      ></textarea>
    {/if}
  </div>
  <p class="note needs-script no-print" role="status">
    {#if note.message}
      <button type="button" onclick={() => goTo(errors[0])}>{note.at}</button>
      <Prose text={note.message} />
    {/if}
  </p>
</div>

<style>
  .editor {
    position: relative;
    background: var(--paper-raised);
  }
  .editor:has(.page:focus-within)::after {
    position: absolute;
    inset: 0;
    border: 1.5px solid var(--accent);
    pointer-events: none;
    content: '';
  }
  .page {
    position: relative;
    height: calc(var(--rows) * var(--row) + 2 * var(--edge));
    min-height: 4rem;
    isolation: isolate;
    overflow: hidden;
    resize: vertical;
  }
  .replaced {
    display: none;
  }
  textarea {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    padding: var(--edge) 0.6rem var(--edge) var(--numbers);
    border: 0;
    outline: 0;
    background: none;
    -webkit-text-fill-color: transparent;
    resize: none;
    scrollbar-width: thin;
    tab-size: inherit;
  }
  /* Before hydration nothing redraws the static code, so the field shows its own text while the reader types. */
  :global(astro-island[ssr]) textarea:is(:focus, :user-valid) {
    left: var(--numbers);
    width: calc(100% - var(--numbers));
    padding-left: 0;
    background: var(--paper-raised);
    -webkit-text-fill-color: currentColor;
  }
  .note {
    min-height: 1.9rem;
    margin: 0;
    padding: 0.2rem 0.75rem;
    color: var(--finding-ink);
    font-size: 0.88rem;
    line-height: 1.5rem;
    overflow-wrap: anywhere;
  }
  button {
    padding: 0;
    border: 0;
    background: none;
    font-weight: 600;
    cursor: pointer;
  }
  @media (scripting: none) {
    .page {
      height: auto;
      overflow: auto;
    }
  }
  @media print {
    .page {
      height: auto;
      resize: none;
    }
    .replaced {
      display: block;
    }
    .page :global(.cm-editor) {
      display: none !important;
    }
  }
</style>
