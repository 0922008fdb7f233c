import { createDescription, describeFamily, type Descriptions } from '../../../shared/descriptions.ts';
import { INTERLEAVED, listLaneWidths, WIDENINGS } from '../../../shared/x86-lanes.ts';

const FLOATS = { ps: 'float', pd: 'double' };

function lanes(stem: string, letters: string, title: string, does: string): Descriptions {
  return describeFamily(stem, listLaneWidths(letters), (bits) => [`${title}（${bits} 位通道）`, does]);
}

function logic(stem: string, title: string, does: string): Descriptions {
  return describeFamily('', { [`p${stem}`]: '整数', [`${stem}ps`]: 'float', [`${stem}pd`]: 'double' }, (type) => [
    `${title}（${type}）`,
    does,
  ]);
}

export const vectorInstructions: Descriptions = {
  ...describeFamily('mov', { aps: 'float', apd: 'double', dqa: '整数' }, (type) => [
    `对齐传送（${type}）`,
    '复制 16 字节；地址不是 16 的倍数就会出错。',
  ]),
  ...describeFamily('mov', { ups: 'float', upd: 'double', dqu: '整数' }, (type) => [
    `非对齐传送（${type}）`,
    '复制 16 字节，地址不限。',
  ]),
  ...describeFamily('movnt', { ...FLOATS, dq: '整数' }, (type) => [
    `绕过缓存存储（${type}）`,
    '存储对齐的 16 字节，并提示它们近期不会被读取。',
  ]),
  ...describeFamily('mov', { d: 32, q: 64 }, (bits) => [
    `传送 ${bits} 位`,
    `从 xmm 寄存器复制出 ${bits} 位；或者复制进去，并把其余各位清零。`,
  ]),
  ...describeFamily('movl', FLOATS, (type) => [`传送低半部分（${type}）`, '加载或存储 xmm 寄存器的低 8 字节。']),
  ...describeFamily('movh', FLOATS, (type) => [`传送高半部分（${type}）`, '加载或存储 xmm 寄存器的高 8 字节。']),
  ...describeFamily('movmsk', FLOATS, (type) => [
    `收集符号位（${type}）`,
    '把各通道的符号位收集到通用寄存器里，每个通道一位。',
  ]),
  ...describeFamily('unpckl', FLOATS, (type) => [`交错低半部分（${type}）`, '从两个操作数的低半部分轮流取通道。']),
  ...describeFamily('unpckh', FLOATS, (type) => [`交错高半部分（${type}）`, '从两个操作数的高半部分轮流取通道。']),
  ...describeFamily('punpckl', INTERLEAVED, (bits) => [
    `交错低半部分（${bits} 位通道）`,
    '从两个操作数的低半部分轮流取通道。',
  ]),
  ...describeFamily('punpckh', INTERLEAVED, (bits) => [
    `交错高半部分（${bits} 位通道）`,
    '从两个操作数的高半部分轮流取通道。',
  ]),
  ...describeFamily('shuf', FLOATS, (type) => [
    `重排（${type}）`,
    '低半部分填入目的操作数中选定的通道，高半部分填入源操作数中选定的通道。',
  ]),
  ...describeFamily('blend', FLOATS, (type) => [`混合（${type}）`, '常量标出的那些通道取自源操作数。']),
  ...describeFamily('blendv', FLOATS, (type) => [`按掩码混合（${type}）`, 'xmm0 中为负的那些通道取自源操作数。']),
  ...describeFamily('pshuf', { lw: '低', hw: '高' }, (half) => [
    `重排${half}半部分（16 位通道）`,
    `复制源操作数，其中${half}四个通道按常量给出的顺序排列。`,
  ]),
  ...describeFamily('pmovsx', WIDENINGS, ([from, to]) => [
    `${from} 位通道符号扩展为 ${to} 位`,
    '加宽源操作数的低端通道，符号不变。',
  ]),
  ...describeFamily('pmovzx', WIDENINGS, ([from, to]) => [
    `${from} 位通道零扩展为 ${to} 位`,
    '加宽源操作数的低端通道，高位补零。',
  ]),
  ...describeFamily(
    'pack',
    { sswb: ['有符号', 8], ssdw: ['有符号', 16], uswb: ['无符号', 8], usdw: ['无符号', 16] },
    ([sign, bits]) => [`压缩为${sign} ${bits} 位通道`, '把两个操作数的每个通道宽度减半，放不下的值取极限值。'],
  ),
  ...logic('and', '向量与', '只保留两个操作数中都为 1 的位。'),
  ...logic('andn', '向量取反后与', '源操作数只保留目的操作数中为 0 的位。'),
  ...logic('or', '向量或', '任一操作数中为 1 的位都置 1。'),
  ...logic('xor', '向量异或', '翻转源操作数中为 1 的那些位；寄存器与自身异或得零。'),
  ...lanes('pinsr', 'bwdq', '插入', '用通用寄存器或内存里的值替换一个通道。'),
  ...lanes('pextr', 'bwdq', '提取', '把一个通道复制到通用寄存器或内存。'),
  ...lanes('padd', 'bwdq', '加法', '把源操作数的每个通道加到目的操作数的对应通道上。'),
  ...lanes('psub', 'bwdq', '减法', '从目的操作数的每个通道中减去源操作数的对应通道。'),
  ...lanes('padds', 'bw', '有符号饱和加法', '逐通道相加，到有符号数的上下限为止。'),
  ...lanes('psubs', 'bw', '有符号饱和减法', '逐通道相减，到有符号数的上下限为止。'),
  ...lanes('paddus', 'bw', '无符号饱和加法', '逐通道相加，到最大值为止。'),
  ...lanes('psubus', 'bw', '无符号饱和减法', '逐通道相减，到零为止。'),
  ...lanes('phadd', 'wd', '水平加法', '把两个操作数中每对相邻的通道相加。'),
  ...lanes('phsub', 'wd', '水平减法', '把两个操作数中每对相邻的通道相减。'),
  ...lanes('phadds', 'w', '水平饱和加法', '相邻通道相加，到有符号数的上下限为止。'),
  ...lanes('phsubs', 'w', '水平饱和减法', '相邻通道相减，到有符号数的上下限为止。'),
  ...lanes('pavg', 'bw', '平均值', '求每对无符号通道的平均值，向上取整。'),
  ...lanes('pabs', 'bwd', '绝对值', '复制源操作数的每个通道，负数变为正数。'),
  ...lanes('psign', 'bwd', '应用符号', '源操作数的通道为负、为零、为正时，对应通道分别取负、清零、不变。'),
  ...lanes('pmins', 'bwd', '有符号最小值', '每对有符号通道中保留较小的。'),
  ...lanes('pmaxs', 'bwd', '有符号最大值', '每对有符号通道中保留较大的。'),
  ...lanes('pminu', 'bwd', '无符号最小值', '每对无符号通道中保留较小的。'),
  ...lanes('pmaxu', 'bwd', '无符号最大值', '每对无符号通道中保留较大的。'),
  ...lanes('pcmpeq', 'bwdq', '相等比较', '通道与源操作数的对应通道相等就填全 1，否则填全 0。'),
  ...lanes('pcmpgt', 'bwdq', '大于比较', '有符号通道大于源操作数的对应通道就填全 1，否则填全 0。'),
  ...lanes('pmull', 'wd', '乘法', '逐通道相乘，保留每个乘积的低半部分。'),
  ...lanes('pmulh', 'w', '有符号乘法取高位', '有符号通道相乘，保留每个乘积的高半部分。'),
  ...lanes('pmulhu', 'w', '无符号乘法取高位', '无符号通道相乘，保留每个乘积的高半部分。'),
  ...lanes('pmulhrs', 'w', '相乘、舍入并缩放', '把通道当作 −1 到 1 之间的小数相乘，并舍入每个乘积。'),
  ...lanes('psll', 'wdq', '左移', '每个通道的各位向高位移动，低位补零。'),
  ...lanes('psrl', 'wdq', '右移', '每个通道的各位向低位移动，高位补零。'),
  ...lanes('psra', 'wd', '算术右移', '每个通道的各位向低位移动，高位补符号位。'),
  ...lanes('pshuf', 'bd', '重排', '按控制操作数给出的顺序重排各通道。'),
  ...lanes('pblend', 'w', '混合', '常量标出的那些通道取自源操作数。'),
  ...lanes('pblendv', 'b', '按掩码混合', 'xmm0 中为负的那些通道取自源操作数。'),
  ...createDescription({
    movhlps: ['高半部分传送到低半部分', '把源操作数的高 8 字节复制到目的操作数的低 8 字节。'],
    movlhps: ['低半部分传送到高半部分', '把源操作数的低 8 字节复制到目的操作数的高 8 字节。'],
    lddqu: ['非对齐加载', '从任意地址加载 16 字节。'],
    movntdqa: ['绕过缓存加载', '加载对齐的 16 字节，并提示它们近期不会再被读取。'],
    pmovmskb: ['收集各字节的符号位', '把各字节的最高位收集到通用寄存器里，每个字节一位。'],
    extractps: ['提取一个 float', '把四个 float 中的一个复制到通用寄存器或内存。'],
    insertps: ['插入一个 float', '替换四个 float 中的一个，还可以把其中任意几个清零。'],
    movsldup: ['复制偶数号 float', '把源操作数的 0 号和 2 号通道各复制两份。'],
    movshdup: ['复制奇数号 float', '把源操作数的 1 号和 3 号通道各复制两份。'],
    movddup: ['复制一个 double', '把一个 double 复制到 xmm 寄存器的两半。'],
    ptest: ['测试向量的位', '两个操作数没有同为 1 的位时，把零标志置位。'],
    psadbw: ['绝对差之和', '高低两半分别求两个操作数对应字节之差的绝对值之和。'],
    pmuludq: ['无符号加宽乘法', '0 号和 2 号无符号 32 位通道分别相乘，得到两个 64 位乘积。'],
    pmuldq: ['有符号加宽乘法', '0 号和 2 号有符号 32 位通道分别相乘，得到两个 64 位乘积。'],
    pmaddwd: ['16 位通道乘加', '有符号通道相乘，再把每对相邻的乘积相加。'],
    pmaddubsw: ['字节乘加', '无符号字节乘以有符号字节，再把相邻的乘积饱和相加。'],
    pslldq: ['按字节左移', '整个 xmm 寄存器向高位移动若干字节，低位补零。'],
    psrldq: ['按字节右移', '整个 xmm 寄存器向低位移动若干字节，高位补零。'],
    palignr: ['拼接后右移', '把两个操作数拼成 32 字节，从给定的偏移起取 16 字节。'],
  }),
};
