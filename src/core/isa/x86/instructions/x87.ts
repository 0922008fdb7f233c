import { X86_EXCEPTIONS } from '../../../abi/float-exceptions.ts';
import * as float from '../../../machine/float/index.ts';
import type { Value } from '../../../machine/value.ts';
import type { Execution, OperandLocation } from '../execution.ts';
import { CONDITIONS } from '../flags.ts';
import { INITIAL_FCTRL } from '../registers.ts';
import { hex, defineInstruction, type Semantics, type InstructionDefinition } from '../definition.ts';
import { nothing } from './control.ts';
import { setComparisonFlags } from './float-common.ts';
import {
  getStackIndex,
  getFixedControl,
  INDEFINITE,
  isFilled,
  push,
  readStack,
  getRoundingControl,
  getArithmeticControl,
  STATUS,
  updateStack,
} from './x87-stack.ts';

/** Gives an operand as an 80-bit float. */
type Load = (x: Execution, source: OperandLocation, isDividend?: boolean) => Value;

/** The exception flags, stack fault, error summary and busy bits of the status word. */
const EXCEPTION_BITS = 0x80ff;

const asFloat: Load = (x, source) => (source.name ? readStack(x, getStackIndex(source)) : source.read());

/** Converts to 80 bits, and signals the exceptions that `filter` keeps. */
function widen(x: Execution, narrow: Value, filter: (flags: Value) => Value): Value {
  const signal = (flags: Value): void => x.updateStatus('fstat', filter(flags));
  return float.convert(narrow, 80, { ...getFixedControl(x), status: { model: X86_EXCEPTIONS, signal } });
}

/** False if st(0) is empty, or holds a NaN or an unsupported encoding. */
function isTopNumber(x: Execution): Value {
  const top = x.get('st0');
  const exponent = top.extract(64, 15);
  const isNaN = exponent.eq(0x7fff).and(top.extract(0, 63).ne(0));
  return isFilled(x, 0)
    .and(isNaN.not())
    .and(exponent.eq(0).or(top.bit(63)));
}

/** Loading makes a signalling NaN quiet, but as an operand it stays as it is, and so loses to a quiet one. */
const asOperand: Load = (x, source, isDividend = false) => {
  const narrow = source.read();
  // A subnormal operand signals only if no NaN or division by zero decides the result.
  const isUsed = isDividend ? isTopNumber(x).and(x.get('st0').extract(0, 79).ne(0)) : isTopNumber(x);
  const wide = widen(x, narrow, (flags) => isUsed.select(flags.and(X86_EXCEPTIONS.denormal), 0));
  const quietBit = wide
    .extract(64, 15)
    .eq(0x7fff)
    .select(narrow.bit(narrow.bits === 32 ? 22 : 51), wide.bit(62));
  return wide.insert(62, quietBit).from(narrow.origin);
};

const asInteger: Load = (x, source) => float.fromInteger(source.read(), { bits: 80, signed: true }, getFixedControl(x));

const FLOAT_SUFFIXES: Record<string, string> = { 32: 's', 64: 'l', 80: 't' };
const INTEGER_SUFFIXES: Record<string, string> = { 16: 's', 32: 'l', 64: 'll' };

/** A definition for each width of memory operand. AT&T syntax puts the width in the mnemonic. */
function defineMemoryForms(
  mnemonic: string,
  encodings: Record<number, string>,
  semantics: Semantics,
): InstructionDefinition[] {
  const suffixes = mnemonic.startsWith('fi') ? INTEGER_SUFFIXES : FLOAT_SUFFIXES;
  return Object.entries(encodings).map(([bits, encoding]) => {
    const aliases = suffixes[bits] === 'll' ? [`${mnemonic}q`] : [];
    return defineInstruction(`${mnemonic} m${bits}`, encoding, semantics, { att: mnemonic + suffixes[bits], aliases });
  });
}

/** The forms that combine st(0) with a float or an integer in memory. */
function defineWithMemoryOperand(
  stem: string,
  digit: number,
  semantics: (load: Load) => Semantics,
): InstructionDefinition[] {
  return [
    ...defineMemoryForms(`f${stem}`, { 32: `D8 /${digit}`, 64: `DC /${digit}` }, semantics(asOperand)),
    ...defineMemoryForms(`fi${stem}`, { 16: `DE /${digit}`, 32: `DA /${digit}` }, semantics(asInteger)),
  ];
}

const stackField = (digit: number): string => `${hex(0xc0 + 8 * digit)}+i`;

