import type { IrBuilder } from '../../../machine/ir-builder.ts';
import type { Value } from '../../../machine/value.ts';
import { evaluateCondition, write } from '../execution.ts';
import type { InstructionDefinition } from '../definition.ts';
import { defineInstruction } from './operands.ts';

export function branchWithLink(builder: IrBuilder, target: Value | number): void {
  write(builder, 'x30', builder.next);
  builder.call(target);
}

export const BRANCH_INSTRUCTIONS: readonly InstructionDefinition[] = [
  defineInstruction('b', '0 00101 imm26:26', '<label26>', ({ builder, number }) => builder.jump(number('label26'))),
  defineInstruction('bl', '1 00101 imm26:26', '<label26>', ({ builder, number }) =>
    branchWithLink(builder, number('label26')),
  ),
  defineInstruction('b.cond', '01010100 imm19:19 0 cond:4', ['b.<cond> <label19>', '~b<cond> <label19>'], (x) =>
    x.builder.jump(x.number('label19'), evaluateCondition(x)),
  ),
  ...['cbz', 'cbnz'].map((name, op) =>
    defineInstruction(name, `sf 011010 ${op} imm19:19 Rt:5`, '<Rt>, <label19>', ({ builder, get, number }) =>
      builder.jump(number('label19'), op ? get('Rt').ne(0) : get('Rt').eq(0)),
    ),
  ),
  ...['tbz', 'tbnz'].map((name, op) =>
    defineInstruction(
      name,
      `b5 011011 ${op} b40:5 imm14:14 Rt:5`,
      ['<Wt>, #<bit>, <label14> | b5=0', ['<Xt>, #<bit>, <label14>', (f) => f.b5]],
      ({ builder, get, number }) => builder.jump(number('label14'), get('Rt').bit(number('bit')).eq(op)),
    ),
  ),
  defineInstruction('br', '1101011 0000 11111 000000 Rn:5 00000', '<Xn>', ({ builder, get }) =>
    builder.jump(get('Rn')),
  ),
  defineInstruction('blr', '1101011 0001 11111 000000 Rn:5 00000', '<Xn>', ({ builder, get }) =>
    branchWithLink(builder, get('Rn')),
  ),
  defineInstruction('ret', '1101011 0010 11111 000000 Rn:5 00000', ['| Rn=30', '<Xn>'], ({ builder, get }) =>
    builder.return(get('Rn')),
  ),
];
