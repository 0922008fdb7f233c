import type { Section } from '../../build/search-sections.ts';
import type { Hit } from './engine.ts';

declare global {
  /** Set by a language's search-index.js. */
  var callretSections: Section[];
}

/** The index is a script, because a page opened from a file may not fetch. */
function loadSections(url: string): Promise<Section[]> {
  return new Promise((resolve, reject) => {
    const onload = (): void => resolve(callretSections);
    document.head.append(Object.assign(document.createElement('script'), { src: url, onload, onerror: reject }));
  });
}

export async function loadSearch(indexUrl: string): Promise<(query: string) => Hit[]> {
  const [{ createSearch }, sections] = await Promise.all([
    import('./engine.ts'),
    callretLoader.load(() => loadSections(indexUrl)),
  ]);
  return createSearch(sections);
}
