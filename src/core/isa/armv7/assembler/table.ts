import { Decoder } from '../decoder.ts';
import { PRINTERS } from '../printers.ts';
import type { InstructionDefinition, SyntaxForm } from '../definition.ts';
import { EXTENSION_PRINTERS, EXTENSION_INSTRUCTIONS } from '../instructions/extension.ts';
import { INTEGER_INSTRUCTIONS } from '../instructions/integer.ts';

export const INSTRUCTIONS: readonly InstructionDefinition[] = [...INTEGER_INSTRUCTIONS, ...EXTENSION_INSTRUCTIONS];
export const DECODER = new Decoder(INSTRUCTIONS, { ...PRINTERS, ...EXTENSION_PRINTERS });

/** The definition that has a spelling with this name and, if one is given, this operand. */
export function findDefinition(name: string, operand?: string): InstructionDefinition {
  const found = INSTRUCTIONS.find(({ spellings }) =>
    spellings.some((spelling) => spelling.name === name && (!operand || spelling.operands.includes(operand))),
  );
  if (!found) throw new Error(`No row is spelled ${name}`);
  return found;
}

/** What a manual calls the operands whose names here would say little to a reader. */
const SHOWN: Partial<Record<string, string>> = {
  S: '{s}',
  pattern: '{t|e}…',
  constant: 'imm',
  immPlusOne: 'imm',
  widthToMsb: 'width',
  turn: 'rotation',
  type: 'shift',
  index: '±Rm',
  writeback: '{!}',
  caret: '{^}',
  list: '{registers}',
  stacked: '{registers}',
  single: '{registers}',
  otherLabel: 'label',
  literal: 'label',
  nearby: 'label',
  pooled: 'value',
  pooledf32: 'bits',
  pooledf64: 'bits',
  first: 'cond',
  hintZero: '{0}',
  status: 'cpsr|spsr',
  statusBytes: 'cpsr_fields|spsr_fields',
  bank: 'banked_register',
  masks: '{a}{i}{f}',
  coprocessor: 'p15',
  absentCoprocessor: 'p0…p7',
  singles: '{Sd, …}',
  doubles: '{Dd, …}',
  vectors: '{Dd, …}',
  table: '{Dn, …}',
  oneLane: '{Dd[lane]}',
  allLanes: '{Dd[], …}',
  align: '{:align}',
  float: 'float',
  splat: 'imm',
  overOnes: 'imm',
  zero: '0',
  floatSystem: 'fpscr|fpexc',
  byteMask: 'imm',
  rightShift: 'imm',
  fraction: 'fbits',
  element: 'imm',
};

export function describe({ name, suffix, types, template }: SyntaxForm): string {
  const written = `${name}${suffix ? `<${suffix}>` : ''}${types} ${template}`.replace('{, <rotation>}', '');
  return written.replace(/<(\w+)>/g, (_, operand: string) => SHOWN[operand] ?? operand).trim();
}
