import { outputDirectory, port } from '../src/build/settings.ts';
import { serve } from '../src/cli/serve.ts';
import { ensureBuild } from './ensure-build.ts';

ensureBuild();
try {
  const { url } = await serve(outputDirectory, port);
  console.log(`\nCall and Return is at ${url}`);
} catch (error) {
  console.error(`${(error as Error).message}. Set CALLRET_PORT to choose another port.`);
  process.exitCode = 1;
}
