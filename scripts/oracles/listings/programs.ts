// The book's Linux listings, as programs that a real toolchain can build.
import { createHash } from 'node:crypto';
import { buildListing } from '../../../src/build/listings/build-listing.ts';
import { findBookListings } from '../../../src/build/listings/book-listings.ts';
import { TARGETS, type Target } from '../../../src/core/index.ts';
import { getPlainText } from '../../../src/debugger/source-text.ts';
import type { Variant } from '../../../src/debugger/variant.ts';

export const RECORD_PATH = 'scripts/oracles/listings/recorded.json';

export interface ListingResult {
  /** Absent if a signal ended the program, or it did not end. */
  exitCode?: number;
  stop: 'exit' | 'fault' | 'endless-loop';
  output: string;
}

export type Records = Record<string, ListingResult & { sourceHash: string }>;

export interface LinuxListing {
  name: string;
  target: Target;
  text: string;
  variant: Variant;
  sourceHash: string;
}

/** A disassembly cannot be assembled, and the `ffi` oracle covers the guest library. */
export async function listLinuxListings(): Promise<LinuxListing[]> {
  const listings: LinuxListing[] = [];
  for (const found of findBookListings().filter(({ attributes }) => attributes.libraries === undefined)) {
    const { slug, id, variants } = (await buildListing(JSON.stringify(found), 'en')).listing;
    for (const variant of variants) {
      const { image, assembly } = variant.program;
      const target = TARGETS[image.target];
      if (target.system !== 'linux' || image.pasted) continue;
      const text = getPlainText(assembly);
      const { entry, registers } = variant.launchOptions;
      const sourceHash = createHash('sha256')
        .update(JSON.stringify([text, entry, registers]))
        .digest('hex')
        .slice(0, 16);
      listings.push({ name: `${slug}#${id} ${variant.label}`.trim(), target, text, variant, sourceHash });
    }
  }
  return listings;
}
