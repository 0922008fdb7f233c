// Scalar floating-point arithmetic, comparisons and conversions.
import * as float from '../../../machine/float/index.ts';
import { extend } from '../../../machine/saturation.ts';
import { Value } from '../../../machine/value.ts';
import { expandFloatImmediate } from '../../fixed-width/float-immediate.ts';
import type { Core } from '../core.ts';
import {
  getCoprocessorEncodings,
  defineInstruction,
  type Definition,
  type InstructionDefinition,
} from '../definition.ts';
import { getControl, readVector, splitRegisterField, writeVector } from './float-registers.ts';

type Precision = 32 | 64;
const BANK = { 32: 'S', 64: 'D' };

/** `d` reads the destination, for those that accumulate into it. */
type Ternary = (n: Value, m: Value, mode: float.Control, d: () => Value) => Value;

const { add, mul, negate, fusedMultiplyAdd } = float;

/** With the opcode's three parts. */
const THREE_REGISTERS: Record<string, [string, Ternary]> = {
  vmla: ['0 00 0', (n, m, mode, d) => add(d(), mul(n, m, mode), mode)],
  vmls: ['0 00 1', (n, m, mode, d) => add(d(), negate(mul(n, m, mode)), mode)],
  vnmls: ['0 01 0', (n, m, mode, d) => add(negate(d()), mul(n, m, mode), mode)],
  vnmla: ['0 01 1', (n, m, mode, d) => add(negate(d()), negate(mul(n, m, mode)), mode)],
  vmul: ['0 10 0', mul],
  vnmul: ['0 10 1', (n, m, mode) => negate(mul(n, m, mode))],
  vadd: ['0 11 0', add],
  vsub: ['0 11 1', float.sub],
  vdiv: ['1 00 0', float.div],
  vfnms: ['1 01 0', (n, m, mode, d) => fusedMultiplyAdd(n, m, negate(d()), mode)],
  vfnma: ['1 01 1', (n, m, mode, d) => fusedMultiplyAdd(negate(n), m, negate(d()), mode)],
  vfma: ['1 10 0', (n, m, mode, d) => fusedMultiplyAdd(n, m, d(), mode)],
  vfms: ['1 10 1', (n, m, mode, d) => fusedMultiplyAdd(negate(n), m, d(), mode)],
};

function defineThreeRegister(bits: Precision): InstructionDefinition[] {
  const [d, n, m] = ['Vd', 'Vn', 'Vm'].map((field) => splitRegisterField(field, bits));
  const V = BANK[bits];
  return Object.entries(THREE_REGISTERS).map(([name, [opcode, compute]]) => {
    const [a, b, c] = opcode.split(' ');
    return defineInstruction({
      syntax: `${name}.f${bits} {<${V}d>, }<${V}n>, <${V}m>`,
      ...getCoprocessorEncodings(
        `1110 ${a} ${d.one} ${b} ${n.four} ${d.four} 101 ${bits >> 6} ${n.one} ${c} ${m.one} 0 ${m.four}`,
      ),
      semantics(core, { Vd, Vn, Vm }) {
        const read = (number: number): Value => readVector(core, number, bits);
        const result = compute(read(Vn), read(Vm), getControl(core), () => read(Vd));
        writeVector(core, Vd, result);
      },
    });
  });
}

/** The group that has at most one source. `low` is the last seven bits. */
function getOtherGroupEncodings(
  opcode: string,
  bits: Precision,
  to: Precision,
  low: string,
): Pick<Definition, 'arm' | 'thumb'> {
  const d = splitRegisterField('Vd', to);
  const [high, last] = opcode.split('|');
  return getCoprocessorEncodings(`11101 ${d.one} 11 ${high} ${d.four} 101 ${bits >> 6} ${last} ${low}`);
}

function getSourceBits(from: Precision): string {
  const m = splitRegisterField('Vm', from);
  return `1 ${m.one} 0 ${m.four}`;
}

function defineUnary(
  mnemonic: string,
  opcode: string,
  [bits, to, from]: Precision[],
  compute: (value: Value, core: Core, old: () => Value) => Value,
): InstructionDefinition {
  return defineInstruction({
    syntax: `${mnemonic} <${BANK[to]}d>, <${BANK[from]}m>`,
    ...getOtherGroupEncodings(opcode, bits, to, getSourceBits(from)),
    semantics(core, { Vd, Vm }) {
      const result = compute(readVector(core, Vm, from), core, () => readVector(core, Vd, to));
      writeVector(core, Vd, result);
    },
  });
}

function compare(core: Core, left: Value, right: Value, E: number): void {
  const { less, equal, unordered } = float.compare(left, right, getControl(core), E ? 'signalling' : 'quiet');
  core.builder.compares(left, right, 'float');
  core.write('fpscr_nzcv', Value.concat([unordered, less.not(), equal, less]));
}

