import type { ReferenceEntry, Syntax } from '../../syntax/syntax.ts';
import { registerNames } from './assembler/operands.ts';
import { PREFIXES } from './assembler/prefixes.ts';
import { Reader } from './assembler/reader.ts';
import { COMPARISONS, WAITING } from './assembler/shorthands.ts';
import { describeForm, listSpellings } from './assembler/spellings.ts';
import type { InstructionDefinition, WordBits } from './definition.ts';
import { INSTRUCTIONS } from './instructions/all.ts';

function referenceEntry(definition: InstructionDefinition): ReferenceEntry {
  const encoding = definition.encoding.replace(/\b([odfi]|only)\d+ /g, '');
  return { name: definition.name, forms: [describeForm(definition, definition.mnemonic, true)], encoding };
}

export function createSyntax(wordBits: WordBits): Syntax {
  const definitions = INSTRUCTIONS.filter((definition) => definition.sizes[wordBits].length > 0);
  const [att, intel] = [false, true].map((isIntel) => listSpellings(definitions, wordBits, isIntel));
  const vocabulary = { wordBits, registers: registerNames(wordBits), att, intel };
  return {
    comments: () => ['#'],
    wordSize: 2,
    shortensGlobalBranches: true,
    alignsByBytes: (target) => target.system !== 'apple',
    habits:
      wordBits === 64
        ? { pushl: 'pushq %rbp', popl: 'popq %rbp', bl: 'call label' }
        : { pushq: 'pushl %ebp', popq: 'popl %ebp', bl: 'call label' },
    createReader: (options) => new Reader(vocabulary, options),
    mnemonics: () => [
      ...new Set([...att.keys(), ...intel.keys(), ...COMPARISONS.keys(), ...WAITING, ...PREFIXES.keys()]),
    ],
    reference: () => definitions.map(referenceEntry),
  };
}
