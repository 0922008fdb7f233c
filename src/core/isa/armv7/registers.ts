import { RegisterFile, type Register } from '../../machine/registers.ts';
import { getBankedName, CORE_REGISTERS, CPSR_FIELDS, MODES, type Mode } from './banks.ts';

export const FP = 11;
export const SP = 13;
export const LR = 14;
export const PC = 15;

/** Every name of a core register, with its number. */
export const REGISTER_NUMBERS: ReadonlyMap<string, number> = new Map([
  ...CORE_REGISTERS.map((name, number) => [name, number] as const),
  ...'a1 a2 a3 a4 v1 v2 v3 v4 v5 v6 v7 v8 ip r13 r14 r15'.split(' ').map((name, number) => [name, number] as const),
  ['sb', 9],
  ['sl', 10],
  ['fp', FP],
]);

/** The CP15 registers that the secure and the non-secure world each have a copy of. */
const PER_WORLD = ['sctlr', 'vbar', 'dfsr', 'ifsr', 'dfar', 'ifar', 'tpidrurw', 'tpidruro', 'tpidrprw'];
const OTHER_SYSTEM = 'scr mvbar hvbar hsctlr hsr hpfar cpacr nsacr fpexc exclusive_address'.split(' ');

export const registers = new RegisterFile();

for (const name of CORE_REGISTERS.slice(0, PC)) registers.add(name, 32, 'general');
for (const [name, number] of REGISTER_NUMBERS) if (number < PC) registers.alias(name, registers.physical[number]);
for (const name of 'nzcvq') registers.add(name, 1, 'flag');
for (let number = 0; number < 32; number++) {
  const whole = registers.add(`d${number}`, 64, 'float');
  if (number < 16) for (const half of [0, 1]) registers.part(`s${2 * number + half}`, whole, 32, { offset: 32 * half });
}
// Apart from the rest of FPSCR, so that arithmetic does not seem to depend on the last comparison.
registers.add('fpscr_nzcv', 4, 'system');
registers.add('fpscr_control', 28, 'system');
registers.add('ge', 4, 'system');
for (const name of ['a', 'i', 'f', 'exclusive']) registers.add(name, 1, 'system');
for (const mode of Object.values(MODES)) {
  for (const name of mode.banked) {
    registers.add(getBankedName(name, mode), 32, REGISTER_NUMBERS.has(name) ? 'general' : 'system');
  }
}
for (const name of [...PER_WORLD, ...PER_WORLD.map((shared) => `${shared}_ns`), ...OTHER_SYSTEM]) {
  registers.add(name, 32, 'system');
}

/** The fields of the CPSR that are kept as registers; the rest is in the context word. */
export const STATUS_REGISTERS = CPSR_FIELDS.filter(({ name }) => registers.find(name));

export function getBankedRegister(name: string, mode: Mode): Register {
  return registers.get(getBankedName(name, mode));
}

export function getSecurityBankedName(name: string, secure: boolean): string {
  return secure || !PER_WORLD.includes(name) ? name : `${name}_ns`;
}
