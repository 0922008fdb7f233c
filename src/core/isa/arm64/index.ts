import type { Architecture, Decoded, LoadOptions } from '../../machine/architecture.ts';
import { DIALECTS, disassemble } from './disassemble.ts';
import { execute } from './execution.ts';
import { ADDRESS_BITS } from './integer/authentication.ts';
import { INTEGER_INSTRUCTIONS } from './integer/index.ts';
import { FLAGS, registers } from './registers.ts';
import { findDefinition, type InstructionDefinition } from './definition.ts';

function decode(
  definitions: readonly InstructionDefinition[],
  bytes: Uint8Array,
  address: number,
): Decoded | undefined {
  const match = findDefinition(definitions, bytes);
  if (!match) return undefined;
  const { definition, f, forms } = match;
  return {
    length: 4,
    name: definition.name,
    text: (dialect) => disassemble(definition, forms[0], f, address, dialect),
    lower: (b) => execute(definition, forms[forms.length - 1], f, b),
  };
}

export async function load({ integerOnly }: LoadOptions): Promise<Architecture> {
  const definitions = integerOnly ? INTEGER_INSTRUCTIONS : (await import('./table.ts')).INSTRUCTIONS;
  return {
    wordBits: 64,
    registers,
    dialects: DIALECTS,
    pcName: 'pc',
    namedOperands: ['xzr', 'wzr'],
    stackPointer: 'sp',
    linkRegister: 'x30',
    threadPointer: 'tpidr_el0',
    instructionAlignment: 4,
    decode: (bytes, address) => decode(definitions, bytes, address),
    follow: (pointer, context) => ({ address: Number(BigInt.asUintN(ADDRESS_BITS, pointer)), context }),
    composites: { nzcv: (processor) => FLAGS.reduce((bits, flag) => (bits << 1n) | processor.get(flag), 0n) << 28n },
  };
}
