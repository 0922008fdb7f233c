import { existsSync, readFileSync } from 'node:fs';
import { findChromium, findTestBrowser, HEADLESS_SHELL } from './chromium.ts';
import { run, runConcurrently } from './run.ts';

function installBrowser(): void {
  const onDebian = existsSync('/etc/os-release') && /^ID=debian$/m.test(readFileSync('/etc/os-release', 'utf8'));
  if (onDebian && process.getuid?.() === 0 && !findChromium([HEADLESS_SHELL])) {
    run('apt-get update -qq');
    run(`DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends ${HEADLESS_SHELL}`);
  } else if (!findTestBrowser()) {
    run('playwright install chromium');
  }
}

installBrowser();
// `astro check` writes the types that `tsc` and `svelte-check` read.
await runConcurrently(
  ['prettier --check .', 'eslint --max-warnings 0 .', 'node --test scripts/package/install.check.ts'],
  ['astro check', 'tsc', 'svelte-check --fail-on-warnings', 'astro build'],
);
run('vitest run');
run('playwright test');
