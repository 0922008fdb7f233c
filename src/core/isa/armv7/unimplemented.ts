// Classifies a word that no definition decodes, after the decode tables of the ARMv7-A manual (chapters A5 to A7).
// A word in none of the tables below is UNDEFINED on a Cortex-A15.

/** An allocated encoding with no definition. Without a `name` it is an UNPREDICTABLE form of an instruction that has one. */
export interface UnimplementedEncoding {
  name: string | undefined;
  /** Whether CPACR and FPEXC can disable it. */
  usesFloatUnit: boolean;
  /** Matches the word's binary digits, highest first. */
  pattern: RegExp;
}

/** Each line is a regular expression over the leading bits, with `x` for either bit, then optionally `= name`. */
function parseTable(text: string, usesFloatUnit = false): UnimplementedEncoding[] {
  return text
    .trim()
    .split('\n')
    .map((line) => {
      const [bits, name] = line.split(' = ') as [string, string?];
      return { name, usesFloatUnit, pattern: new RegExp(`^${bits.replaceAll(' ', '').replaceAll('x', '.')}`) };
    });
}

/** From bit 27, with a condition other than 1111. */
const ARM_CONDITIONAL = parseTable(`
  0001 0010 x{12} 0010 = bxj
  0011 0010 0000 x{8} 1111 = dbg
  0011 0010 0000 = hint
  001
  000 (?!10xx0) x{17} (xxx0|0xx1)
  0001 0xx0 x{12} (0000|0101|1xx0)
  0001 0x10 x{12} 0001
  0001 0010 x{12} 0011
  0001 0110 x{12} 0110
  0001 0(01|10|11)0 x{12} 0111
  0000 (?!01x1) x{16} 1001
  0001 (0x00|1xxx) x{12} 1001
  000 x{17} 1(01|1x)1
  010
  011 x{20} 0
  0110 0x(01|1x) x{12} (0xx|100|111)1
  0110 1(000|x1x) x{12} xx01
  0110 1(000|x1x|100) x{12} 0111
  0110 1(000|x11) x{12} 1011
  0110 1x1x x{12} 0011
  0111 0(x00 x{12} 0xx|0x1 x{12} 000|101 x{12} (00|11)x)1
  0111 1(000 x{12} 000|x1x x{12} x10|10x x{12} x00)1
  100
`);

/** From bit 27, with the condition 1111. */
const ARM_UNCONDITIONAL = parseTable(`
  0001 0000 xxx1 x{8} 0000 = setend
  0001 0000 xxx0 x{10} 0
  01(0 0 x001|1 0 x001 x{15} 0) = hint
  010(0 x101|1 xx01|1 xx11)
  011(0 x101|1 xx01|x xx11) x{15} 0
  100 xx(1x0|0x1)
`);

/** The first halfword, then the second. */
const THUMB_WIDE = parseTable(`
  1111 0011 1100 xxxx 10x0 = bxj
  1111 0011 1010 xxxx 10x0 x000 1111 = dbg
  1111 0011 1010 xxxx 10x0 x000 = hint
  1111 0011 1011 xxxx 10x0 xxxx 000x = enterx/leavex
  1111 0011 1011 xxxx 10x0 xxxx (0010|010x|0110)
  1111 0011 1(00x|010|101|11x) xxxx 10x0
  1111 0111 111x xxxx 1000
  1111 0x (?!111) x{10} 10x0
  1111 0 x{11} (1xx1|11x0 x{11} 0)
  1110 100x x0
  1110 100(0 010|x x11|1 x1x)
  1110 1000 1100 x{12} (010x|0111)
  1110 1000 1101 x{12} (000x|010x|0111)
  (1110 101|1111 0x0 (?=x{9}0)) (00xx|0100|1000|101x|1101|1110)
  1110 1010 1100 x{15} 0
  1111 0x1 (00000|00100|01010|01100|1(?!111)xxx0) xxxx 0
  1111 1000 (?!x11) (xxx0 (?!1111)|xxx1) xxxx xxxx (000000|1xx1|11x0)
  1111 1000 1(0x|10) (0 (?!1111)|1)
  1111 1001 x0x1 xxxx xxxx (000000|1xx1|11x0)
  1111 1001 10x1
  1111 100(0 x(0x|10)|1 x0x)1 1111
  1111 1010 0xxx xxxx 1111 xxxx 0000
  1111 1010 0(0xx|10x) xxxx 1111 xxxx 1
  1111 1010 1(00x|x10|10x) xxxx 1111 xxxx 0x(0x|10)
  1111 1010 10(0x xxxx 1111 xxxx 10|1x xxxx 1111 xxxx 1000)
  1111 1011 0(001 x{12} 00|(?!111)xxx x{12} 000|111 x{12} 0000)
  1111 1011 1(xx0 x{12} 0000|0x1 x{12} 1111|100 x{12} 10|10x x{12} 110|110 x{12} 0110)
`);

