import { queueWarning, readItem, readStoredItem, removeItem, writeItem } from './store.ts';
import { copyToTrash } from './trash.ts';

/**
 * Moves the text of `sourceKey`, a trash entry or a conflict copy, to `destinationKey`, whose own text goes to the trash.
 * Returns false, and warns the reader, if that text cannot be copied. The source is removed only once the move is stored.
 */
export function restoreItem(sourceKey: string, destinationKey: string): boolean {
  const text = readItem(sourceKey);
  if (text === undefined) return false;
  if (readItem(destinationKey) !== text && !copyToTrash(destinationKey)) {
    queueWarning('notRemoved');
    return false;
  }
  if (writeItem(destinationKey, text) || readStoredItem(sourceKey) === undefined) removeItem(sourceKey);
  return true;
}
