import { afterEach, beforeEach, vi } from 'vitest';
import { takeWarning } from '../store.ts';
import { eraseWork } from '../transfer.ts';

/** A `Storage` whose own properties are its items, and which refuses a write that exceeds `quota.maxChars`. */
export function createFakeStorage(quota = { maxChars: Infinity }): Record<string, string> {
  const items: Record<string, string> = Object.create({
    getItem: (key: string) => items[key] ?? null,
    removeItem: (key: string) => delete items[key],
    setItem(key: string, value: string) {
      if (countChars({ ...items, [key]: value }) > quota.maxChars) throw new DOMException('', 'QuotaExceededError');
      items[key] = value;
    },
  });
  return items;
}

export function countChars(items: Record<string, string>): number {
  return Object.entries(items).flat().join('').length;
}

/** Gives each test an empty `localStorage`, `sessionStorage` and window event target. */
export function installFakeStorage(): { items: Record<string, string>; maxChars: number } {
  const storage = { items: {}, maxChars: Infinity };
  beforeEach(() => {
    Object.assign(storage, { items: createFakeStorage(storage), maxChars: Infinity });
    vi.stubGlobal('localStorage', storage.items);
    vi.stubGlobal('sessionStorage', createFakeStorage());
    const eventTarget = new EventTarget();
    for (const name of ['addEventListener', 'removeEventListener', 'dispatchEvent'] as const)
      vi.stubGlobal(name, eventTarget[name].bind(eventTarget));
  });
  afterEach(() => {
    eraseWork();
    takeWarning();
  });
  return storage;
}
