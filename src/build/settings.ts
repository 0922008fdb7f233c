/** What the environment can set. docs/site.md describes each variable. */
const { CALLRET_OUT, CALLRET_PORT, CALLRET_ONLY, CALLRET_SITE } = process.env;

export const outputDirectory: string = CALLRET_OUT || 'dist';

/** One for each output directory, so that builds can run side by side. */
export const cacheDirectory: string = `.cache/${encodeURIComponent(outputDirectory)}`;

export const port: number | undefined = CALLRET_PORT ? Number(CALLRET_PORT) : undefined;

/** When set, the build is a draft of just these pages, without the offline copy or the service worker. */
export const onlySlugs: string[] | undefined = CALLRET_ONLY ? CALLRET_ONLY.split(',') : undefined;

/** Where the book will be hosted. Only the sitemap and the 404 page need to know. */
export const siteUrl: URL | undefined = CALLRET_SITE ? new URL(CALLRET_SITE.replace(/\/?$/, '/')) : undefined;

/** The offline copy of the book, which the hosted site offers for download. */
export const ARCHIVE_NAME = 'call-and-return.zip';

/** Each language's directory holds one. */
export const SEARCH_INDEX_NAME = 'search-index.js';
