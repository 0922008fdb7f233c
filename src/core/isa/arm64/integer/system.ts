// Exceptions, hints, barriers, and the system registers that a program may use.
import type { IrBuilder } from '../../../machine/ir-builder.ts';
import { Value } from '../../../machine/value.ts';
import { read, setFlags, write } from '../execution.ts';
import { FLAGS } from '../registers.ts';
import { formatBinary, type InstructionDefinition } from '../definition.ts';
import { defineInstruction } from './operands.ts';

const SYSTEM = '1101010100';

export function getHintEncoding(number: number): string {
  return `${SYSTEM} 0 00 011 0010 ${formatBinary(number, 7)} 11111`;
}

const nothing = (): void => undefined;

/** Of FPCR's controls only the rounding mode is modelled, so a program that sets another is stopped. */
function setFloatControl(builder: IrBuilder, value: Value): void {
  builder.raise({ kind: 'unsupported', name: 'fpcr.AHP, fpcr.DN, fpcr.FZ' }, value.and(0x07000000).ne(0));
  write(builder, 'fpcr', value.resize(32).and(0x00c00000));
}

function defineSystemRegister(
  name: string,
  encoding: string,
  put: (builder: IrBuilder, value: Value) => void,
  take = (builder: IrBuilder): Value => read(builder, name),
): InstructionDefinition[] {
  return [
    defineInstruction('mrs', `${SYSTEM} 1 11 011 ${encoding} Rt:5`, `<Xt>, ${name}`, ({ builder, set }) =>
      set('Rt', take(builder).zeroExtend(64)),
    ),
    defineInstruction('msr', `${SYSTEM} 0 11 011 ${encoding} Rt:5`, `msr ${name}, <Xt>`, ({ builder, get }) =>
      put(builder, get('Rt')),
    ),
  ];
}

export const SYSTEM_INSTRUCTIONS: readonly InstructionDefinition[] = [
  defineInstruction('svc', '11010100 000 imm16:16 000 01', '#<imm16>', ({ builder, f }) =>
    builder.raise({ kind: 'system-call', gate: 'svc', immediate: f.imm16 }),
  ),
  defineInstruction('brk', '11010100 001 imm16:16 000 00', '#<imm16>', ({ builder }) =>
    builder.raise({ kind: 'breakpoint' }),
  ),
  defineInstruction('udf', '0000000000000000 imm16:16', '#<imm16>', ({ builder }) =>
    builder.raise({ kind: 'undefined-instruction' }),
  ),
  ...defineSystemRegister(
    'nzcv',
    '0100 0010 000',
    (b, value) => setFlags(b, value.extract(28, 4).lanes(1).reverse()),
    (b) => Value.concat([b.constant(28, 0), ...FLAGS.map((flag) => read(b, flag)).reverse()]),
  ),
  ...defineSystemRegister('fpcr', '0100 0100 000', setFloatControl),
  ...defineSystemRegister('fpsr', '0100 0100 001', (b, value) => write(b, 'fpsr', value.resize(32).and(0xf800009f))),
  ...defineSystemRegister('tpidr_el0', '1101 0000 010', (b, value) => write(b, 'tpidr_el0', value)),
  defineInstruction(
    'dsb',
    `${SYSTEM} 0 00 011 0011 CRm:4 100 11111`,
    ['ssbb | CRm=0', 'pssbb | CRm=4', '<barrier>', '#<CRm>'],
    nothing,
  ),
  defineInstruction('dmb', `${SYSTEM} 0 00 011 0011 CRm:4 101 11111`, ['<barrier>', '#<CRm>'], nothing),
  defineInstruction(
    'isb',
    `${SYSTEM} 0 00 011 0011 CRm:4 110 11111`,
    ['| CRm=15', '#<CRm>', '~isb sy | CRm=15'],
    nothing,
  ),
  // Code that writes code uses these two. There are no caches for them to act on.
  defineInstruction('dc', `${SYSTEM} 0 01 011 0111 1011 001 Rt:5`, 'dc cvau, <Xt>', nothing),
  defineInstruction('ic', `${SYSTEM} 0 01 011 0111 0101 001 Rt:5`, 'ic ivau, <Xt>', nothing),
  ...Object.entries({ nop: 0, yield: 1, wfe: 2, wfi: 3, sev: 4, sevl: 5, csdb: 20 }).map(([name, number]) =>
    defineInstruction(name, getHintEncoding(number), '', nothing),
  ),
  defineInstruction('bti', `${SYSTEM} 0 00 011 0010 0100 targets:2 0 11111`, ['| targets=0', '<targets>'], nothing),
  defineInstruction('hint', `${SYSTEM} 0 00 011 0010 imm7:7 11111`, '#<imm7>', nothing),
];
