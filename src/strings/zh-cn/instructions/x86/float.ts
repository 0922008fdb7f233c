import { createDescription, describeFamily, type Descriptions } from '../../../shared/descriptions.ts';

const SCALARS = {
  ss: { name: '一个 float', part: '最低的 float' },
  sd: { name: '一个 double', part: '最低的 double' },
};
const PACKED = { ps: { name: '四个 float', part: '每个 float' }, pd: { name: '两个 double', part: '每个 double' } };
const TYPES = { ...SCALARS, ...PACKED };

function x87Arithmetic(stem: string, title: string, outcome: string): Descriptions {
  return createDescription({
    [`f${stem}`]: [`x87 ${title}`, `把一个 x87 寄存器换成${outcome}。`],
    [`f${stem}p`]: [`x87 ${title}并出栈`, `把一个 x87 寄存器换成${outcome}，再弹出 x87 栈顶。`],
    [`fi${stem}`]: [`x87 整数${title}`, `先转换整数操作数，再把 st0 换成${outcome}。`],
  });
}

const CONVERSIONS = {
  ss2sd: ['一个 float ', ' double'],
  sd2ss: ['一个 double ', ' float'],
  si2ss: ['一个整数', ' float'],
  si2sd: ['一个整数', ' double'],
  ps2pd: ['两个 float ', ' double'],
  pd2ps: ['两个 double ', ' float'],
  dq2pd: ['两个整数', ' double'],
  dq2ps: ['四个整数', ' float'],
};
const TO_INTEGERS = {
  ss2si: ['一个 float ', '整数'],
  sd2si: ['一个 double ', '整数'],
  ps2dq: ['四个 float ', '整数'],
  pd2dq: ['两个 double ', '整数'],
};
const CONSTANTS = { z: '0', 1: '1', l2t: 'log₂ 10', l2e: 'log₂ e', pi: 'π', lg2: 'log₁₀ 2', ln2: 'ln 2' };
const POPS = { '': ['', ''], p: ['并出栈', '，再弹出 x87 栈顶'] };
const TWO_POPS = { ...POPS, pp: ['并出栈两次', '，再把两个值都弹出'] };

