// Asks real toolchains and processors for the answers that the tests hold the emulator to. See docs/testing.md.
import { existsSync, readdirSync } from 'node:fs';
import { ARCHITECTURES } from '../../src/core/isa/testing/recording.ts';

/** Each directory here with a main.ts is an oracle. It either exports `main` or does its work when imported. */
interface Oracle {
  main?(parameters: string[]): Promise<void> | void;
}

function getEntryPath(oracle: string): URL {
  return new URL(`${oracle}/main.ts`, import.meta.url);
}

const words = process.argv.slice(2);
const [name, ...parameters] = ARCHITECTURES.some((known) => known === words[0]) ? ['instructions', ...words] : words;
const oracles = readdirSync(import.meta.dirname).filter((directory) => existsSync(getEntryPath(directory)));

if (oracles.includes(name)) {
  const oracle = (await import(getEntryPath(name).href)) as Oracle;
  await oracle.main?.(parameters);
} else {
  console.error(`usage: npm run oracles -- ${[...ARCHITECTURES, ...oracles].join(' | ')}`);
  process.exitCode = 2;
}
