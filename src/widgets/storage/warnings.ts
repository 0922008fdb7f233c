import { listPendingKeys, retryPendingWrites, takeWarning, watchStorage, type WarningKind } from './store.ts';

function confirmUnload(event: Event): void {
  event.preventDefault();
}

/** Shows the child of `banner` whose `data-warning` names the current warning, and guards unsaved work. */
export function setUpWarnings(banner: HTMLElement): void {
  let hadPendingWrites = false;

  function showWarning(kind: WarningKind | 'unsaved'): void {
    banner.hidden = false;
    for (const message of banner.querySelectorAll<HTMLElement>('[data-warning]'))
      message.hidden = message.dataset.warning !== kind;
  }

  watchStorage(() => {
    retryPendingWrites();
    const hasPendingWrites = listPendingKeys().length > 0;
    const warning = takeWarning();
    if (hasPendingWrites && !hadPendingWrites) {
      showWarning('unsaved');
      addEventListener('beforeunload', confirmUnload);
    } else if (hadPendingWrites && !hasPendingWrites) {
      banner.hidden = true;
      removeEventListener('beforeunload', confirmUnload);
    }
    if (warning) showWarning(warning);
    hadPendingWrites = hasPendingWrites;
  });
}
