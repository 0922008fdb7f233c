// The register banks of a running processor, as a table of modes by registers.
import type { Machine } from '../../machine/machine.ts';
import { getBankedName, CORE_REGISTERS, CPSR_FIELDS, MODES, findModeByCode, type ModeName } from './banks.ts';
import { readCpsr } from './bare.ts';
import { MODE_BITS, getMode } from './context.ts';

export interface BankedRegister {
  /** What an instruction calls it. */
  name: string;
  physical: string;
  value: bigint;
}

/** Registers that a run of neighbouring modes have in common. */
export interface BankCell {
  column: keyof typeof COLUMNS;
  modes: ModeName[];
  /** Empty where these modes have no such register. */
  registers: BankedRegister[];
}

export interface Status {
  physical: string;
  value: bigint;
  /** Undefined if its mode bits name no mode, as in an SPSR that was never written. */
  mode: ModeName | undefined;
  fields: { name: string; offset: number; bits: number; value: number }[];
}

export interface BankPicture {
  modes: ModeName[];
  mode: ModeName;
  cells: BankCell[];
  cpsr: Status;
  /** The current mode's, if it has one. */
  spsr: Status | undefined;
  lines: { name: 'irq' | 'fiq'; pending: boolean; masked: boolean }[];
}

/** In this order, the modes that share a register are always neighbours. */
const ORDER: ModeName[] = ['fiq', 'irq', 'svc', 'abt', 'und', 'mon', 'hyp', 'sys', 'usr'];
const COLUMNS = {
  low: [...CORE_REGISTERS.slice(0, 8), 'pc'],
  high: CORE_REGISTERS.slice(8, 13),
  sp: ['sp'],
  lr: ['lr'],
  saved: ['spsr', 'elr'],
};

function getCells(machine: Machine, column: BankCell['column']): BankCell[] {
  const read = (physical: string): bigint =>
    physical === 'pc' ? machine.exactPc : machine.get(machine.architecture.registers.get(physical));
  const cells: BankCell[] = [];
  for (const mode of ORDER.map((name) => MODES[name])) {
    const registers = COLUMNS[column]
      .filter((name) => CORE_REGISTERS.includes(name) || mode.banked.includes(name))
      .map((name) => ({ name, physical: getBankedName(name, mode), value: read(getBankedName(name, mode)) }));
    const last = cells.at(-1);
    if (last && last.registers.at(0)?.physical === registers.at(0)?.physical) last.modes.push(mode.name);
    else cells.push({ column, modes: [mode.name], registers });
  }
  return cells;
}

function decodeStatus(physical: string, value: bigint): Status {
  const fields = CPSR_FIELDS.map((field) => ({
    ...field,
    value: Number(BigInt.asUintN(field.bits, value >> BigInt(field.offset))),
  }));
  return { physical, value, mode: findModeByCode(Number(value) & MODE_BITS)?.name, fields };
}

export function drawBanks(machine: Machine): BankPicture {
  const mode = getMode(machine.context);
  const spsr = getBankedName('spsr', mode);
  return {
    modes: ORDER,
    mode: mode.name,
    cells: (Object.keys(COLUMNS) as BankCell['column'][]).flatMap((column) => getCells(machine, column)),
    cpsr: decodeStatus('cpsr', readCpsr(machine.processor)),
    spsr: mode.banked.includes('spsr') ? decodeStatus(spsr, machine.get(spsr)) : undefined,
    lines: (['irq', 'fiq'] as const).map((name) => ({
      name,
      pending: machine.pendingInterrupts.includes(name),
      masked: machine.get(name[0]) === 1n,
    })),
  };
}