function defineArithmetic(stem: string, digit: number, operate: typeof float.add): InstructionDefinition[] {
  const reversed = stem.endsWith('r');
  const combine = (x: Execution, depth: number, other: Value, pops = 0, otherDepth = depth): void => {
    const [left, right] = reversed ? [other, readStack(x, depth)] : [readStack(x, depth), other];
    const result = operate(left, right, getArithmeticControl(x));
    // After a stack underflow the result is the indefinite, even if the other operand is a NaN.
    const hasOperands = isFilled(x, depth).and(isFilled(x, otherDepth));
    updateStack(x, { [depth]: hasOperands.select(result, INDEFINITE).from(result.origin) }, pops);
  };
  const between =
    (pops: number): Semantics =>
    (x, target, source) =>
      combine(x, getStackIndex(target), asFloat(x, source), pops, getStackIndex(source));
  // With st(i) as destination, a subtraction or division and its reverse trade opcodes. AT&T names follow the opcode.
  const trades = digit >= 4;
  const field = stackField(trades ? digit ^ 1 : digit);
  const att = `f${trades ? (reversed ? stem.slice(0, -1) : `${stem}r`) : stem}`;
  return [
    ...defineWithMemoryOperand(stem, digit, (load) => (x, source) => combine(x, 0, load(x, source, stem === 'divr'))),
    defineInstruction(`f${stem} {st}, st(i)`, `D8 ${stackField(digit)}`, between(0)),
    defineInstruction(`f${stem} st(i), st`, `DC ${field}`, between(0), { att }),
    defineInstruction(`f${stem}p {st(i)}, {st}`, `DE ${field}`, between(1), { att: `${att}p` }),
  ];
}

/** In order of opcode, since `fdivr %st, %st` fits two definitions and assemblers take the lower. */
const ARITHMETIC = [
  ...defineArithmetic('add', 0, float.add),
  ...defineArithmetic('mul', 1, float.mul),
  ...defineArithmetic('sub', 4, float.sub),
  ...defineArithmetic('subr', 5, float.sub),
  ...defineArithmetic('div', 6, float.div),
  ...defineArithmetic('divr', 7, float.div),
].sort((a, b) => a.opcode[0] - b.opcode[0]);

function compareTop(x: Execution, right: Value, pops: number, kind: float.ComparisonKind): float.Comparison {
  const left = readStack(x);
  x.builder.compares(left, right, 'float');
  if (pops > 0) updateStack(x, {}, pops);
  return float.compare(left, right, getFixedControl(x), kind);
}

function setCodes(x: Execution, codes: Record<'c0' | 'c1' | 'c2' | 'c3', Value>): void {
  const bits = Object.entries(codes) as [keyof typeof codes, Value][];
  x.set(
    'fstat',
    bits.reduce((status, [code, bit]) => status.insert(STATUS[code], bit), x.get('fstat')),
  );
}

function setComparisonCodes(x: Execution, { less, equal, unordered }: float.Comparison): void {
  setCodes(x, { c0: less.or(unordered), c1: x.builder.constant(1, 0), c2: unordered, c3: equal.or(unordered) });
}

function compareToCodes(pops: number, kind: float.ComparisonKind, load = asFloat): Semantics {
  return (x, source = x.register('st1')) => setComparisonCodes(x, compareTop(x, load(x, source), pops, kind));
}

function compareToFlags(pops: number, kind: float.ComparisonKind): Semantics {
  return (x, _, source) => setComparisonFlags(x, compareTop(x, asFloat(x, source), pops, kind));
}

/** Puts the sign of st(0) in C1, and its class in the other three codes. */
const examine: Semantics = (x) => {
  const value = x.get('st0');
  const exponent = value.extract(64, 15);
  const noFraction = value.extract(0, 63).eq(0);
  const leadingOne = value.bit(63);
  const isEmpty = isFilled(x, 0).not();
  const isTiny = exponent.eq(0);
  const isHuge = exponent.eq(0x7fff);
  const isNonzeroNumber = isTiny.select(
    noFraction.and(leadingOne.not()).not(),
    leadingOne.and(isHuge.not().or(noFraction)),
  );
  setCodes(x, {
    c0: isEmpty.or(isHuge.and(leadingOne)),
    c1: value.sign,
    c2: isNonzeroNumber.and(isEmpty.not()),
    c3: isEmpty.or(isTiny),
  });
};

