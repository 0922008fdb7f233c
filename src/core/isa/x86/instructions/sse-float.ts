import { X86_EXCEPTIONS } from '../../../abi/float-exceptions.ts';
import * as float from '../../../machine/float/index.ts';
import { Value } from '../../../machine/value.ts';
import type { Execution, OperandLocation } from '../execution.ts';
import { INITIAL_MXCSR } from '../registers.ts';
import { defineInstruction, type Semantics, type InstructionDefinition } from '../definition.ts';
import { ROUNDINGS, setComparisonFlags } from './float-common.ts';
import { defineHorizontal, defineLanewise, definePacked, type LaneOperation } from './vector.ts';

const RULES: float.Rules = { defaultNaN: 'negative', propagate: 'first' };

function getStatus(x: Execution): float.Status {
  return { model: X86_EXCEPTIONS, signal: (flags) => x.updateStatus('mxcsr', flags) };
}

function getControl(x: Execution): float.Control {
  return float.withRounding(x.get('mxcsr').extract(13, 2), ROUNDINGS, RULES, getStatus(x));
}

function getFixedControl(x: Execution, rounding: float.Rounding): float.Control {
  return { ...RULES, rounding, status: getStatus(x) };
}

const truncating = (x: Execution): float.Control => getFixedControl(x, 'toward-zero');

function compare(x: Execution, left: Value, right: Value, kind: float.ComparisonKind): float.Comparison {
  return float.compare(left, right, getFixedControl(x, 'nearest-even'), kind);
}

type Conversion = (value: Value, x: Execution) => Value;

function arithmetic(operate: typeof float.add): LaneOperation {
  return (left, right, x) => operate(left, right, getControl(x));
}

/** Applies to the lowest lane, and keeps the others. */
function scalar(bits: number, operate: LaneOperation): Semantics {
  return (x, target, source) => {
    const low = x.part(target, bits);
    low.write(operate(low.read(), x.part(source, bits).read(), x));
  };
}

function convertScalar(from: number, to: number, convert: Conversion): Semantics {
  return (x, target, source) => x.part(target, to).write(convert(x.part(source, from).read(), x));
}

/** Converts as many lanes as fit at the wider of the two widths, and clears any that are left. */
function convertPacked(from: number, to: number, convert: Conversion): Semantics {
  return (x, target, source) => {
    const lanes = x
      .part(source, (128 * from) / Math.max(from, to))
      .read()
      .lanes(from);
    target.write(Value.concat(lanes.map((lane) => convert(lane, x))).zeroExtend(128));
  };
}

/** One opcode gives four instructions by its prefix: packed or scalar, single or double. */
function defineForAllTypes(
  stem: string,
  opcode: string,
  semantics: (bits: number, isPacked: boolean) => Semantics,
  extra = '',
): InstructionDefinition[] {
  return [
    defineInstruction(`${stem}ps xmm, xmm/m128${extra}`, `0F ${opcode} /r`, semantics(32, true)),
    defineInstruction(`${stem}pd xmm, xmm/m128${extra}`, `66 0F ${opcode} /r`, semantics(64, true)),
    defineInstruction(`${stem}ss xmm, xmm/m32${extra}`, `F3 0F ${opcode} /r`, semantics(32, false)),
    defineInstruction(`${stem}sd xmm, xmm/m64${extra}`, `F2 0F ${opcode} /r`, semantics(64, false)),
  ];
}

function binary(operate: LaneOperation): (bits: number, isPacked: boolean) => Semantics {
  return (bits, isPacked) => (isPacked ? defineLanewise : scalar)(bits, operate);
}

function unary(convert: Conversion): (bits: number, isPacked: boolean) => Semantics {
  return (bits, isPacked) => (isPacked ? convertPacked : convertScalar)(bits, bits, convert);
}

