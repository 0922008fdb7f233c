import type { ImportCounts } from '../../strings/en/work.ts';
import { CONFLICT_PREFIX, saveConflictCopy } from './conflict-copies.ts';
import { decodeRecord, findFreeProgramKey, hasSameContent, isProgramKey, listRecords } from './programs.ts';
import { listKeys, readItem, removeItem, writeItem } from './store.ts';

const FILE_FORMAT = 'callret-work';
const FILE_VERSION = 1;
/** Twice what a browser stores for a site, at three bytes a character. */
export const MAX_FILE_BYTES = 32_000_000;
const MAX_ITEM_COUNT = 10_000;
const KEY_PATTERN = /^\d+:/;

type ImportError = 'too-large' | 'not-saved-work' | 'newer';

export function exportWork(): string {
  const items = Object.fromEntries(listKeys().map((key) => [key, readItem(key)]));
  return JSON.stringify({ format: FILE_FORMAT, version: FILE_VERSION, items }, undefined, 2);
}

function parseItems(json: string): [string, string][] | ImportError {
  let file: { format?: unknown; version?: unknown; items?: unknown } | null;
  try {
    file = JSON.parse(json);
  } catch {
    return 'not-saved-work';
  }
  if (file?.format !== FILE_FORMAT) return 'not-saved-work';
  if (typeof file.version === 'number' && file.version > FILE_VERSION) return 'newer';
  if (file.version !== FILE_VERSION || typeof file.items !== 'object' || !file.items) return 'not-saved-work';
  const items = Object.entries(file.items);
  if (items.length > MAX_ITEM_COUNT) return 'too-large';
  return items.every(([key, text]) => KEY_PATTERN.test(key) && typeof text === 'string') ? items : 'not-saved-work';
}

/**
 * Merges an export file into the saved work, and replaces nothing. A program that differs is added to the list; any
 * other item that differs becomes a conflict copy. An invalid file changes nothing.
 */
export function importWork(json: string): ImportCounts | { error: ImportError } {
  const items = parseItems(json);
  if (typeof items === 'string') return { error: items };
  const counts = { addedCount: 0, conflictCount: 0, unsavedCount: 0 };
  const existingPrograms = listRecords();
  const hasProgram = (key: string, text: string): boolean => {
    const record = decodeRecord(text);
    return existingPrograms.some(
      (existing) =>
        (existing.key === key || existing.record.name === record.name) && hasSameContent(existing.record, record),
    );
  };
  for (const [key, text] of items) {
    const existingText = readItem(key);
    if (existingText === text) continue;
    if (isProgramKey(key)) {
      if (!hasProgram(key, text)) counts[writeItem(findFreeProgramKey(key), text) ? 'addedCount' : 'unsavedCount']++;
      continue;
    }
    const isNew = existingText === undefined;
    const isStored = isNew ? writeItem(key, text) : saveConflictCopy(key, text);
    counts[!isStored ? 'unsavedCount' : isNew && !key.startsWith(CONFLICT_PREFIX) ? 'addedCount' : 'conflictCount']++;
  }
  return counts;
}

export function eraseWork(): void {
  for (const key of listKeys()) removeItem(key);
}
