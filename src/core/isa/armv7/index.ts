import type { Architecture, LoadOptions } from '../../machine/architecture.ts';
import type { Processor } from '../../machine/processor.ts';
import { BANKED_OPERANDS, MODES } from './banks.ts';
import { createBarePlatform, readCpsr } from './bare.ts';
import { BARE_METAL, IT_BITS, getMode, THUMB } from './context.ts';
import { Decoder } from './decoder.ts';
import { CPACR_FULL_ACCESS, FPEXC_EN } from './float-access.ts';
import { PRINTERS } from './printers.ts';
import { getBankedRegister, registers } from './registers.ts';
import { INTEGER_INSTRUCTIONS } from './instructions/integer.ts';
import { APSR_BITS } from './status.ts';

/** As a Cortex-A15 has it: everything off, and the reserved bits that read as one. */
const SCTLR_AT_RESET = 0xc50078n;

function reset(processor: Processor, platform: 'hosted' | 'bare'): void {
  processor.context = platform === 'bare' ? MODES.svc.code | BARE_METAL : MODES.usr.code;
  if (platform === 'hosted') return;
  for (const mask of 'aif') processor.set(mask, 1n);
  for (const control of ['sctlr', 'sctlr_ns']) processor.set(control, SCTLR_AT_RESET);
}

function enableFloatUnit(processor: Processor): void {
  processor.set('cpacr', BigInt(CPACR_FULL_ACCESS));
  processor.set('fpexc', BigInt(FPEXC_EN));
}

export async function load({ integerOnly }: LoadOptions = {}): Promise<Architecture> {
  const extra = integerOnly ? undefined : await import('./instructions/extension.ts');
  const decoder = new Decoder([...INTEGER_INSTRUCTIONS, ...(extra?.EXTENSION_INSTRUCTIONS ?? [])], {
    ...PRINTERS,
    ...extra?.EXTENSION_PRINTERS,
  });
  return {
    wordBits: 32,
    registers,
    dialects: ['unified'],
    pcName: 'pc',
    namedOperands: ['r15', 'apsr_nzcv', 'spsr', ...BANKED_OPERANDS.values()],
    stackPointer: 'sp',
    linkRegister: 'lr',
    threadPointer: 'tpidruro',
    instructionAlignment: 2,
    decode: (bytes, address, context) => decoder.decode(bytes, address, context),
    decodeFallback: extra?.decodeFallback,
    reset,
    enableFloatUnit,
    bank: (register, context) =>
      register.group === 'general' ? getBankedRegister(register.name, getMode(context)) : register,
    follow: (pointer, context) => ({
      address: Number(pointer & 0xfffffffen),
      context: (context & ~(THUMB | IT_BITS)) | (pointer & 1n ? THUMB : 0),
    }),
    modeOf: (context) => getMode(context).title,
    stateOf: (context) => (context & THUMB ? 'Thumb' : 'ARM'),
    composites: {
      cpsr: readCpsr,
      apsr: (processor) => readCpsr(processor) & BigInt(APSR_BITS),
      fpscr: (processor) => (processor.get('fpscr_nzcv') << 28n) | processor.get('fpscr_control'),
    },
    bare: createBarePlatform(decoder),
  };
}
