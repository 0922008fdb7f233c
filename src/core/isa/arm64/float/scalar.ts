// Arithmetic, comparison and choice on single and double registers.
import * as float from '../../../machine/float/index.ts';
import type { Value } from '../../../machine/value.ts';
import { expandFloatImmediate } from '../../fixed-width/float-immediate.ts';
import { evaluateCondition, setFlags, setFlagsIf, type Execution } from '../execution.ts';
import { formatBinary, type InstructionDefinition } from '../definition.ts';
import { getLaneBits, defineInstruction } from './operands.ts';
import { getControl, FLOAT, roundToIntegral, roundToIntegralExact, type FloatOperation } from './operations.ts';

const SCALAR = '000 11110 0 sz 1';

function defineOneSource(name: string, opcode: number, operation: FloatOperation): InstructionDefinition {
  return defineInstruction(
    name,
    `${SCALAR} ${formatBinary(opcode, 6)} 10000 Rn:5 Rd:5`,
    '<Fd>, <Fn>',
    ({ builder, get, set }) => set('Rd', operation(builder, get('Rn'))),
  );
}

function defineTwoSource(name: keyof typeof FLOAT, opcode: number): InstructionDefinition {
  const operation: FloatOperation = FLOAT[name];
  return defineInstruction(
    name,
    `${SCALAR} Rm:5 ${formatBinary(opcode, 4)} 10 Rn:5 Rd:5`,
    '<Fd>, <Fn>, <Fm>',
    ({ builder, get, set }) => set('Rd', operation(builder, get('Rn'), get('Rm'))),
  );
}

function defineThreeSource(name: string, code: number): InstructionDefinition {
  const [o1, o0] = [code >> 1, code & 1];
  const operation = o0 === o1 ? FLOAT.fmla : FLOAT.fmls;
  return defineInstruction(
    name,
    `000 11111 0 sz ${o1} Rm:5 ${o0} Ra:5 Rn:5 Rd:5`,
    '<Fd>, <Fn>, <Fm>, <Fa>',
    ({ builder, get, set }) =>
      set('Rd', operation(builder, get('Rn'), get('Rm'), o1 ? float.negate(get('Ra')) : get('Ra'))),
  );
}

function computeComparisonFlags(left: Value, right: Value, mode: float.Control, E: number): Value[] {
  const { less, equal, unordered } = float.compare(left, right, mode, E ? 'signalling' : 'quiet');
  return [less, equal, less.not(), unordered];
}

function compare({ builder, get }: Execution, right: Value, E: number): void {
  const left = get('Rn');
  setFlags(builder, computeComparisonFlags(left, right, getControl(builder, 'n'), E));
  builder.compares(left, right, 'float');
}

/** It signals nothing if its condition fails. */
function compareConditionally(x: Execution, E: number): void {
  const mode = getControl(x.builder, 'n');
  const signal = (flags: Value): void => mode.status.signal(evaluateCondition(x).select(flags, 0));
  setFlagsIf(x, computeComparisonFlags(x.get('Rn'), x.get('Rm'), { ...mode, status: { ...mode.status, signal } }, E));
}

/** The `e` forms differ only in raising an exception flag for a quiet NaN. */
function defineComparisons(suffix: string, E: number): InstructionDefinition[] {
  return [
    defineInstruction(`fcmp${suffix}`, `${SCALAR} Rm:5 001000 Rn:5 ${E} 0000`, '<Fn>, <Fm>', (x) =>
      compare(x, x.get('Rm'), E),
    ),
    defineInstruction(`fcmp${suffix}`, `${SCALAR} 00000 001000 Rn:5 ${E} 1000`, '<Fn>, #<0.0>', (x) =>
      compare(x, x.builder.constant(getLaneBits(x.f), 0), E),
    ),
    defineInstruction(
      `fccmp${suffix}`,
      `${SCALAR} Rm:5 cond:4 01 Rn:5 ${E} nzcv:4`,
      '<Fn>, <Fm>, #<nzcv>, <cond>',
      (x) => compareConditionally(x, E),
    ),
  ];
}

export const SCALAR_INSTRUCTIONS: readonly InstructionDefinition[] = [
  ...(['fmov', 'fabs', 'fneg', 'fsqrt'] as const).map((name, opcode) => defineOneSource(name, opcode, FLOAT[name])),
  ...(['n', 'p', 'm', 'z', 'a'] as const).map((letter, mode) =>
    defineOneSource(`frint${letter}`, 8 + mode, roundToIntegral(letter)),
  ),
  defineOneSource('frintx', 14, roundToIntegralExact),
  defineOneSource('frinti', 15, roundToIntegral()),
  ...(['fmul', 'fdiv', 'fadd', 'fsub', 'fmax', 'fmin', 'fmaxnm', 'fminnm', 'fnmul'] as const).map(defineTwoSource),
  ...['fmadd', 'fmsub', 'fnmadd', 'fnmsub'].map(defineThreeSource),
  ...['', 'e'].flatMap(defineComparisons),
  defineInstruction('fcsel', `${SCALAR} Rm:5 cond:4 11 Rn:5 Rd:5`, '<Fd>, <Fn>, <Fm>, <cond>', (x) =>
    x.set('Rd', evaluateCondition(x).select(x.get('Rn'), x.get('Rm'))),
  ),
  defineInstruction('fmov', `${SCALAR} imm8:8 100 00000 Rd:5`, '<Fd>, #<float>', ({ f, set }) =>
    set('Rd', expandFloatImmediate(f.imm8, getLaneBits(f))),
  ),
];
