import type { ArchitectureName } from './targets.ts';
import { ARM_EXCEPTIONS, X86_EXCEPTIONS } from './float-exceptions.ts';
import type { ExceptionModel } from '../machine/float/exceptions.ts';

/** What a C library must know of an architecture, beyond its calling convention. */
export interface Runtime {
  /** Without one, a call pushes the return address. */
  linkRegister?: string;
  /** Where Linux keeps the stack canary, from the thread pointer, if not in a variable. */
  canaryOffset?: number;
  /** Holds the size of the frame when a stack probe is called. */
  probeSize?: string;
  /** The format of a `long double` that is wider than a `double`. */
  extendedBits: 80 | 128;
  defaultNaN: 'positive' | 'negative';
  /** Where the exception flags accumulate. `float` and `double` use the first register. */
  floatStatus: { model: ExceptionModel; registers: string[]; extendedRegister: string };
}

const X86 = { extendedBits: 80, defaultNaN: 'negative' } as const;
const ARM = { extendedBits: 128, defaultNaN: 'positive' } as const;

function getX86Status(...registers: string[]): Runtime['floatStatus'] {
  return { model: X86_EXCEPTIONS, registers, extendedRegister: 'fstat' };
}

function getArmStatus(register: string): Runtime['floatStatus'] {
  return { model: ARM_EXCEPTIONS, registers: [register], extendedRegister: register };
}

export const RUNTIMES: Readonly<Record<ArchitectureName, Runtime>> = {
  'x86-64': { ...X86, canaryOffset: 0x28, probeSize: 'rax', floatStatus: getX86Status('mxcsr', 'fstat') },
  i386: { ...X86, canaryOffset: 0x14, probeSize: 'eax', floatStatus: getX86Status('fstat', 'mxcsr') },
  arm64: { ...ARM, linkRegister: 'x30', probeSize: 'x9', floatStatus: getArmStatus('fpsr') },
  armv7: { ...ARM, linkRegister: 'lr', floatStatus: getArmStatus('fpscr_control') },
};
