// The barrel shifter, which prepares the second operand.
import { Value } from '../../machine/value.ts';
import type { Fields } from '../fixed-width/pattern.ts';
import type { Core } from './core.ts';

/** By the `type` field. An `amount` of 0 means 32 for `lsr` and `asr`, and turns `ror` into `rrx`. */
export const SHIFTS = ['lsl', 'lsr', 'asr', 'ror'];
export const [LSL, LSR, ASR, ROR] = SHIFTS.keys();
const METHODS = ['shl', 'shr', 'sar', 'ror'] as const;

export interface Shifted {
  value: Value;
  /** The last bit shifted out, for those who set flags. Absent if C stays as it is. */
  carry?: () => Value;
}

export function decodeConstantOperand(core: Core, { imm, rotation }: Fields): Shifted {
  const value = core.word(imm);
  const repeats = core.thumb && imm >>> 16 === (imm & 0xffff);
  return rotation || (imm > 255 && !repeats) ? { value, carry: () => value.sign } : { value };
}

export function shiftByConstant(core: Core, { Rm, type = LSL, amount = 0 }: Fields): Shifted {
  const input = core.get(Rm);
  if (type === LSL && !amount) return { value: input };
  if (type === ROR && !amount) {
    return { value: Value.concat([input.extract(1, 31), core.read('c')]), carry: () => input.bit(0) };
  }
  const count = amount || 32;
  return { value: input[METHODS[type]](count), carry: () => input.bit(type === LSL ? 32 - count : count - 1) };
}

export function shiftByRegister(core: Core, { Rm, Rs, type }: Fields): Shifted {
  const [input, source] = [core.get(Rm), core.get(Rs)];
  const count = source.and(255);
  const shift = (by: Value): Value => {
    const within = input[METHODS[type]](by);
    return type === ROR ? within : by.ltU(32).select(within, type === ASR ? input.sar(31) : 0);
  };
  const carry = (): Value => count.eq(0).select(core.read('c'), shift(count.sub(1)).bit(type === LSL ? 31 : 0));
  return { value: shift(count).from(input[METHODS[type]](source).origin), carry };
}
