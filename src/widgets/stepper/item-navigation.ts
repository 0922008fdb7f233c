import type { Attachment } from 'svelte/attachments';

/** What is pointed at: an element with `data-item`, or nothing. */
export type OnPoint = (item: HTMLElement | undefined, immediate: boolean) => void;

function findItem({ target }: Event): HTMLElement | undefined {
  return (target as Element).closest<HTMLElement>('[data-item]') ?? undefined;
}

/** Up and down go from row to row, left and right through every item. */
function findAdjacentItem(pane: HTMLElement, current: HTMLElement | undefined, key: string): HTMLElement | undefined {
  const items = [...pane.querySelectorAll<HTMLElement>(/Up|Down/.test(key) ? '[data-item="row"]' : '[data-item]')];
  const from = current && (items.includes(current) ? current : current.closest<HTMLElement>('[data-item="row"]'));
  const index = from ? items.indexOf(from) : -1;
  if (index < 0) return pane.querySelector<HTMLElement>('[data-item][aria-current]') ?? items[0];
  return items[index + (/Down|Right/.test(key) ? 1 : -1)] ?? items[index];
}

/**
 * Lets a reader point at a pane's items by mouse, finger or keyboard, and use one by click or Enter. The pane is one
 * tab stop, and the arrow keys move within it; otherwise a chapter would have hundreds of stops.
 */
export function attachItemNavigation(
  onPoint: OnPoint,
  onUse: (item: HTMLElement, target: Element) => void,
): Attachment<HTMLElement> {
  return (pane) => {
    const listening = new AbortController();
    const on = <Name extends keyof HTMLElementEventMap>(
      name: Name,
      listener: (event: HTMLElementEventMap[Name]) => void,
    ): void => pane.addEventListener(name, listener, { signal: listening.signal });
    let cursor: HTMLElement | undefined;
    const moveCursor = (item: HTMLElement | undefined): void => {
      cursor?.removeAttribute('data-cursor');
      cursor = item;
      item?.setAttribute('data-cursor', '');
      item?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
      onPoint(item, true);
    };
    on('pointerover', (event) => event.pointerType === 'mouse' && onPoint(findItem(event), false));
    on('pointerleave', (event) => event.pointerType === 'mouse' && onPoint(undefined, false));
    on('blur', () => moveCursor(undefined));
    on('click', (event) => {
      const item = findItem(event);
      onPoint(item, true);
      if (item) onUse(item, event.target as Element);
    });
    on('keydown', (event) => {
      if (event.target !== pane) return;
      if (event.key.startsWith('Arrow')) moveCursor(findAdjacentItem(pane, cursor, event.key));
      else if (cursor && (event.key === 'Enter' || event.key === ' ')) onUse(cursor, pane);
      else return;
      event.preventDefault();
    });
    return () => listening.abort();
  };
}

/** Scrolls a pane, and never the page, just far enough to show a stretch of it, in whole rows. */
export function scrollRangeIntoView(pane: HTMLElement, top: number, bottom: number, row = 1): void {
  if (top < pane.scrollTop) pane.scrollTop = top;
  else if (bottom > pane.scrollTop + pane.clientHeight)
    pane.scrollTop = row * Math.ceil((bottom - pane.clientHeight) / row);
}
