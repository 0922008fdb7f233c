import type { ReferenceEntry, Syntax } from '../../syntax/syntax.ts';
import { ALWAYS, CONDITION_CODES } from '../fixed-width/conditions.ts';
import { FORMS } from './assembler/mnemonics.ts';
import { SYNONYMS } from './assembler/older-spellings.ts';
import { Reader } from './assembler/reader.ts';
import { describe, INSTRUCTIONS } from './assembler/table.ts';
import type { InstructionDefinition } from './definition.ts';

/** Conditions are spelled out for `b` alone; on everything, they would make the list seventeen times as long. */
function mnemonics(): string[] {
  const branches = [...CONDITION_CODES].filter(([, code]) => code < ALWAYS).map(([name]) => `b${name}`);
  return [...FORMS.keys(), ...SYNONYMS.keys(), ...branches];
}

function listEntries({ spellings, encodings }: InstructionDefinition): ReferenceEntry[] {
  return [...Map.groupBy(spellings, ({ name }) => name)].map(([name, named]) => ({
    name,
    forms: [...new Set(named.map(describe))],
    encoding: encodings[0].text.split(';')[0].trim(),
  }));
}

export const syntax: Syntax = {
  comments: () => ['@'],
  wordSize: 4,
  alignsByBytes: () => false,
  habits: {
    ret: 'bx lr',
    call: 'bl label',
    jmp: 'b label',
    stp: 'push {r4, lr}',
    ldp: 'pop {r4, lr}',
    adrl: 'ldr r0, =label',
    xor: 'eor r0, r0, r1',
  },
  createReader: (options) => new Reader(options),
  mnemonics,
  reference: () => INSTRUCTIONS.flatMap(listEntries),
};
