// Where each architecture keeps its cumulative floating-point flags. The masks are also the values of C's FE_ macros.
import type { ExceptionModel } from '../machine/float/exceptions.ts';

/** MXCSR, and the x87 status word. */
export const X86_EXCEPTIONS: ExceptionModel = {
  invalid: 0x01,
  denormal: 0x02,
  divideByZero: 0x04,
  overflow: 0x08,
  underflow: 0x10,
  inexact: 0x20,
  roundedUp: 0,
  tininess: 'after-rounding',
  denormalWhen: 'used',
};

/** FPSR, and ARMv7's FPSCR. */
export const ARM_EXCEPTIONS: ExceptionModel = {
  invalid: 0x01,
  divideByZero: 0x02,
  overflow: 0x04,
  underflow: 0x08,
  inexact: 0x10,
  denormal: 0x80,
  roundedUp: 0,
  tininess: 'before-rounding',
  denormalWhen: 'flushed',
};

/** QC, the cumulative saturation flag of the same two registers. */
export const ARM_SATURATION_BIT = 27;
