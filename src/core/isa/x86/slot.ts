/** Stands for the instruction's operand size, wherever a width is expected. */
export const SIZED = -1;

export type Bank = 'general' | 'xmm' | 'st';

/** One operand of a definition: what it may be, and where the encoding keeps it. */
export interface Slot {
  text: string;
  /** `fixed` is a register and `string` an address that the opcode implies; `offset` is an address with no ModRM. */
  field: 'reg' | 'rm' | 'opcode' | 'fixed' | 'string' | 'offset' | 'immediate' | 'relative' | 'one';
  register?: { bank: Bank; bits: number };
  /** The width of the memory it may name; 0 if only the address counts. */
  memoryBits?: number;
  /** The register of a `fixed` or `string` operand. */
  number?: number;
  /** The width that an immediate or a distance has in the encoding. */
  encodedBits?: number;
  /** The width of an immediate once the processor has sign-extended it. */
  valueBits?: number;
  /** It may be left out of the text. */
  optional?: boolean;
}

const NAMED: Record<string, Omit<Slot, 'text'>> = {
  acc: { field: 'fixed', number: 0, register: { bank: 'general', bits: SIZED } },
  ax: { field: 'fixed', number: 0, register: { bank: 'general', bits: 16 } },
  cl: { field: 'fixed', number: 1, register: { bank: 'general', bits: 8 } },
  xmm0: { field: 'fixed', number: 0, register: { bank: 'xmm', bits: 128 } },
  xmm2: { field: 'rm', register: { bank: 'xmm', bits: 128 } },
  st: { field: 'fixed', number: 0, register: { bank: 'st', bits: 80 } },
  'st(i)': { field: 'rm', register: { bank: 'st', bits: 80 } },
  '[bx]': { field: 'string', number: 3, memoryBits: 8 },
  '[si]': { field: 'string', number: 6, memoryBits: SIZED },
  '[di]': { field: 'string', number: 7, memoryBits: SIZED },
  addr: { field: 'rm', memoryBits: 0 },
  moffs: { field: 'offset', memoryBits: SIZED },
  1: { field: 'one' },
  imm: { field: 'immediate', encodedBits: SIZED, valueBits: SIZED },
  simm8: { field: 'immediate', encodedBits: 8, valueBits: SIZED },
  imm8: { field: 'immediate', encodedBits: 8, valueBits: 8 },
  imm16: { field: 'immediate', encodedBits: 16, valueBits: 16 },
  imm64: { field: 'immediate', encodedBits: 64, valueBits: 64 },
  rel8: { field: 'relative', encodedBits: 8 },
  rel32: { field: 'relative', encodedBits: 32 },
};

/** Reads a name from `NAMED` or the manual's `r`, `r/m8`, `r32/m16`, `xmm/m64`, `m80`. Braces make it optional. */
export function parseSlot(written: string, registerField: 'reg' | 'opcode'): Slot {
  const text = written.replace(/[{}]/g, '');
  const optional = text !== written;
  if (text in NAMED) return { ...NAMED[text], text, optional };
  const match = /^(?:(r|xmm)(\d*))?\/?(?:m(\d*))?$/.exec(text);
  if (!match) throw new Error(`No kind of operand is called ${text}`);
  const [, bank, registerBits, memoryBits] = match as (string | undefined)[];
  const slot: Slot = { text, field: memoryBits === undefined ? registerField : 'rm' };
  if (memoryBits !== undefined) slot.memoryBits = Number(memoryBits) || SIZED;
  if (bank === 'xmm') slot.register = { bank, bits: 128 };
  if (bank === 'r') slot.register = { bank: 'general', bits: Number(registerBits || memoryBits) || SIZED };
  return slot;
}

export function getWidth(size: number, bits = 0): number {
  return bits === SIZED ? size : bits;
}

/** An immediate as wide as the operand size still stops at 32 bits. */
export function getEncodedWidth({ encodedBits }: Slot, size: number): number {
  return getWidth(Math.min(size, 32), encodedBits);
}
