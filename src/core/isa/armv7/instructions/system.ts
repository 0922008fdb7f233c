// Status registers, modes, exceptions, hints and barriers.
import type { Value } from '../../../machine/value.ts';
import type { Fields } from '../../fixed-width/pattern.ts';
import { BANKED_OPERANDS, getBankedName, MODES, type ModeName } from '../banks.ts';
import { MODE_BITS } from '../context.ts';
import type { Core } from '../core.ts';
import { LR } from '../registers.ts';
import { formatBinary, defineInstruction, type Semantics, type InstructionDefinition } from '../definition.ts';
import { EXECUTION_BITS, readStatus, returnFromException, getSpsrName, writeStatus } from '../status.ts';

const SCR_SMC_DISABLED = 7;
const SCR_HVC_ENABLED = 8;

/** `bytes` has a bit for each byte of the register that is to change. */
function moveToStatus(core: Core, { saved, bytes }: Fields, value: Value): void {
  const mask = [0, 1, 2, 3].reduce((bits, byte) => ((bytes >> byte) & 1 ? bits | (255 << (8 * byte)) : bits), 0);
  if (!saved) return writeStatus(core, value, mask & ~EXECUTION_BITS);
  const name = getSpsrName(core);
  if (name) core.write(name, mask === -1 ? value : core.read(name).and(~mask).or(value.and(mask)));
}

/** A mode may not reach its own registers this way, nor those of a mode above it. */
function createBankedAccess(access: (core: Core, fields: Fields, name: string) => void): Semantics {
  return (core, fields) => {
    const [base, owner] = (BANKED_OPERANDS.get(fields.bank) ?? '').split('_');
    const name = getBankedName(base, MODES[owner as ModeName]);
    const { mode } = core;
    const isOwn = base !== 'elr' && getBankedName(base, mode) === name;
    const isAbove = owner === 'mon' ? !core.secure : owner === 'hyp' && mode !== MODES.mon && mode !== MODES.hyp;
    if (!core.privileged || isOwn || isAbove) core.refuse();
    else access(core, fields, name);
  };
}

const changeState: Semantics = (core, { imod, masks = 0, M, imm = 0 }) => {
  const interrupts = masks << 6;
  writeStatus(core, core.word((imod === 3 ? interrupts : 0) | imm), interrupts | (M ? MODE_BITS : 0));
};

function raiseSystemCall(core: Core, gate: string, immediate: number): void {
  core.builder.raise({ kind: 'system-call', gate, immediate });
}

const nothing: Semantics = () => undefined;

// `wfe` may wake for no reason, and here always does.
const HINTS = ['nop', 'yield', 'wfe', 'wfi', 'sev'].map((name, code) =>
  defineInstruction({
    syntax: name,
    arm: `cond:4 00110010 0000 11110000 ${formatBinary(code, 8)}`,
    thumb: [`10111111 ${formatBinary(code, 4)} 0000`, `1111001110101111 10000000 ${formatBinary(code, 8)}`],
    semantics: name === 'wfi' ? (core) => core.builder.raise({ kind: 'wait' }) : nothing,
  }),
);

const BARRIERS = Object.entries({ dsb: '0100 imm:4', dmb: '0101 imm:4', isb: '0110 1111 ; imm=15' }).map(
  ([name, opcode]) =>
    defineInstruction({
      syntax: [`${name} <option>`, `${name} ; imm=15`],
      arm: `1111 01010111 111111110000 ${opcode}`,
      thumb: `1111001110111111 10001111 ${opcode}`,
      semantics: nothing,
    }),
);

