import { defineConfig } from '@playwright/test';
import { findTestBrowser } from './scripts/chromium.ts';
import { outputDirectory } from './src/build/settings.ts';

export default defineConfig({
  testDir: 'e2e',
  globalSetup: './e2e/support/server.ts',
  outputDir: `${outputDirectory}-test-results`,
  fullyParallel: true,
  // A test spends much of its time waiting.
  workers: '150%',
  forbidOnly: true,
  // Only a hang should fail a test; walking a long chapter takes minutes on a busy machine.
  timeout: 600_000,
  expect: { timeout: 30_000 },
  reporter: 'list',
  use: {
    // Global setup sets this before the workers read the configuration.
    baseURL: process.env.CALLRET_TEST_URL,
    viewport: { width: 1366, height: 768 },
    serviceWorkers: 'block',
    // The headless shell would otherwise round each glyph's width, as no reader's browser does.
    launchOptions: { executablePath: findTestBrowser(), args: ['--font-render-hinting=none'] },
  },
});
