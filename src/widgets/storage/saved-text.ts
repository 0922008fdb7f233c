import { saveConflictCopy } from './conflict-copies.ts';
import { restoreItem } from './restore.ts';
import {
  queueWarning,
  hasPendingWrite,
  readItem,
  readStoredItem,
  removeItem,
  storeInMemory,
  VERSION_PREFIX,
  watchStorage,
  writeItem,
} from './store.ts';
import { backUpOverwrittenText, findTrashEntries, isOverwrite, moveToTrash } from './trash.ts';

export type ItemName = `${'answer' | 'edit'}/${string}/${string}`;

/**
 * An answer or an edited listing. Name it by page slug and id, so that every language and host path shares it.
 * If a write fails, the page warns the reader; a widget need do nothing. docs/saved-work.md has an example.
 */
export class SavedText {
  readonly #key: string;
  /** The stored text when this tab last read or wrote it. */
  #baseText: string | undefined;
  #displayedText: string | undefined;

  constructor(name: ItemName) {
    this.#key = VERSION_PREFIX + name;
  }

  /** Calls `listener` with the saved text, if any, and again when anything but `save` changes it. */
  watch(listener: (text: string | undefined) => void): () => void {
    return watchStorage(() => {
      if (!hasPendingWrite(this.#key)) this.#baseText = readStoredItem(this.#key);
      const text = readItem(this.#key);
      if (text === this.#displayedText) return;
      this.#displayedText = text;
      listener(text);
    });
  }

  /** Calls `listener` with whether `undoReset` has a text to restore, now and after every change. */
  watchUndo(listener: (canUndoReset: boolean) => void): () => void {
    return watchStorage(() =>
      listener(readItem(this.#key) === undefined && findTrashEntries(this.#key, 'deleted').length > 0),
    );
  }

  /** Saves the reader's typing; undefined means the original text. A stored text that this tab never read is kept. */
  save(text: string | undefined): void {
    const storedText = readStoredItem(this.#key);
    const hasConflict = storedText !== undefined && storedText !== this.#baseText && storedText !== text;
    this.#displayedText = text;
    if (hasConflict) {
      if (!saveConflictCopy(this.#key, storedText)) {
        if (text !== undefined) storeInMemory(this.#key, text, this.#baseText);
        return;
      }
      queueWarning('conflict');
    }
    this.#baseText = storedText;
    if (text === undefined) removeItem(this.#key);
    else if (!writeItem(this.#key, text)) return;
    this.#baseText = text;
    if (!hasConflict && storedText !== undefined && isOverwrite(storedText, text ?? ''))
      backUpOverwrittenText(this.#key, storedText);
  }

  /** Moves the text to the trash. If that fails, the text stays and the reader is warned. */
  reset(): void {
    if (!moveToTrash(this.#key)) queueWarning('notRemoved');
  }

  undoReset(): void {
    const [entry] = findTrashEntries(this.#key, 'deleted');
    if (entry) restoreItem(entry.key, this.#key);
  }
}
