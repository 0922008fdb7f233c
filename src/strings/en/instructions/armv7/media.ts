// Long and partial multiplies, extensions, and saturating and parallel arithmetic.
import { createDescription, mergeDescriptions, type Descriptions } from '../../../shared/descriptions.ts';
import { eitherSign } from '../signs.ts';

const HALVES = { b: 'bottom', t: 'top' };

const halfwords = Object.entries(HALVES).flatMap(([y, second]) => {
  const byHalf = `a word by the ${second} half of another`;
  return [
    createDescription({
      [`smulw${y}`]: ['Signed multiply, word by halfword', `Multiplies ${byHalf}, and drops the low 16 bits.`],
      [`smlaw${y}`]: [
        'Signed multiply accumulate, word by halfword',
        `Multiplies ${byHalf}, drops the low 16 bits, and adds a third register.`,
      ],
    }),
    ...Object.entries(HALVES).map(([x, first]) => {
      const product = `Multiplies the ${first} half of one register by the ${second} half of another`;
      return createDescription({
        [`smul${x}${y}`]: ['Signed multiply halfwords', `${product}.`],
        [`smla${x}${y}`]: ['Signed multiply accumulate halfwords', `${product}, and adds a third.`],
        [`smlal${x}${y}`]: ['Signed multiply accumulate long halfwords', `${product}, and adds to a 64-bit total.`],
      });
    }),
  ];
});

const duals = Object.entries({ '': 'matching', x: 'opposite' }).map(([x, halves]) => {
  const products = `Multiplies the ${halves} halves of two registers`;
  return createDescription({
    [`smuad${x}`]: ['Signed dual multiply add', `${products}, and adds the two products.`],
    [`smusd${x}`]: ['Signed dual multiply subtract', `${products}, and subtracts one product from the other.`],
    [`smlad${x}`]: ['Signed multiply accumulate dual', `${products}, and adds both products to a third.`],
    [`smlsd${x}`]: ['Signed multiply subtract dual', `${products}, and adds the products’ difference to a third.`],
    [`smlald${x}`]: ['Signed multiply accumulate long dual', `${products}, and adds both products to a 64-bit total.`],
    [`smlsld${x}`]: ['Signed multiply subtract long dual', `${products}, and adds the difference to a 64-bit total.`],
  });
});

const highWords = Object.entries({ '': 'top 32 bits', r: 'rounded top 32 bits' }).map(([r, top]) =>
  createDescription({
    [`smmul${r}`]: ['Signed most significant word multiply', `Keeps the ${top} of a 64-bit product.`],
    [`smmla${r}`]: ['Signed most significant word multiply accumulate', `Adds the ${top} of a product to a register.`],
    [`smmls${r}`]: ['Signed most significant word multiply subtract', `Takes the ${top} of a product from a register.`],
  }),
);

const KINDS = {
  s: ['Signed', 'and sets the GE flags'],
  u: ['Unsigned', 'and sets the GE flags'],
  q: ['Saturating', 'and holds each result within the signed range'],
  uq: ['Unsigned saturating', 'and holds each result within the unsigned range'],
  sh: ['Signed halving', 'and halves each result'],
  uh: ['Unsigned halving', 'and halves each result'],
};

const parallel = Object.entries(KINDS).map(([prefix, [kind, then]]) =>
  createDescription({
    [`${prefix}add8`]: [`${kind} add bytes`, `Adds four pairs of bytes at once, ${then}.`],
    [`${prefix}sub8`]: [`${kind} subtract bytes`, `Subtracts four pairs of bytes at once, ${then}.`],
    [`${prefix}add16`]: [`${kind} add halfwords`, `Adds two pairs of halfwords at once, ${then}.`],
    [`${prefix}sub16`]: [`${kind} subtract halfwords`, `Subtracts two pairs of halfwords at once, ${then}.`],
    [`${prefix}asx`]: [
      `${kind} add and subtract with exchange`,
      `Swaps the second value’s halves, adds at the top, subtracts at the bottom, ${then}.`,
    ],
    [`${prefix}sax`]: [
      `${kind} subtract and add with exchange`,
      `Swaps the second value’s halves, subtracts at the top, adds at the bottom, ${then}.`,
    ],
  }),
);

const bySign = eitherSign((sign) => {
  const fill = sign === 'signed' ? 'its sign bit' : 'zeros';
  return {
    div: ['divide', `Divides one ${sign} register by another, rounding toward zero.`],
    mull: ['multiply long', `Multiplies two ${sign} registers, and puts the 64-bit product in two more.`],
    mlal: ['multiply accumulate long', `Adds the product of two ${sign} registers to a 64-bit total.`],
    bfx: ['bit field extract', `Moves a run of bits to the bottom, and fills the rest with ${fill}.`],
    xtb: ['extend byte', `Widens a byte to 32 bits with ${fill}.`],
    xth: ['extend halfword', `Widens a halfword to 32 bits with ${fill}.`],
    xtb16: ['extend two bytes', `Widens the low byte of each half to 16 bits with ${fill}.`],
    xtab: ['extend and add byte', `Widens a byte with ${fill}, and adds it to a register.`],
    xtah: ['extend and add halfword', `Widens a halfword with ${fill}, and adds it to a register.`],
    xtab16: ['extend and add two bytes', `Widens the low byte of each half with ${fill}, and adds half to half.`],
    sat: ['saturate', `Holds a value within the ${sign} range of a given number of bits.`],
    sat16: ['saturate halfwords', `Holds each half within the ${sign} range of a given number of bits.`],
  };
});

const single = createDescription({
  umaal: ['Unsigned multiply accumulate accumulate long', 'Adds two registers to a 64-bit product.'],
  usad8: ['Unsigned sum of absolute differences', 'Adds up how far apart four pairs of bytes are.'],
  usada8: [
    'Unsigned sum of absolute differences, accumulate',
    'Adds to a register how far apart four pairs of bytes are.',
  ],
  pkhbt: ['Pack halfwords, bottom and top', 'Joins the bottom half of one register to the top half of another.'],
  pkhtb: ['Pack halfwords, top and bottom', 'Joins the top half of one register to the bottom half of another.'],
  qadd: ['Saturating add', 'Adds, and stops at the ends of the signed range instead of wrapping.'],
  qsub: ['Saturating subtract', 'Subtracts, and stops at the ends of the signed range instead of wrapping.'],
  qdadd: ['Saturating double and add', 'Adds twice the second value, without wrapping at either step.'],
  qdsub: ['Saturating double and subtract', 'Subtracts twice the second value, without wrapping at either step.'],
  sel: ['Select bytes', 'Takes each byte from one register or the other, as the GE flags say.'],
});

export const mediaInstructions: Descriptions = mergeDescriptions([
  single,
  bySign,
  ...halfwords,
  ...duals,
  ...highWords,
  ...parallel,
]);
