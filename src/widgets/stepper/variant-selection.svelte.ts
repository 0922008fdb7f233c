import type { LocalizedDiagnostic } from '../../debugger/load-source.ts';
import type { CFlags, Listing, Variant } from '../../debugger/variant.ts';
import { Draft } from './draft.svelte.ts';
import { StepperState } from './stepper-state.svelte.ts';

export type Syntax = 'c' | 'assembly';

/** Which tab of a listing is open, and whether as printed or as the reader has edited its C or its assembly. */
export class VariantSelection {
  readonly stepperState: StepperState;
  original: Variant;
  /** Which of the two texts the reader is editing, or last edited. */
  syntax = $state<Syntax>('assembly');
  /** Set once the reader has changed a switch of the C compiler. */
  flags = $state.raw<CFlags>();
  readonly #drafts = { c: new Draft(), assembly: new Draft() };
  readonly #listing: Listing;

  constructor(listing: Listing) {
    this.#listing = listing;
    this.original = $state.raw(listing.variants[0]);
    this.stepperState = new StepperState(listing.variants[0], listing.language);
  }

  get draft(): Draft {
    return this.#drafts[this.syntax];
  }

  get hasEdit(): boolean {
    return this.draft.text !== undefined || (this.syntax === 'c' && this.flags !== undefined);
  }

  get showsEdit(): boolean {
    return this.stepperState.variant !== this.original;
  }

  /** Follows the saved edits of the open tab, and returns a function that stops. An edit of the C comes first. */
  watchSaved(onChange: () => void): () => void {
    const { slug, id } = this.#listing;
    const { label, program } = this.original;
    const { c, assembly } = this.#drafts;
    // Tabs are told apart by label, which is the same in every language and survives a change of order.
    const name = `edit/${slug}/${id}${label && `/${program.image.target}/${label}`}` as const;
    let isWatching = false;
    const notify = (): void => void (isWatching && onChange());
    const stopFunctions = [assembly.watch(name, notify), c.watch(`${name}/c`, notify)];
    const hasOnlyAssembly = c.text === undefined && assembly.text !== undefined;
    [this.syntax, this.flags] = [program.cBuild && !hasOnlyAssembly ? 'c' : 'assembly', undefined];
    isWatching = true;
    if (this.hasEdit) onChange();
    return () => stopFunctions.forEach((stop) => stop());
  }

  open(variant: Variant): void {
    this.original = variant;
    if (this.stepperState.variant !== variant) this.stepperState.load(variant);
  }

  /** Steps the draft from now on, or returns why it cannot. With no edit, that is the original. */
  async showDraft(): Promise<LocalizedDiagnostic | undefined> {
    const { original, syntax, flags } = this;
    const { text } = this.draft;
    if (!this.hasEdit) return void this.open(original);
    const { prepareEditedC, prepareEditedVariant } = await import('../../debugger/edits.ts');
    const { language } = this.#listing;
    const { variant, errors } = await (syntax === 'c'
      ? prepareEditedC(original, text, flags, language)
      : prepareEditedVariant(original, text ?? '', language));
    const isCurrent = original === this.original && text === this.draft.text && flags === this.flags;
    if (variant && isCurrent) this.stepperState.load(variant);
    return errors[0];
  }
}
