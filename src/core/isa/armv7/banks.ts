// The processor modes, the registers that each keeps for itself, and the layout of the CPSR, as plain data.

export type ModeName = 'usr' | 'sys' | 'fiq' | 'irq' | 'svc' | 'abt' | 'und' | 'mon' | 'hyp';

export interface Mode {
  name: ModeName;
  /** As the manual writes it. */
  title: string;
  /** Its value in the CPSR's `mode` field. */
  code: number;
  /** The registers of which it has its own copy, named `sp_irq` and so on. The rest are User's. */
  banked: readonly string[];
}

const USUAL_BANK = ['sp', 'lr', 'spsr'];

export const MODES: Readonly<Record<ModeName, Mode>> = {
  usr: { name: 'usr', title: 'User', code: 0x10, banked: [] },
  sys: { name: 'sys', title: 'System', code: 0x1f, banked: [] },
  fiq: { name: 'fiq', title: 'FIQ', code: 0x11, banked: ['r8', 'r9', 'r10', 'r11', 'r12', ...USUAL_BANK] },
  irq: { name: 'irq', title: 'IRQ', code: 0x12, banked: USUAL_BANK },
  svc: { name: 'svc', title: 'Supervisor', code: 0x13, banked: USUAL_BANK },
  abt: { name: 'abt', title: 'Abort', code: 0x17, banked: USUAL_BANK },
  und: { name: 'und', title: 'Undefined', code: 0x1b, banked: USUAL_BANK },
  mon: { name: 'mon', title: 'Monitor', code: 0x16, banked: USUAL_BANK },
  hyp: { name: 'hyp', title: 'Hyp', code: 0x1a, banked: ['sp', 'spsr', 'elr'] },
};

/** What an instruction calls the sixteen registers that it can name, by number. */
export const CORE_REGISTERS = 'r0 r1 r2 r3 r4 r5 r6 r7 r8 r9 r10 r11 r12 sp lr pc'.split(' ');

export function findModeByCode(code: number): Mode | undefined {
  return Object.values(MODES).find((mode) => mode.code === code);
}

/** The physical register that a name means in a mode. */
export function getBankedName(name: string, mode: Mode): string {
  return mode.banked.includes(name) ? `${name}_${mode.name}` : name;
}

export interface StatusField {
  name: string;
  offset: number;
  bits: number;
}

/** Highest first; an SPSR has the same layout. The IT state is split in two, and bits 23 to 20 are reserved. */
export const CPSR_FIELDS: readonly StatusField[] = [
  { name: 'n', offset: 31, bits: 1 },
  { name: 'z', offset: 30, bits: 1 },
  { name: 'c', offset: 29, bits: 1 },
  { name: 'v', offset: 28, bits: 1 },
  { name: 'q', offset: 27, bits: 1 },
  { name: 'it', offset: 25, bits: 2 },
  { name: 'j', offset: 24, bits: 1 },
  { name: 'ge', offset: 16, bits: 4 },
  { name: 'it', offset: 10, bits: 6 },
  { name: 'e', offset: 9, bits: 1 },
  { name: 'a', offset: 8, bits: 1 },
  { name: 'i', offset: 7, bits: 1 },
  { name: 'f', offset: 6, bits: 1 },
  { name: 't', offset: 5, bits: 1 },
  { name: 'mode', offset: 0, bits: 5 },
];

/** By the number that `mrs` and `msr` give them when they reach into another mode's bank. */
export const BANKED_OPERANDS: ReadonlyMap<number, string> = new Map([
  ...CORE_REGISTERS.slice(8, 15).flatMap((name, index): [number, string][] => [
    [index, `${name}_usr`],
    [index + 8, `${name}_fiq`],
  ]),
  ...Object.entries({ irq: 16, svc: 18, abt: 20, und: 22, mon: 28, hyp: 30 }).flatMap(
    ([mode, first]): [number, string][] => [
      [first, `${mode === 'hyp' ? 'elr' : 'lr'}_${mode}`],
      [first + 1, `sp_${mode}`],
      [first + 32, `spsr_${mode}`],
    ],
  ),
  [46, 'spsr_fiq'],
]);
