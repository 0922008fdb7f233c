import type { ModeName } from '../../core/index.ts';
import { getFieldName, getModeName } from '../shared/modes.ts';

/** When the processor is in it. */
const MODES: Record<ModeName, string> = {
  usr: 'runs ordinary programs, and is the only mode without privileges',
  sys: 'has privileges, but User’s registers',
  fiq: 'is entered on a fast interrupt',
  irq: 'is entered on an interrupt',
  svc: 'is entered on reset and by `svc`',
  abt: 'is entered when a fetch, load or store fails',
  und: 'is entered on an instruction that cannot be run',
  mon: 'is entered by `smc`, and joins the secure world to the other',
  hyp: 'is entered by `hvc`, and runs a hypervisor',
};

const FIELDS: Record<string, string> = {
  n: 'the last result that set the flags was negative',
  z: 'the last result that set the flags was zero',
  c: 'the last result that set the flags carried, or did not borrow',
  v: 'the last result that set the flags overflowed, as a signed number',
  q: 'some saturating instruction has hit its limit',
  it: 'part of the progress through a Thumb `it` block',
  j: 'Jazelle state, for running Java bytecode',
  ge: 'one “greater or equal” flag for each byte of a parallel addition',
  e: 'loads and stores are big-endian',
  a: 'asynchronous aborts are masked',
  i: 'IRQs are masked',
  f: 'FIQs are masked',
  t: 'the code is Thumb, not ARM',
  mode: 'the processor’s mode',
};

function owners(modes: ModeName[], all: number): string {
  if (modes.length === all) return 'Every mode shares it';
  if (modes.length === all - 1) return 'Every mode but FIQ shares it';
  const names = new Intl.ListFormat('en-GB').format(modes.map(getModeName).reverse());
  return modes.length === 1 ? `Only ${names} mode has it` : `${names} share it`;
}

function masks(irq: boolean, fiq: boolean): string {
  return irq && fiq ? 'IRQ and FIQ masked' : irq ? 'IRQ masked' : fiq ? 'FIQ masked' : 'neither masked';
}

/** The messages of the register banks. Backticks mark code. */
export const registerBanks = {
  title: 'Register banks',
  modeHeading: 'mode',
  columns: { low: 'r0–r7, pc', high: 'r8–r12', sp: 'sp', lr: 'lr', saved: 'spsr' },
  shared: 'shared by all',
  none: 'none',
  status: 'The status registers, field by field',
  modeName: getModeName,
  aboutMode: (mode: ModeName): string => `${getModeName(mode)} mode ${MODES[mode]}.`,
  aboutRegister: (physical: string, value: string, modes: ModeName[], all: number, meantBy?: string): string =>
    `\`${physical}\` holds ${value}. ${owners(modes, all)}. ${meantBy ? `It is what \`${meantBy}\` means now.` : 'It is out of sight in this mode.'}`,
  fieldName: getFieldName,
  aboutField: (name: string, offset: number, bits: number): string =>
    bits === 1
      ? `Bit ${offset}. When it is 1, ${FIELDS[name]}.`
      : `Bits ${offset + bits - 1} to ${offset}: ${FIELDS[name]}.`,
  summary: (mode: ModeName, thumb: boolean, irq: boolean, fiq: boolean): string =>
    `${getModeName(mode)} mode, ${thumb ? 'Thumb' : 'ARM'} code, ${masks(irq, fiq)}`,
  noStatus: 'holds no saved status',
  noSpsr: (mode: ModeName): string => `${getModeName(mode)} mode has none`,
  fire: (line: string): string => `Fire ${line.toUpperCase()}`,
  lineStates: { open: 'unmasked', masked: 'masked', pending: 'pending', held: 'held back' },
  pending: (line: string): string => `An ${line.toUpperCase()} is pending. The next step will take it.`,
  held: (line: string): string =>
    `An ${line.toUpperCase()} is pending, and is held back until the ${line[0].toUpperCase()} bit is cleared.`,
  entered: (spsr: string, link: string, address: string, mode: ModeName): string =>
    `On entry to ${getModeName(mode)} mode, the old CPSR was copied to \`${spsr}\`, and ${address} was put in \`${link}\`.`,
  returned: (from: ModeName, to: ModeName): string =>
    `On leaving ${getModeName(from)} mode, the saved status was copied to the CPSR, which chose ${getModeName(to)} mode.`,
  meanings: (mode: ModeName, own: string[]): string =>
    own.length > 0
      ? `${getModeName(mode)} mode has its own ${new Intl.ListFormat('en-GB').format(own.map((name) => `\`${name}\``))}. The rest are User’s.`
      : `${getModeName(mode)} mode uses the ordinary registers, and has no SPSR.`,
};
