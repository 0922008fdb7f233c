import { buildSync } from 'esbuild';

const scripts = new Map<string, string>();

/** Bundles the module at `path`, relative to the project, into a classic script for a page to include as text. */
export function buildInlineScript(path: string): string {
  return scripts.getOrInsertComputed(path, () => {
    const { outputFiles } = buildSync({
      entryPoints: [path],
      bundle: true,
      format: 'iife',
      minify: true,
      write: false,
    });
    return outputFiles[0].text;
  });
}
