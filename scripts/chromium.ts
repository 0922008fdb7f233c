import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

/** The browser named by CALLRET_CHROMIUM, else one on PATH. Without either, Playwright uses its own. */
export function findChromium(names: string[] = NAMES): string | undefined {
  const directories = (process.env.PATH ?? '').split(delimiter);
  const candidates = names.flatMap((name) => directories.map((directory) => join(directory, name)));
  return process.env.CALLRET_CHROMIUM || candidates.find((path) => existsSync(path));
}

/** Debian's headless shell has no browser window to build, and so opens a page several times as fast. */
export const HEADLESS_SHELL = 'chromium-headless-shell';

export function findTestBrowser(): string | undefined {
  return findChromium([HEADLESS_SHELL, ...NAMES]);
}
