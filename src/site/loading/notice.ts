let notice: HTMLElement | undefined;
let lastTarget: Element | undefined;

function isOnScreen(element: Element): boolean {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

/** The part of the page that the reader last used or, failing that, is looking at. */
function findHost(): Element {
  const target =
    lastTarget && isOnScreen(lastTarget)
      ? lastTarget
      : [...document.querySelectorAll('astro-island > *')].find(isOnScreen);
  return (
    document.querySelector(':modal') ??
    target?.closest('nav[popover], .listing, [data-exercise]') ??
    target?.closest('astro-island') ??
    document.body
  );
}

function createNotice(): HTMLElement {
  const template = document.querySelector<HTMLTemplateElement>('#load-failure')!;
  const element = document.importNode(template.content.firstElementChild as HTMLElement, true);
  element.querySelector('[data-reload]')!.addEventListener('click', () => location.reload());
  return element;
}

export function recordTarget({ target }: Event): void {
  if (target instanceof Element && target !== document.body && !notice?.contains(target)) lastTarget = target;
}

export function showNotice(): void {
  notice ??= createNotice();
  const host = findHost();
  // Moving the notice would take the focus from its buttons.
  if (notice.parentElement !== host && !notice.contains(document.activeElement)) host.append(notice);
}

export function hideNotice(): void {
  if (notice?.contains(document.activeElement)) {
    lastTarget?.closest<HTMLElement>('a, button, input, textarea, [tabindex]')?.focus({ preventScroll: true });
  }
  notice?.remove();
}
