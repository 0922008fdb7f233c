import { expect, it } from 'vitest';
import { start } from '../testing/start.ts';
import { drawMemory } from './memory-map.ts';
import { drawStack } from './stack-picture.ts';

it.each(['x86-64-linux', 'x86-64-apple', 'arm64-linux', 'arm64-apple', 'armv7-bare'] as const)(
  'accounts for every address once on %s',
  async (target) => {
    const session = await start('main: nop\n.data\nscore: .long 7\n', { target });
    const regions = drawMemory(session, drawStack(session));
    expect(regions.map(({ address }) => address)).toEqual([0, ...regions.slice(0, -1).map(({ end }) => end)]);
    expect(regions.find(({ kind }) => kind === 'data')).toMatchObject({
      permissions: [target === 'armv7-bare' ? 'rwx' : 'rw-'],
      mapEntries: [{ name: 'score', size: 4 }],
    });
  },
);
