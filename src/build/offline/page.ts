import { parse } from 'node-html-parser';
import { getRootPath } from '../relative-urls.ts';
import { renderSharingScript } from './shared-storage/index.ts';

export const BUNDLE_NAME = '_astro/book.js';

/** Stands in for import(), and may be called before the bundle has arrived. */
const LOADER = `
const callretModules = new Promise((resolve) => (window.callretProvide = resolve));
const callretImport = async (url) => (await callretModules)[url.split('/').pop()]();`;

/** Points a page's module scripts and islands at the bundle, and removes what needs a server. */
export function convertToOfflinePage(html: string, path: string, stylesheets: string[]): string {
  const page = parse(html, { comment: true });
  const root = getRootPath(path);

  for (const element of page.querySelectorAll('[data-hosted-only], link[rel="modulepreload"]')) element.remove();
  for (const script of page.querySelectorAll('script')) {
    const source = script.getAttribute('src');
    if (source && script.getAttribute('type') === 'module') {
      script.replaceWith(`<script type="module">callretImport(${JSON.stringify(source)})</script>`);
    } else if (script.rawText.includes('astro-island')) {
      script.textContent = script.rawText.replace(/\bimport\(/g, 'callretImport(');
    }
  }

  const links = stylesheets
    .filter((stylesheet) => !html.includes(stylesheet))
    .map((stylesheet) => `<link rel="stylesheet" href="${root}${stylesheet}">`);
  const scripts = `<script>${LOADER}</script><script defer src="${root}${BUNDLE_NAME}"></script>`;
  page.querySelector('head')!.insertAdjacentHTML('beforeend', links.join('') + renderSharingScript(root) + scripts);
  return page.toString();
}
