import type { Hit } from './engine.ts';
import { loadSearch } from './load.ts';

function createElement(tag: string, properties: object, ...children: (Node | string)[]): HTMLElement {
  const created = Object.assign(document.createElement(tag), properties);
  created.append(...children);
  return created;
}

function renderHit({ url, page, heading, excerpt }: Hit): HTMLElement {
  const link = createElement(
    'a',
    { href: url },
    createElement('em', {}, page === heading ? '' : page),
    createElement('strong', {}, heading),
    createElement('span', {}, ...excerpt.map((text, i) => (i % 2 ? createElement('mark', {}, text) : text))),
  );
  return createElement('li', {}, link);
}

function isShortcut({ key, ctrlKey, metaKey, target }: KeyboardEvent): boolean {
  if (ctrlKey || metaKey) return key === 'k';
  // Focus can linger in the field of a dialog that has just closed.
  const field = (target as Element).closest('input, textarea, select, [contenteditable]');
  return key === '/' && !field?.checkVisibility();
}

export function setUpSearch(button: HTMLElement, dialog: HTMLDialogElement): void {
  const input = dialog.querySelector('input')!;
  const list = dialog.querySelector('ol')!;
  const status = dialog.querySelector('[role="status"]')!;
  const { indexUrl, empty } = dialog.dataset;
  let loading: ReturnType<typeof loadSearch> | undefined;

  async function showHits(): Promise<void> {
    const hits = (await (loading ??= loadSearch(indexUrl!)))(input.value);
    list.replaceChildren(...hits.map(renderHit));
    status.textContent = hits.length === 0 && input.value.trim() ? empty! : '';
  }

  function open(): void {
    dialog.showModal();
    input.select();
    void showHits();
  }

  button.addEventListener('click', open);
  addEventListener('keydown', (event) => {
    if (event.defaultPrevented || !isShortcut(event)) return;
    event.preventDefault();
    open();
  });
  input.addEventListener('input', showHits);
  dialog.addEventListener('click', ({ target }) => {
    if (target === dialog || (target as Element).closest('a, .tool')) dialog.close();
  });
  dialog.addEventListener('keydown', (event) => {
    if (event.isComposing) return;
    const stops = [input, ...list.querySelectorAll('a')];
    const at = stops.indexOf(event.target as HTMLAnchorElement);
    if (event.key === 'ArrowDown') stops[at + 1]?.focus();
    else if (event.key === 'ArrowUp') stops[at - 1]?.focus();
    else if (event.key === 'Enter' && at === 0) stops[1]?.click();
    else return;
    event.preventDefault();
  });
}
