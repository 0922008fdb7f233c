import type { ModeName } from '../../core/index.ts';
import type * as english from '../en/register-banks.ts';
import { getFieldName, getModeName } from '../shared/modes.ts';
import { formatList } from './spacing.ts';

const MODES: Record<ModeName, string> = {
  usr: '运行普通程序，是唯一没有特权的模式',
  sys: '有特权，但用的是 User 模式的寄存器',
  fiq: '在发生快速中断时进入',
  irq: '在发生中断时进入',
  svc: '在复位或执行 `svc` 时进入',
  abt: '在取指、加载或存储失败时进入',
  und: '在遇到无法执行的指令时进入',
  mon: '由 `smc` 进入，连接安全世界和非安全世界',
  hyp: '由 `hvc` 进入，运行虚拟机监控器',
};

const FIELDS: Record<string, string> = {
  n: '最近一次设置标志位的结果为负',
  z: '最近一次设置标志位的结果为零',
  c: '最近一次设置标志位的运算有进位，或者没有借位',
  v: '最近一次设置标志位的运算发生了有符号溢出',
  q: '曾有饱和指令达到极限',
  it: 'Thumb `it` 块执行进度的一部分',
  j: '处于运行 Java 字节码的 Jazelle 状态',
  ge: '并行加法中每个字节各一个的“大于等于”标志',
  e: '加载和存储采用大端序',
  a: '异步中止被屏蔽',
  i: 'IRQ 被屏蔽',
  f: 'FIQ 被屏蔽',
  t: '执行的是 Thumb 代码，而不是 ARM 代码',
  mode: '处理器模式',
};

function owners(modes: ModeName[], all: number): string {
  if (modes.length === all) return '所有模式共用';
  if (modes.length === all - 1) return '除 FIQ 之外的模式共用';
  return `${formatList(modes.map(getModeName).reverse())} 模式${modes.length === 1 ? '独有' : '共用'}`;
}

function masks(irq: boolean, fiq: boolean): string {
  return irq && fiq ? 'IRQ 和 FIQ 已屏蔽' : irq ? 'IRQ 已屏蔽' : fiq ? 'FIQ 已屏蔽' : '中断均未屏蔽';
}

export const registerBanks: typeof english.registerBanks = {
  title: '寄存器组',
  modeHeading: '模式',
  columns: { low: 'r0–r7, pc', high: 'r8–r12', sp: 'sp', lr: 'lr', saved: 'spsr' },
  shared: '全部共用',
  none: '无',
  status: '状态寄存器的各个字段',
  modeName: getModeName,
  aboutMode: (mode) => `${getModeName(mode)} 模式${MODES[mode]}。`,
  aboutRegister: (physical, value, modes, all, meantBy) =>
    `\`${physical}\` 的值是 ${value}。${owners(modes, all)}。${meantBy ? `此刻 \`${meantBy}\` 指的就是它。` : '当前模式下看不到它。'}`,
  fieldName: getFieldName,
  aboutField: (name, offset, bits) =>
    bits === 1
      ? `第 ${offset} 位。为 1 时，${FIELDS[name]}。`
      : `第 ${offset + bits - 1} 到 ${offset} 位：${FIELDS[name]}。`,
  summary: (mode, thumb, irq, fiq) => `${getModeName(mode)} 模式，${thumb ? 'Thumb' : 'ARM'} 代码，${masks(irq, fiq)}`,
  noStatus: '没有保存任何状态',
  noSpsr: (mode) => `${getModeName(mode)} 模式没有`,
  fire: (line) => `触发 ${line.toUpperCase()}`,
  lineStates: { open: '未屏蔽', masked: '已屏蔽', pending: '待处理', held: '暂缓' },
  pending: (line) => `有一个 ${line.toUpperCase()} 待处理，下一步就会响应。`,
  held: (line) => `有一个 ${line.toUpperCase()} 待处理，要等 ${line[0].toUpperCase()} 位清零后才会响应。`,
  entered: (spsr, link, address, mode) =>
    `进入 ${getModeName(mode)} 模式时，原来的 CPSR 复制到了 \`${spsr}\`，${address} 放进了 \`${link}\`。`,
  returned: (from, to) =>
    `离开 ${getModeName(from)} 模式时，保存的状态复制回 CPSR，处理器随之进入 ${getModeName(to)} 模式。`,
  meanings: (mode, own) =>
    own.length > 0
      ? `${getModeName(mode)} 模式有自己的 ${formatList(own.map((name) => `\`${name}\``))}，其余与 User 模式共用。`
      : `${getModeName(mode)} 模式使用普通的寄存器，没有 SPSR。`,
};
