import type * as english from '../../en/instructions/armv7.ts';
import { describeBanked } from '../../shared/modes.ts';
import { extensionInstructions } from './armv7/extension.ts';
import { integerInstructions } from './armv7/integer.ts';
import { mediaInstructions } from './armv7/media.ts';
import type { Descriptions } from '../../shared/descriptions.ts';

export const instructions: Descriptions = { ...integerInstructions, ...mediaInstructions, ...extensionInstructions };

export const REGISTER_ROLES: typeof english.REGISTER_ROLES = {
  r11: 'ARM 代码的帧指针',
  r12: '链接器可以使用的临时寄存器',
  sp: '栈指针',
  lr: '链接寄存器',
  pc: '程序计数器',
  n: '负数标志',
  z: '零标志',
  c: '进位标志',
  v: '溢出标志',
  q: '饱和标志',
  ge: '大于等于标志，每个字节一个',
  a: '异步中止屏蔽位',
  i: 'IRQ 屏蔽位',
  f: 'FIQ 屏蔽位',
  cpsr: '当前程序状态',
  apsr: '程序状态中的标志位',
  spsr: '备份程序状态',
  elr: '异常返回地址',
  fpscr: '浮点状态与控制寄存器',
  fpscr_nzcv: '浮点比较标志',
  fpscr_control: '浮点控制寄存器',
  fpexc: '浮点使能寄存器',
  sctlr: '系统控制寄存器',
  hsctlr: 'Hyp 模式的系统控制寄存器',
  cpacr: '协处理器访问控制寄存器',
  nsacr: '非安全访问控制寄存器',
  scr: '安全配置寄存器',
  vbar: '向量表地址',
  mvbar: 'Monitor 模式的向量表地址',
  hvbar: 'Hyp 模式的向量表地址',
  hsr: '最近一次进入 Hyp 模式的异常的原因',
  hpfar: '上一次进入 Hyp 模式的中止所涉及的客户机物理地址',
  dfsr: '最近一次数据中止的原因',
  dfar: '最近一次数据中止的地址',
  ifsr: '最近一次预取中止的原因',
  ifar: '最近一次预取中止的地址',
  tpidruro: '线程指针',
  tpidrurw: 'User 模式可写的线程寄存器',
  tpidrprw: '特权代码专用的线程寄存器',
  exclusive: '独占加载的预留是否有效',
  exclusive_address: '独占加载预留的地址',
};

const REGISTERS = new Map(Object.entries(REGISTER_ROLES));

export function describeRegister(name: string): string | undefined {
  return describeBanked(name, REGISTERS, {
    banked: (mode, base, role) => (role ? `${mode} 模式的${role}` : `${mode} 模式自己的 ${base}`),
    nonSecure: (role) => `非安全世界的${role}`,
  });
}
