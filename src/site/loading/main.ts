// Runs first on every page. See "When a script fails to load" in docs/site.md.
import { reloadPageScript, replayEarlyClick } from './early-clicks.ts';
import { hasFailedLoads, loader, retryLoads } from './loader.ts';
import { recordTarget } from './notice.ts';
import { restoreFields, saveFields } from './unsaved-fields.ts';

Object.assign(globalThis, { callretLoader: loader });

// Astro's own method retries once, under a new URL, which can instantiate a module twice.
void customElements.whenDefined('astro-island').then((Island) => {
  Object.assign(Island.prototype as object, { importWithRetry: (url: string) => loader.load(() => import(url)) });
});

addEventListener(
  'error',
  ({ target }) => {
    if (target instanceof HTMLScriptElement && target.type === 'module' && target.src) reloadPageScript(target.src);
  },
  true,
);

for (const type of ['click', 'keydown', 'input']) {
  addEventListener(type, recordTarget, true);
  addEventListener(type, retryLoads, true);
}
addEventListener('online', retryLoads);
addEventListener('click', replayEarlyClick, true);
addEventListener('pagehide', () => hasFailedLoads() && saveFields());
addEventListener('pageshow', restoreFields);
