import { zip, type AsyncZippable } from 'fflate';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { listFiles } from '../files.ts';
import { bundleModules } from './bundle.ts';
import { BUNDLE_NAME, convertToOfflinePage } from './page.ts';
import { STORAGE_FRAME_PATH, renderStorageFrame } from './shared-storage/index.ts';

/** Zips a built site, reworked so that it runs from files: browsers allow no modules and no fetch there. */
export async function buildOfflineArchive(directory: string): Promise<Uint8Array> {
  const paths = listFiles(directory).filter((path) => path !== '404.html');
  const modules = paths.filter((path) => /^_astro\/.*\.js$/.test(path));
  const { code, stylesheets } = await bundleModules(directory, modules);

  const entries = paths
    .filter((path) => !modules.includes(path))
    .map((path) => {
      const content = readFileSync(join(directory, path));
      return [
        path,
        path.endsWith('.html') ? Buffer.from(convertToOfflinePage(content.toString(), path, stylesheets)) : content,
      ];
    });
  return promisify<AsyncZippable, Uint8Array>(zip)({
    ...Object.fromEntries(entries),
    [BUNDLE_NAME]: code,
    [STORAGE_FRAME_PATH]: Buffer.from(renderStorageFrame()),
  });
}
