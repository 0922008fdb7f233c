import { createDescription, mergeDescriptions, type Descriptions } from '../../../shared/descriptions.ts';
import { eitherSign } from '../signs.ts';

const HALVES = Object.entries({ b: '低半字', t: '高半字' });

const halfwords = HALVES.flatMap(([y, second]) => [
  createDescription({
    [`smulw${y}`]: ['有符号字与半字乘法', `一个字乘以另一个字的${second}，丢弃低 16 位。`],
    [`smlaw${y}`]: ['有符号字与半字乘累加', `一个字乘以另一个字的${second}，丢弃低 16 位，再加上第三个寄存器。`],
  }),
  ...HALVES.map(([x, first]) => {
    const product = `一个寄存器的${first}乘以另一个的${second}`;
    return createDescription({
      [`smul${x}${y}`]: ['有符号半字乘法', `${product}。`],
      [`smla${x}${y}`]: ['有符号半字乘累加', `${product}，再加上第三个寄存器。`],
      [`smlal${x}${y}`]: ['有符号半字长乘累加', `${product}，再加到 64 位的总和上。`],
    });
  }),
]);

const duals = Object.entries({ '': '对应', x: '交叉' }).map(([x, how]) => {
  const products = `两个寄存器的高低半字${how}相乘`;
  return createDescription({
    [`smuad${x}`]: ['有符号双乘加', `${products}，再把两个乘积相加。`],
    [`smusd${x}`]: ['有符号双乘减', `${products}，再把两个乘积相减。`],
    [`smlad${x}`]: ['有符号双乘累加', `${products}，再把两个乘积加到第三个寄存器上。`],
    [`smlsd${x}`]: ['有符号双乘减并累加', `${products}，再把乘积之差加到第三个寄存器上。`],
    [`smlald${x}`]: ['有符号双乘长累加', `${products}，再把两个乘积加到 64 位的总和上。`],
    [`smlsld${x}`]: ['有符号双乘减并长累加', `${products}，再把乘积之差加到 64 位的总和上。`],
  });
});

const highWords = Object.entries({ '': '高 32 位', r: '高 32 位（经过舍入）' }).map(([r, top]) =>
  createDescription({
    [`smmul${r}`]: ['有符号乘法取高位字', `保留 64 位乘积的${top}。`],
    [`smmla${r}`]: ['有符号高位字乘累加', `把乘积的${top}加到寄存器上。`],
    [`smmls${r}`]: ['有符号高位字乘减', `从寄存器中减去乘积的${top}。`],
  }),
);

const KINDS = {
  s: ['有符号', '并设置 GE 标志'],
  u: ['无符号', '并设置 GE 标志'],
  q: ['饱和', '每个结果都限制在有符号数的范围内'],
  uq: ['无符号饱和', '每个结果都限制在无符号数的范围内'],
  sh: ['有符号折半', '再把每个结果减半'],
  uh: ['无符号折半', '再把每个结果减半'],
};

const parallel = Object.entries(KINDS).map(([prefix, [kind, then]]) =>
  createDescription({
    [`${prefix}add8`]: [`${kind}字节加法`, `四对字节同时相加，${then}。`],
    [`${prefix}sub8`]: [`${kind}字节减法`, `四对字节同时相减，${then}。`],
    [`${prefix}add16`]: [`${kind}半字加法`, `两对半字同时相加，${then}。`],
    [`${prefix}sub16`]: [`${kind}半字减法`, `两对半字同时相减，${then}。`],
    [`${prefix}asx`]: [`${kind}交换加减`, `交换第二个值的两个半字，高半字相加，低半字相减，${then}。`],
    [`${prefix}sax`]: [`${kind}交换减加`, `交换第二个值的两个半字，高半字相减，低半字相加，${then}。`],
  }),
);

const bySign = eitherSign((sign) => {
  const fill = sign === '有符号' ? '符号' : '零';
  return {
    div: ['除法', `两个${sign}寄存器相除，向零取整。`],
    mull: ['长乘法', `两个${sign}寄存器相乘，64 位乘积放入另外两个寄存器。`],
    mlal: ['长乘累加', `把两个${sign}寄存器的乘积加到 64 位的总和上。`],
    bfx: ['位段提取', `把一段连续的位移到最低端，再做${fill}扩展。`],
    xtb: ['字节扩展', `把一个字节${fill}扩展到 32 位。`],
    xth: ['半字扩展', `把一个半字${fill}扩展到 32 位。`],
    xtb16: ['双字节扩展', `把每个半字的低字节${fill}扩展到 16 位。`],
    xtab: ['字节扩展并相加', `对一个字节做${fill}扩展，再加到寄存器上。`],
    xtah: ['半字扩展并相加', `对一个半字做${fill}扩展，再加到寄存器上。`],
    xtab16: ['双字节扩展并相加', `对每个半字的低字节做${fill}扩展，再按半字分别相加。`],
    sat: ['饱和', `把值限制在给定位数的${sign}数的范围内。`],
    sat16: ['半字饱和', `把每个半字限制在给定位数的${sign}数的范围内。`],
  };
});

const single = createDescription({
  umaal: ['无符号长乘双累加', '把两个寄存器加到 64 位乘积上。'],
  usad8: ['无符号绝对差之和', '求四对字节之差的绝对值之和。'],
  usada8: ['无符号绝对差之和并累加', '把四对字节之差的绝对值加到寄存器上。'],
  pkhbt: ['拼合半字（低、高）', '把一个寄存器的低半字和另一个的高半字拼起来。'],
  pkhtb: ['拼合半字（高、低）', '把一个寄存器的高半字和另一个的低半字拼起来。'],
  qadd: ['饱和加法', '做加法，到有符号数的上下限为止，不回绕。'],
  qsub: ['饱和减法', '做减法，到有符号数的上下限为止，不回绕。'],
  qdadd: ['饱和加倍后相加', '加上第二个值的两倍，两步都不回绕。'],
  qdsub: ['饱和加倍后相减', '减去第二个值的两倍，两步都不回绕。'],
  sel: ['选择字节', '每个字节取自两个寄存器之一，由 GE 标志决定。'],
});

export const mediaInstructions: Descriptions = mergeDescriptions([
  single,
  bySign,
  ...halfwords,
  ...duals,
  ...highWords,
  ...parallel,
]);
