import type { Component } from 'svelte';
import { decodeSource, isTargetName, SOURCE_LIMIT, type TargetName } from '../../core/index.ts';
import type { playground } from '../../strings/en/playground.ts';
import { loadStrings, type Language } from '../../strings/index.ts';
import { isCSource } from '../../debugger/is-c-source.ts';
import { DEFAULT_C_FLAGS, type CBuild, type Variant } from '../../debugger/variant.ts';
import { StepperState } from '../stepper/stepper-state.svelte.ts';
import { EMPTY_CONTENT, hasSameContent, type ProgramContent } from '../storage/programs.ts';
import { ProgramList } from './program-list.svelte.ts';
import type { ProgramNames } from './program-selection.ts';
import { parseRegisters } from './registers.ts';

const TYPING_DEBOUNCE_MS = 500;
const C_BUILD: CBuild = { flags: DEFAULT_C_FLAGS };

function hasShareLink(): boolean {
  return location.hash.startsWith('#p=');
}

function setFragment(fragment: string): void {
  history.replaceState(null, '', Object.assign(new URL(location.href), { hash: fragment }));
}

/** The open program, its links and files, and the stepper that runs it. */
export class PlaygroundState {
  /** Bound to the editor and the settings. */
  content: ProgramContent;
  /** Changes when another program opens. The editor is then recreated, so that Undo cannot cross programs. */
  editorKey = $state(0);
  notice = $state('');
  /** What was inferred about the program in the stepper. */
  inference = $state('');
  /** Loaded for a bare target, whose interrupts are raised from it. */
  RegisterBanks = $state.raw<Component<{ stepperState: StepperState }>>();
  readonly stepperState: StepperState;
  readonly programs: ProgramList;
  readonly #messages: typeof playground;
  readonly #example: ProgramContent;
  /** Whether `stepperState` holds the program in `content`. */
  #isAssembled = $state(true);
  #isOpeningLink = $state(false);
  #isMounted = false;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(example: Variant, text: string, language: Language, messages: typeof playground, names: ProgramNames) {
    this.#example = { ...EMPTY_CONTENT, text };
    this.content = $state({ ...this.#example });
    this.stepperState = new StepperState(example, language);
    this.programs = new ProgramList(this.#example, names, (content) => this.#display(content));
    this.#messages = messages;
  }

  /** Whether the stepper shows an earlier program, because the one that the reader asked for has not started. */
  get isStale(): boolean {
    return !this.#isAssembled || this.#isOpeningLink;
  }

  /** Undefined if the target is to be inferred. */
  get target(): TargetName | undefined {
    return isTargetName(this.content.target) ? this.content.target : undefined;
  }

  /** Present if the text is C. */
  get cBuild(): CBuild | undefined {
    return isCSource(this.content.text) ? C_BUILD : undefined;
  }

  /** Opens the first program, and returns a function that stops watching storage. */
  mount(): () => void {
    const fragment = location.hash.slice(1);
    // Hydration has copied into `content` whatever the reader typed before the script loaded.
    const hasEarlyInput = !hasSameContent(this.content, this.#example);
    if (hasEarlyInput) this.programs.save(this.content);
    else this.programs.selectInitial();
    if (hasEarlyInput) this.#scheduleReload(0);
    this.#isMounted = true;
    void this.openLink(fragment, hasEarlyInput);
    return this.programs.watch();
  }

  saveInput(): void {
    if (!this.#isMounted) return;
    // The address bar must not go on offering an older program.
    if (hasShareLink()) setFragment('');
    this.programs.save(this.content);
    this.#scheduleReload(TYPING_DEBOUNCE_MS);
  }

  /** Adds the link's program to the list, and opens it unless the reader is typing. */
  async openLink(fragment: string, isTyping = false): Promise<void> {
    if (!fragment.startsWith('p=')) return;
    this.#isOpeningLink = true;
    const { decodeFragment } = await import('./link.ts');
    this.#isOpeningLink = false;
    const result = decodeFragment(fragment);
    if (typeof result === 'string') this.#scheduleReload(0, this.#messages.linkErrors[result]);
    if (typeof result !== 'object') return;
    const record = { ...result, name: this.#messages.sharedName };
    // Input while link.ts was loading has removed the fragment.
    const opensProgram = !isTyping && hasShareLink();
    if (opensProgram) this.programs.open(record);
    else this.programs.addInBackground(record);
    setFragment(opensProgram ? fragment : '');
  }

  async openFile(fileInput: HTMLInputElement): Promise<void> {
    const file = fileInput.files?.[0];
    if (file && file.size > SOURCE_LIMIT) this.notice = this.#messages.fileTooLarge;
    else if (file)
      this.programs.open({
        ...EMPTY_CONTENT,
        text: decodeSource(new Uint8Array(await file.arrayBuffer())),
        name: file.name,
        editedAt: Date.now(),
      });
    fileInput.value = '';
  }

  async copyLink(): Promise<void> {
    const fragment = (await import('./link.ts')).encodeFragment(this.content);
    if (!fragment) {
      this.notice = this.#messages.tooLongToShare;
      return;
    }
    setFragment(fragment);
    this.notice = this.#messages.inAddressBar;
    await navigator.clipboard?.writeText(location.href).then(
      () => (this.notice = this.#messages.copied),
      () => undefined,
    );
  }

  #display({ text, target, entry, registers }: ProgramContent): void {
    const content = { text, target, entry, registers };
    if (this.#isMounted && hasShareLink()) setFragment('');
    if (this.#isMounted) this.editorKey++;
    if (hasSameContent(content, this.content)) return;
    this.content = content;
    this.#scheduleReload(0);
  }

  #scheduleReload(delayMs: number, notice = ''): void {
    clearTimeout(this.#timer);
    this.#isAssembled = false;
    this.stepperState.pause();
    const timer = setTimeout(async () => {
      const result = await this.#assemble();
      if (timer !== this.#timer) return;
      this.#isAssembled = typeof result !== 'string';
      if (typeof result !== 'string') this.stepperState.load(result.variant);
      this.inference = typeof result === 'string' ? '' : result.inference;
      this.notice = notice || (typeof result === 'string' ? result : '');
    }, delayMs);
    this.#timer = timer;
  }

  /** Returns a variant, or the message that says why there is none. */
  async #assemble(): Promise<{ variant: Variant; inference: string } | string> {
    const { target } = this;
    const { text, entry } = this.content;
    if (!text.trim()) return this.#messages.emptyProgram;
    const registers = parseRegisters(this.content.registers);
    if (typeof registers === 'string') return this.#messages.badRegister.replace('{}', () => registers);
    const { compileVariant } = await import('../../debugger/load-source.ts');
    const { language } = this.stepperState;
    const { variant, inference, errors, assembled } = await compileVariant(text, {
      target,
      language,
      launchOptions: { entry: entry.trim() || undefined, registers },
      cBuild: this.cBuild,
      panelBySystem: { bare: 'register-banks' },
      show: Object.keys(registers),
    });
    if (variant?.launchOptions.panel)
      this.RegisterBanks = (await import('../register-banks/RegisterBanks.svelte')).default;
    const { describeInference } = await loadStrings(language, 'inference');
    if (variant && inference) return { variant, inference: describeInference(inference) };
    return assembled ? errors[0].message : this.#messages.fixErrorFirst;
  }
}
