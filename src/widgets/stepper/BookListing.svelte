<!-- The island for a listing in the book: a stepper, its tabs, and the steps that the prose points at. -->
<script lang="ts">
  import { untrack, type Component } from 'svelte';
  import type { ObjectFile } from '../../core/index.ts';
  import type { LocalizedDiagnostic } from '../../debugger/load-source.ts';
  import type { stepper } from '../../strings/en/stepper.ts';
  import Prose from '../shared/Prose.svelte';
  import { VariantSelection } from './variant-selection.svelte.ts';
  import type { Listing } from '../../debugger/variant.ts';
  import type * as editorComponents from './editors.ts';
  import type { StepperState } from './stepper-state.svelte.ts';
  import Stepper from './Stepper.svelte';

  interface Props {
    /** One string, because Astro's own encoding of props would double its size. */
    json: string;
    /** Draws the listing's extra pane. */
    Panel?: Component<{ stepperState: StepperState }>;
  }

  const { json, Panel }: Props = $props();

  // svelte-ignore state_referenced_locally
  const { listing, labels } = JSON.parse(json) as { listing: Listing; labels: typeof stepper };
  const { id, title, variants, showBytes } = listing;
  const selection = new VariantSelection(listing);
  const { stepperState } = selection;

  let root: HTMLElement;
  /** Set while the reader is editing. */
  let editors = $state.raw<typeof editorComponents>();
  const cBuild = $derived(editors && selection.syntax === 'c' ? selection.original.program.cBuild : undefined);
  let libraryObjects = $state.raw<ObjectFile[]>();

  async function edit(): Promise<void> {
    stepperState.pause();
    const { original } = selection;
    const [components, libraries] = await Promise.all([
      import('./editors.ts'),
      original.program.libraries &&
        import('../../debugger/libraries/load.ts').then(({ loadLibraryObjects }) =>
          loadLibraryObjects(original.program),
        ),
    ]);
    if (original === selection.original) [editors, libraryObjects] = [components, libraries];
  }

  async function finish(): Promise<LocalizedDiagnostic | undefined> {
    const { text } = selection.draft;
    const error = await selection.showDraft();
    // The reader typed on while the assembler was loading, so the stepper does not have this text.
    if (text !== selection.draft.text) return undefined;
    if (error) return error;
    editors = undefined;
    root.querySelector<HTMLElement>('[data-action="edit"]')?.focus({ preventScroll: true });
    return undefined;
  }

  function open(variant: Listing['variants'][number]): void {
    editors = undefined;
    selection.open(variant);
  }

  $effect(() => {
    void selection.original;
    return untrack(() => selection.watchSaved(() => editors || selection.showDraft()));
  });

  /** Prose points at a step with a link that names this listing, a variant and a step. */
  function followStepLink(event: MouseEvent): void {
    const link = (event.target as Element).closest<HTMLAnchorElement>('a[data-moment]');
    if (link?.getAttribute('href') !== `#${id}`) return;
    event.preventDefault();
    const [variant, step] = (link.dataset.moment ?? '').split(' ').map(Number);
    open(variants[variant]);
    void stepperState.execute({ kind: 'seek', step });
    root.scrollIntoView({ block: 'nearest' });
  }
</script>

<svelte:document onclick={followStepLink} />

{#snippet cover()}
  {#if editors}<editors.ListingEditor {selection} libraries={libraryObjects} {labels} onDone={finish} />{/if}
{/snippet}
{#snippet sourceEditor()}
  {#if editors}<editors.SourceEditor {selection} {labels} onsubmit={finish} />{/if}
{/snippet}
{#snippet sourceEditorBar()}
  {#if editors && cBuild}<editors.SourceEditorBar {selection} {cBuild} {labels} onDone={finish} />{/if}
{/snippet}

<div bind:this={root}>
  <Stepper
    {id}
    {stepperState}
    {labels}
    {showBytes}
    cover={editors && !cBuild ? cover : undefined}
    sourceEditor={cBuild && sourceEditor}
    {sourceEditorBar}
  >
    {#snippet heading()}
      {#if title}<span class="title"><Prose text={title} /></span>{/if}
      {#if variants.length > 1}
        <span class="tabs needs-script" role="group" aria-label={labels.variants}>
          {#each variants as variant (variant)}
            <button
              type="button"
              data-variant
              aria-pressed={variant === selection.original}
              onclick={() => open(variant)}
            >
              {variant.caption}
            </button>
          {/each}
        </span>
      {/if}
    {/snippet}
    {#snippet tools()}
      {#if selection.hasEdit}
        <span class="tabs" role="group" aria-label={labels.editions}>
          <button
            type="button"
            data-action="original"
            aria-pressed={!selection.showsEdit && !editors}
            onclick={() => open(selection.original)}
          >
            {labels.original}
          </button>
          <button
            type="button"
            data-action="yours"
            aria-pressed={selection.showsEdit && !editors}
            onclick={async () => (await finish()) && edit()}
          >
            {labels.yours}
          </button>
        </span>
      {/if}
      <button
        type="button"
        data-action="edit"
        aria-pressed={editors !== undefined}
        onclick={() => (editors ? finish() : edit())}
      >
        {labels.edit}
      </button>
    {/snippet}
    {#if Panel}<Panel {stepperState} />{/if}
  </Stepper>
</div>

<style>
  .title {
    font-size: 0.92rem;
    font-weight: 600;
    line-height: 1.6rem;
  }
  .tabs {
    display: flex;
    flex-wrap: wrap;
    gap: 0.15rem;
  }
  /* On paper the chosen tab is a caption. */
  @media print {
    [data-variant][aria-pressed='false'] {
      display: none;
    }
  }
</style>
