import { readFileSync } from 'node:fs';

/** Firefox stores the reader's work under this path, so it must never change. */
export const STORAGE_FRAME_PATH = '_astro/saved-work.html';

export function readScript(name: 'page.js' | 'storage-frame.js'): string {
  return ['checksum.js', name].map((fileName) => readFileSync(new URL(fileName, import.meta.url), 'utf8')).join('');
}

export function renderStorageFrame(): string {
  return `<!doctype html><meta charset="utf-8"><script>${readScript('storage-frame.js')}</script>`;
}

export function renderSharingScript(root: string): string {
  return `<script data-frame="${root}${STORAGE_FRAME_PATH}">${readScript('page.js')}</script>`;
}
