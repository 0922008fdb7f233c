// Real instructions and registers that the table leaves out, so that they are refused by name rather than as typos.
import { rejectIfListed, type Families } from '../../../syntax/problem.ts';

const INSTRUCTIONS: Families = {
  AVX: /^(v(?!er[rw]$)[a-z\d]{3,}|k(mov|add|or|and|xn?or|not|test|shift|unpck)[a-z]+)$/,
  BMI: /^(andn|bextr|blsi|blsmsk|blsr|bzhi|mulx|pdep|pext|rorx|sarx|shlx|shrx|adcx|adox)[lq]?$/,
  MMX: /^(emms|movntq|pshufw|movq2dq|movdq2q|cvtt?p[sd]2pi|cvtpi2p[sd])$/,
  SSE: /^(rcp[ps]s|rsqrt[ps]s|maskmovdqu|dpp[sd]|mpsadbw|phminposuw|pcmp[ei]str[im]|crc32[bwlq]?|pclmul\w+|aes\w+|sha(1|256)\w+)$/,
  x87: /^f(sin|cos|sincos|pa?tan|2xm1|yl2x|yl2xp1|xtract|scale|prem1?|bld|bstp|(n?stenv|ldenv|n?save|x?rstor|xsave)([slq]|64)?|incstp|decstp)$/,
  system:
    /^(cpuid|rdtscp?|rdrand|rdseed|rdpmc|[rw][dr]msr|[rw][dr][fg]sbase|[rw][dr]pkru|x(begin|end|abort|test|getbv)|(rd|inc)ssp[dq]|xsave\w*|xrstor\w*|(in|out)s?[bwld]?|into|iret[wldq]?|l(call|jmp|ret)[wlq]?|retf|sys(enter|exit|ret)[lq]?|[ls][gil]dt[lq]?|swapgs|invlpg|wbinvd|clflush|bound)$/,
};

const REGISTERS: Families = { AVX: /^[yz]mm\d+$/, MMX: /^mm[0-7]$/, system: /^([c-gs]s|[cd]r\d)$/ };

export function refuseInstruction(mnemonic: string, column: number): void {
  rejectIfListed(INSTRUCTIONS, mnemonic, column);
}

export function refuseRegister(name: string, column: number): void {
  rejectIfListed(REGISTERS, name, column);
}
