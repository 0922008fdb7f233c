// The system control coprocessor, as far as exceptions and threads need it.
import type { Value } from '../../../machine/value.ts';
import type { Fields } from '../../fixed-width/pattern.ts';
import { MODES } from '../banks.ts';
import { NON_SECURE } from '../context.ts';
import type { Core } from '../core.ts';
import { CPACR_FULL_ACCESS, isGrantedByNsacr } from '../float-access.ts';
import { getSecurityBankedName } from '../registers.ts';
import { getCoprocessorEncodings, defineInstruction, type InstructionDefinition } from '../definition.ts';

/** By `opc1, CRn, CRm, opc2`. */
const NAMES: Partial<Record<string, string>> = {
  '0,1,0,0': 'sctlr',
  '0,1,0,2': 'cpacr',
  '0,1,1,0': 'scr',
  '0,1,1,2': 'nsacr',
  '0,5,0,0': 'dfsr',
  '0,5,0,1': 'ifsr',
  '0,6,0,0': 'dfar',
  '0,6,0,2': 'ifar',
  '0,12,0,0': 'vbar',
  '0,12,0,1': 'mvbar',
  '0,13,0,2': 'tpidrurw',
  '0,13,0,3': 'tpidruro',
  '0,13,0,4': 'tpidrprw',
  '4,1,0,0': 'hsctlr',
  '4,5,2,0': 'hsr',
  '4,6,0,0': 'hdfar',
  '4,6,0,2': 'hifar',
  '4,6,0,4': 'hpfar',
  '4,12,0,0': 'hvbar',
};

/** Hyp mode's fault address registers are the Secure copies of DFAR and IFAR. */
const SECURE_ALIASES: Partial<Record<string, string>> = { hdfar: 'dfar', hifar: 'ifar' };

/** Bits that would switch on something that is not modelled. */
const UNSUPPORTED_BITS: Partial<Record<string, Record<string, number>>> = {
  sctlr: { M: 0, A: 1, EE: 25 },
  hsctlr: { M: 0, A: 1, EE: 25 },
  cpacr: { D32DIS: 30, ASEDIS: 31 },
  nsacr: { NSD32DIS: 14, NSASEDIS: 15 },
};

function mayAccess({ mode, secure, privileged, context }: Core, name: string, writes: boolean): boolean {
  if (name === 'scr' || name === 'mvbar' || (name === 'nsacr' && writes)) return privileged && secure;
  if (name.startsWith('h')) return mode === MODES.hyp || (mode === MODES.mon && (context & NON_SECURE) !== 0);
  return privileged || name === 'tpidrurw' || (name === 'tpidruro' && !writes);
}

/** Undefined if the instruction traps instead. */
function selectRegister(core: Core, { opc1, CRn, CRm, opc2 }: Fields, writes: boolean): string | undefined {
  const name = NAMES[[opc1, CRn, CRm, opc2].join()];
  if (name && mayAccess(core, name, writes)) return name;
  if (name || !core.privileged) core.refuse();
  else core.builder.raise({ kind: 'unsupported', name: `p15, ${opc1}, c${CRn}, c${CRm}, ${opc2}` });
  return undefined;
}

/** Monitor mode sees the copies of whichever world SCR.NS names. */
function getPhysicalName(core: Core, name: string): string {
  return SECURE_ALIASES[name] ?? getSecurityBankedName(name, !(core.context & NON_SECURE));
}

/** CPACR reads as zero and ignores writes in a security state to which NSACR denies the floating-point unit. */
function readRegister(core: Core, name: string): Value {
  const value = core.read(getPhysicalName(core, name));
  return name === 'cpacr' ? isGrantedByNsacr(core).select(value, 0).from(value.origin) : value;
}

function writeRegister(core: Core, name: string, value: Value): void {
  for (const [field, bit] of Object.entries(UNSUPPORTED_BITS[name] ?? {})) {
    core.builder.raise({ kind: 'unsupported', name: `${name.toUpperCase()}.${field}` }, value.bit(bit));
  }
  if (name === 'cpacr') {
    return core.write(name, isGrantedByNsacr(core).select(value.and(CPACR_FULL_ACCESS), core.read(name)));
  }
  core.write(getPhysicalName(core, name), name.endsWith('vbar') ? value.and(~31) : value);
  if (name === 'scr') {
    core.builder.setContext(value.bit(0).select(core.word(core.context | NON_SECURE), core.context & ~NON_SECURE));
  }
}

const OPERANDS = '<coprocessor>, <opc1>, <Rt>, <CRn>, <CRm>{, <opc2>}';
const bits = (L: number, coproc = '1111'): string => `1110 opc1:3 ${L} CRn:4 Rt:4 ${coproc} opc2:3 1 CRm:4`;

/** Coprocessors 0 to 7 are left to the implementation, and a Cortex-A15 has none of them. */
const ABSENT_COPROCESSORS = ['mcr', 'mrc'].map((name, L) =>
  defineInstruction({
    syntax: `${name} ${OPERANDS.replace('<coprocessor>', '<absentCoprocessor>')}`,
    ...getCoprocessorEncodings(bits(L, '0 coproc:3')),
    semantics: (core) => core.builder.raise({ kind: 'undefined-instruction' }),
  }),
);

export const CP15: InstructionDefinition[] = [
  defineInstruction({
    syntax: `mrc ${OPERANDS}`,
    ...getCoprocessorEncodings(bits(1)),
    semantics(core, fields) {
      const name = selectRegister(core, fields, false);
      if (name) core.set(fields.Rt, readRegister(core, name));
    },
  }),
  defineInstruction({
    syntax: `mcr ${OPERANDS}`,
    ...getCoprocessorEncodings(bits(0)),
    semantics(core, fields) {
      // c7 and c8 maintain caches and the TLB, of which there are none.
      if (core.privileged && fields.opc1 === 0 && (fields.CRn === 7 || fields.CRn === 8) && fields.CRm !== 8) return;
      const name = selectRegister(core, fields, true);
      if (name) writeRegister(core, name, core.get(fields.Rt));
    },
  }),
  ...ABSENT_COPROCESSORS,
];
