#!/usr/bin/env node
import { enableCompileCache } from 'node:module';

// Most of a short run is spent loading modules, and the cache only helps those loaded after it is on.
enableCompileCache();
const { runCommandLine } = await import('./callret.ts');

// EPIPE means that the consumer has read all it needs, as `head` does.
process.stdout.on('error', ({ code, message }: NodeJS.ErrnoException) => {
  if (code === 'EPIPE') process.exit();
  process.stderr.write(`callret: cannot write to standard output (${message})\n`);
  process.exit(1);
});
process.stderr.on('error', ({ code }: NodeJS.ErrnoException) => process.exit(code === 'EPIPE' ? undefined : 1));

process.exitCode = await runCommandLine(process.argv.slice(2));