function storeFloat(pops: number): Semantics {
  return (x, target) => {
    const top = readStack(x);
    if (target.name) return updateStack(x, { [getStackIndex(target)]: top }, pops);
    const control = (): float.Control => float.suppressExceptions(getRoundingControl(x), X86_EXCEPTIONS.denormal);
    target.write(
      target.bits === 80
        ? top
        : float.convert(top, target.bits, control()).from({ kind: 'resized', operand: top, signed: false }),
    );
    if (pops > 0) updateStack(x, {}, pops);
  };
}

function storeInteger(pops: number, control = getRoundingControl): Semantics {
  return (x, target) => {
    target.write(
      float.toInteger(readStack(x), { bits: target.bits, signed: true, outOfRange: 'indefinite' }, control(x)),
    );
    if (pops > 0) updateStack(x, {}, pops);
  };
}

/** A stack overflow hides any exception that converting a memory operand would signal. */
const loadFloat: Semantics = (x, source) => {
  if (source.name || source.bits === 80) return push(x, asFloat(x, source));
  const value = source.read();
  push(x, widen(x, value, (flags) => isFilled(x, 7).not().select(flags, 0)).from(value.origin));
};

function loadConstant(pattern: bigint): Semantics {
  return (x) => push(x, x.builder.constant(80, pattern));
}

/** An irrational constant, given rounded down, with whether the next float up is the nearer. */
function loadIrrational(below: bigint, nearerAbove: boolean): Semantics {
  return (x) => {
    const mode = x.get('fctrl').extract(10, 2);
    const roundsUp = mode.eq(2).or(mode.eq(0).and(Number(nearerAbove)));
    push(x, roundsUp.select(x.builder.constant(80, below + 1n), below));
  };
}

function onTop(operate: (value: Value, x: Execution) => Value): Semantics {
  return (x) => {
    const result = operate(readStack(x), x);
    updateStack(x, { 0: isFilled(x, 0).select(result, INDEFINITE).from(result.origin) });
  };
}

function defineConditionalMove(
  ending: string,
  opcode: string,
  digit: number,
  conditionName: string,
): InstructionDefinition {
  const { holds } = CONDITIONS.find(({ names }) => names.includes(conditionName))!;
  const semantics: Semantics = (x, _, source) => {
    // An empty register on either side gives a NaN, whatever the condition.
    const moves = holds(x)
      .or(isFilled(x, getStackIndex(source)).not())
      .and(isFilled(x, 0));
    updateStack(x, { 0: moves.select(asFloat(x, source), readStack(x)) });
  };
  return defineInstruction(`fcmov${ending} st, st(i)`, `${opcode} ${stackField(digit)}`, semantics, { name: 'fcmov' });
}

function free(pops: number): Semantics {
  return (x, target) => {
    x.set('ftag', x.get('ftag').and(~(1 << getStackIndex(target))));
    if (pops > 0) updateStack(x, {}, pops);
  };
}

/** The low six bits mask the exceptions, whose traps are not modelled. Of the reserved bits, only bit 6 reads back as set. */
const loadControl: Semantics = (x, source) => {
  const word = source.read();
  x.builder.raise({ kind: 'unsupported', name: 'fldcw' }, word.and(0x3f).ne(0x3f));
  x.set('fctrl', word.and(0x1f3f).or(0x40));
};

const storeStatus: Semantics = (x, target) => target.write(x.get('fstat'));

const initialise: Semantics = (x) => {
  x.set('fctrl', INITIAL_FCTRL);
  x.set('fstat', 0);
  x.set('ftag', 0);
};

