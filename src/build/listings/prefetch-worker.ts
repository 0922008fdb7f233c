// The worker of prefetch.ts.
import { LANGUAGES, type Language } from '../../strings/index.ts';
import { findChapterListings, listChapterPaths } from './book-listings.ts';
import { writePrefetchedVariants } from './prefetch-store.ts';
import { prepareVariants } from './prepare-variants.ts';
import { getListingKey, readSpec } from './spec.ts';

for (const path of listChapterPaths().reverse()) {
  for (const found of findChapterListings(path).reverse()) {
    const key = getListingKey(found);
    for (const language of Object.keys(LANGUAGES) as Language[])
      writePrefetchedVariants(key, language, await prepareVariants(readSpec(found), key, language));
  }
}
