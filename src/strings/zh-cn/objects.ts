import type * as english from '../en/objects.ts';

const BLOCKS = { Stack: '栈 Block', Global: '全局 Block', Malloc: '堆 Block' };
const KINDS = { selector: 'SEL', class: '类', metaclass: '元类', method: '方法' };

export const objects: typeof english.objects = {
  title: '对象',
  marks: { read: '读取', write: '写入' },
  nothing: '目前没有存活的对象。',
  referent(referent) {
    if (referent.kind === 'block') return BLOCKS[referent.storageClass];
    if (referent.kind === 'bucket') return `桶 ${referent.index}`;
    const { kind, name } = referent;
    if (kind === 'text') return `"${name}"`;
    return kind === 'object' ? `${name} 实例` : `${KINDS[kind]} ${name}`;
  },
  heading(entity) {
    if (entity.kind === 'block') return BLOCKS[entity.storageClass];
    if (entity.kind === 'trampolines') return '跳板槽位';
    const { kind, name } = entity;
    return kind === 'object' ? `${name} 实例` : kind === 'class' ? `类 ${name}` : `${name} 的缓存`;
  },
  field: ({ name, role }) => (role === 'method' ? `-${name}` : role === 'result' ? `返回值 ${name}` : name),
  emptyBucket: '空',
  nil: 'nil',
  bytes: (size) => `${size} 字节`,
  blockSize: (size) => `大小 ${size}`,
};
