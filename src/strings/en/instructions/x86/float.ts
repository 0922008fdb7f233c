import { createDescription, describeFamily, type Descriptions } from '../../../shared/descriptions.ts';

interface FloatType {
  name: string;
  /** What it works on in one register. */
  part: string;
}

const SCALARS: Record<string, FloatType> = {
  ss: { name: 'one float', part: 'the low float' },
  sd: { name: 'one double', part: 'the low double' },
};
const PACKED: Record<string, FloatType> = {
  ps: { name: 'four floats', part: 'each float' },
  pd: { name: 'two doubles', part: 'each double' },
};
const TYPES = { ...SCALARS, ...PACKED };

function x87Arithmetic(stem: string, title: string, outcome: string): Descriptions {
  return createDescription({
    [`f${stem}`]: [`x87 ${title}`, `Replaces an x87 register with ${outcome}.`],
    [`f${stem}p`]: [`x87 ${title} and pop`, `Replaces an x87 register with ${outcome}, then pops the x87 stack.`],
    [`fi${stem}`]: [`x87 ${title}, with an integer`, `Converts an integer operand, then replaces st0 with ${outcome}.`],
  });
}

const CONVERSIONS = {
  ss2sd: ['a float', 'a double'],
  sd2ss: ['a double', 'a float'],
  si2ss: ['an integer', 'a float'],
  si2sd: ['an integer', 'a double'],
  ps2pd: ['two floats', 'doubles'],
  pd2ps: ['two doubles', 'floats'],
  dq2pd: ['two integers', 'doubles'],
  dq2ps: ['four integers', 'floats'],
};
const TO_INTEGERS = {
  ss2si: ['a float', 'an integer'],
  sd2si: ['a double', 'an integer'],
  ps2dq: ['four floats', 'integers'],
  pd2dq: ['two doubles', 'integers'],
};
const CONSTANTS = { z: '0', 1: '1', l2t: 'log₂ 10', l2e: 'log₂ e', pi: 'π', lg2: 'log₁₀ 2', ln2: 'ln 2' };
const POPS = { '': ['', ''], p: [' and pop', ', then pops the x87 stack'] };
const TWO_POPS = { ...POPS, pp: [' and pop twice', ', then pops both'] };

