// The controller of the "Your work" dialog, loaded when the dialog is first opened.
import type { WorkCounts } from '../../strings/en/work.ts';
import { loadStrings, type Language } from '../../strings/index.ts';
import { CONFLICT_PREFIX } from './conflict-copies.ts';
import { isProgramKey } from './programs.ts';
import { READ_PREFIX, SOLVED_PREFIX } from './progress.ts';
import { listConflictItems, listTrashItems, recoverItem, type RecoverableItem } from './recovery.ts';
import { restoreItem } from './restore.ts';
import { listKeys, removeItem, VERSION_PREFIX, watchStorage } from './store.ts';
import { eraseWork, exportWork, importWork, MAX_FILE_BYTES } from './transfer.ts';
import { findTrashEntries, moveToTrash, TRASH_PREFIX } from './trash.ts';

function downloadExport(): void {
  const href = URL.createObjectURL(new Blob([exportWork()], { type: 'application/json' }));
  Object.assign(document.createElement('a'), { href, download: 'call-and-return-work.json' }).click();
}

function countWork(): WorkCounts {
  const keys = listKeys(VERSION_PREFIX);
  const otherPrefixes = [READ_PREFIX, SOLVED_PREFIX, CONFLICT_PREFIX, TRASH_PREFIX];
  return {
    chapterCount: listKeys(READ_PREFIX).length,
    solvedCount: listKeys(SOLVED_PREFIX).length,
    textCount: keys.filter((key) => !isProgramKey(key) && !otherPrefixes.some((prefix) => key.startsWith(prefix)))
      .length,
    programCount: keys.filter(isProgramKey).length,
    newerCount: listKeys().length - keys.length,
  };
}

function findPart<Part extends HTMLElement>(root: ParentNode, name: string): Part {
  return root.querySelector(`[data-part="${name}"]`)!;
}

/** Finds a page's title in the sidebar, which has it in the current language. */
function findPageTitle(slug: string): string | undefined {
  const links = document.querySelectorAll<HTMLAnchorElement>('#contents-panel a');
  return [...links].find(({ pathname }) => pathname.endsWith(`/${slug}.html`))?.lastElementChild?.textContent;
}

export async function setUpDialog(dialog: HTMLDialogElement): Promise<void> {
  const { work: messages } = await loadStrings(dialog.dataset.language as Language, 'work');
  const dateFormat = new Intl.DateTimeFormat(dialog.dataset.language, { dateStyle: 'medium', timeStyle: 'short' });
  const status = findPart(dialog, 'status');
  const undoButton = findPart(dialog, 'undo');

  function showStatus(text: string, undo?: () => void): void {
    status.textContent = text;
    undoButton.hidden = !undo;
    undoButton.onclick = undo ?? null;
    // The button that was pressed may leave the list.
    (undo ? undoButton : status).focus();
  }

  function discardItem({ key, name }: RecoverableItem): void {
    if (!moveToTrash(key)) return eraseItems([key], messages.confirmDiscard);
    const [entry] = findTrashEntries(key, 'deleted');
    showStatus(messages.discarded(name), () => showStatus(restoreItem(entry.key, key) ? messages.undone : ''));
  }

  function eraseItems(keys: string[], question: string): void {
    if (!confirm(question)) return;
    keys.forEach(removeItem);
    showStatus(messages.erasedItems(keys.length));
  }

  function renderItem(item: RecoverableItem): HTMLDetailsElement {
    const { key, kind, slug, name, text, trashEntry } = item;
    const row = document.importNode(dialog.querySelector('template')!.content, true).querySelector('details')!;
    row.dataset.key = key;
    findPart(row, 'name').textContent = name;
    findPart(row, 'origin').textContent = [
      messages.kinds[kind],
      kind !== 'program' && (findPageTitle(slug) ?? slug),
      trashEntry && messages.reasons[trashEntry.reason](dateFormat.format(trashEntry.timestamp)),
    ]
      .filter(Boolean)
      .join(' · ');
    row.querySelector('textarea')!.value = text;
    findPart(row, 'restore').hidden = kind === 'unknown';
    findPart(row, 'restore').onclick = () =>
      showStatus(recoverItem(item) ? messages.restored(name, kind === 'program') : messages.warnings.notRemoved);
    findPart(row, trashEntry ? 'discard' : 'erase-item').remove();
    if (trashEntry) findPart(row, 'erase-item').onclick = () => eraseItems([key], messages.confirmEraseItem);
    else findPart(row, 'discard').onclick = () => discardItem(item);
    return row;
  }

  /** Reuses existing rows, so that a change in another tab neither closes one nor takes its focus. */
  function renderSection(section: HTMLElement, items: RecoverableItem[]): void {
    const list = findPart(section, 'list');
    const rows = new Map([...list.querySelectorAll('details')].map((row) => [row.dataset.key, row]));
    section.hidden = items.length === 0;
    if (rows.size === items.length && items.every(({ key }) => rows.has(key))) return;
    list.replaceChildren(...items.map((item) => rows.get(item.key) ?? renderItem(item)));
  }

  function render(): void {
    findPart(dialog, 'summary').textContent = messages.summary(countWork());
    renderSection(findPart(dialog, 'conflicts'), listConflictItems(messages.defaultNames));
    renderSection(findPart(dialog, 'trash'), listTrashItems(messages.defaultNames));
  }

  watchStorage(() => dialog.open && render());
  dialog.addEventListener('beforetoggle', () => {
    [status.textContent, undoButton.hidden] = ['', true];
    render();
  });

  const fileInput = findPart<HTMLInputElement>(dialog, 'file');
  findPart(dialog, 'export').onclick = downloadExport;
  findPart(dialog, 'import').onclick = () => fileInput.click();
  fileInput.onchange = async () => {
    const file = fileInput.files?.[0];
    if (!file) return;
    const result = file.size > MAX_FILE_BYTES ? { error: 'too-large' as const } : importWork(await file.text());
    showStatus('error' in result ? messages.importErrors[result.error] : messages.imported(result));
    fileInput.value = '';
  };
  findPart(dialog, 'empty-trash').onclick = () => eraseItems(listKeys(TRASH_PREFIX), messages.confirmEmptyTrash);
  findPart(dialog, 'erase').onclick = () => {
    if (!confirm(messages.confirmErase)) return;
    eraseWork();
    showStatus(messages.erased);
  };
}
