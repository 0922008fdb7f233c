import type { RegionKind } from '../../core/index.ts';
import type * as english from '../en/memory-map.ts';
import { formatScaled } from '../shared/numbers.ts';
import { addSpacing } from './spacing.ts';

const REGIONS: Record<RegionKind, [string, string]> = {
  null: ['零页', '故意空着，好让空指针访问出错。'],
  code: ['代码区', '程序的指令。'],
  imports: ['导入区', '程序调用的每个库函数在这里各有一个入口。'],
  constants: ['常量区', '字符串字面量和其他不会改变的值。'],
  data: ['数据区', '初值来自程序文件的全局变量和静态变量。'],
  bss: ['bss', '初值为零的全局变量和静态变量。'],
  library: ['C 库', '调用 `main` 的代码，以及库自己的变量。'],
  heap: ['堆', '`malloc` 分配的内存。每一块都保留到释放为止。'],
  stack: ['栈', '正在运行的各个函数的变量。'],
  gap: ['空洞', '这些地址上没有内存。'],
  ram: ['空闲 RAM', '程序可以随意使用的内存。'],
};

const RIGHTS: Record<string, string> = {
  'r--': '只读。',
  'rw-': '可读、可写。',
  'r-x': '可读、可执行。',
  rwx: '可读、可写、可执行。',
  '---': '任何访问都会出错。',
};
const ACCESSES = { read: '读取', write: '写入', execute: '执行' };

function size(bytes: number): string {
  return formatScaled(bytes, '字节');
}

function name(kind: RegionKind): string {
  return REGIONS[kind][0];
}

export const memoryMap: typeof english.memoryMap = {
  title: '内存映射图',
  order: '高地址在上，未按比例',
  invitation: '指向一个区域或变量，也可以用方向键在它们之间移动。',
  size,
  name,
  gap: (bytes) => `${size(bytes)}，未映射`,
  block: '内存块',
  more: (count) => `另有 ${count} 项`,
  marks: { read: '读取', write: '写入', fault: '故障' },
  aboutRegion: (kind, first, last, bytes, permissions) =>
    `${REGIONS[kind][1]}${permissions.length === 1 ? RIGHTS[permissions[0]] : ''}从 ${first} 到 ${last}，共 ${size(bytes)}。`,
  aboutName: (variable, type, bytes, address, kind) =>
    addSpacing(
      `\`${variable}\`${type ? `，类型为 \`${type}\`` : ''}：位于${name(kind)}的 ${address}，共 ${size(bytes)}。`,
    ),
  aboutBlock: (bytes, address) =>
    `\`malloc\` 分配的内存块，位于 ${address}，可容纳 ${size(bytes)}。图中是它开头的几个字节。`,
  pointsInto: (about, address, kind) => addSpacing(`${about}它指向${name(kind)}的 ${address}。`),
  accessed: (accesses) =>
    addSpacing(`上一步${accesses.map(({ access, kind }) => `${ACCESSES[access]}了${name(kind)}`).join('，')}。`),
  refused: (access, address, kind, permissions) =>
    addSpacing(`上一步试图${ACCESSES[access]}${name(kind)}的 ${address}。那里${RIGHTS[permissions[0]]}`),
};
