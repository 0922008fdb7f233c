const TAG = /<[a-z][\w-]*(?:\s+[\w:-]+(?:="[^"]*")?)*\s*\/?>/g;
const ROOTED_ATTRIBUTE = /(\s(?:href|src|[\w-]+-url)=")\/(?!\/)/g;

/** The way from a page to the book's root, ending in a slash. */
export function getRootPath(path: string): string {
  return '../'.repeat(path.split('/').length - 1) || './';
}

/** Rewrites a page's URLs that start at the root, so that the book works wherever its directory is put. */
export function relativizeHtml(html: string, path: string): string {
  return html.replace(TAG, (tag) => tag.replace(ROOTED_ATTRIBUTE, `$1${getRootPath(path)}`));
}

/** Stylesheets sit beside the fonts and images they use. */
export function relativizeCss(css: string): string {
  return css.replaceAll('url(/_astro/', 'url(./');
}
