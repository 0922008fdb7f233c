// The reader's work in localStorage, as plain text under one key per item. See docs/saved-work.md.

/** The prefix of every release's keys. The format version follows it. */
const STORAGE_PREFIX = 'callret:work:';
export const VERSION_PREFIX = '1:';

const CHANGE_EVENT = 'callret:work';

export type WarningKind = 'conflict' | 'notRemoved';

interface PendingWrite {
  text: string;
  /** The stored text that `text` may overwrite. */
  baseText: string | undefined;
}

/** The writes that the browser refused. They last as long as the page, and are read and exported with the rest. */
const pendingWrites = new Map<string, PendingWrite>();
let isChangeEventQueued = false;
let queuedWarning: WarningKind | undefined;

/** Dispatches one event after a batch of writes. */
function queueChangeEvent(): void {
  if (isChangeEventQueued) return;
  isChangeEventQueued = true;
  queueMicrotask(() => {
    isChangeEventQueued = false;
    dispatchEvent(new Event(CHANGE_EVENT));
  });
}

/** Queues a warning for the page to display. It waits for `takeWarning`, since the page's script may run later. */
export function queueWarning(kind: WarningKind): void {
  queuedWarning = kind;
  queueChangeEvent();
}

export function takeWarning(): WarningKind | undefined {
  const kind = queuedWarning;
  queuedWarning = undefined;
  return kind;
}

let lastIdTime = 0;

/** Returns an id that is unique across tabs, and sorts after the ids created before it. */
export function createItemId(): string {
  lastIdTime = Math.max(Date.now(), lastIdTime + 1);
  return `${lastIdTime.toString(36)}-${Math.random().toString(36).slice(2, 8)}`;
}

/** Reads localStorage only, ignoring a pending write. */
export function readStoredItem(key: string): string | undefined {
  try {
    return localStorage.getItem(STORAGE_PREFIX + key) ?? undefined;
  } catch {
    return undefined;
  }
}

export function readItem(key: string): string | undefined {
  return pendingWrites.get(key)?.text ?? readStoredItem(key);
}

/** Lists the stored and pending keys that start with `prefix`, sorted. */
export function listKeys(prefix = ''): string[] {
  let storedKeys: string[] = [];
  try {
    storedKeys = Object.keys(localStorage).filter((key) => key.startsWith(STORAGE_PREFIX));
  } catch {
    // Storage is blocked, so only pending writes exist.
  }
  const keys = new Set([...storedKeys.map((key) => key.slice(STORAGE_PREFIX.length)), ...pendingWrites.keys()]);
  return [...keys].filter((key) => key.startsWith(prefix)).sort();
}

/** Records a pending write, which is retried only while the stored text equals `baseText`. */
export function storeInMemory(key: string, text: string, baseText: string | undefined): void {
  pendingWrites.set(key, { text, baseText });
  queueChangeEvent();
}

/** Returns false, and changes nothing, if the browser refuses the write. */
export function tryWriteItem(key: string, text: string): boolean {
  try {
    localStorage.setItem(STORAGE_PREFIX + key, text);
  } catch {
    return false;
  }
  pendingWrites.delete(key);
  queueChangeEvent();
  return true;
}

/** Returns false if the browser refuses the write. The stored text is then unchanged, and `text` is pending. */
export function writeItem(key: string, text: string): boolean {
  if (tryWriteItem(key, text)) return true;
  storeInMemory(key, text, readStoredItem(key));
  return false;
}

/** Removes the item permanently. See trash.ts for a removal that can be undone. */
export function removeItem(key: string): void {
  pendingWrites.delete(key);
  try {
    localStorage.removeItem(STORAGE_PREFIX + key);
  } catch {
    // Storage is blocked, so the item was only pending.
  }
  queueChangeEvent();
}

export function listPendingKeys(): string[] {
  return [...pendingWrites.keys()];
}

export function hasPendingWrite(key: string): boolean {
  return pendingWrites.has(key);
}

export function cancelPendingWrite(key: string): void {
  if (pendingWrites.delete(key)) queueChangeEvent();
}

export function retryPendingWrites(): void {
  for (const [key, { text, baseText }] of pendingWrites) if (readStoredItem(key) === baseText) tryWriteItem(key, text);
}

/** Calls `listener` now, and whenever this tab or another may have changed an item. Returns the unsubscribe function. */
export function watchStorage(listener: () => void): () => void {
  const eventTypes = ['storage', 'pageshow', CHANGE_EVENT];
  for (const type of eventTypes) addEventListener(type, listener);
  listener();
  return () => eventTypes.forEach((type) => removeEventListener(type, listener));
}