export const floatInstructions: Descriptions = {
  ...describeFamily('add', TYPES, ({ name, part }) => [
    `Add ${name}`,
    `Adds ${part} of the source to that of the destination.`,
  ]),
  ...describeFamily('sub', TYPES, ({ name, part }) => [
    `Subtract ${name}`,
    `Subtracts ${part} of the source from that of the destination.`,
  ]),
  ...describeFamily('mul', TYPES, ({ name, part }) => [
    `Multiply ${name}`,
    `Multiplies ${part} of the destination by that of the source.`,
  ]),
  ...describeFamily('div', TYPES, ({ name, part }) => [
    `Divide ${name}`,
    `Divides ${part} of the destination by that of the source.`,
  ]),
  ...describeFamily('min', TYPES, ({ name, part }) => [
    `Minimum of ${name}`,
    `Keeps ${part} of the destination if it is less than the source’s, and otherwise takes the source’s.`,
  ]),
  ...describeFamily('max', TYPES, ({ name, part }) => [
    `Maximum of ${name}`,
    `Keeps ${part} of the destination if it is greater than the source’s, and otherwise takes the source’s.`,
  ]),
  ...describeFamily('sqrt', TYPES, ({ name, part }) => [
    `Square root of ${name}`,
    `Takes the square root of ${part} of the source.`,
  ]),
  ...describeFamily('round', TYPES, ({ name, part }) => [
    `Round ${name}`,
    `Rounds ${part} of the source to a whole number.`,
  ]),
  ...describeFamily('cmp', TYPES, ({ name, part }) => [
    `Compare ${name} to make a mask`,
    `Replaces ${part} with all ones if a comparison holds, and with zeros if not.`,
  ]),
  ...describeFamily('comi', SCALARS, ({ name, part }) => [
    `Compare ${name}`,
    `Compares ${part} of each operand and sets the flags as for unsigned integers.`,
  ]),
  ...describeFamily('ucomi', SCALARS, ({ name, part }) => [
    `Compare ${name}, allowing NaN`,
    `Compares ${part} of each operand and sets the flags, with parity for a NaN.`,
  ]),
  ...describeFamily('mov', SCALARS, ({ name }) => [
    `Move ${name}`,
    `Copies ${name} to or from the low end of an xmm register.`,
  ]),
  ...describeFamily('hadd', PACKED, ({ name }) => [
    `Add across ${name}`,
    'Adds each pair of neighbouring lanes in both operands.',
  ]),
  ...describeFamily('hsub', PACKED, ({ name }) => [
    `Subtract across ${name}`,
    'Subtracts within each pair of neighbouring lanes in both operands.',
  ]),
  ...describeFamily('addsub', PACKED, ({ name }) => [
    `Add and subtract ${name}`,
    'Subtracts in the even lanes and adds in the odd ones.',
  ]),
  ...describeFamily('cvt', { ...CONVERSIONS, ...TO_INTEGERS }, ([from, to]) => [
    `Convert ${from} to ${to}`,
    `Turns ${from} into ${to}, rounding if it must.`,
  ]),
  ...describeFamily('cvtt', TO_INTEGERS, ([from, to]) => [
    `Truncate ${from} to ${to}`,
    `Turns ${from} into ${to} by dropping the fraction, as a C cast does.`,
  ]),

  ...x87Arithmetic('add', 'add', 'its sum with the operand'),
  ...x87Arithmetic('mul', 'multiply', 'its product with the operand'),
  ...x87Arithmetic('sub', 'subtract', 'itself minus the operand'),
  ...x87Arithmetic('subr', 'reverse subtract', 'the operand minus itself'),
  ...x87Arithmetic('div', 'divide', 'itself divided by the operand'),
  ...x87Arithmetic('divr', 'reverse divide', 'the operand divided by itself'),
  ...describeFamily('fld', CONSTANTS, (value) => [`x87 load ${value}`, `Pushes ${value} onto the x87 stack.`]),
  ...describeFamily('fst', POPS, ([title, then]) => [
    `x87 store${title}`,
    `Copies st0 to memory or another x87 register${then}.`,
  ]),
  ...describeFamily('fist', POPS, ([title, then]) => [
    `x87 store integer${title}`,
    `Rounds st0 as the control word says and stores the integer${then}.`,
  ]),
  ...describeFamily('ffree', POPS, ([title, then]) => [`x87 free${title}`, `Marks an x87 register as empty${then}.`]),
  ...describeFamily('fcom', TWO_POPS, ([title, then]) => [
    `x87 compare${title}`,
    `Compares st0 with another value and notes the outcome in the status word${then}.`,
  ]),
  ...describeFamily('fucom', TWO_POPS, ([title, then]) => [
    `x87 unordered compare${title}`,
    `Compares st0 with a value that may be a NaN and notes the outcome in the status word${then}.`,
  ]),
  ...describeFamily('ficom', POPS, ([title, then]) => [
    `x87 compare with integer${title}`,
    `Compares st0 with an integer and notes the outcome in the status word${then}.`,
  ]),
  ...describeFamily('fcomi', POPS, ([title, then]) => [
    `x87 compare to flags${title}`,
    `Compares st0 with another x87 register and sets the flags${then}.`,
  ]),
  ...describeFamily('fucomi', POPS, ([title, then]) => [
    `x87 unordered compare to flags${title}`,
    `Compares st0 with a register that may hold a NaN and sets the flags${then}.`,
  ]),
  ...createDescription({
    ldmxcsr: ['Load SSE control', 'Sets how SSE arithmetic rounds, and its exception flags.'],
    stmxcsr: ['Store SSE control', 'Saves the register that holds SSE’s rounding mode and exception flags.'],
    fld: ['x87 load', 'Pushes a floating-point value onto the x87 stack, where it becomes st0.'],
    fild: ['x87 load integer', 'Converts an integer and pushes it onto the x87 stack.'],
    fisttp: [
      'x87 store truncated integer and pop',
      'Stores st0 as an integer, dropping the fraction, then pops the x87 stack.',
    ],
    fxch: ['x87 exchange', 'Swaps st0 with another x87 register.'],
    fcmov: ['x87 conditional move', 'Copies another x87 register to st0 if the flags meet a condition.'],
    fchs: ['x87 change sign', 'Negates st0.'],
    fabs: ['x87 absolute value', 'Clears the sign of st0.'],
    fsqrt: ['x87 square root', 'Replaces st0 with its square root.'],
    frndint: ['x87 round', 'Rounds st0 to a whole number, as the control word says.'],
    ftst: ['x87 test', 'Compares st0 with zero and notes the outcome in the status word.'],
    fxam: [
      'x87 examine',
      'Notes the sign of st0 in the status word, and whether it is zero, ordinary, infinite or a NaN.',
    ],
    fldcw: ['x87 load control word', 'Sets the rounding and precision of x87 arithmetic.'],
    fnstcw: ['x87 store control word', 'Saves the rounding and precision of x87 arithmetic.'],
    fnstsw: ['x87 store status word', 'Copies the outcome of the last x87 comparison to ax or memory.'],
    fninit: ['x87 initialise', 'Empties the x87 stack and restores the usual rounding.'],
    fnclex: ['x87 clear exceptions', 'Forgets any floating-point exceptions that the x87 has noted.'],
    fnop: ['x87 no operation', 'Does nothing.'],
    fwait: ['x87 wait', 'Lets any pending x87 exception be reported before going on.'],
  }),
};
