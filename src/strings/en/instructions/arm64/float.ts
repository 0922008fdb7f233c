import { createDescription, type Descriptions, type Entry } from '../../../shared/descriptions.ts';
import { eitherSign } from '../signs.ts';

const ROUNDINGS = Object.entries({
  n: 'to nearest with ties to even',
  a: 'to nearest with ties away from zero',
  p: 'up',
  m: 'down',
  z: 'toward zero',
});

const rounding = ROUNDINGS.flatMap(([letter, how]): [string, Entry][] => [
  [`frint${letter}`, ['Round to a whole number', `Rounds a float ${how}, and leaves it a float.`]],
  [`fcvt${letter}s`, ['Convert to signed integer', `Turns a float into a signed integer, rounding ${how}.`]],
  [`fcvt${letter}u`, ['Convert to unsigned integer', `Turns a float into an unsigned integer, rounding ${how}.`]],
]);

const extremes = [
  ['fmax', 'maximum', 'largest', ''],
  ['fmin', 'minimum', 'smallest', ''],
  ['fmaxnm', 'maximum number', 'largest', ', preferring a number to a NaN'],
  ['fminnm', 'minimum number', 'smallest', ', preferring a number to a NaN'],
].flatMap(([name, title, which, nan]): [string, Entry][] => [
  [name, [`Float ${title}`, `Takes whichever of two floats is ${which}${nan}.`]],
  [`${name}p`, [`Float ${title}, pairwise`, `Takes the ${which} of each pair of neighbouring lanes${nan}.`]],
  [`${name}v`, [`Float ${title} across lanes`, `Takes the ${which} of all the lanes${nan}.`]],
]);

const structures = [2, 3, 4].flatMap((count): [string, Entry][] => [
  [
    `ld${count}`,
    [`Load ${count}-element structures`, `Deals values from memory to the lanes of ${count} registers in turn.`],
  ],
  [`st${count}`, [`Store ${count}-element structures`, `Stores lanes from ${count} registers in turn.`]],
  [
    `ld${count}r`,
    [`Load ${count} elements and repeat`, `Loads ${count} values and fills one register with copies of each.`],
  ],
]);

const comparisons = Object.entries({
  eq: ['equal', 'equal to'],
  ge: ['greater or equal', 'at least'],
  gt: ['greater', 'greater than'],
  le: ['less or equal', 'at most'],
  lt: ['less', 'less than'],
}).flatMap(([suffix, [title, relation]]): [string, Entry][] => {
  const does = `Fills a lane with ones if it is ${relation} ${suffix.startsWith('l') ? 'zero' : 'the other'}, and with zeros if not.`;
  return [
    [`cm${suffix}`, [`Compare lanes: ${title}`, does]],
    [`fcm${suffix}`, [`Compare float lanes: ${title}`, does]],
  ];
});