function compareToMask(bits: number, isPacked: boolean): Semantics {
  return (x, target, source, predicate) => {
    const code = predicate.constant!;
    const toMask: LaneOperation = (left, right) => {
      const kind = (['quiet', 'signalling', 'signalling', 'quiet'] as const)[code & 3];
      const { equal, less, unordered } = compare(x, left, right, kind);
      const holds = [equal, less, less.or(equal), unordered][code & 3];
      return (code & 4 ? holds.not() : holds).signExtend(bits).from({ kind: 'computed' });
    };
    binary(toMask)(bits, isPacked)(x, target, source);
  };
}

function compareToFlags(bits: number, kind: float.ComparisonKind): Semantics {
  return (x, first, second) => {
    const [left, right] = [x.part(first, bits).read(), x.part(second, bits).read()];
    x.builder.compares(left, right, 'float');
    setComparisonFlags(x, compare(x, left, right, kind));
  };
}

/** Bit 2 of the immediate defers to mxcsr; otherwise the two below it choose the rounding. Bit 3 suppresses inexact. */
function round(bits: number, isPacked: boolean): Semantics {
  return (x, target, source, mode) => {
    const chosen = mode.constant! & 4 ? getControl(x) : getFixedControl(x, ROUNDINGS[mode.constant! & 3]);
    const suppressed = X86_EXCEPTIONS.denormal | (mode.constant! & 8 ? X86_EXCEPTIONS.inexact : 0);
    unary((value) => float.roundToIntegral(value, float.suppressExceptions(chosen, suppressed)))(bits, isPacked)(
      x,
      target,
      source,
    );
  };
}

function alternate(bits: number): Semantics {
  return (x, target, source) => {
    const right = source.read().lanes(bits);
    const lanes = target.read().lanes(bits);
    target.write(
      Value.concat(lanes.map((left, lane) => (lane % 2 ? float.add : float.sub)(left, right[lane], getControl(x)))),
    );
  };
}

const resized =
  (bits: number): Conversion =>
  (value, x) =>
    float.convert(value, bits, getControl(x));
const fromInteger =
  (bits: number): Conversion =>
  (value, x) =>
    float.fromInteger(value, { bits, signed: true }, getControl(x));

function toInteger(bits: number, rounding: typeof getControl): Conversion {
  return (value, x) => float.toInteger(value, { bits, signed: true, outOfRange: 'indefinite' }, rounding(x));
}

function fromGeneral(bits: number): Semantics {
  return (x, ...operands) => convertScalar(x.size, bits, fromInteger(bits))(x, ...operands);
}

function toGeneral(bits: number, rounding: typeof getControl): Semantics {
  return (x, ...operands) => convertScalar(bits, x.size, toInteger(x.size, rounding))(x, ...operands);
}

/** Only the rounding and the sticky flags may differ from how a program starts. */
function loadControl(x: Execution, source: OperandLocation): void {
  const value = source.read();
  x.builder.raise({ kind: 'unsupported', name: 'ldmxcsr' }, value.and(~0x603f).ne(INITIAL_MXCSR));
  x.set('mxcsr', value);
}

