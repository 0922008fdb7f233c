import { basename } from 'node:path';
import type { Listing } from '../../debugger/variant.ts';
import type { Language } from '../../strings/index.ts';
import { readPrefetchedVariants } from './prefetch-store.ts';
import { prepareVariants } from './prepare-variants.ts';
import { getListingKey, readSpec, type Found, type Spec } from './spec.ts';

export interface BuiltListing {
  listing: Listing;
  spec: Spec;
  /** The same in every language. */
  key: string;
}

const listingCache = new Map<string, Promise<BuiltListing>>();

async function createListing(found: Found, language: Language): Promise<BuiltListing> {
  const [spec, key] = [readSpec(found), getListingKey(found)];
  const listing: Listing = {
    id: spec.id,
    slug: basename(spec.file, '.mdx'),
    title: spec.title,
    language,
    variants: readPrefetchedVariants(key, language) ?? (await prepareVariants(spec, key, language)),
    showBytes: spec.bytes,
  };
  return { listing, spec, key };
}

/** Builds a listing once, however often the page refers to it. `found` comes from the plugin. */
export function buildListing(found: string, language: Language): Promise<BuiltListing> {
  return listingCache.getOrInsertComputed(language + found, () => createListing(JSON.parse(found) as Found, language));
}
