import {
  defineLiteralLoad,
  load,
  definePairTransfers,
  defineSingleTransfers,
  store,
  type Transfer,
} from '../integer/addressing.ts';
import { SIZE_LETTERS } from '../registers.ts';
import { formatBinary, type InstructionDefinition } from '../definition.ts';
import { defineInstruction } from './operands.ts';

export const FLOAT_MEMORY_INSTRUCTIONS: readonly InstructionDefinition[] = Array.from(
  SIZE_LETTERS.toUpperCase(),
).flatMap((letter, scale) => {
  const transfer = (name: string): Transfer => ({
    name,
    registers: [`<${letter}t>`],
    scale,
    move: name.startsWith('st') ? store : load(),
  });
  const singles = ['str', 'ldr'].flatMap((name, L) =>
    defineSingleTransfers(
      defineInstruction,
      `${formatBinary(scale & 3, 2)} 111 1 0? ${scale >> 2} ${L}`,
      transfer(name),
    ),
  );
  if (scale < 2) return singles;
  const opc = formatBinary(scale - 2, 2);
  return [
    ...singles,
    ...['stp', 'ldp'].flatMap((name) => definePairTransfers(defineInstruction, `${opc} 101 1`, transfer(name))),
    defineLiteralLoad(defineInstruction, `${opc} 011 1`, transfer('ldr')),
  ];
});
