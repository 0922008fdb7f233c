// The conflict copies and trash entries that "Your work" lists, as data.
import { CONFLICT_PREFIX, getOriginalKey } from './conflict-copies.ts';
import { decodeRecord, findFreeProgramKey, getProgramName, isProgramKey, type DefaultNames } from './programs.ts';
import { restoreItem } from './restore.ts';
import { listKeys, readItem, VERSION_PREFIX } from './store.ts';
import { listTrash, type TrashEntry } from './trash.ts';

export interface RecoverableItem {
  key: string;
  /** Where a restore puts it. */
  destinationKey: string;
  /** `unknown` is an item of a newer format, or a damaged one. */
  kind: 'answer' | 'edit' | 'program' | 'unknown';
  /** The slug of the page that it belongs to. */
  slug: string;
  /** The program's name, or the id of the exercise or listing followed by the tab, if any. */
  name: string;
  text: string;
  trashEntry?: TrashEntry;
}

function describeItem(key: string, destinationKey: string, defaultNames: DefaultNames): RecoverableItem {
  const item = { key, destinationKey, text: readItem(key) ?? '' };
  if (isProgramKey(destinationKey)) {
    const record = decodeRecord(item.text);
    const name = getProgramName(destinationKey, record, defaultNames);
    return { ...item, kind: 'program', slug: 'playground', name, text: record.text };
  }
  const itemName = getOriginalKey(destinationKey).replace(VERSION_PREFIX, '');
  const [kind, slug, ...idParts] = itemName.split('/');
  if (kind === 'answer' || kind === 'edit') return { ...item, kind, slug, name: idParts.join('/') };
  return { ...item, kind: 'unknown', slug: '', name: itemName };
}

/** Conflict copies of programs are omitted: the playground lists them. */
export function listConflictItems(defaultNames: DefaultNames): RecoverableItem[] {
  return listKeys(CONFLICT_PREFIX)
    .filter((key) => !isProgramKey(key))
    .map((key) => describeItem(key, getOriginalKey(key), defaultNames));
}

export function listTrashItems(defaultNames: DefaultNames): RecoverableItem[] {
  return listTrash().map((entry) => ({
    ...describeItem(entry.key, entry.originalKey, defaultNames),
    trashEntry: entry,
  }));
}

/** A program is added to the list. An answer or edit replaces the current one, which goes to the trash. */
export function recoverItem({ key, destinationKey, kind }: RecoverableItem): boolean {
  return restoreItem(key, kind === 'program' ? findFreeProgramKey(destinationKey) : getOriginalKey(destinationKey));
}
