import type { Locator } from '@playwright/test';

/** Scrolls to an element and waits until the island around it has hydrated. */
export function hydrateIsland(element: Locator) {
  return element.evaluate(async (target) => {
    const island = target.closest('astro-island')!;
    target.scrollIntoView({ block: 'center' });
    while (island.hasAttribute('ssr')) await new Promise(requestAnimationFrame);
  });
}
