// Astro renders on one thread, so a worker prepares listings from the last chapter backwards while it bundles and then
// renders from the first. A page never waits: it prepares whatever the worker has not reached, and so reports any error.
import type { AstroIntegration } from 'astro';
import { resolve } from 'node:path';
import { Worker } from 'node:worker_threads';
import { build } from 'vite';
import { cacheDirectory, onlySlugs } from '../settings.ts';
import { createPrefetchStore } from './prefetch-store.ts';

/** The worker is bundled because strings and panels are loaded through `import.meta.glob`. */
async function startWorker(): Promise<Worker> {
  const outDir = resolve(cacheDirectory, 'prefetch');
  await build({
    configFile: false,
    logLevel: 'error',
    publicDir: false,
    build: { ssr: 'src/build/listings/prefetch-worker.ts', outDir },
  });
  createPrefetchStore();
  return new Worker(resolve(outDir, 'prefetch-worker.js'));
}

export function createPrefetchIntegration(): AstroIntegration {
  let worker: Worker | undefined;
  return {
    name: 'callret:prefetch',
    hooks: {
      'astro:build:start': async ({ logger }) => {
        if (onlySlugs) return;
        worker = await startWorker();
        worker.on('error', (error: Error) => logger.warn(`The listing worker stopped: ${error.message}`)).unref();
      },
      'astro:build:generated': async () => {
        await worker?.terminate();
      },
    },
  };
}
