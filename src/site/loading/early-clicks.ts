import { loader } from './loader.ts';

/** The controls outside islands that need a page script. Clicking one twice does no harm. */
const PAGE_CONTROLS = '[data-your-work], #search-button, [data-action="check"]';

const pendingScripts = new Set<Promise<unknown>>();
let clickCount = 0;

/** Imports a page script again, after its element has failed to. */
export function reloadPageScript(url: string): void {
  const script: Promise<unknown> = loader.load(() => import(url)).then(() => pendingScripts.delete(script));
  pendingScripts.add(script);
}

function waitForScripts(control: HTMLElement): Promise<unknown> | undefined {
  const owner = control instanceof HTMLAnchorElement ? document.getElementById(control.hash.slice(1)) : control;
  const island = owner?.closest('astro-island[ssr]');
  if (island) return new Promise((resolve) => island.addEventListener('astro:hydrate', resolve, { once: true }));
  return pendingScripts.size > 0 && control.matches(PAGE_CONTROLS) ? Promise.all(pendingScripts) : undefined;
}

/** Repeats a click on a control whose script has not arrived, once it has. */
export function replayEarlyClick({ target }: MouseEvent): void {
  const control = (target as Element).closest<HTMLElement>('button, a[data-moment]');
  const scripts = control && !control.closest('[data-load-failure]') && waitForScripts(control);
  if (!control || !scripts) return;
  const [clickNumber, { failureCount }] = [++clickCount, loader];
  void scripts.then(() => {
    // After a failure, a further click was a retry, not a second command.
    if (clickNumber < clickCount && failureCount < loader.failureCount) return;
    setTimeout(() => control.closest('[inert]') ?? control.click());
  });
}
