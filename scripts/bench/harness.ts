import { chromium, type Browser, type CDPSession, type Page } from '@playwright/test';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { build, type Rolldown } from 'vite';
import { outputDirectory } from '../../src/build/settings.ts';
import { findChromium } from '../chromium.ts';
import type { Probes } from './probes.ts';

/** In milliseconds. For a moment after it opens a window, the browser is busy with pages of its own. */
const SETTLING = 1500;

const TEXT_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
};

/** Serves the built book as a static host would, with text compressed. */
function createHost(): Server {
  const compressed = new Map<string, Buffer>();
  return createServer(({ url = '' }, response) => {
    const file = join(outputDirectory, new URL(url, 'http://host').pathname);
    const type = TEXT_TYPES[extname(file)];
    if (!extname(file) || !existsSync(file)) return void response.writeHead(404).end();
    if (!type) return void response.end(readFileSync(file));
    const body = compressed.get(file) ?? gzipSync(readFileSync(file));
    compressed.set(file, body);
    response.writeHead(200, { 'Content-Type': type, 'Content-Encoding': 'gzip', 'Content-Length': body.length });
    response.end(body);
  });
}

async function listen(server: Server): Promise<number> {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return (server.address() as AddressInfo).port;
}

/** With the site's bundler and settings, since they affect how well an engine optimises. */
async function bundleProbes(): Promise<string> {
  const input = join(import.meta.dirname, 'probes.ts');
  const rolldownOptions = { input, output: { format: 'iife', topLevelVar: false } } as const;
  const options = { write: false, target: 'esnext', modulePreload: false, rolldownOptions };
  const bundle = await build({ configFile: false, logLevel: 'error', build: options });
  return (bundle as Rolldown.RolldownOutput).output[0].code;
}

export interface Tab {
  page: Page;
  devTools: CDPSession;
  probe<Name extends keyof Probes>(
    name: Name,
    ...input: Parameters<Probes[Name]>
  ): Promise<Awaited<ReturnType<Probes[Name]>>>;
}

export interface BenchmarkHarness {
  browser: Browser;
  debuggingPort: number;
  bookUrl: string;
  /** Each tab has a process of its own, so nothing in it is cached or compiled yet. */
  inTab<Result>(work: (tab: Tab) => Promise<Result>): Promise<Result>;
  close(): Promise<void>;
}

export async function createHarness(): Promise<BenchmarkHarness> {
  const host = createHost();
  const spare = createServer();
  const [port, debuggingPort] = [await listen(host), await listen(spare)];
  await once(spare.close(), 'close');
  const args = [`--remote-debugging-port=${debuggingPort}`];
  const browser = await chromium.launch({ executablePath: findChromium(), args });
  const probes = await bundleProbes();
  const bookUrl = `http://127.0.0.1:${port}/`;
  return {
    browser,
    debuggingPort,
    bookUrl,
    async inTab(work) {
      const viewport = { width: 1366, height: 900 };
      const page = await browser.newPage({ baseURL: bookUrl, viewport, serviceWorkers: 'block' });
      await setTimeout(SETTLING);
      let loaded: Promise<unknown> | undefined;
      const probe = async (name: string, ...input: unknown[]): Promise<never> => {
        await (loaded ??= page.addScriptTag({ content: probes }));
        return page.evaluate<never>(`probes.${name}(...${JSON.stringify(input)})`);
      };
      const devTools = await page.context().newCDPSession(page);
      return work({ page, devTools, probe }).finally(() => page.close());
    },
    async close() {
      await browser.close();
      host.close().closeAllConnections();
    },
  };
}
