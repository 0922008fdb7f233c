import type { ProgramContent, ProgramRecord } from '../storage/programs.ts';
import { watchStorage } from '../storage/store.ts';
import { findTrashEntries } from '../storage/trash.ts';
import { EXAMPLE_KEY, ProgramSelection, type ProgramNames } from './program-selection.ts';

export interface ListNotice {
  kind: 'deleted' | 'forked' | 'added';
  name: string;
  /** The key that a deleted program had. */
  deletedKey?: string;
}

/** The reactive view of a `ProgramSelection`, with the commands of the program bar. */
export class ProgramList {
  options = $state.raw<{ key: string; displayName: string }[]>([]);
  selectedKey = $state(EXAMPLE_KEY);
  notice = $state.raw<ListNotice>();
  readonly #selection: ProgramSelection;
  readonly #onOpen: (content: ProgramContent) => void;

  /** `onOpen` is called when a different program must be displayed. */
  constructor(example: ProgramContent, names: ProgramNames, onOpen: (content: ProgramContent) => void) {
    this.#selection = new ProgramSelection(example, names);
    this.#onOpen = onOpen;
  }

  get selectedName(): string {
    return this.#getName(this.selectedKey);
  }

  /** Returns the unsubscribe function. */
  watch(): () => void {
    return watchStorage(() => {
      const { selectedKey, selectedName } = this;
      const change = this.#selection.synchronize();
      this.#refresh(change === 'forked');
      if (change !== 'removed') return;
      this.#onOpen(this.#selection.record);
      this.#showDeleted(selectedKey, selectedName);
    });
  }

  selectInitial(): void {
    this.#switchProgram(() => this.#selection.selectInitial());
  }

  select(key: string): void {
    this.#switchProgram(() => this.#selection.select(key));
  }

  create(): void {
    this.#switchProgram(() => this.#selection.create());
  }

  /** Opens the program of a link or a file. */
  open(record: ProgramRecord): void {
    this.#switchProgram(() => this.#selection.select(this.#selection.findOrAdd(record)));
  }

  addInBackground(record: ProgramRecord): void {
    const key = this.#selection.findOrAdd(record);
    this.#refresh();
    this.notice = { kind: 'added', name: this.#getName(key) };
  }

  save(changes: Partial<ProgramRecord>): void {
    // After an ordinary save, `watch` refreshes the list.
    if (this.#selection.save(changes) === 'forked') this.#refresh(true);
  }

  /** `confirmErase` is asked when storage has no space for the copy that Undo needs. */
  delete(confirmErase: () => boolean): void {
    const { selectedKey, selectedName } = this;
    if (this.#selection.moveToTrash()) {
      this.#switchProgram();
      this.#showDeleted(selectedKey, selectedName);
    } else if (confirmErase()) this.#switchProgram(() => this.#selection.erase());
  }

  undoDelete(deletedKey: string): void {
    this.#switchProgram(() => this.#selection.restore(deletedKey));
  }

  #getName(key: string): string {
    return this.options.find((option) => option.key === key)?.displayName ?? '';
  }

  #showDeleted(deletedKey: string, name: string): void {
    const canUndo = findTrashEntries(deletedKey, 'deleted').length > 0;
    this.notice = canUndo ? { kind: 'deleted', name, deletedKey } : undefined;
  }

  #switchProgram(select?: () => void): void {
    select?.();
    this.notice = undefined;
    this.#refresh();
    this.#onOpen(this.#selection.record);
  }

  #refresh(hasForked = false): void {
    this.options = this.#selection.listPrograms().map(({ key, displayName }) => ({ key, displayName }));
    this.selectedKey = this.#selection.key;
    if (hasForked) this.notice = { kind: 'forked', name: this.selectedName };
  }
}
