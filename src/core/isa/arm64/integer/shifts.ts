import type { Value } from '../../../machine/value.ts';
import type { Execution } from '../execution.ts';

/** In the order of the `shift` field. */
export const SHIFTS = ['shl', 'shr', 'sar', 'ror'] as const;

/** The operand `<Rm>{, <shift> #<amount>}`. */
export function readShiftedRegister({ get, f }: Execution): Value {
  return f.imm6 ? get('Rm')[SHIFTS[f.shift]](f.imm6) : get('Rm');
}
