// Moves between floating-point registers and memory, core registers and FPSCR.
import { Value } from '../../../machine/value.ts';
import type { Core } from '../core.ts';
import { checkFloatAccess, FPEXC_EN } from '../float-access.ts';
import { getCoprocessorEncodings, defineInstruction, type InstructionDefinition } from '../definition.ts';
import { readVector, splitRegisterField, writeVector } from './float-registers.ts';
import { getBlockAddresses } from './multiple.ts';

/** By their number in `vmrs` and `vmsr`. */
export const FLOAT_SYSTEM_REGISTERS: Partial<Record<number, string>> = { 1: 'fpscr', 8: 'fpexc' };

/** Rounding, flushing, default NaN, and the cumulative flags. A Cortex-A15 has no trap enables. */
const FPSCR_KEPT = 0x0bc0009f;
/** Short vectors and the alternative half-precision format. */
const FPSCR_UNSUPPORTED = 0x04370000;

function move(core: Core, loads: number, number: number, bits: number, address: Value): void {
  if (loads) writeVector(core, number, core.builder.load(address, bits));
  else core.builder.store(address, readVector(core, number, bits));
}

function defineMemoryTransfers(bits: 32 | 64, L: number): InstructionDefinition[] {
  const d = splitRegisterField('Vd', bits);
  const [register, list] = bits === 32 ? ['<Sd>', '<singles>'] : ['<Dd>', '<doubles>'];
  const [one, many, stack] = L ? ['vldr', 'vldm', 'vpop'] : ['vstr', 'vstm', 'vpush'];
  const pattern = (P: string, W: string, Rn: string): string =>
    `110 ${P} U ${d.one} ${W} ${L} ${Rn} ${d.four} 101 ${bits >> 6}`;
  const count = bits === 32 ? 'count:8' : 'count:7 0';
  return [
    defineInstruction({
      syntax: [`${one} ${register}, [<Rn>{, #<offset>}]`, `${one} ${register}, <literal> ; Rn=15`],
      ...getCoprocessorEncodings(`${pattern('1', '0', 'Rn*:4')} imm@2:8`),
      semantics(core, { Vd, Rn, U, imm }) {
        const base = core.base(Rn);
        core.requireAlignment(base, 4);
        move(core, L, Vd, bits, U ? base.add(imm) : base.sub(imm));
      },
    }),
    defineInstruction({
      syntax: [
        `${stack} ${list} ; Rn=13 W=1 P=${1 - L} U=${L}`,
        `${many}ia <Rn><writeback>, ${list} ; P=0 U=1`,
        `${many}db <Rn>!, ${list} ; P=1 U=0 W=1`,
      ],
      ...getCoprocessorEncodings(`${pattern('P', 'W', 'Rn:4')} ${count}`),
      semantics(core, fields) {
        const words = bits / 32;
        const { slot, moved } = getBlockAddresses(core, core.get(fields.Rn), fields.count * words, fields);
        for (let index = 0; index < fields.count; index++) move(core, L, fields.Vd + index, bits, slot(index * words));
        if (fields.W) core.set(fields.Rn, moved);
      },
    }),
  ];
}

function defineCoreTransfers(toCore: number): InstructionDefinition[] {
  const either = (floats: string, cores: string): string =>
    `vmov ${toCore ? `${cores}, ${floats}` : `${floats}, ${cores}`}`;
  const copy = (core: Core, single: number, Rt: number): void =>
    toCore ? core.set(Rt, readVector(core, single, 32)) : writeVector(core, single, core.get(Rt));
  return [
    defineInstruction({
      syntax: either('<Sn>', '<Rt>'),
      ...getCoprocessorEncodings(`1110 000 ${toCore} Vn@1:4 Rt:4 1010 Vn 001 0000`),
      semantics: (core, { Vn, Rt }) => copy(core, Vn, Rt),
    }),
    defineInstruction({
      syntax: either('<Sm>, <Sm1>', '<Rt>, <Rt2>'),
      ...getCoprocessorEncodings(`1100 010 ${toCore} Rt2:4 Rt:4 1010 00 Vm 1 Vm@1:4`),
      semantics: (core, { Vm, Rt, Rt2 }) => [Rt, Rt2].forEach((number, index) => copy(core, Vm + index, number)),
    }),
    defineInstruction({
      syntax: either('<Dm>', '<Rt>, <Rt2>'),
      ...getCoprocessorEncodings(`1100 010 ${toCore} Rt2:4 Rt:4 1011 00 Vm@4 1 Vm:4`),
      semantics(core, { Vm, Rt, Rt2 }) {
        if (!toCore) return writeVector(core, Vm, Value.concat([core.get(Rt), core.get(Rt2)]));
        const [low, high] = readVector(core, Vm, 64).lanes(32);
        core.set(Rt, low);
        core.set(Rt2, high);
      },
    }),
  ];
}

/** These make their own access check, since FPEXC is accessible while FPEXC.EN is clear. */
export const VFP_SYSTEM: InstructionDefinition[] = [
  defineInstruction({
    syntax: 'vmrs apsr_nzcv, fpscr',
    ...getCoprocessorEncodings('1110 1111 0001 1111 1010 0001 0000'),
    semantics(core) {
      checkFloatAccess(core);
      const flags = core.read('fpscr_nzcv');
      ['n', 'z', 'c', 'v'].forEach((name, index) => core.write(name, flags.bit(3 - index)));
    },
  }),
  defineInstruction({
    syntax: 'vmrs <Rt>, <floatSystem>',
    ...getCoprocessorEncodings('1110 1111 system:4 Rt:4 1010 0001 0000'),
    semantics(core, { Rt, system }) {
      checkFloatAccess(core, system === 1);
      if (system === 1) core.set(Rt, Value.concat([core.read('fpscr_control'), core.read('fpscr_nzcv')]));
      else if (core.privileged) core.set(Rt, core.read('fpexc'));
      else core.refuse();
    },
  }),
  defineInstruction({
    syntax: 'vmsr <floatSystem>, <Rt>',
    ...getCoprocessorEncodings('1110 1110 system:4 Rt:4 1010 0001 0000'),
    semantics(core, { Rt, system }) {
      checkFloatAccess(core, system === 1);
      const value = core.get(Rt);
      if (system !== 1) return core.privileged ? core.write('fpexc', value.and(FPEXC_EN)) : core.refuse();
      core.builder.raise({ kind: 'unsupported', name: 'FPSCR.Len, Stride, AHP' }, value.and(FPSCR_UNSUPPORTED).ne(0));
      core.write('fpscr_nzcv', value.extract(28, 4));
      core.write('fpscr_control', value.and(FPSCR_KEPT).extract(0, 28));
    },
  }),
];

export const VFP_TRANSFER: InstructionDefinition[] = [0, 1].flatMap((L) => [
  ...defineMemoryTransfers(32, L),
  ...defineMemoryTransfers(64, L),
  ...defineCoreTransfers(L),
]);
