import {
  getBitLength,
  getDefaultNaN,
  createFinite,
  getFormat,
  isSignalling,
  pack,
  unpack,
  type Unpacked,
} from '../../machine/float/format.ts';
import type { Rounding } from '../../machine/float/mode.ts';
import { getIntegralExceptions } from '../../machine/float/outcomes.ts';
import * as soft from '../../machine/float/soft.ts';
import { scratch } from '../../machine/helper.ts';
import type { Call } from '../call.ts';
import { defineProcedure, findType, type Body, type Definitions } from '../definition.ts';
import { ERRORS } from '../state.ts';
import { APPROXIMATIONS, getApproximationExceptions } from './approximations.ts';
import { signalExceptions } from './float-environment.ts';
import {
  defineIntegerConversion,
  toNumber,
  defineOperation,
  toBitPattern,
  roundResult,
  type Signalling,
} from './floats.ts';

function integral(rounding: Rounding): soft.Operation {
  return (mode, a) => soft.roundToIntegral({ ...mode, rounding }, a);
}

/** Functions whose every bit C specifies, with the number of their arguments. */
const EXACT: Record<string, [arity: number, operation: soft.Operation]> = {
  sqrt: [1, soft.sqrt],
  fabs: [1, (_, a) => ({ ...a, negative: false })],
  floor: [1, integral('down')],
  ceil: [1, integral('up')],
  trunc: [1, integral('toward-zero')],
  round: [1, integral('nearest-away')],
  rint: [1, soft.roundToIntegral],
  nearbyint: [1, soft.roundToIntegral],
  copysign: [2, (_, a, { negative }) => ({ ...a, negative })],
  fmod: [2, soft.remainder],
  fmin: [2, soft.selectExtreme('min', true)],
  fmax: [2, soft.selectExtreme('max', true)],
  fma: [3, soft.fusedMultiplyAdd],
};

/** They change only the sign bit, even of a signalling NaN. */
const SIGN_FUNCTIONS = ['fabs', 'copysign'];

function createExactBody(name: string, operation: soft.Operation, type: string): Body {
  const compute = defineOperation(operation, type, SIGN_FUNCTIONS.includes(name) ? 'none' : 'all');
  if (name !== 'rint') return compute;
  return (call, pattern) => {
    const { model } = call.runtime.floatStatus;
    signalExceptions(call, type, getIntegralExceptions(toNumber(call, type, pattern), 0, call.mode, model));
    return compute(call, pattern);
  };
}

function approximate(call: Call, name: string, type: string, patterns: bigint[]): bigint {
  const operands = patterns.map((pattern) => toNumber(call, type, pattern));
  const numbers = operands.map((operand) => {
    scratch.u64[0] = pack(getFormat(64), operand, call.mode);
    return scratch.f64[0];
  });
  const wide = APPROXIMATIONS[name](...(numbers as [number, number]));
  const bits = call.getBitWidth(findType(type));
  const result = bits === 32 ? Math.fround(wide) : wide;
  const { model } = call.runtime.floatStatus;
  const invalid = operands.some(isSignalling) ? model.invalid : 0;
  signalExceptions(call, type, invalid | getApproximationExceptions(name, numbers, result, bits, model));
  if (Number.isNaN(result))
    return toBitPattern(call, type, operands.find(({ kind }) => kind === 'nan') ?? getDefaultNaN(call.mode));
  scratch.f64[0] = result;
  return toBitPattern(call, type, unpack(getFormat(64), scratch.u64[0]));
}

/** Sets `errno` when the result is less of a number than any argument. */
function reporting(compute: Body, type: string): Body {
  return (call, ...patterns) => {
    const result = BigInt(compute(call, ...patterns) ?? 0);
    const kinds = patterns.map((pattern) => toNumber(call, type, pattern).kind);
    const { kind } = toNumber(call, type, result);
    if (kind === 'finite' || kinds.includes(kind)) return result;
    return call.fail(kind === 'nan' ? ERRORS.EDOM : ERRORS.ERANGE, result);
  };
}

