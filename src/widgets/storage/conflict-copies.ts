// A conflict copy is a text whose key was taken by another tab's text or by an import. The page calls it "set aside".
import { createItemId, listKeys, readItem, readStoredItem, VERSION_PREFIX, writeItem } from './store.ts';

export const CONFLICT_PREFIX = `${VERSION_PREFIX}kept/`;

/** Returns the key that a conflict copy was made from. Any other key is returned unchanged. */
export function getOriginalKey(key: string): string {
  if (!key.startsWith(CONFLICT_PREFIX)) return key;
  return VERSION_PREFIX + key.slice(CONFLICT_PREFIX.length).replace(/#[^#]*$/, '');
}

/** Saves `text` as a conflict copy of `key`, unless an equal copy exists. Returns false if the write is pending. */
export function saveConflictCopy(key: string, text: string): boolean {
  const prefix = `${CONFLICT_PREFIX}${getOriginalKey(key).replace(VERSION_PREFIX, '')}#`;
  const copyKey = listKeys(prefix).find((otherKey) => readItem(otherKey) === text) ?? prefix + createItemId();
  return readStoredItem(copyKey) === text || writeItem(copyKey, text);
}
