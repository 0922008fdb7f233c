// What the floating-point and vector definitions have in common.
import { ARM_EXCEPTIONS, ARM_SATURATION_BIT } from '../../../abi/float-exceptions.ts';
import type { Control, Mode, Rounding, Status } from '../../../machine/float/index.ts';
import { Value } from '../../../machine/value.ts';
import type { Core } from '../core.ts';
import { registers } from '../registers.ts';

/** A register's width: an S, D or Q register. */
export type Width = 32 | 64 | 128;

export function readVector(core: Core, number: number, width: number): Value {
  if (width === 128) return Value.concat([core.read(`d${number}`), core.read(`d${number + 1}`)]);
  return core.read(`${width === 32 ? 's' : 'd'}${number}`);
}

export function writeVector(core: Core, number: number, value: Value): void {
  if (value.bits === 128) value.lanes(64).forEach((half, index) => core.write(`d${number + index}`, half));
  else core.write(`${value.bits === 32 ? 's' : 'd'}${number}`, value);
}

/** A register number has four bits in one place and a fifth in another: the lowest for S, the highest for D. */
export function splitRegisterField(field: string, width: Width): { four: string; one: string } {
  return width === 32 ? { four: `${field}@1:4`, one: field } : { four: `${field}:4`, one: `${field}@4` };
}

const ROUNDINGS: Rounding[] = ['nearest-even', 'up', 'down', 'toward-zero'];

/** By bits 25 to 22 of FPSCR: default NaN, flush to zero, and the rounding mode. */
function createModes(rounding?: Rounding): Mode[] {
  return Array.from({ length: 16 }, (_, bits) => ({
    rounding: rounding ?? ROUNDINGS[bits & 3],
    defaultNaN: 'positive',
    propagate: bits & 8 ? 'default' : 'signalling-first',
    flushToZero: (bits & 4) !== 0,
  }));
}

function getStatus({ builder }: Core): Status {
  return { model: ARM_EXCEPTIONS, signal: (flags) => builder.updateStatus(registers.get('fpscr_control'), flags) };
}

/** Sets FPSCR.QC if `isSaturated`. */
export function signalSaturation(core: Core, isSaturated: Value): void {
  getStatus(core).signal(isSaturated.zeroExtend(32).shl(ARM_SATURATION_BIT));
}

/** What FPSCR asks for, unless the instruction has a rounding of its own. */
export function getControl(core: Core, rounding?: Rounding): Control {
  return { field: core.read('fpscr_control').extract(22, 4), modes: createModes(rounding), status: getStatus(core) };
}

/** Vector arithmetic ignores the controls in FPSCR, but sets its flags. */
export function getStandardControl(core: Core, rounding: Rounding = 'nearest-even'): Control {
  return { rounding, defaultNaN: 'positive', propagate: 'default', flushToZero: true, status: getStatus(core) };
}