export const floatInstructions: Descriptions = {
  ...createDescription(Object.fromEntries([...rounding, ...extremes, ...structures, ...comparisons])),
  ...createDescription({
    fmov: ['Float move', 'Copies bits unchanged to or from a floating-point register, or puts a constant in one.'],
    fabs: ['Float absolute value', 'Clears the sign of a float.'],
    fneg: ['Float negate', 'Flips the sign of a float.'],
    fsqrt: ['Float square root', 'Takes the square root of a float.'],
    frinti: ['Round to a whole number', 'Rounds a float in the current rounding mode, and leaves it a float.'],
    frintx: [
      'Round to a whole number, exact',
      'Rounds a float in the current rounding mode, and signals inexact if that changes it.',
    ],
    fadd: ['Float add', 'Adds two floats.'],
    fsub: ['Float subtract', 'Takes the second float from the first.'],
    fmul: ['Float multiply', 'Multiplies two floats.'],
    fdiv: ['Float divide', 'Divides the first float by the second.'],
    fnmul: ['Float multiply and negate', 'Multiplies two floats and flips the sign.'],
    fabd: ['Float absolute difference', 'Gives the distance between two floats.'],
    faddp: ['Float add, pairwise', 'Adds each pair of neighbouring lanes.'],
    fmadd: ['Fused multiply and add', 'Adds a product to a third float, rounding only once.'],
    fmsub: ['Fused multiply and subtract', 'Takes a product from a third float, rounding only once.'],
    fnmadd: ['Negated fused multiply and add', 'Takes a product from minus a third float, rounding only once.'],
    fnmsub: ['Negated fused multiply and subtract', 'Takes a third float from a product, rounding only once.'],
    fmla: ['Fused multiply and accumulate', 'Adds a product to each lane, rounding only once.'],
    fmls: ['Fused multiply and subtract from lanes', 'Takes a product from each lane, rounding only once.'],
    fcmp: ['Float compare', 'Compares two floats and sets the flags.'],
    fcmpe: [
      'Float compare, signalling',
      'Compares two floats and sets the flags; any NaN counts as an invalid operand.',
    ],
    fccmp: [
      'Float conditional compare',
      'Compares two floats if a condition holds, and otherwise sets the flags to a constant.',
    ],
    fccmpe: [
      'Float conditional compare, signalling',
      'Compares two floats if a condition holds; any NaN counts as an invalid operand.',
    ],
    facge: [
      'Compare magnitudes: greater or equal',
      'Fills a lane with ones if, ignoring signs, it is at least the other.',
    ],
    facgt: ['Compare magnitudes: greater', 'Fills a lane with ones if, ignoring signs, it is greater than the other.'],
    fcsel: ['Float conditional select', 'Takes the first float if a condition holds, and otherwise the second.'],
    fcvt: ['Convert precision', 'Turns a float into one of another size.'],
    fcvtl: ['Convert to longer floats', 'Turns each lane into a float of twice the size.'],
    fcvtn: ['Convert to narrower floats', 'Turns each lane into a float of half the size.'],
    movi: ['Move immediate to lanes', 'Fills every lane with a constant.'],
    mvni: ['Move inverted immediate to lanes', 'Fills every lane with the inverse of a constant.'],
    dup: ['Duplicate', 'Copies one value to every lane, or one lane to a register of its own.'],
    ins: ['Insert lane', 'Replaces one lane and keeps the others.'],
    bsl: ['Bitwise select', 'Takes each bit from one of two vectors, as the destination’s own bit says.'],
    bit: ['Bitwise insert if true', 'Copies the bits for which a mask has ones.'],
    bif: ['Bitwise insert if false', 'Copies the bits for which a mask has zeros.'],
    eor3: ['Three-way exclusive OR', 'Combines three vectors by exclusive OR.'],
    bcax: [
      'Bit clear and exclusive OR',
      'Clears bits of the second vector by the third, then combines it with the first by exclusive OR.',
    ],
    not: ['Bitwise NOT', 'Flips every bit of a vector.'],
    cnt: ['Count bits', 'Counts the one bits in each byte.'],
    abs: ['Absolute value', 'Makes each negative lane positive.'],
    neg: ['Negate', 'Takes each lane from zero.'],
    mul: ['Multiply lanes', 'Multiplies each lane by the matching one.'],
    mla: ['Multiply and accumulate', 'Adds a product to each lane.'],
    mls: ['Multiply and subtract from lanes', 'Takes a product from each lane.'],
    cmhi: ['Compare lanes: higher', 'Fills a lane with ones if, unsigned, it is greater than the other.'],
    cmhs: ['Compare lanes: higher or same', 'Fills a lane with ones if, unsigned, it is at least the other.'],
    cmtst: ['Test lanes', 'Fills a lane with ones if it shares a one bit with the other.'],
    addp: ['Add pairwise', 'Adds each pair of neighbouring lanes.'],
    addv: ['Add across lanes', 'Adds up all the lanes of a vector.'],
    addhn: ['Add and keep the high half', 'Adds lanes and keeps the top half of each sum.'],
    subhn: ['Subtract and keep the high half', 'Subtracts lanes and keeps the top half of each difference.'],
    xtn: ['Extract narrow', 'Keeps the bottom half of each lane.'],
    sqxtun: [
      'Narrow signed to unsigned, saturating',
      'Fits each signed lane into an unsigned one of half the size, stopping at the limits.',
    ],
    shl: ['Shift lanes left', 'Moves the bits of each lane up.'],
    shll: ['Shift left long', 'Puts each lane in the top half of one twice its size.'],
    sli: ['Shift left and insert', 'Shifts each lane up and keeps the destination’s bits below it.'],
    sri: ['Shift right and insert', 'Shifts each lane down and keeps the destination’s bits above it.'],
    shrn: ['Shift right narrow', 'Shifts each lane down and keeps its bottom half.'],
    rshrn: ['Rounding shift right narrow', 'Shifts each lane down, rounds it, and keeps its bottom half.'],
    uzp1: ['Unzip even lanes', 'Gathers the even-numbered lanes of two vectors.'],
    uzp2: ['Unzip odd lanes', 'Gathers the odd-numbered lanes of two vectors.'],
    trn1: ['Transpose even lanes', 'Takes even-numbered lanes from two vectors in turn.'],
    trn2: ['Transpose odd lanes', 'Takes odd-numbered lanes from two vectors in turn.'],
    zip1: ['Zip lower halves', 'Takes lanes from the lower halves of two vectors in turn.'],
    zip2: ['Zip upper halves', 'Takes lanes from the upper halves of two vectors in turn.'],
    rev64: ['Reverse in doublewords', 'Reverses the order of the lanes inside each 64-bit part.'],
    ext: ['Extract from a pair of vectors', 'Takes a vector’s worth of bytes from two vectors placed end to end.'],
    tbl: ['Table lookup', 'Picks bytes from a list of registers by number, giving zero for a number past the end.'],
    tbx: [
      'Table lookup, extending',
      'Picks bytes from a list of registers by number, keeping the old byte for a number past the end.',
    ],
    ld1: ['Load vectors', 'Fills whole vector registers, or one lane, from memory.'],
    st1: ['Store vectors', 'Copies whole vector registers, or one lane, to memory.'],
    ld1r: ['Load and repeat', 'Loads one value and copies it to every lane.'],
  }),
  ...eitherSign((sign) => ({
    cvtf: ['integer to float', `Turns ${sign === 'signed' ? 'a' : 'an'} ${sign} integer into a float.`],
    mov: ['move from lane', `Copies one ${sign} lane to a general register.`],
    shl: ['shift by lane', `Shifts each ${sign} lane left by the matching count, or right if that is negative.`],
    shr: ['shift right', `Shifts each ${sign} lane down.`],
    rshr: ['rounding shift right', `Shifts each ${sign} lane down and rounds it.`],
    sra: ['shift right and accumulate', `Shifts each ${sign} lane down and adds it to the destination.`],
    rsra: [
      'rounding shift right and accumulate',
      `Shifts each ${sign} lane down, rounds it, and adds it to the destination.`,
    ],
    shll: ['shift left long', `Widens each ${sign} lane to twice its size, then shifts it up.`],
    hadd: ['halving add', `Averages ${sign} lanes, rounding down.`],
    rhadd: ['rounding halving add', `Averages ${sign} lanes, rounding up.`],
    hsub: ['halving subtract', `Gives half the difference of ${sign} lanes.`],
    qadd: ['saturating add', `Adds ${sign} lanes, stopping at the limits rather than wrapping.`],
    qsub: ['saturating subtract', `Subtracts ${sign} lanes, stopping at the limits rather than wrapping.`],
    qxtn: ['saturating narrow', `Fits each ${sign} lane into half its size, stopping at the limits.`],
    max: ['maximum', `Takes the larger of each two matching ${sign} lanes.`],
    min: ['minimum', `Takes the smaller of each two matching ${sign} lanes.`],
    maxp: ['maximum, pairwise', `Takes the larger of each pair of neighbouring ${sign} lanes.`],
    minp: ['minimum, pairwise', `Takes the smaller of each pair of neighbouring ${sign} lanes.`],
    maxv: ['maximum across lanes', `Takes the largest of all the ${sign} lanes.`],
    minv: ['minimum across lanes', `Takes the smallest of all the ${sign} lanes.`],
    abd: ['absolute difference', `Gives the distance between ${sign} lanes.`],
    aba: ['absolute difference and accumulate', `Adds the distance between ${sign} lanes to the destination.`],
    abdl: ['absolute difference, long', `Gives the distance between ${sign} lanes at twice their size.`],
    abal: [
      'absolute difference and accumulate, long',
      `Adds the distance between ${sign} lanes to lanes of twice their size.`,
    ],
    addl: ['add long', `Adds ${sign} lanes into lanes of twice their size.`],
    subl: ['subtract long', `Subtracts ${sign} lanes into lanes of twice their size.`],
    addw: ['add wide', `Adds ${sign} lanes to lanes of twice their size.`],
    subw: ['subtract wide', `Takes ${sign} lanes from lanes of twice their size.`],
    addlp: ['add long, pairwise', `Adds neighbouring ${sign} lanes into lanes of twice their size.`],
    adalp: ['add and accumulate long, pairwise', `Adds neighbouring ${sign} lanes to lanes of twice their size.`],
    addlv: ['add long across lanes', `Adds up all the ${sign} lanes into a value of twice their size.`],
    mull: ['multiply long', `Multiplies ${sign} lanes into lanes of twice their size.`],
    mlal: ['multiply and accumulate, long', `Adds products of ${sign} lanes to lanes of twice their size.`],
    mlsl: ['multiply and subtract, long', `Takes products of ${sign} lanes from lanes of twice their size.`],
  })),
};