export const floatInstructions: Descriptions = {
  ...describeFamily('add', TYPES, ({ name, part }) => [
    `${name} 的加法`,
    `把源操作数中${part} 加到目的操作数的对应位置上。`,
  ]),
  ...describeFamily('sub', TYPES, ({ name, part }) => [`${name} 的减法`, `目的操作数中${part} 减去源操作数的对应值。`]),
  ...describeFamily('mul', TYPES, ({ name, part }) => [`${name} 的乘法`, `目的操作数中${part} 乘以源操作数的对应值。`]),
  ...describeFamily('div', TYPES, ({ name, part }) => [`${name} 的除法`, `目的操作数中${part} 除以源操作数的对应值。`]),
  ...describeFamily('min', TYPES, ({ name, part }) => [
    `${name} 取最小值`,
    `目的操作数中${part} 若小于源操作数的对应值就保留，否则取源操作数的值。`,
  ]),
  ...describeFamily('max', TYPES, ({ name, part }) => [
    `${name} 取最大值`,
    `目的操作数中${part} 若大于源操作数的对应值就保留，否则取源操作数的值。`,
  ]),
  ...describeFamily('sqrt', TYPES, ({ name, part }) => [`${name} 开平方`, `求源操作数中${part} 的平方根。`]),
  ...describeFamily('round', TYPES, ({ name, part }) => [`${name} 取整`, `把源操作数中${part} 舍入为整数值。`]),
  ...describeFamily('cmp', TYPES, ({ name, part }) => [
    `比较${name}，生成掩码`,
    `比较成立就把${part} 换成全 1，否则换成全 0。`,
  ]),
  ...describeFamily('comi', SCALARS, ({ name, part }) => [
    `比较${name}`,
    `比较两个操作数中${part}，像比较无符号整数那样设置标志位。`,
  ]),
  ...describeFamily('ucomi', SCALARS, ({ name, part }) => [
    `比较${name}，允许 NaN`,
    `比较两个操作数中${part} 并设置标志位，遇到 NaN 则把奇偶标志置位。`,
  ]),
  ...describeFamily('mov', SCALARS, ({ name }) => [
    `传送${name}`,
    `把${name} 复制到 xmm 寄存器的低端，或从那里复制出来。`,
  ]),
  ...describeFamily('hadd', PACKED, ({ name }) => [`${name} 的水平加法`, '把两个操作数中每对相邻的通道相加。']),
  ...describeFamily('hsub', PACKED, ({ name }) => [`${name} 的水平减法`, '把两个操作数中每对相邻的通道相减。']),
  ...describeFamily('addsub', PACKED, ({ name }) => [`${name} 交替加减`, '偶数号通道做减法，奇数号通道做加法。']),
  ...describeFamily('cvt', { ...CONVERSIONS, ...TO_INTEGERS }, ([from, to]) => [
    `${from}转换为${to}`,
    `把${from}转成${to}，必要时舍入。`,
  ]),
  ...describeFamily('cvtt', TO_INTEGERS, ([from, to]) => [
    `${from}截断为${to}`,
    `丢弃小数部分，把${from}转成${to}，与 C 的强制转换相同。`,
  ]),

  ...x87Arithmetic('add', '加法', '它与操作数的和'),
  ...x87Arithmetic('mul', '乘法', '它与操作数的积'),
  ...x87Arithmetic('sub', '减法', '它减去操作数的差'),
  ...x87Arithmetic('subr', '反向减法', '操作数减去它的差'),
  ...x87Arithmetic('div', '除法', '它除以操作数的商'),
  ...x87Arithmetic('divr', '反向除法', '操作数除以它的商'),
  ...describeFamily('fld', CONSTANTS, (value) => [`x87 加载 ${value}`, `把 ${value} 压入 x87 栈。`]),
  ...describeFamily('fst', POPS, ([title, then]) => [
    `x87 存储${title}`,
    `把 st0 复制到内存或另一个 x87 寄存器${then}。`,
  ]),
  ...describeFamily('fist', POPS, ([title, then]) => [
    `x87 存储整数${title}`,
    `按控制字的规定舍入 st0，存储所得的整数${then}。`,
  ]),
  ...describeFamily('ffree', POPS, ([title, then]) => [`x87 释放${title}`, `把一个 x87 寄存器标记为空${then}。`]),
  ...describeFamily('fcom', TWO_POPS, ([title, then]) => [
    `x87 比较${title}`,
    `比较 st0 和另一个值，结果记入状态字${then}。`,
  ]),
  ...describeFamily('fucom', TWO_POPS, ([title, then]) => [
    `x87 无序比较${title}`,
    `比较 st0 和一个可能是 NaN 的值，结果记入状态字${then}。`,
  ]),
  ...describeFamily('ficom', POPS, ([title, then]) => [
    `x87 与整数比较${title}`,
    `比较 st0 和一个整数，结果记入状态字${then}。`,
  ]),
  ...describeFamily('fcomi', POPS, ([title, then]) => [
    `x87 比较、设置标志位${title}`,
    `比较 st0 和另一个 x87 寄存器，设置标志位${then}。`,
  ]),
  ...describeFamily('fucomi', POPS, ([title, then]) => [
    `x87 无序比较、设置标志位${title}`,
    `比较 st0 和一个可能存有 NaN 的寄存器，设置标志位${then}。`,
  ]),
  ...createDescription({
    ldmxcsr: ['加载 SSE 控制寄存器', '设定 SSE 运算的舍入方式和异常标志。'],
    stmxcsr: ['存储 SSE 控制寄存器', '保存存放 SSE 舍入方式和异常标志的寄存器。'],
    fld: ['x87 加载', '把浮点值压入 x87 栈，成为 st0。'],
    fild: ['x87 加载整数', '转换一个整数，压入 x87 栈。'],
    fisttp: ['x87 截断存储整数并出栈', '丢弃小数部分，把 st0 存为整数，再弹出 x87 栈顶。'],
    fxch: ['x87 交换', '交换 st0 和另一个 x87 寄存器。'],
    fcmov: ['x87 条件传送', '标志位满足条件时，把另一个 x87 寄存器复制到 st0。'],
    fchs: ['x87 变号', '对 st0 取负。'],
    fabs: ['x87 绝对值', '清除 st0 的符号位。'],
    fsqrt: ['x87 平方根', '把 st0 换成它的平方根。'],
    frndint: ['x87 取整', '按控制字的规定把 st0 舍入为整数值。'],
    ftst: ['x87 测试', '比较 st0 和零，结果记入状态字。'],
    fxam: ['x87 检查', '在状态字里记下 st0 的符号，以及它是零、普通数、无穷大还是 NaN。'],
    fldcw: ['x87 加载控制字', '设定 x87 运算的舍入方式和精度。'],
    fnstcw: ['x87 存储控制字', '保存 x87 运算的舍入方式和精度。'],
    fnstsw: ['x87 存储状态字', '把最近一次 x87 比较的结果复制到 ax 或内存。'],
    fninit: ['x87 初始化', '清空 x87 栈，恢复默认的舍入方式。'],
    fnclex: ['x87 清除异常', '清除 x87 已记录的浮点异常。'],
    fnop: ['x87 空操作', '什么也不做。'],
    fwait: ['x87 等待', '先报告尚未处理的 x87 异常，再继续执行。'],
  }),
};
