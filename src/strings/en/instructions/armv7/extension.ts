// Floating-point and vector instructions. A name that serves both is described for both.
import { createDescription, mergeDescriptions, type Descriptions } from '../../../shared/descriptions.ts';

const COMPARISONS = {
  eq: 'equal to',
  gt: 'greater than',
  ge: 'greater than or equal to',
  lt: 'less than',
  le: 'less than or equal to',
};

const comparisons = Object.entries(COMPARISONS).map(([ending, relation]) =>
  createDescription({
    [`vc${ending}`]: [
      `Vector compare ${relation.replace(/ to$/, '')}`,
      `Fills each lane with ones where the first value is ${relation} the second, and with zeros elsewhere.`,
    ],
  }),
);

const structures = [2, 3, 4].map((members) =>
  createDescription({
    [`vld${members}`]: [
      `Vector load ${members}-element structures`,
      `Loads groups of ${members} elements, and deals their members out to separate registers.`,
    ],
    [`vst${members}`]: [
      `Vector store ${members}-element structures`,
      `Stores the lanes of several registers, interleaved in groups of ${members}.`,
    ],
  }),
);

const reversals = [16, 32, 64].map((bits) =>
  createDescription({
    [`vrev${bits}`]: [`Vector reverse in ${bits} bits`, `Reverses the lanes within every ${bits} bits.`],
  }),
);