export const X87: InstructionDefinition[] = [
  ...defineMemoryForms('fld', { 32: 'D9 /0', 64: 'DD /0', 80: 'DB /5' }, loadFloat),
  ...defineMemoryForms('fild', { 16: 'DF /0', 32: 'DB /0', 64: 'DF /5' }, (x, source) => push(x, asInteger(x, source))),
  ...defineMemoryForms('fst', { 32: 'D9 /2', 64: 'DD /2' }, storeFloat(0)),
  ...defineMemoryForms('fstp', { 32: 'D9 /3', 64: 'DD /3', 80: 'DB /7' }, storeFloat(1)),
  ...defineMemoryForms('fist', { 16: 'DF /2', 32: 'DB /2' }, storeInteger(0)),
  ...defineMemoryForms('fistp', { 16: 'DF /3', 32: 'DB /3', 64: 'DF /7' }, storeInteger(1)),
  ...defineMemoryForms(
    'fisttp',
    { 16: 'DF /1', 32: 'DB /1', 64: 'DD /1' },
    storeInteger(1, (x) => getFixedControl(x, 'toward-zero')),
  ),
  defineInstruction('fld st(i)', 'D9 C0+i', loadFloat),
  defineInstruction('fst st(i)', 'DD D0+i', storeFloat(0)),
  defineInstruction('fstp st(i)', 'DD D8+i', storeFloat(1)),
  defineInstruction('fxch {st(i)}', 'D9 C8+i', (x, other) =>
    updateStack(x, { 0: asFloat(x, other), [getStackIndex(other)]: readStack(x) }),
  ),
  defineInstruction('ffree st(i)', 'DD C0+i', free(0)),
  defineInstruction('ffreep st(i)', 'DF C0+i', free(1)),
  ...[
    ['b', 'b'],
    ['e', 'e'],
    ['be', 'be'],
    ['u', 'p'],
  ].flatMap(([ending, condition], digit) => [
    defineConditionalMove(ending, 'DA', digit, condition),
    defineConditionalMove(`n${ending}`, 'DB', digit, `n${condition}`),
  ]),

  defineInstruction('fldz', 'D9 EE', loadConstant(0n)),
  defineInstruction('fld1', 'D9 E8', loadConstant(0x3fff8000000000000000n)),
  defineInstruction('fldl2t', 'D9 E9', loadIrrational(0x4000d49a784bcd1b8afen, false)),
  defineInstruction('fldl2e', 'D9 EA', loadIrrational(0x3fffb8aa3b295c17f0bbn, true)),
  defineInstruction('fldpi', 'D9 EB', loadIrrational(0x4000c90fdaa22168c234n, true)),
  defineInstruction('fldlg2', 'D9 EC', loadIrrational(0x3ffd9a209a84fbcff798n, true)),
  defineInstruction('fldln2', 'D9 ED', loadIrrational(0x3ffeb17217f7d1cf79abn, true)),

  ...ARITHMETIC,
  defineInstruction('fchs', 'D9 E0', onTop(float.negate)),
  defineInstruction('fabs', 'D9 E1', onTop(float.abs)),
  defineInstruction(
    'fsqrt',
    'D9 FA',
    onTop((value, x) => float.sqrt(value, getArithmeticControl(x))),
  ),
  defineInstruction(
    'frndint',
    'D9 FC',
    onTop((value, x) => float.roundToIntegral(value, getRoundingControl(x))),
  ),

  ...defineWithMemoryOperand('com', 2, (load) => compareToCodes(0, 'signalling', load)),
  ...defineWithMemoryOperand('comp', 3, (load) => compareToCodes(1, 'signalling', load)),
  defineInstruction('fcom {st(i)}', 'D8 D0+i', compareToCodes(0, 'signalling')),
  defineInstruction('fcomp {st(i)}', 'D8 D8+i', compareToCodes(1, 'signalling')),
  defineInstruction('fcompp', 'DE D9', compareToCodes(2, 'signalling')),
  defineInstruction('fucom {st(i)}', 'DD E0+i', compareToCodes(0, 'quiet')),
  defineInstruction('fucomp {st(i)}', 'DD E8+i', compareToCodes(1, 'quiet')),
  defineInstruction('fucompp', 'DA E9', compareToCodes(2, 'quiet')),
  defineInstruction(
    'ftst',
    'D9 E4',
    compareToCodes(0, 'signalling', (x) => x.builder.constant(80, 0)),
  ),
  defineInstruction('fxam', 'D9 E5', examine),
  defineInstruction('fcomi {st}, {st(i)}', 'DB F0+i', compareToFlags(0, 'signalling')),
  defineInstruction('fcomip {st}, {st(i)}', 'DF F0+i', compareToFlags(1, 'signalling'), { aliases: ['fcompi'] }),
  defineInstruction('fucomi {st}, {st(i)}', 'DB E8+i', compareToFlags(0, 'quiet')),
  defineInstruction('fucomip {st}, {st(i)}', 'DF E8+i', compareToFlags(1, 'quiet'), { aliases: ['fucompi'] }),

  defineInstruction('fldcw m16', 'D9 /5', loadControl),
  defineInstruction('fnstcw m16', 'D9 /7', (x, target) => target.write(x.get('fctrl'))),
  defineInstruction('fnstsw m16', 'DD /7', storeStatus),
  defineInstruction('fnstsw {ax}', 'DF E0', storeStatus),
  defineInstruction('fninit', 'DB E3', initialise),
  defineInstruction('fnclex', 'DB E2', (x) => x.set('fstat', x.get('fstat').and(~EXCEPTION_BITS))),
  defineInstruction('fnop', 'D9 D0', nothing),
  defineInstruction('fwait', '9B', nothing, { aliases: ['wait'] }),
];
