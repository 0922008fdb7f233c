import { formatBinary, type InstructionDefinition } from '../definition.ts';
import {
  checkAlignment,
  defineLiteralLoad,
  load,
  defineUnscaledTransfer,
  definePairTransfers,
  defineSingleTransfers,
  store,
  type Transfer,
} from './addressing.ts';
import { defineInstruction } from './operands.ts';

function transfer(name: string, register: 'W' | 'X', scale: number): Transfer {
  return { name, registers: [`<${register}t>`], scale, move: name.startsWith('st') ? store : load(name.includes('s')) };
}

function single(name: string, register: 'W' | 'X', size: number, opc: string): InstructionDefinition[] {
  const top = formatBinary(size, 2);
  const access = transfer(name, register, size);
  const move: Transfer['move'] = (x, address, field) => access.move(x, checkAlignment(x, address, 1 << size), field);
  const [verb, suffix] = [name.slice(0, 2), name.slice(3)];
  const unprivileged = `${verb}tr`;
  const ordered = verb === 'ld' ? 'ldapur' : 'stlur';
  return [
    ...defineSingleTransfers(defineInstruction, `${top} 111 0 0? ${opc}`, access),
    defineUnscaledTransfer(
      defineInstruction,
      unprivileged,
      `${top} 111 0 00 ${opc} 0 imm9:9 10`,
      unprivileged + suffix,
      access,
    ),
    defineUnscaledTransfer(defineInstruction, ordered, `${top} 011 0 01 ${opc} 0 imm9:9 00`, ordered + suffix, {
      ...access,
      move,
    }),
  ];
}

/** A prefetch only advises the cache, and never faults. */
const PREFETCH: Transfer = { name: 'prfm', registers: ['<prefetch>', '#<operation>'], scale: 3, move: () => undefined };

export const MEMORY_INSTRUCTIONS: readonly InstructionDefinition[] = [
  ...single('str', 'X', 3, '00'),
  ...single('ldr', 'X', 3, '01'),
  ...single('str', 'W', 2, '00'),
  ...single('ldr', 'W', 2, '01'),
  ...single('ldrsw', 'X', 2, '10'),
  ...['b', 'h'].flatMap((letter, size) => [
    ...single(`str${letter}`, 'W', size, '00'),
    ...single(`ldr${letter}`, 'W', size, '01'),
    ...single(`ldrs${letter}`, 'X', size, '10'),
    ...single(`ldrs${letter}`, 'W', size, '11'),
  ]),
  ...defineSingleTransfers(defineInstruction, '11 111 0 0? 10', PREFETCH),
  ...['stp', 'ldp'].flatMap((name) => [
    ...definePairTransfers(defineInstruction, '10 101 0', transfer(name, 'X', 3)),
    ...definePairTransfers(defineInstruction, '00 101 0', transfer(name, 'W', 2)),
  ]),
  ...definePairTransfers(defineInstruction, '01 101 0', transfer('ldpsw', 'X', 2)),
  defineLiteralLoad(defineInstruction, '00 011 0', transfer('ldr', 'W', 2)),
  defineLiteralLoad(defineInstruction, '01 011 0', transfer('ldr', 'X', 3)),
  defineLiteralLoad(defineInstruction, '10 011 0', transfer('ldrsw', 'X', 2)),
  defineLiteralLoad(defineInstruction, '11 011 0', PREFETCH),
];
