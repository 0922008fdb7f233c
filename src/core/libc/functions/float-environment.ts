// The cumulative floating-point exception flags, as library functions set them and <fenv.h> reads them.
import type { Call } from '../call.ts';
import type { Definitions } from '../definition.ts';
import type { Environment } from '../environment.ts';

/** Sets flags in the status register of the unit that computes with `type`. */
export function signalExceptions({ processor, runtime }: Call, type: string, exceptions: number): void {
  if (exceptions === 0) return;
  const name = type === 'ldouble' ? runtime.floatStatus.extendedRegister : runtime.floatStatus.registers[0];
  processor.set(name, processor.get(name) | BigInt(exceptions));
}

/** None on Windows, where the toolchains disagree on the values of the FE_ macros. */
export function createFenvFunctions({ target, runtime }: Environment): Definitions {
  if (target.system === 'windows') return {};
  const { registers, model } = runtime.floatStatus;
  const standardMask = model.invalid | model.divideByZero | model.overflow | model.underflow | model.inexact;
  const allExceptions = BigInt(standardMask | (target.system === 'apple' ? model.denormal : 0));
  return {
    'int fetestexcept(int)': ({ processor }, mask) =>
      registers.reduce((flags, name) => flags | processor.get(name), 0n) & mask & allExceptions,
    'int feclearexcept(int)': ({ processor }, mask) => {
      for (const name of registers) processor.set(name, processor.get(name) & ~(mask & allExceptions));
      return 0;
    },
  };
}
