<!-- Takes the place of a listing's panes while the reader edits its assembly. It is loaded on Edit. -->
<script lang="ts">
  import type { ObjectFile } from '../../core/index.ts';
  import type { LocalizedDiagnostic } from '../../debugger/load-source.ts';
  import { getPlainText } from '../../debugger/source-text.ts';
  import type { stepper } from '../../strings/en/stepper.ts';
  import CodeEditor from '../editor/CodeEditor.svelte';
  import EditorBar from './EditorBar.svelte';
  import type { VariantSelection } from './variant-selection.svelte.ts';

  interface Props {
    selection: VariantSelection;
    /** The object files of its libraries. */
    libraries?: readonly ObjectFile[];
    labels: typeof stepper;
    /** Returns the error that keeps the edit from running, if any. */
    onDone: () => Promise<LocalizedDiagnostic | undefined>;
  }

  const { selection, libraries, labels, onDone }: Props = $props();

  const { assembly, image } = $derived(selection.original.program);
  const originalText = $derived(getPlainText(assembly));
  let text = $derived(selection.draft.text ?? originalText);
  let editor: CodeEditor;
  let errorMessage = $state('');

  function saveInput(typed: string): void {
    errorMessage = '';
    selection.draft.save(typed === originalText ? undefined : typed);
  }

  function toggleReset(): void {
    errorMessage = '';
    selection.draft.toggleReset();
  }

  async function finish(): Promise<void> {
    const error = await onDone();
    errorMessage = error?.message ?? '';
    if (error) await editor.goTo(error);
  }
</script>

<div class="editing">
  <CodeEditor
    bind:this={editor}
    bind:text
    target={image.target}
    {libraries}
    language={selection.stepperState.language}
    label={labels.assembly}
    rows={Math.min(22, Math.max(10, assembly.lines.length + 2))}
    lines={assembly.lines.map(({ tokens }) => tokens)}
    autofocus
    oninput={saveInput}
    onsubmit={finish}
  />
  <EditorBar {selection} {labels} {errorMessage} onDone={finish} onToggleReset={toggleReset} />
</div>

<style>
  .editing {
    border-top: 1px solid var(--rule);
  }
</style>