const THUMB_NARROW = parseTable(`
  1011 0110 010 = setend
  1011 1111 xxxx 0000 = hint
  1011 (0110 011|1111|x0x1|x10)
  (0|100|1010|1100|1101|1110)
`);

/** From bit 27, which is where ARM and Thumb agree. Only coprocessors 10, 11, 14 and 15 exist. */
const COPROCESSOR = [
  ...parseTable(`
    1110 x{12} 1110 xxx1 = mcr/mrc p14
    1100 010x x{8} 1110 = mcrr/mrrc p14
    110(?!00x0) x0xx xxxx 0101 1110 = ldc/stc p14
    1100 010x x{8} 1111 = mcrr/mrrc p15
    1110 x{12} 1111 xxx1
  `),
  ...parseTable(
    `
    1110 1111 (0000|011x) xxxx 1010 xxx1 = vmrs fpsid/mvfr
    1110 (000|111)x x{8} 1010 xxx1
    1110 (0(1x|0x(?!x{14}10))0|1(0x|1(?!x{15}1)x)0(?!x{13}1)) x{8} 1011 xxx1
    1110 (x1x|xxx(?=x{15}1)|0xx(?=x{14}00))1 x{8} 1011 xxx1
    1100 010x x{8} 101x 00x1
    110(01xx|10x1|1xx0)x x{8} 101
    1110 1x11 1x1x xxxx 101x x1x0
    `,
    true,
  ),
];

/** Advanced SIMD data processing, from bit 24 of the ARM form: U A:5 Vn:4 Vd:4 B:4 N Q M C Vm:4. */
const SIMD_DATA = parseTable(
  `
  x 0x11 x{8} 0000 xxx1 = vqadd
  x 0x11 x{8} 0010 xxx1 = vqsub
  x 0xxx x{8} 0100 xxx1 = vqshl
  x 0xxx x{8} 0101 xxx0 = vrshl
  x 0xxx x{8} 0101 xxx1 = vqrshl
  1 0x00 x{8} 1001 xxx1 = vmul.p8
  0 0x(01|10) x{8} 1011 xxx0 = vqdmulh
  1 0x(01|10) x{8} 1011 xxx0 = vqrdmulh
  1 0x00 x{8} 1110 xxx1 = vacge
  1 0x10 x{8} 1110 xxx1 = vacgt
  0 0x00 x{8} 1111 xxx1 = vrecps
  0 0x10 x{8} 1111 xxx1 = vrsqrts
  0 1x(?!11)xx xxx0 xxxx 0100 x0x0 xxx0 = vaddhn
  1 1x(?!11)xx xxx0 xxxx 0100 x0x0 xxx0 = vraddhn
  0 1x(?!11)xx xxx0 xxxx 0110 x0x0 xxx0 = vsubhn
  1 1x(?!11)xx xxx0 xxxx 0110 x0x0 xxx0 = vrsubhn
  0 1x(01|10) xxxx xxx0 (1001 x0|0011 x1)x0 = vqdmlal
  0 1x(01|10) xxxx xxx0 (1011 x0|0111 x1)x0 = vqdmlsl
  0 1x(01|10) xxxx xxx0 (1101 x0|1011 x1)x0 = vqdmull
  0 1x00 xxxx xxx0 1110 x0x0 = vmull.p8
  (0 1x(01|10) x{8}|1 1x(01|10) xxx0 xxx0) 1100 x1x0 = vqdmulh
  (0 1x(01|10) x{8}|1 1x(01|10) xxx0 xxx0) 1101 x1x0 = vqrdmulh
  x 1x(?!000x{11}0) x{10} 0011 xxx1 = vrsra
  1 1x(?!000x{11}0) x{10} 0110 xxx1 = vqshlu
  x 1x(?!000x{11}0) x{10} 0111 xxx1 = vqshl
  0 1x(?!000) x{10} 1000 01x1 xxx0 = vrshrn
  1 1x(?!000) x{10} 1000 00x1 xxx0 = vqshrun
  1 1x(?!000) x{10} 1000 01x1 xxx0 = vqrshrun
  x 1x(?!000) x{10} 1001 00x1 xxx0 = vqshrn
  x 1x(?!000) x{10} 1001 01x1 xxx0 = vqrshrn
  1 1x11 (?!11)xx00 xxxx 0100 0xx0 = vcls
  1 1x11 (?!11)xx00 xxxx 0111 0xx0 = vqabs
  1 1x11 (?!11)xx00 xxxx 0111 1xx0 = vqneg
  1 1x11 (?!11)xx10 xxxx 0010 01x0 xxx0 = vqmovun
  1 1x11 (?!11)xx10 xxxx 0010 1xx0 xxx0 = vqmovn
  1 1x11 (?!11)xx10 xxx0 0011 00x0 = vshll
  1 1x11 0110 (xxxx 0110 00x0 xxx0|xxx0 0111 00x0) = vcvt.f16
  1 1x11 1011 xxxx 010x 0xx0 = vrecpe
  1 1x11 1011 xxxx 010x 1xx0 = vrsqrte
  1 1x11 x{8} 10xx xxx0
  `,
  true,
);