function defineComparisons(bits: Precision): InstructionDefinition[] {
  const V = BANK[bits];
  return ['vcmp', 'vcmpe'].flatMap((name, E) => [
    defineInstruction({
      syntax: `${name}.f${bits} <${V}d>, <${V}m>`,
      ...getOtherGroupEncodings(`0100 | ${E}`, bits, bits, getSourceBits(bits)),
      semantics: (core, { Vd, Vm }) => compare(core, readVector(core, Vd, bits), readVector(core, Vm, bits), E),
    }),
    defineInstruction({
      syntax: `${name}.f${bits} <${V}d>, #<zero>`,
      ...getOtherGroupEncodings(`0101 | ${E}`, bits, bits, '1000000'),
      semantics: (core, { Vd }) => compare(core, readVector(core, Vd, bits), core.builder.constant(bits, 0), E),
    }),
  ]);
}

function defineIntegerConversions(bits: Precision, signed: boolean): InstructionDefinition[] {
  const type = signed ? '.s' : '.u';
  const sign = Number(signed);
  const whole = { bits: 32, signed, outOfRange: 'saturate' } as const;
  const fixed = [16, 32].flatMap((fixedBits) =>
    [0, 1].map((toFixed) => {
      const types = [`.f${bits}`, `${type}${fixedBits}`];
      const V = BANK[bits];
      return defineInstruction({
        syntax: `vcvt${(toFixed ? types.reverse() : types).join('')} <${V}d>, <${V}m>, #<fraction> ; fixedBits=${fixedBits}`,
        ...getOtherGroupEncodings(
          `1 ${toFixed} 1 ${1 - sign} | ${fixedBits >> 5}`,
          bits,
          bits,
          `1 imm 0 imm@1:4 ; Vm=Vd fixedBits=${fixedBits}`,
        ),
        semantics(core, { Vd, imm }) {
          const value = readVector(core, Vd, bits);
          const fractionBits = fixedBits - imm;
          const result = toFixed
            ? float.toInteger(value, { ...whole, bits: fixedBits, fractionBits }, getControl(core, 'toward-zero'))
            : float.fromInteger(
                value.extract(0, fixedBits),
                { bits, signed, fractionBits },
                getControl(core, 'nearest-even'),
              );
          writeVector(core, Vd, extend(result, bits, signed));
        },
      });
    }),
  );
  return [
    defineUnary(`vcvt.f${bits}${type}32`, `1000 | ${sign}`, [bits, bits, 32], (value, core) =>
      float.fromInteger(value, { bits, signed }, getControl(core)),
    ),
    defineUnary(`vcvt${type}32.f${bits}`, `110 ${sign} | 1`, [bits, 32, bits], (value, core) =>
      float.toInteger(value, whole, getControl(core, 'toward-zero')),
    ),
    defineUnary(`vcvtr${type}32.f${bits}`, `110 ${sign} | 0`, [bits, 32, bits], (value, core) =>
      float.toInteger(value, whole, getControl(core)),
    ),
    ...fixed,
  ];
}

function defineForPrecision(bits: Precision): InstructionDefinition[] {
  const same = [bits, bits, bits];
  const other = bits === 32 ? 64 : 32;
  return [
    ...defineThreeRegister(bits),
    defineInstruction({
      syntax: [`vmov.f${bits} <${BANK[bits]}d>, <${BANK[bits]}m>`, ...(bits === 32 ? ['vmov <Sd>, <Sm>'] : [])],
      ...getOtherGroupEncodings('0000 | 0', bits, bits, getSourceBits(bits)),
      semantics: (core, { Vd, Vm }) => writeVector(core, Vd, readVector(core, Vm, bits)),
    }),
    defineUnary(`vabs.f${bits}`, '0000 | 1', same, float.abs),
    defineUnary(`vneg.f${bits}`, '0001 | 0', same, negate),
    defineUnary(`vsqrt.f${bits}`, '0001 | 1', same, (value, core) => float.sqrt(value, getControl(core))),
    defineUnary(`vcvt.f${other}.f${bits}`, '0111 | 1', [bits, other, bits], (value, core) =>
      float.convert(value, other, getControl(core)),
    ),
    defineInstruction({
      syntax: `vmov.f${bits} <${BANK[bits]}d>, #<float>`,
      ...getOtherGroupEncodings('imm:4 | 0', bits, bits, '000 imm:4'),
      semantics: (core, { Vd, imm }) =>
        writeVector(core, Vd, core.builder.constant(bits, expandFloatImmediate(imm, bits))),
    }),
    ...defineComparisons(bits),
    ...defineIntegerConversions(bits, true),
    ...defineIntegerConversions(bits, false),
  ];
}

const HALF_PRECISION = ['vcvtb', 'vcvtt'].flatMap((name, top) => [
  defineUnary(`${name}.f32.f16`, `0010 | ${top}`, [32, 32, 32], (value, core) =>
    float.convert(value.extract(16 * top, 16), 32, getControl(core)),
  ),
  defineUnary(`${name}.f16.f32`, `0011 | ${top}`, [32, 32, 32], (value, core, old) =>
    old().insert(16 * top, float.convert(value, 16, getControl(core))),
  ),
]);

export const VFP_ARITHMETIC: InstructionDefinition[] = [
  ...defineForPrecision(32),
  ...defineForPrecision(64),
  ...HALF_PRECISION,
];
