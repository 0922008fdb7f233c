import { listKeys, readItem, tryWriteItem, VERSION_PREFIX, writeItem } from './store.ts';

export const READ_PREFIX = `${VERSION_PREFIX}read/`;
export const SOLVED_PREFIX = `${VERSION_PREFIX}solved/`;

/** A refused write is dropped, so that reading alone never raises the storage warning. */
export function markRead(slug: string): void {
  tryWriteItem(READ_PREFIX + slug, '');
}

/** `exerciseName` is `<page slug>/<id>`. */
export function markSolved(exerciseName: string): void {
  writeItem(SOLVED_PREFIX + exerciseName, '');
}

export function isSolved(exerciseName: string): boolean {
  return readItem(SOLVED_PREFIX + exerciseName) !== undefined;
}

/** Updates each `Progress` indicator on the page. */
export function showProgress(labels: { read: string; solved: string }): void {
  const keys = listKeys();
  for (const indicator of document.querySelectorAll<HTMLElement>('[data-progress]')) {
    const { progress: slug, total } = indicator.dataset;
    const isRead = keys.includes(READ_PREFIX + slug);
    const solvedKeys = keys.filter((key) => key.startsWith(`${SOLVED_PREFIX}${slug}/`));
    const solvedCount = Math.min(Number(total), solvedKeys.length);
    const fraction = solvedCount > 0 ? `${solvedCount}/${total}` : '';
    indicator.hidden = !isRead && !fraction;
    indicator.title = [isRead && labels.read, fraction && `${labels.solved} ${fraction}`].filter(Boolean).join(' · ');
    indicator.toggleAttribute('data-read', isRead);
    indicator.style.setProperty('--solved', `${solvedCount / Number(total) || 0}turn`);
  }
}
