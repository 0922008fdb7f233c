// Builds what package.json lists under "files": the book, and the command as JavaScript,
// since Node strips no types under node_modules.
import { build } from 'esbuild';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { run } from '../run.ts';

/** As deep as src/cli, because the command finds dist/ relative to itself. */
const COMMAND_DIRECTORY = 'dist-command/bin';

function formatLicenceNotice(directory: string): string {
  const read = (file: string): string => readFileSync(join(directory, file), 'utf8');
  const { name, version, license, author } = JSON.parse(read('package.json'));
  const texts = readdirSync(directory)
    .filter((file) => /^licen[cs]e/i.test(file))
    .map(read);
  return [`${name} ${version}, by ${author?.name ?? author}, under the ${license} licence\n`, ...texts].join('\n');
}

delete process.env.CALLRET_OUT;
run('astro build');

rmSync(COMMAND_DIRECTORY, { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: { callret: 'src/cli/main.ts' },
  outdir: COMMAND_DIRECTORY,
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node26',
  // The bundled CommonJS packages call require() for Node's own modules.
  banner: { js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);" },
  metafile: true,
});

const bundled = new Set(
  Object.keys(metafile.inputs).flatMap((path) => path.match(/.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []),
);
writeFileSync(join(COMMAND_DIRECTORY, 'licences.txt'), [...bundled].map(formatLicenceNotice).join('\n'));
