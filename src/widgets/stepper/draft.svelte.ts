import { SavedText, type ItemName } from '../storage/saved-text.ts';

/** The reader's edit of one text of a listing, its C or its assembly. */
export class Draft {
  /** Undefined while it is the original. */
  text = $state<string>();
  /** Whether an edit that "Restore the original" removed can be brought back. */
  canUndoReset = $state(false);
  #saved: SavedText | undefined;

  /** Follows the saved item `name`, and returns a function that stops. */
  watch(name: ItemName, onChange: () => void): () => void {
    this.#saved = new SavedText(name);
    this.text = undefined;
    const unwatchText = this.#saved.watch((text) => {
      this.text = text;
      onChange();
    });
    const unwatchUndo = this.#saved.watchUndo((canUndo) => (this.canUndoReset = canUndo));
    return () => {
      unwatchText();
      unwatchUndo();
    };
  }

  save(text: string | undefined): void {
    this.text = text;
    this.#saved?.save(text);
  }

  /** Moves the edit to the trash, or brings it back. */
  toggleReset(): void {
    if (this.canUndoReset) this.#saved?.undoReset();
    else this.#saved?.reset();
  }
}