/** Advanced SIMD loads and stores, from bit 23: A D L 0 Rn:4 Vd:4 B:4 and the size and alignment fields. */
const SIMD_MEMORY = parseTable(
  `
  1x10 x{8} (0x01|1001 xx0|1101 (?!11)) = vld2
  1x10 x{8} (0x10 xxx0|1010 xx00|1110 (?!11)xxx0) = vld3
  1x10 x{8} (0x11|1011 xx(?!11)|1111 (?!11x0)) = vld4
  1x00 x{8} (0x01|1001 xx0) = vst2
  1x00 x{8} (0x10 xxx0|1010 xx00) = vst3
  1x00 x{8} (0x11|1011 xx(?!11)) = vst4
  0xx0 x{8} ((0111|0110) xx0|1010 xx(?!11)|0010|100x (?!11)xx(?!11)|(0011|000x) (?!11)|010x (?!11)xx0)
  1xx0 x{8} (0000 xxx0|0100 xx0|1000 x0(00|11))
  1x10 x{8} 1100 (?!11|00x1)
  `,
  true,
);

/** A quadword operation that names an odd-numbered doubleword register is UNDEFINED. Laid out as `SIMD_DATA` is. */
const ODD_QUADWORD = parseTable(`
  x 0xxx (xxx1 x{9} 1|x{7}1 x{5} 1|x{13} 1 xxxxx 1)
  (x 1xxx (?=x{8} 0 x{6} 1)|1 1x11 (?=xx(00|11) xxxx 0 x{6} 0)) (x{7}1 x{5} 1|x{13} 1 xxxxx 1)
`);

function findInTable(table: UnimplementedEncoding[], bits: string): UnimplementedEncoding | undefined {
  return table.find(({ pattern }) => pattern.test(bits));
}

function findSimdData(bits: string): UnimplementedEncoding | undefined {
  return findInTable(ODD_QUADWORD, bits) ? undefined : findInTable(SIMD_DATA, bits);
}

function findArm(bits: string): UnimplementedEncoding | undefined {
  if (bits.startsWith('1111001')) return findSimdData(bits.slice(7));
  if (/^11110100...0/.test(bits)) return findInTable(SIMD_MEMORY, bits.slice(8));
  if (bits.startsWith('1111')) return findInTable(ARM_UNCONDITIONAL, bits.slice(4));
  return findInTable(bits.startsWith('11', 4) ? COPROCESSOR : ARM_CONDITIONAL, bits.slice(4));
}

function findThumb(bits: string): UnimplementedEncoding | undefined {
  if (bits.length === 16) return findInTable(THUMB_NARROW, bits);
  if (/^111.1111/.test(bits)) return findSimdData(bits[3] + bits.slice(8));
  if (/^11111001...0/.test(bits)) return findInTable(SIMD_MEMORY, bits.slice(8));
  return bits.startsWith('111011') ? findInTable(COPROCESSOR, bits.slice(4)) : findInTable(THUMB_WIDE, bits);
}

/** Returns `undefined` if `word`, of `length` bytes, is UNDEFINED. */
export function findUnimplemented(word: number, length: number, thumb: boolean): UnimplementedEncoding | undefined {
  const bits = (word >>> 0).toString(2).padStart(8 * length, '0');
  return thumb ? findThumb(bits) : findArm(bits);
}
