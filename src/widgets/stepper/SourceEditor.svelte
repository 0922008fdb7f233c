<!-- Edits a listing's C in the source pane, while the other panes follow. It is loaded on Edit. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { getPlainText } from '../../debugger/source-text.ts';
  import type { stepper } from '../../strings/en/stepper.ts';
  import CodeEditor from '../editor/CodeEditor.svelte';
  import type { VariantSelection } from './variant-selection.svelte.ts';

  interface Props {
    selection: VariantSelection;
    labels: typeof stepper;
    onsubmit: () => void;
  }

  const { selection, labels, onsubmit }: Props = $props();

  const TYPING_DEBOUNCE_MS = 400;

  const { stepperState } = $derived(selection);
  const { image, cBuild, source } = $derived(selection.original.program);
  const lines = $derived((cBuild?.source ?? source)?.lines ?? []);
  const originalText = $derived(getPlainText({ lines }));
  let text = $derived(selection.draft.text ?? originalText);
  /** The line that the reader last changed. The figure stops just after it, where the change shows. */
  let editedLine: number | undefined;
  let previousLines = untrack(() => text.split('\n'));

  function saveInput(typed: string): void {
    const typedLines = typed.split('\n');
    editedLine = typedLines.findIndex((line, index) => line !== previousLines[index]) + 1;
    previousLines = typedLines;
    selection.draft.save(typed === originalText ? undefined : typed);
  }

  async function recompile(): Promise<void> {
    const line = editedLine || stepperState.viewModel.sourceLine;
    const error = await selection.showDraft();
    if (!error && line && selection.hasEdit) await stepperState.execute({ kind: 'seek-past-source-line', line });
  }

  let isFirstRun = true;
  $effect(() => {
    void [text, selection.flags];
    // Opening the editor on the original leaves the figure at its step.
    const timer = isFirstRun ? setTimeout(() => selection.showDraft()) : setTimeout(recompile, TYPING_DEBOUNCE_MS);
    isFirstRun = false;
    return () => clearTimeout(timer);
  });
</script>

<CodeEditor
  bind:text
  target={image.target}
  cBuild={cBuild && { ...cBuild, flags: selection.flags ?? cBuild.flags }}
  language={stepperState.language}
  label={labels.source}
  rows={12}
  lines={lines.map(({ tokens }) => tokens)}
  autofocus
  oninput={saveInput}
  {onsubmit}
/>
