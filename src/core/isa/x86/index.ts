import type { Architecture, LoadOptions } from '../../machine/architecture.ts';
import { createDecoder } from './decode.ts';
import { Execution } from './execution.ts';
import { format } from './format.ts';
import { composeFlags, createRegisters, getGeneralName, INITIAL_FCTRL, INITIAL_MXCSR, SP } from './registers.ts';
import type { WordBits } from './definition.ts';
import { INTEGER_INSTRUCTIONS } from './instructions/integer.ts';

export async function load(wordBits: WordBits, options: LoadOptions = {}): Promise<Architecture> {
  const definitions = options.integerOnly ? INTEGER_INSTRUCTIONS : (await import('./instructions/all.ts')).INSTRUCTIONS;
  const decode = createDecoder(definitions, wordBits);
  const registers = createRegisters(wordBits);
  const is64 = wordBits === 64;
  return {
    wordBits,
    registers,
    dialects: ['att', 'intel'],
    pcName: is64 ? 'rip' : 'eip',
    stackPointer: getGeneralName(SP, wordBits),
    threadPointer: is64 ? 'fs_base' : 'gs_base',
    instructionAlignment: 1,
    composites: { [is64 ? 'rflags' : 'eflags']: composeFlags },
    reset(processor) {
      processor.set('fctrl', BigInt(INITIAL_FCTRL));
      processor.set('mxcsr', BigInt(INITIAL_MXCSR));
    },
    decode(bytes, address) {
      const instruction = decode(bytes, address);
      return (
        instruction && {
          length: instruction.length,
          name: instruction.definition.name,
          text: (dialect) => format(instruction, dialect),
          lower: (b) => new Execution(b, instruction, registers).run(),
        }
      );
    },
  };
}
