// Removal that can be undone. The original is removed only after its copy in the trash has been stored.
import {
  createItemId,
  listKeys,
  readItem,
  readStoredItem,
  removeItem,
  storeInMemory,
  tryWriteItem,
  VERSION_PREFIX,
} from './store.ts';

export const TRASH_PREFIX = `${VERSION_PREFIX}trash/`;

/** How many overwritten versions of one item are retained. Deleted items are retained until the reader erases them. */
const MAX_OVERWRITTEN_VERSIONS = 5;
/** An edit that removes fewer characters makes no backup. */
const MIN_OVERWRITTEN_CHARS = 16;

type TrashReason = 'deleted' | 'overwritten';

export interface TrashEntry {
  key: string;
  originalKey: string;
  reason: TrashReason;
  /** In milliseconds since the epoch. */
  timestamp: number;
}

function createTrashKey(originalKey: string, reason: TrashReason): string {
  return `${TRASH_PREFIX}${createItemId()}/${reason}/${originalKey}`;
}

/** Lists the trash, newest first. */
export function listTrash(): TrashEntry[] {
  return listKeys(TRASH_PREFIX)
    .reverse()
    .flatMap((key) => {
      const match = /^([\da-z]{1,9})-\w*\/(deleted|overwritten)\/(.+)/.exec(key.slice(TRASH_PREFIX.length));
      if (!match) return [];
      return { key, timestamp: parseInt(match[1], 36), reason: match[2] as TrashReason, originalKey: match[3] };
    });
}

/** Lists the entries for one item, newest first. */
export function findTrashEntries(originalKey: string, reason: TrashReason): TrashEntry[] {
  return listTrash().filter((entry) => entry.originalKey === originalKey && entry.reason === reason);
}

/** Stores a copy of `text`, superseding equal copies. Returns false, and changes nothing, if the write is refused. */
function tryCopyToTrash(originalKey: string, text: string, reason: TrashReason): boolean {
  const duplicates = findTrashEntries(originalKey, reason).filter(({ key }) => readItem(key) === text);
  if (!tryWriteItem(createTrashKey(originalKey, reason), text)) return false;
  for (const { key } of duplicates) removeItem(key);
  return true;
}

/** Copies the item's stored and pending texts to the trash. Returns false if a stored text would have no stored copy. */
export function copyToTrash(key: string): boolean {
  const [storedText, text] = [readStoredItem(key), readItem(key)];
  if (storedText !== undefined && !tryCopyToTrash(key, storedText, 'deleted')) return false;
  if (text !== undefined && text !== storedText && !tryCopyToTrash(key, text, 'deleted'))
    storeInMemory(createTrashKey(key, 'deleted'), text, undefined);
  return true;
}

/** Returns false, and changes nothing, if the copy cannot be stored. */
export function moveToTrash(key: string): boolean {
  if (!copyToTrash(key)) return false;
  removeItem(key);
  return true;
}

/** Whether one edit removed most of `oldText`, as pasting over a selected program does. */
export function isOverwrite(oldText: string, newText: string): boolean {
  const maxCommonLength = Math.min(oldText.length, newText.length);
  let [prefixLength, suffixLength] = [0, 0];
  while (prefixLength < maxCommonLength && oldText[prefixLength] === newText[prefixLength]) prefixLength++;
  while (prefixLength + suffixLength < maxCommonLength && oldText.at(~suffixLength) === newText.at(~suffixLength))
    suffixLength++;
  const removedLength = oldText.length - prefixLength - suffixLength;
  return removedLength >= Math.max(MIN_OVERWRITTEN_CHARS, oldText.length / 2);
}

/** Call it after the new text is stored, so that the backup cannot take the space that the new text needs. */
export function backUpOverwrittenText(key: string, oldText: string): void {
  tryCopyToTrash(key, oldText, 'overwritten');
  for (const entry of findTrashEntries(key, 'overwritten').slice(MAX_OVERWRITTEN_VERSIONS)) removeItem(entry.key);
}