const single = createDescription({
  vmov: [
    'Floating-point or vector move',
    'Copies bits unchanged to, from or between floating-point and vector registers.',
  ],
  vadd: ['Floating-point or vector add', 'Adds two floats, or two vectors lane by lane.'],
  vsub: ['Floating-point or vector subtract', 'Subtracts two floats, or two vectors lane by lane.'],
  vmul: ['Floating-point or vector multiply', 'Multiplies two floats, or two vectors lane by lane.'],
  vmla: ['Floating-point or vector multiply accumulate', 'Adds a product to the destination.'],
  vmls: ['Floating-point or vector multiply subtract', 'Subtracts a product from the destination.'],
  vabs: ['Floating-point or vector absolute value', 'Makes a float, or each lane of a vector, positive.'],
  vneg: ['Floating-point or vector negate', 'Changes the sign of a float, or of each lane of a vector.'],
  vdiv: ['Floating-point divide', 'Divides one float by another.'],
  vsqrt: ['Floating-point square root', 'Finds the square root of a float.'],
  vnmul: ['Floating-point negated multiply', 'Multiplies two floats, and changes the sign of the product.'],
  vnmla: ['Floating-point negated multiply accumulate', 'Subtracts a product from the destination’s negative.'],
  vnmls: ['Floating-point negated multiply subtract', 'Subtracts the destination from a product.'],
  vfma: ['Fused multiply accumulate', 'Adds a product to the destination, rounding only once.'],
  vfms: ['Fused multiply subtract', 'Subtracts a product from the destination, rounding only once.'],
  vfnma: [
    'Fused negated multiply accumulate',
    'Subtracts a product from the destination’s negative, rounding only once.',
  ],
  vfnms: ['Fused negated multiply subtract', 'Subtracts the destination from a product, rounding only once.'],
  vcmp: ['Floating-point compare', 'Compares two floats, and sets the flags in FPSCR.'],
  vcmpe: ['Floating-point compare, signalling', 'Compares as `vcmp` does, but counts any NaN as an invalid operand.'],
  vcvt: ['Convert', 'Converts between floats and integers, or between precisions; the first type is the result’s.'],
  vcvtr: ['Convert with rounding', 'Converts a float to an integer, rounding as FPSCR says.'],
  vcvtb: ['Convert the bottom half', 'Converts to or from a 16-bit float in the bottom half of a register.'],
  vcvtt: ['Convert the top half', 'Converts to or from a 16-bit float in the top half of a register.'],
  vldr: ['Floating-point load', 'Copies a value from memory into a floating-point register.'],
  vstr: ['Floating-point store', 'Copies a floating-point register into memory.'],
  vpush: ['Floating-point push', 'Lowers sp and stores a run of floating-point registers on the stack.'],
  vpop: ['Floating-point pop', 'Loads a run of floating-point registers from the stack and raises sp.'],
  vldmia: ['Floating-point load multiple', 'Loads a run of floating-point registers, from an address upward.'],
  vstmia: ['Floating-point store multiple', 'Stores a run of floating-point registers, from an address upward.'],
  vldmdb: ['Floating-point load multiple, decrement before', 'Loads a run of registers from just below an address.'],
  vstmdb: ['Floating-point store multiple, decrement before', 'Stores a run of registers just below an address.'],
  vmrs: ['Move from floating-point status', 'Copies FPSCR to a core register, or its flags to the ordinary flags.'],
  vmsr: ['Move to floating-point status', 'Copies a core register into FPSCR.'],

  vand: ['Vector and', 'Keeps the bits that are set in both vectors.'],
  vbic: ['Vector bit clear', 'Clears the bits of the first vector that are set in the second.'],
  vorr: ['Vector or', 'Sets the bits that are set in either vector.'],
  vorn: ['Vector or not', 'Sets the bits that are set in the first vector or clear in the second.'],
  veor: ['Vector exclusive or', 'Sets the bits in which two vectors differ.'],
  vmvn: ['Vector not', 'Flips every bit of a vector or of a repeated constant.'],
  vbsl: ['Vector bitwise select', 'Takes each bit from one vector or the other, as the destination’s own bit says.'],
  vbit: ['Vector insert if true', 'Copies in the bits of one vector wherever a mask is set.'],
  vbif: ['Vector insert if false', 'Copies in the bits of one vector wherever a mask is clear.'],
  vtst: ['Vector test bits', 'Fills each lane with ones where two vectors share a set bit.'],
  vhadd: ['Vector halving add', 'Averages two vectors lane by lane, rounding down.'],
  vrhadd: ['Vector rounding halving add', 'Averages two vectors lane by lane, rounding up.'],
  vhsub: ['Vector halving subtract', 'Subtracts lane by lane, and halves each result.'],
  vqadd: ['Vector saturating add', 'Adds lane by lane, and stops at the ends of the range instead of wrapping.'],
  vqsub: [
    'Vector saturating subtract',
    'Subtracts lane by lane, and stops at the ends of the range instead of wrapping.',
  ],
  vmax: ['Vector maximum', 'Keeps the greater value in each lane.'],
  vmin: ['Vector minimum', 'Keeps the lesser value in each lane.'],
  vabd: ['Vector absolute difference', 'Finds how far apart two vectors are in each lane.'],
  vaba: ['Vector absolute difference and accumulate', 'Adds to each lane how far apart two vectors are there.'],
  vpadd: ['Vector pairwise add', 'Adds each pair of neighbouring lanes.'],
  vpmax: ['Vector pairwise maximum', 'Keeps the greater of each pair of neighbouring lanes.'],
  vpmin: ['Vector pairwise minimum', 'Keeps the lesser of each pair of neighbouring lanes.'],
  vpaddl: ['Vector pairwise add long', 'Adds each pair of neighbouring lanes into one twice as wide.'],
  vpadal: ['Vector pairwise add and accumulate long', 'Adds each pair of neighbouring lanes to one twice as wide.'],
  vaddl: ['Vector add long', 'Adds two vectors into lanes twice as wide.'],
  vsubl: ['Vector subtract long', 'Subtracts two vectors into lanes twice as wide.'],
  vaddw: ['Vector add wide', 'Widens the lanes of one vector, and adds them to another’s.'],
  vsubw: ['Vector subtract wide', 'Widens the lanes of one vector, and subtracts them from another’s.'],
  vabdl: ['Vector absolute difference long', 'Puts the distances between two vectors in lanes twice as wide.'],
  vabal: ['Vector absolute difference and accumulate long', 'Adds the distances between two vectors to wider lanes.'],
  vmull: ['Vector multiply long', 'Multiplies two vectors into lanes twice as wide.'],
  vmlal: ['Vector multiply accumulate long', 'Adds the products of two vectors to lanes twice as wide.'],
  vmlsl: ['Vector multiply subtract long', 'Subtracts the products of two vectors from lanes twice as wide.'],
  vclz: ['Vector count leading zeros', 'Counts the zero bits above the highest set bit of each lane.'],
  vcnt: ['Vector count set bits', 'Counts the set bits in each byte.'],
  vshl: ['Vector shift left', 'Shifts each lane left, or right if a count from a register is negative.'],
  vshr: ['Vector shift right', 'Shifts each lane right by a constant.'],
  vrshr: ['Vector rounding shift right', 'Shifts each lane right by a constant, rounding to the nearest.'],
  vsra: ['Vector shift right and accumulate', 'Shifts each lane right, and adds it to the destination.'],
  vsli: ['Vector shift left and insert', 'Shifts each lane left, and keeps the destination’s bits below it.'],
  vsri: ['Vector shift right and insert', 'Shifts each lane right, and keeps the destination’s bits above it.'],
  vshll: ['Vector shift left long', 'Doubles the width of each lane, and shifts it left.'],
  vshrn: ['Vector shift right narrow', 'Shifts each lane right, and keeps its low half.'],
  vmovl: ['Vector move long', 'Doubles the width of each lane.'],
  vmovn: ['Vector move narrow', 'Keeps the low half of each lane.'],
  vdup: ['Vector duplicate', 'Copies one value into every lane.'],
  vext: ['Vector extract', 'Joins the end of one vector to the start of another.'],
  vswp: ['Vector swap', 'Exchanges two registers.'],
  vtrn: ['Vector transpose', 'Exchanges the odd lanes of one register with the even lanes of another.'],
  vzip: ['Vector zip', 'Interleaves the lanes of two registers.'],
  vuzp: ['Vector unzip', 'Gathers the even lanes of two registers in one, and the odd lanes in the other.'],
  vtbl: ['Vector table lookup', 'Picks bytes from a table by index, with zero for an index past its end.'],
  vtbx: [
    'Vector table extension',
    'Picks bytes from a table by index, and keeps the old byte for an index past its end.',
  ],
  vld1: ['Vector load', 'Loads whole registers, one lane, or one value for every lane.'],
  vst1: ['Vector store', 'Stores whole registers, or one lane.'],
});

export const extensionInstructions: Descriptions = mergeDescriptions([
  single,
  ...comparisons,
  ...structures,
  ...reversals,
]);
