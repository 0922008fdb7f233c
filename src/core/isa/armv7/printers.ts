// How each operand of a template is written.
import { formatHex } from '../../bytes.ts';
import { CONDITIONS } from '../fixed-width/conditions.ts';
import type { Fields } from '../fixed-width/pattern.ts';
import { BANKED_OPERANDS, CORE_REGISTERS } from './banks.ts';
import { rotateRight } from './constants.ts';
import { getAlignedPc, getVisiblePc } from './context.ts';
import { listRegisters } from './instructions/multiple.ts';
import { LSL, ROR, SHIFTS } from './shifter.ts';

export interface DecodeLocation {
  address: number;
  thumb: boolean;
  length: number;
}

/** Undefined if the operand cannot show these fields, so that another spelling must. */
export type Printer = (fields: Fields, location: DecodeLocation) => string | undefined;
export type Printers = Partial<Record<string, Printer>>;

/** By their number in the instruction. */
export const BARRIER_OPTIONS = ',,oshst,osh,,,nshst,nsh,,,ishst,ish,,,st,sy'.split(',');
/** A letter for each bit of a field, lowest first. */
export const STATUS_BYTES = 'cxsf';
export const INTERRUPT_MASKS = 'fia';

export function formatNumber(value: number | bigint): string {
  return value < 4096 ? String(value) : formatHex(value);
}

function formatFlagLetters(alphabet: string, bits: number): string {
  return listRegisters(bits)
    .map((bit) => alphabet[bit])
    .reverse()
    .join('');
}

function registerList(list: number): string | undefined {
  const names = listRegisters(list).map((number) => CORE_REGISTERS[number]);
  return list ? `{${names.join(', ')}}` : undefined;
}

const shiftAmount = ({ type, amount }: Fields): string => String(type ? amount || 32 : amount);

export const PRINTERS: Printers = {
  S: ({ S }) => (S ? 's' : ''),
  constant: ({ imm, rotation }) => formatNumber(rotation ? rotateRight(imm, -rotation) : imm),
  shift({ type = LSL, amount = 0 }) {
    if (!amount && (type === LSL || type === ROR)) return type === ROR ? 'rrx' : '';
    return `${SHIFTS[type]} #${shiftAmount({ type, amount })}`;
  },
  amount: shiftAmount,
  type: ({ type }) => SHIFTS[type],
  immPlusOne: ({ imm }) => String(imm + 1),
  width: ({ lsb, last }) => (lsb + last < 32 ? String(last + 1) : undefined),
  widthToMsb: ({ lsb, msb }) => (msb >= lsb ? String(msb - lsb + 1) : undefined),
  offset: ({ U, imm }) => `${U ? '' : '-'}${imm}`,
  index: ({ U, Rm }) => `${U ? '' : '-'}${CORE_REGISTERS[Rm]}`,
  writeback: ({ W }) => (W ? '!' : ''),
  caret: ({ caret }) => (caret ? '^' : ''),
  list: ({ list }) => registerList(list),
  // Assemblers make a 32-bit push or pop of one register into a store or a load.
  stacked: ({ list }, { length }) => (length === 2 || list & (list - 1) ? registerList(list) : undefined),
  single: ({ Rt }, { thumb }) => (thumb ? undefined : registerList(1 << Rt)),
  label: ({ offset }, { address, thumb }) => formatHex((getVisiblePc(address, thumb) + offset) >>> 0),
  otherLabel: ({ offset }, { address, thumb }) => formatHex((getAlignedPc(address, thumb) + offset) >>> 0),
  literal: () => undefined,
  pooled: () => undefined,
  first: ({ first }) => CONDITIONS[first],
  pattern({ first, mask }) {
    let pattern = '';
    for (let rest = mask; rest & 7; rest <<= 1) pattern += ((rest >> 3) ^ first) & 1 ? 'e' : 't';
    return pattern;
  },
  option: ({ imm }) => BARRIER_OPTIONS[imm] || `#${imm}`,
  status: ({ saved }) => (saved ? 'spsr' : 'cpsr'),
  statusBytes: ({ saved, bytes }) => `${saved ? 'spsr' : 'cpsr'}_${formatFlagLetters(STATUS_BYTES, bytes)}`,
  bank: ({ bank }) => BANKED_OPERANDS.get(bank),
  masks: ({ masks }) => formatFlagLetters(INTERRUPT_MASKS, masks) || undefined,
  coprocessor: () => 'p15',
  absentCoprocessor: ({ coproc }) => `p${coproc}`,
  CRn: ({ CRn }) => `c${CRn}`,
  CRm: ({ CRm }) => `c${CRm}`,
};

/** An operand with no printer of its own is the field of that name: a register if it starts with R, else a number. */
export function printField(name: string, fields: Fields): string {
  return name.startsWith('R') ? CORE_REGISTERS[fields[name]] : formatNumber(fields[name] ?? 0);
}
