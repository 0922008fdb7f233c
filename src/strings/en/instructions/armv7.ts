import { describeBanked } from '../../shared/modes.ts';
import { extensionInstructions } from './armv7/extension.ts';
import { integerInstructions } from './armv7/integer.ts';
import { mediaInstructions } from './armv7/media.ts';
import type { Descriptions } from '../../shared/descriptions.ts';

export const instructions: Descriptions = { ...integerInstructions, ...mediaInstructions, ...extensionInstructions };

export const REGISTER_ROLES = {
  r11: 'frame pointer in ARM code',
  r12: 'scratch register that a linker may use',
  sp: 'stack pointer',
  lr: 'link register',
  pc: 'program counter',
  n: 'negative flag',
  z: 'zero flag',
  c: 'carry flag',
  v: 'overflow flag',
  q: 'saturation flag',
  ge: 'greater-or-equal flags, one for each byte',
  a: 'mask for asynchronous aborts',
  i: 'IRQ mask',
  f: 'FIQ mask',
  cpsr: 'current program status',
  apsr: 'the flags of the program status',
  spsr: 'saved program status',
  elr: 'exception return address',
  fpscr: 'floating-point status and control',
  fpscr_nzcv: 'floating-point comparison flags',
  fpscr_control: 'floating-point control',
  fpexc: 'floating-point enable',
  sctlr: 'system control',
  hsctlr: 'system control for Hyp mode',
  cpacr: 'coprocessor access control',
  nsacr: 'non-secure access control',
  scr: 'secure configuration',
  vbar: 'address of the vector table',
  mvbar: 'address of Monitor mode’s vector table',
  hvbar: 'address of Hyp mode’s vector table',
  hsr: 'cause of the last exception to Hyp mode',
  hpfar: 'guest physical address of the last abort to Hyp mode',
  dfsr: 'cause of the last data abort',
  dfar: 'address of the last data abort',
  ifsr: 'cause of the last prefetch abort',
  ifar: 'address of the last prefetch abort',
  tpidruro: 'thread pointer',
  tpidrurw: 'thread register that User mode may write',
  tpidrprw: 'thread register for privileged code',
  exclusive: 'whether an exclusive load holds a reservation',
  exclusive_address: 'address reserved by an exclusive load',
};

const REGISTERS = new Map(Object.entries(REGISTER_ROLES));

export function describeRegister(name: string): string | undefined {
  return describeBanked(name, REGISTERS, {
    banked: (mode, base, role) => `${mode} mode’s ${role ?? `own ${base}`}`,
    nonSecure: (role) => `${role}, in the non-secure world`,
  });
}