/** Beyond this, every format has long overflowed or underflowed. */
const MAX_SCALE = 1 << 16;

function scaled(number: Unpacked, by: number): Unpacked {
  if (number.kind !== 'finite') return number;
  return { ...number, exponent: number.exponent + Math.max(-MAX_SCALE, Math.min(MAX_SCALE, by)) };
}

function store(call: Call, type: string, address: bigint, number: Unpacked): void {
  call.processor.store(address, call.getBitWidth(findType(type)) / 8, toBitPattern(call, type, number));
}

function defineExactFunctions(type: string, suffix: string): Definitions {
  const toInteger = (name: string, rounding: Rounding, signalling: Signalling): Definitions => ({
    [`long l${name}${suffix}(${type})`]: defineIntegerConversion(type, 'long', rounding, signalling),
    [`i64 ll${name}${suffix}(${type})`]: defineIntegerConversion(type, 'i64', rounding, signalling),
  });
  return {
    ...Object.fromEntries(
      Object.entries(EXACT).map(([name, [arity, operation]]) => [
        `${type} ${name}${suffix}(${Array<string>(arity).fill(type).join()})`,
        reporting(createExactBody(name, operation, type), type),
      ]),
    ),
    [`int isnan${suffix}|__isnan${suffix}(${type})`]: (call, pattern) => toNumber(call, type, pattern).kind === 'nan',
    ...toInteger('round', 'nearest-away', 'not-inexact'),
    ...toInteger('rint', 'nearest-even', 'all'),
    [`${type} ldexp${suffix}|scalbn${suffix}(${type}, int)`]: (call, pattern, by) =>
      roundResult(call, type, scaled(toNumber(call, type, pattern), Number(by))),
    [`${type} frexp${suffix}(${type}, ptr)`]: (call, pattern, result) => {
      const number = toNumber(call, type, pattern);
      const exponent =
        number.kind === 'finite' && number.significand ? number.exponent + getBitLength(number.significand) : 0;
      call.processor.store(result, 4, BigInt(exponent));
      return toBitPattern(call, type, scaled(number, -exponent));
    },
    [`${type} modf${suffix}(${type}, ptr)`]: (call, pattern, whole) => {
      const number = toNumber(call, type, pattern);
      store(call, type, whole, integral('toward-zero')(call.mode, number));
      const rest =
        number.kind === 'infinite'
          ? createFinite(number.negative, 0n, 0)
          : soft.remainder(call.mode, number, soft.fromInteger(1n));
      return toBitPattern(call, type, rest);
    },
  };
}

function defineApproximateFunctions(type: string, suffix: string): Definitions {
  const sineAndCosine = (call: Call, pattern: bigint): bigint[] =>
    ['sin', 'cos'].map((name) => approximate(call, name, type, [pattern]));
  return {
    ...Object.fromEntries(
      Object.entries(APPROXIMATIONS).map(([name, compute]) => [
        `${type} ${name}${suffix}(${Array<string>(compute.length).fill(type).join()})`,
        reporting((call, ...patterns) => approximate(call, name, type, patterns), type),
      ]),
    ),
    [`void sincos${suffix}(${type}, ptr, ptr)`]: defineProcedure((call, pattern, ...results) => {
      sineAndCosine(call, pattern).forEach((result, index) =>
        store(call, type, results[index], toNumber(call, type, result)),
      );
    }),
    [`${type}*2 __sincos${suffix}_stret(${type})`]: (call, pattern) => {
      const [sine, cosine] = sineAndCosine(call, pattern);
      return call.pair(findType(type), sine, cosine);
    },
  };
}

const absolute: Body = (_, value) => (value < 0n ? -value : value);

export const MATH: Definitions = {
  ...defineExactFunctions('float', 'f'),
  ...defineExactFunctions('double', ''),
  ...defineExactFunctions('ldouble', 'l'),
  ...defineApproximateFunctions('float', 'f'),
  ...defineApproximateFunctions('double', ''),
  'int abs(int)': absolute,
  'long labs(long)': absolute,
  'i64 llabs|imaxabs(i64)': absolute,
};
