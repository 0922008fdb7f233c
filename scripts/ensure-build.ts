import { isBuildCurrent } from '../src/build/fingerprint.ts';
import { run } from './run.ts';

/** Builds the site, unless the output directory already holds a build of the same inputs. */
export function ensureBuild(): void {
  if (!isBuildCurrent()) run('astro build');
}