export const SYSTEM: InstructionDefinition[] = [
  ...HINTS,
  ...BARRIERS,
  defineInstruction({
    syntax: 'mrs <Rd>, <status>',
    arm: 'cond:4 00010 saved 00 1111 Rd:4 000000000000',
    thumb: '11110011111 saved 1111 1000 Rd:4 00000000',
    semantics(core, { Rd, saved }) {
      if (!saved) return core.set(Rd, readStatus(core));
      const name = getSpsrName(core);
      if (name) core.set(Rd, core.read(name));
    },
  }),
  defineInstruction({
    syntax: 'mrs <Rd>, <bank>',
    arm: 'cond:4 00010 bank@5 00 bank:4 Rd:4 001 bank@4 00000000',
    thumb: '11110011111 bank@5 bank:4 1000 Rd:4 001 bank@4 0000',
    semantics: createBankedAccess((core, { Rd }, name) => core.set(Rd, core.read(name))),
  }),
  defineInstruction({
    syntax: 'msr <statusBytes>, <Rn>',
    arm: 'cond:4 00010 saved 10 bytes:4 1111 00000000 Rn:4 ; bytes!=0',
    thumb: '11110011100 saved Rn:4 1000 bytes:4 00000000 ; bytes!=0',
    semantics: (core, fields) => moveToStatus(core, fields, core.get(fields.Rn)),
  }),
  defineInstruction({
    syntax: 'msr <statusBytes>, #<constant>{, <rotation>}',
    arm: 'cond:4 00110 saved 10 bytes:4 1111 rotated:12 ; bytes!=0',
    semantics: (core, fields) => moveToStatus(core, fields, core.word(fields.imm)),
  }),
  defineInstruction({
    syntax: 'msr <bank>, <Rn>',
    arm: 'cond:4 00010 bank@5 10 bank:4 1111 001 bank@4 0000 Rn:4',
    thumb: '11110011100 bank@5 Rn:4 1000 bank:4 001 bank@4 0000',
    semantics: createBankedAccess((core, { Rn }, name) => core.write(name, core.get(Rn))),
  }),
  defineInstruction({
    syntax: [
      ...['cpsie', 'cpsid'].flatMap((name, disables) => [
        `${name} <masks> ; imod=${2 + disables} M=0 imm=0`,
        `${name} <masks>, #<imm> ; imod=${2 + disables} M=1`,
      ]),
      'cps #<imm> ; imod=0 M=1 masks=0',
    ],
    arm: '1111 00010000 imod:2 M 0 0000000 masks:3 0 imm:5',
    thumb: ['10110110 01 imod:2 0 masks:3 ; cond=14', '1111001110101111 10000 imod:2 M masks:3 imm:5 ; cond=14'],
    semantics: changeState,
  }),
  defineInstruction({
    syntax: 'svc #<imm>',
    arm: 'cond:4 1111 imm:24',
    thumb: '11011111 imm:8',
    semantics: (core, { imm }) => raiseSystemCall(core, 'svc', imm),
  }),
  defineInstruction({
    syntax: 'smc #<imm>',
    arm: 'cond:4 00010110 000000000000 0111 imm:4',
    thumb: '111101111111 imm:4 1000000000000000',
    semantics(core, { imm }) {
      if (!core.privileged) return core.refuse();
      const disabled = core.read('scr').bit(SCR_SMC_DISABLED).and(Number(!core.secure));
      core.refuse(disabled);
      core.builder.onlyIf(disabled.not());
      raiseSystemCall(core, 'smc', imm);
    },
  }),
  defineInstruction({
    syntax: 'hvc #<imm>',
    arm: '1110 00010100 imm:12 0111 imm:4',
    thumb: '111101111110 imm:4 1000 imm:12 ; cond=14',
    semantics(core, { imm }) {
      if (!core.privileged || core.secure) return core.refuse();
      const enabled = core.read('scr').bit(SCR_HVC_ENABLED);
      core.refuse(enabled.not());
      core.builder.onlyIf(enabled);
      raiseSystemCall(core, 'hvc', imm);
    },
  }),
  defineInstruction({
    syntax: 'eret',
    arm: 'cond:4 00010110 000000000000 0110 1110',
    thumb: '1111001111011110 1000111100000000',
    semantics: (core) => returnFromException(core, core.mode === MODES.hyp ? core.read('elr_hyp') : core.get(LR)),
  }),
  defineInstruction({
    syntax: 'bkpt {#<imm>}',
    arm: '1110 00010010 imm:12 0111 imm:4',
    thumb: '10111110 imm:8',
    semantics: (core) => core.builder.raise({ kind: 'breakpoint' }),
  }),
  defineInstruction({
    syntax: 'udf {#<imm>}',
    arm: '1110 01111111 imm:12 1111 imm:4',
    thumb: ['11011110 imm:8', '111101111111 imm:4 1010 imm:12'],
    semantics: (core) => core.builder.raise({ kind: 'undefined-instruction' }),
  }),
];
