import type { EntityIdentity, FieldIdentity, Referent } from '../shared/objects.ts';

const BLOCKS = { Stack: 'stack block', Global: 'global block', Malloc: 'heap block' };

function instance(name: string): string {
  return `${/^([AEIOU]|NS)/.test(name) ? 'an' : 'a'} ${name}`;
}

/** The objects panel, and what the other panes call a runtime's values. */
export const objects = {
  title: 'Objects',
  marks: { read: 'read', write: 'written' },
  nothing: 'No object is alive.',
  referent(referent: Referent): string {
    if (referent.kind === 'block') return BLOCKS[referent.storageClass];
    if (referent.kind === 'bucket') return `bucket ${referent.index}`;
    const { kind, name } = referent;
    if (kind === 'text') return `"${name}"`;
    return kind === 'object' ? instance(name) : `${kind === 'selector' ? 'SEL' : kind} ${name}`;
  },
  heading(entity: EntityIdentity): string {
    if (entity.kind === 'block') return BLOCKS[entity.storageClass];
    if (entity.kind === 'trampolines') return 'trampoline slots';
    const { kind, name } = entity;
    return kind === 'object' ? instance(name) : kind === 'class' ? `class ${name}` : `cache of ${name}`;
  },
  field: ({ name, role }: FieldIdentity): string =>
    role === 'method' ? `-${name}` : role === 'result' ? `result ${name}` : name,
  emptyBucket: 'empty',
  nil: 'nil',
  bytes: (size: number): string => `${size} bytes`,
  blockSize: (size: bigint): string => `size ${size}`,
};
