import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { TARGETS, type Target } from '../../src/core/abi/targets.ts';
import { withTempDirectory, run, TOOLCHAINS } from './toolchains.ts';

const PAGE_SIZE = 4096;

/** The Linux target of a fixture, whose name starts with its architecture. */
export function findFixtureTarget(name: string): Target {
  const target = Object.values(TARGETS).find(
    ({ architecture, system }) => system === 'linux' && name.startsWith(architecture),
  );
  if (!target) throw new Error(`${name} must start with the name of an architecture.`);
  return target;
}

/** The code and data, in hex, that GNU as and ld make of the sources at the addresses that `target` has here. */
export function recordGnuBytes(paths: readonly string[], target: Target): Record<'code' | 'data', string> {
  const { triple } = TOOLCHAINS[target.architecture];
  const [code, data] = [target.layout.code, target.layout.code + PAGE_SIZE].map((address) => address.toString(16));
  return withTempDirectory((directory) => {
    const objects = paths.map((_, index) => `${index}.o`);
    paths.forEach((path, index) => run([`${triple}-gcc`, '-c', path, '-o', objects[index]], directory));
    run([`${triple}-ld`, `-Ttext=${code}`, `-Tdata=${data}`, '-e', '0', ...objects, '-o', 'linked'], directory);
    const readSection = (section: string): string => {
      run([`${triple}-objcopy`, '-O', 'binary', '-j', section, 'linked', 'bytes'], directory);
      return readFileSync(join(directory, 'bytes')).toString('hex');
    };
    return { code: readSection('.text'), data: readSection('.data') };
  });
}
