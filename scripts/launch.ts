// Runs a command with the locked packages installed. Every npm script starts here, so it imports none of them.
import { spawn, spawnSync, type SpawnOptions } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';
import lock from '../package-lock.json' with { type: 'json' };

const options: SpawnOptions = { stdio: 'inherit', shell: process.platform === 'win32' };

function isInstalled(name: string): boolean {
  const locked: Record<string, { version?: string }> = lock.packages;
  const manifest = `node_modules/${name}/package.json`;
  return (
    existsSync(manifest) &&
    JSON.parse(readFileSync(manifest, 'utf8')).version === locked[`node_modules/${name}`].version
  );
}

process.env.PATH = [resolve('node_modules/.bin'), process.env.PATH].join(delimiter);
process.env.ASTRO_TELEMETRY_DISABLED = '1';
// With the default young generation, a build spends a sixth of its time collecting garbage.
process.env.NODE_OPTIONS = `--max-semi-space-size=128 ${process.env.NODE_OPTIONS ?? ''}`;

if (!Object.keys(lock.packages[''].devDependencies).every(isInstalled)) {
  // npm hands its own settings down, as when `npm install --global` or `npm pack --dry-run` builds the package.
  const install = 'install --global=false --dry-run=false --include=dev --no-save --no-audit --no-fund'.split(' ');
  const { status } = spawnSync('npm', install, options);
  if (status !== 0) process.exit(1);
}

const [command, ...commandArguments] = process.argv.slice(2);
const child = spawn(command, commandArguments, options);
for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => child.kill(signal));
child.on('exit', (status) => process.exit(status ?? 1));
