<!-- Code, registers and stack, and the notes that they show when pointed at. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { stepper } from '../../strings/en/stepper.ts';
  import type { SlotRow } from '../../debugger/view-model.ts';
  import CodePane from './panes/CodePane.svelte';
  import RegisterPane from './panes/RegisterPane.svelte';
  import StackPane from './panes/StackPane.svelte';
  import type { StepperState } from './stepper-state.svelte.ts';
  import { Tip } from './tip.svelte.ts';
  import TipNote from './TipNote.svelte';

  interface Props {
    stepperState: StepperState;
    labels: typeof stepper;
    showBytes: boolean;
    sourceEditor?: Snippet;
  }

  const { stepperState, labels, showBytes, sourceEditor }: Props = $props();

  /** What the code pane holds, in characters, with the registers beside it. */
  const NARROW_PANE = 48;

  const tip = new Tip();
  const { variant, viewModel } = $derived(stepperState);
  const { dimensions } = $derived(variant);
  const assembly = $derived(viewModel.excerpt?.assembly ?? variant.program.assembly);
  const source = $derived(viewModel.excerpt?.source ?? variant.program.source);
  const hasLongLines = $derived(
    !source &&
      !sourceEditor &&
      variant.program.assembly.lines.some(
        ({ tokens, bytes = '' }) =>
          tokens.reduce((width, [, text]) => width + text.length, showBytes ? bytes.length : 0) > NARROW_PANE,
      ),
  );
  /** The line of C that the reader points at, in either pane. */
  let pointedLine = $state<number>();

  const linkedLine = $derived(pointedLine || viewModel.sourceLine);

  const lineOf = (item: HTMLElement | undefined): number =>
    Number(item?.closest<HTMLElement>('[data-line]')?.dataset.line);
  const firstInstruction = (sourceLine: number): number =>
    assembly.lines.findIndex((line) => line.sourceLine === sourceLine && line.definitionName) + 1;

  async function about(item: HTMLElement): Promise<string | undefined> {
    const { about: ready, item: kind, register = kind === 'r' ? item.textContent : undefined } = item.dataset;
    const row = kind === 'm' ? assembly.lines[lineOf(item) - 1].definitionName : undefined;
    if (row) return stepperState.getTooltip({ kind: 'instruction', definitionName: row });
    return register ? stepperState.getTooltip({ kind: 'register', name: register }) : ready;
  }

  const point = (item: HTMLElement | undefined, immediate: boolean): void => tip.point(item, immediate, about);

  function trace(what: string | SlotRow): void {
    const target = typeof what === 'string' ? what : { address: what.address, size: what.size };
    void stepperState.execute({ kind: 'seek-last-write', target });
  }

  function toggle(line: number): void {
    if (assembly.lines[line - 1]?.address !== undefined) stepperState.toggleBreakpoint(line);
  }

  $effect(() => {
    void viewModel.step;
    tip.hide();
  });
</script>

<div
  class={[
    'panes',
    {
      'with-source': source || sourceEditor,
      editing: sourceEditor,
      'with-panel': variant.launchOptions.panel,
      'with-libraries': variant.program.libraries,
      'long-lines': hasLongLines,
      pasted: variant.program.image.pasted,
    },
  ]}