export const SSE_FLOAT: InstructionDefinition[] = [
  ...defineForAllTypes('add', '58', binary(arithmetic(float.add))),
  ...defineForAllTypes('sub', '5C', binary(arithmetic(float.sub))),
  ...defineForAllTypes('mul', '59', binary(arithmetic(float.mul))),
  ...defineForAllTypes('div', '5E', binary(arithmetic(float.div))),
  ...defineForAllTypes(
    'min',
    '5D',
    binary((a, b, x) => compare(x, a, b, 'signalling').less.select(a, b)),
  ),
  ...defineForAllTypes(
    'max',
    '5F',
    binary((a, b, x) => compare(x, a, b, 'signalling').greater.select(a, b)),
  ),
  ...defineForAllTypes(
    'sqrt',
    '51',
    unary((value, x) => float.sqrt(value, getControl(x))),
  ),
  ...defineForAllTypes('cmp', 'C2', compareToMask, ', imm8'),
  defineInstruction('comiss xmm, xmm/m32', '0F 2F /r', compareToFlags(32, 'signalling')),
  defineInstruction('comisd xmm, xmm/m64', '66 0F 2F /r', compareToFlags(64, 'signalling')),
  defineInstruction('ucomiss xmm, xmm/m32', '0F 2E /r', compareToFlags(32, 'quiet')),
  defineInstruction('ucomisd xmm, xmm/m64', '66 0F 2E /r', compareToFlags(64, 'quiet')),
  definePacked('roundps', '66 0F 3A 08', round(32, true), 'imm8'),
  definePacked('roundpd', '66 0F 3A 09', round(64, true), 'imm8'),
  defineInstruction('roundss xmm, xmm/m32, imm8', '66 0F 3A 0A /r', round(32, false)),
  defineInstruction('roundsd xmm, xmm/m64, imm8', '66 0F 3A 0B /r', round(64, false)),
  definePacked('haddps', 'F2 0F 7C', defineHorizontal(32, arithmetic(float.add))),
  definePacked('haddpd', '66 0F 7C', defineHorizontal(64, arithmetic(float.add))),
  definePacked('hsubps', 'F2 0F 7D', defineHorizontal(32, arithmetic(float.sub))),
  definePacked('hsubpd', '66 0F 7D', defineHorizontal(64, arithmetic(float.sub))),
  definePacked('addsubps', 'F2 0F D0', alternate(32)),
  definePacked('addsubpd', '66 0F D0', alternate(64)),

  defineInstruction('cvtss2sd xmm, xmm/m32', 'F3 0F 5A /r', convertScalar(32, 64, resized(64))),
  defineInstruction('cvtsd2ss xmm, xmm/m64', 'F2 0F 5A /r', convertScalar(64, 32, resized(32))),
  defineInstruction('cvtsi2ss xmm, r/m', 'o32 o64 F3 0F 2A /r', fromGeneral(32)),
  defineInstruction('cvtsi2sd xmm, r/m', 'o32 o64 F2 0F 2A /r', fromGeneral(64)),
  defineInstruction('cvtss2si r, xmm/m32', 'o32 o64 F3 0F 2D /r', toGeneral(32, getControl)),
  defineInstruction('cvtsd2si r, xmm/m64', 'o32 o64 F2 0F 2D /r', toGeneral(64, getControl)),
  defineInstruction('cvttss2si r, xmm/m32', 'o32 o64 F3 0F 2C /r', toGeneral(32, truncating)),
  defineInstruction('cvttsd2si r, xmm/m64', 'o32 o64 F2 0F 2C /r', toGeneral(64, truncating)),
  defineInstruction('cvtps2pd xmm, xmm/m64', '0F 5A /r', convertPacked(32, 64, resized(64))),
  defineInstruction('cvtdq2pd xmm, xmm/m64', 'F3 0F E6 /r', convertPacked(32, 64, fromInteger(64))),
  definePacked('cvtpd2ps', '66 0F 5A', convertPacked(64, 32, resized(32))),
  definePacked('cvtdq2ps', '0F 5B', convertPacked(32, 32, fromInteger(32))),
  definePacked('cvtps2dq', '66 0F 5B', convertPacked(32, 32, toInteger(32, getControl))),
  definePacked('cvtpd2dq', 'F2 0F E6', convertPacked(64, 32, toInteger(32, getControl))),
  definePacked('cvttps2dq', 'F3 0F 5B', convertPacked(32, 32, toInteger(32, truncating))),
  definePacked('cvttpd2dq', '66 0F E6', convertPacked(64, 32, toInteger(32, truncating))),

  defineInstruction('ldmxcsr m32', '0F AE /2', loadControl),
  defineInstruction('stmxcsr m32', '0F AE /3', (x, target) => target.write(x.get('mxcsr'))),
];
