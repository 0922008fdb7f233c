import type { Outcome } from '../../machine/float/control.ts';
import { getFormat, pack, unpack, type Unpacked } from '../../machine/float/format.ts';
import type { Rounding } from '../../machine/float/mode.ts';
import { applyOperation, convertToInteger, roundNumber } from '../../machine/float/outcomes.ts';
import type { Operation } from '../../machine/float/soft.ts';
import type { Call } from '../call.ts';
import { findType, type Body } from '../definition.ts';
import { signalExceptions } from './float-environment.ts';

export function toNumber(call: Call, type: string, pattern: bigint): Unpacked {
  const bits = call.getBitWidth(findType(type));
  return unpack(getFormat(bits), BigInt.asUintN(bits, pattern));
}

export function toBitPattern(call: Call, type: string, number: Unpacked): bigint {
  return pack(getFormat(call.getBitWidth(findType(type))), number, call.mode);
}

/** Which exceptions a function signals. One that is written with integer arithmetic signals none. */
export type Signalling = 'all' | 'not-inexact' | 'none';

function deliverOutcome(call: Call, type: string, { pattern, exceptions }: Outcome, signalling: Signalling): bigint {
  const suppressed = signalling === 'not-inexact' ? call.runtime.floatStatus.model.inexact : 0;
  if (signalling !== 'none') signalExceptions(call, type, exceptions & ~suppressed);
  return pattern;
}

/** As `patternOf`, but signals the exceptions of the rounding. */
export function roundResult(call: Call, type: string, number: Unpacked, signalling: Signalling = 'all'): bigint {
  const outcome = roundNumber(number, call.getBitWidth(findType(type)), call.mode, call.runtime.floatStatus.model);
  return deliverOutcome(call, type, outcome, signalling);
}

/** A function that is one operation on floats of one type. */
export function defineOperation(operation: Operation, type: string, signalling: Signalling, resultType = type): Body {
  return (call, ...patterns) => {
    const [bits, resultBits] = [type, resultType].map((name) => call.getBitWidth(findType(name)));
    const operands = patterns.map((pattern) => BigInt.asUintN(bits, pattern));
    const outcome = applyOperation(operation, [bits, resultBits], call.mode, operands, call.runtime.floatStatus.model);
    return deliverOutcome(call, type, outcome, signalling);
  };
}

export function defineIntegerConversion(
  type: string,
  integerType: string,
  rounding: Rounding,
  signalling: Signalling,
): Body {
  return (call, pattern) => {
    const [bits, integerBits] = [type, integerType].map((name) => call.getBitWidth(findType(name)));
    const integer = { bits: integerBits, signed: !integerType.startsWith('u'), outOfRange: 'saturate' } as const;
    const { model } = call.runtime.floatStatus;
    const outcome = convertToInteger(bits, integer, { ...call.mode, rounding }, BigInt.asUintN(bits, pattern), model);
    return deliverOutcome(call, type, outcome, signalling);
  };
}