>
  {#if sourceEditor}
    <section class="compiled-from">
      <p class="caps">{labels.source}</p>
      {@render sourceEditor()}
    </section>
  {/if}
  {#key variant}
    {#if source && !sourceEditor}
      <section class="compiled-from">
        <p class="caps">
          {labels.source} <span class="file">{viewModel.excerpt?.source && viewModel.excerpt.file}</span>
        </p>
        <CodePane
          text={source}
          label={labels.source}
          current={viewModel.sourceLine}
          breakpoints={stepperState.breakpoints.map((line) => assembly.lines[line - 1]?.sourceLine ?? 0)}
          isLinked={(line) => line === pointedLine}
          onPoint={(item) => (pointedLine = lineOf(item))}
          onToggle={(line) => toggle(firstInstruction(line))}
        />
      </section>
    {/if}
    <section class="assembly">
      <p class="caps">
        {labels.assembly}
        <span class={{ file: viewModel.excerpt }}>{viewModel.excerpt?.file ?? variant.program.provenance}</span>
      </p>
      <CodePane
        text={assembly}
        label={labels.assembly}
        current={viewModel.line}
        {viewModel}
        breakpoints={stepperState.breakpoints}
        {showBytes}
        respelled={stepperState.usesAlternateDialect}
        showNumbers={dimensions.findings.length > 0 || viewModel.findings.length > 0}
        isLinked={(line) => (assembly.lines[line - 1].sourceLine ?? 0) === linkedLine}
        onPoint={(item, immediate) => {
          pointedLine = assembly.lines[lineOf(item) - 1]?.sourceLine;
          point(item, immediate);
        }}
        onToggle={toggle}
      />
    </section>
  {/key}
  <section class="registers" data-search-ignore>
    <p class="caps">
      {labels.registers}
      <button
        type="button"
        class="needs-script"
        data-action="all-registers"
        aria-pressed={stepperState.allRegisters}
        onclick={() => {
          stepperState.allRegisters = !stepperState.allRegisters;
          stepperState.redraw();
        }}
      >
        {labels.allRegisters}
      </button>
    </p>
    <RegisterPane {viewModel} label={labels.registers} was={labels.was} onPoint={point} onTrace={trace} />
  </section>
  <section class="stack" data-search-ignore>
    <p class="caps">{labels.stack} <span>{labels.stackOrder}</span></p>
    <StackPane boxes={viewModel.stack} {dimensions} label={labels.stack} onPoint={point} onTrace={trace} />
  </section>
  <TipNote {tip} />
</div>

<style>
  .panes {
    --tallest: 13.4rem;
    --register-width: 10rem;
    display: grid;
    flex: 1;
    grid-template: 1fr / minmax(0, 1fr);
  }
  .panes > :global(div) {
    display: contents;
  }
  section {
    display: grid;
    grid-template: auto 1fr / minmax(0, 1fr);
    box-shadow: 0 -1px var(--rule);
  }
  /* A disassembler pads its columns with spaces, and puts tabs between them. */
  .pasted {
    tab-size: 1;
  }
  .compiled-from {
    --tallest: 6rem;
  }
  @container stepper (width >= 30rem) {
    .assembly,
    .stack {
      --tallest: 18.5rem;
    }
    .panes {
      --register-width: 13rem;
    }
  }
  @container stepper (width < 30rem) {
    .with-source .assembly {
      --tallest: 10rem;
    }
  }
  .caps {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 1rem;
    height: 1.7rem;
    margin: 0;
    padding: 0.15rem 0.4rem 0 0.7rem;
    font-size: 0.66rem;
    white-space: nowrap;
  }
  .caps span {
    overflow: hidden;
    padding-right: 0.3rem;
    font-size: 0.76rem;
    font-style: italic;
    font-weight: 400;
    letter-spacing: 0;
    text-overflow: ellipsis;
    text-transform: none;
  }
  .panes :global([data-cursor]) {
    outline: 2px solid var(--accent);
    outline-offset: -2px;
  }
  @container stepper (width >= 40rem) {
    .panes {
      --tallest: 21rem;
      --register-width: 12rem;
      grid-template: 'assembly stack' 1fr 'registers stack' auto / minmax(0, 1fr) minmax(21rem, 45%);
    }
    .with-source {
      grid-template: 'source stack' auto 'assembly stack' 1fr 'registers stack' auto / minmax(0, 1fr) minmax(
          21rem,
          45%
        );
    }
    section {
      box-shadow:
        0 -1px var(--rule),
        -1px 0 var(--rule);
    }
    .compiled-from {
      --tallest: 10rem;
      grid-area: source;
    }
    .assembly {
      --tallest: inherit;
      grid-area: assembly;
    }
    .registers {
      grid-area: registers;
    }
    .stack {
      --tallest: 29rem;
      grid-area: stack;
    }
  }
  @container stepper (width >= 60rem) {
    .panes {
      --tallest: 29rem;
      grid-template: 'assembly registers stack' auto / minmax(0, 1fr) 14rem 23.5rem;
    }
    .with-source {
      grid-template:
        'source assembly stack' 1fr 'registers registers stack' auto / minmax(0, 5fr) minmax(0, 6fr)
        23.5rem;
    }
    .long-lines {
      grid-template: 'assembly stack' 1fr 'registers stack' auto / minmax(0, 1fr) 23.5rem;
    }
    .long-lines .assembly,
    .with-source :is(.compiled-from, .assembly) {
      --tallest: 23rem;
    }
    /* The extra pane has to fit on the screen too. */
    .with-panel.panes :is(.compiled-from, .assembly) {
      --tallest: 13.4rem;
    }
    .with-panel .stack,
    .with-panel:not(.with-source) .registers {
      --tallest: 13.4rem;
    }
  }
  /* Library functions come and go, so the panes keep one height; and their values have long names. */
  .panes.with-libraries {
    --register-width: 19rem;
  }
  .with-libraries :is(.compiled-from, .assembly) :global(.code) {
    height: min(var(--tallest), 20rem);
    font-size: 0.75rem;
  }
  .with-libraries .stack :global(.what) {
    flex-shrink: 0;
    max-width: 48%;
  }
  .with-libraries .stack :global(.value) {
    flex-shrink: 1;
    max-width: none;
  }
  @container stepper (width >= 60rem) {
    .panes.with-libraries.with-source {
      --register-width: 15.5rem;
      grid-template:
        'source assembly stack' 1fr 'registers registers registers' auto / minmax(0, 1fr) minmax(0, 1fr)
        23.5rem;
    }
    .panes.with-libraries.with-source section {
      --tallest: 19.2rem;
    }
  }
  /* Every keystroke may change the assembly's length and the frame's height, and the editor must stay put. */
  @container stepper (width >= 60rem) {
    .panes.editing {
      grid-template:
        'source assembly stack' 21rem 'registers registers stack' auto / minmax(0, 5fr) minmax(0, 6fr)
        23.5rem;
    }
    .panes.editing .assembly {
      --tallest: 19.3rem;
    }
  }
  .caps .file {
    color: var(--accent);
    font-weight: 600;
  }
  /* Paper cannot scroll, so the code gets the width, and the machine goes underneath. */
  @media print {
    .panes.panes {
      --register-width: 10rem;
      grid-template: auto / minmax(0, 1fr) minmax(0, 1fr);
    }
    .panes section {
      grid-area: auto;
      box-shadow:
        0 -1px var(--rule),
        -1px 0 var(--rule);
    }
    .panes:not(.with-source) .assembly {
      grid-column: 1 / -1;
    }
    .registers,
    .stack {
      break-inside: avoid;
    }
  }
</style>
