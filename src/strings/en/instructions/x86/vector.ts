import { createDescription, describeFamily, type Descriptions } from '../../../shared/descriptions.ts';
import { INTERLEAVED, listLaneWidths, WIDENINGS } from '../../../shared/x86-lanes.ts';

const FLOATS = { ps: 'floats', pd: 'doubles' };

/** An integer instruction at each lane width in `letters`. */
function lanes(stem: string, letters: string, title: string, does: string): Descriptions {
  return describeFamily(stem, listLaneWidths(letters), (width) => [`${title}, in ${width}-bit lanes`, does]);
}

function logic(stem: string, title: string, does: string): Descriptions {
  return describeFamily('', { [`p${stem}`]: 'integers', [`${stem}ps`]: 'floats', [`${stem}pd`]: 'doubles' }, (type) => [
    `${title}, for ${type}`,
    does,
  ]);
}

export const vectorInstructions: Descriptions = {
  ...describeFamily('mov', { aps: 'floats', apd: 'doubles', dqa: 'integers' }, (type) => [
    `Move aligned ${type}`,
    'Copies 16 bytes, and faults if their address is not a multiple of 16.',
  ]),
  ...describeFamily('mov', { ups: 'floats', upd: 'doubles', dqu: 'integers' }, (type) => [
    `Move unaligned ${type}`,
    'Copies 16 bytes, at any address.',
  ]),
  ...describeFamily('movnt', { ...FLOATS, dq: 'integers' }, (type) => [
    `Store ${type}, bypassing the cache`,
    'Stores 16 aligned bytes, hinting that they will not be read soon.',
  ]),
  ...describeFamily('mov', { d: 32, q: 64 }, (bits) => [
    `Move ${bits} bits`,
    `Copies ${bits} bits out of an xmm register, or into one whose other bits become zero.`,
  ]),
  ...describeFamily('movl', FLOATS, (type) => [
    `Move low half, for ${type}`,
    'Loads or stores the low 8 bytes of an xmm register.',
  ]),
  ...describeFamily('movh', FLOATS, (type) => [
    `Move high half, for ${type}`,
    'Loads or stores the high 8 bytes of an xmm register.',
  ]),
  ...describeFamily('movmsk', FLOATS, (type) => [
    `Gather signs of ${type}`,
    'Collects the sign of each lane as one bit of a general register.',
  ]),
  ...describeFamily('unpckl', FLOATS, (type) => [
    `Interleave low ${type}`,
    'Takes lanes in turn from the low halves of both operands.',
  ]),
  ...describeFamily('unpckh', FLOATS, (type) => [
    `Interleave high ${type}`,
    'Takes lanes in turn from the high halves of both operands.',
  ]),
  ...describeFamily('punpckl', INTERLEAVED, (width) => [
    `Interleave low ${width}-bit lanes`,
    'Takes lanes in turn from the low halves of both operands.',
  ]),
  ...describeFamily('punpckh', INTERLEAVED, (width) => [
    `Interleave high ${width}-bit lanes`,
    'Takes lanes in turn from the high halves of both operands.',
  ]),
  ...describeFamily('shuf', FLOATS, (type) => [
    `Shuffle ${type}`,
    'Fills the low half with chosen lanes of the destination, and the high half with lanes of the source.',
  ]),
  ...describeFamily('blend', FLOATS, (type) => [
    `Blend ${type}`,
    'Takes from the source the lanes that a constant marks.',
  ]),
  ...describeFamily('blendv', FLOATS, (type) => [
    `Blend ${type} by mask`,
    'Takes from the source the lanes that are negative in xmm0.',
  ]),
  ...describeFamily('pshuf', { lw: 'low', hw: 'high' }, (half) => [
    `Shuffle ${half} 16-bit lanes`,
    `Copies the source, with its ${half} four lanes in the order that a constant gives.`,
  ]),
  ...describeFamily('pmovsx', WIDENINGS, ([from, to]) => [
    `Sign-extend ${from}-bit lanes to ${to}-bit`,
    'Widens the low lanes of the source, keeping their signs.',
  ]),
  ...describeFamily('pmovzx', WIDENINGS, ([from, to]) => [
    `Zero-extend ${from}-bit lanes to ${to}-bit`,
    'Widens the low lanes of the source, filling with zeros.',
  ]),
  ...describeFamily(
    'pack',
    { sswb: ['signed', 8], ssdw: ['signed', 16], uswb: ['unsigned', 8], usdw: ['unsigned', 16] },
    ([sign, bits]) => [
      `Pack into ${sign} ${bits}-bit lanes`,
      'Halves the width of every lane in both operands, clamping what does not fit.',
    ],
  ),
  ...logic('and', 'Vector and', 'Keeps only the bits that are set in both operands.'),
  ...logic('andn', 'Vector and-not', 'Keeps the bits of the source that are clear in the destination.'),
  ...logic('or', 'Vector or', 'Sets each bit that is set in either operand.'),
  ...logic(
    'xor',
    'Vector exclusive or',
    'Flips each bit that is set in the source; used on one register twice, it gives zero.',
  ),
  ...lanes('pinsr', 'bwdq', 'Insert', 'Replaces one lane with a value from a general register or memory.'),
  ...lanes('pextr', 'bwdq', 'Extract', 'Copies one lane to a general register or memory.'),
  ...lanes('padd', 'bwdq', 'Add', 'Adds each lane of the source to the same lane of the destination.'),
  ...lanes('psub', 'bwdq', 'Subtract', 'Subtracts each lane of the source from the same lane of the destination.'),
  ...lanes('padds', 'bw', 'Add with signed saturation', 'Adds lane by lane, stopping at the ends of the signed range.'),
  ...lanes(
    'psubs',
    'bw',
    'Subtract with signed saturation',
    'Subtracts lane by lane, stopping at the ends of the signed range.',
  ),
  ...lanes('paddus', 'bw', 'Add with unsigned saturation', 'Adds lane by lane, stopping at the largest value.'),
  ...lanes('psubus', 'bw', 'Subtract with unsigned saturation', 'Subtracts lane by lane, stopping at zero.'),
  ...lanes('phadd', 'wd', 'Add across', 'Adds each pair of neighbouring lanes in both operands.'),
  ...lanes('phsub', 'wd', 'Subtract across', 'Subtracts within each pair of neighbouring lanes in both operands.'),
  ...lanes(
    'phadds',
    'w',
    'Add across with saturation',
    'Adds neighbouring lanes, stopping at the ends of the signed range.',
  ),
  ...lanes(
    'phsubs',
    'w',
    'Subtract across with saturation',
    'Subtracts neighbouring lanes, stopping at the ends of the signed range.',
  ),
  ...lanes('pavg', 'bw', 'Average', 'Averages each pair of unsigned lanes, rounding up.'),
  ...lanes('pabs', 'bwd', 'Absolute value', 'Copies each lane of the source, negating those that are negative.'),
  ...lanes(
    'psign',
    'bwd',
    'Apply sign',
    'Negates, clears or keeps each lane as the source’s is negative, zero or positive.',
  ),
  ...lanes('pmins', 'bwd', 'Signed minimum', 'Keeps the lesser of each pair of signed lanes.'),
  ...lanes('pmaxs', 'bwd', 'Signed maximum', 'Keeps the greater of each pair of signed lanes.'),
  ...lanes('pminu', 'bwd', 'Unsigned minimum', 'Keeps the lesser of each pair of unsigned lanes.'),
  ...lanes('pmaxu', 'bwd', 'Unsigned maximum', 'Keeps the greater of each pair of unsigned lanes.'),
  ...lanes(
    'pcmpeq',
    'bwdq',
    'Compare for equality',
    'Fills each lane with ones if it equals the source’s, and with zeros if not.',
  ),
  ...lanes(
    'pcmpgt',
    'bwdq',
    'Compare for greater',
    'Fills each signed lane with ones if it is greater than the source’s, and with zeros if not.',
  ),
  ...lanes('pmull', 'wd', 'Multiply', 'Multiplies lane by lane, keeping the low half of each product.'),
  ...lanes('pmulh', 'w', 'Signed multiply high', 'Multiplies signed lanes, keeping the high half of each product.'),
  ...lanes(
    'pmulhu',
    'w',
    'Unsigned multiply high',
    'Multiplies unsigned lanes, keeping the high half of each product.',
  ),
  ...lanes(
    'pmulhrs',
    'w',
    'Multiply, round and scale',
    'Multiplies lanes as fractions between −1 and 1, rounding each product.',
  ),
  ...lanes('psll', 'wdq', 'Shift left', 'Moves the bits of each lane up, filling with zeros.'),
  ...lanes('psrl', 'wdq', 'Shift right', 'Moves the bits of each lane down, filling with zeros.'),
  ...lanes('psra', 'wd', 'Arithmetic shift right', 'Moves the bits of each lane down, filling with its sign.'),
  ...lanes('pshuf', 'bd', 'Shuffle', 'Rearranges lanes in the order that a control operand gives.'),
  ...lanes('pblend', 'w', 'Blend', 'Takes from the source the lanes that a constant marks.'),
  ...lanes('pblendv', 'b', 'Blend by mask', 'Takes from the source the lanes that are negative in xmm0.'),
  ...createDescription({
    movhlps: ['Move high half to low', 'Copies the high 8 bytes of the source to the low 8 of the destination.'],
    movlhps: ['Move low half to high', 'Copies the low 8 bytes of the source to the high 8 of the destination.'],
    lddqu: ['Load unaligned', 'Loads 16 bytes from any address.'],
    movntdqa: ['Load, bypassing the cache', 'Loads 16 aligned bytes, hinting that they will not be read again soon.'],
    pmovmskb: ['Gather signs of bytes', 'Collects the top bit of each byte as one bit of a general register.'],
    extractps: ['Extract a float', 'Copies one of four floats to a general register or memory.'],
    insertps: ['Insert a float', 'Replaces one of four floats, and can clear any of them.'],
    movsldup: ['Duplicate even floats', 'Copies lanes 0 and 2 of the source, each twice.'],
    movshdup: ['Duplicate odd floats', 'Copies lanes 1 and 3 of the source, each twice.'],
    movddup: ['Duplicate a double', 'Copies one double to both halves of an xmm register.'],
    ptest: ['Test vector bits', 'Sets the zero flag if the operands have no set bit in common.'],
    psadbw: ['Sum of absolute differences', 'Adds up how far apart the bytes of the operands are, for each half.'],
    pmuludq: ['Unsigned widening multiply', 'Multiplies unsigned 32-bit lanes 0 and 2, giving two 64-bit products.'],
    pmuldq: ['Signed widening multiply', 'Multiplies signed 32-bit lanes 0 and 2, giving two 64-bit products.'],
    pmaddwd: ['Multiply and add 16-bit lanes', 'Multiplies signed lanes and adds each pair of neighbouring products.'],
    pmaddubsw: [
      'Multiply and add bytes',
      'Multiplies unsigned bytes by signed ones and adds neighbouring products, with saturation.',
    ],
    pslldq: ['Shift bytes left', 'Moves a whole xmm register up by some bytes, filling with zeros.'],
    psrldq: ['Shift bytes right', 'Moves a whole xmm register down by some bytes, filling with zeros.'],
    palignr: ['Align right', 'Joins both operands into 32 bytes and takes 16 of them, from a given offset.'],
  }),
};
