import type { Syntax } from '../../syntax/syntax.ts';
import { Reader } from './assembler/reader.ts';
import { describe, SPELLINGS } from './assembler/spellings.ts';
import { INSTRUCTIONS } from './table.ts';

export const syntax: Syntax = {
  comments: (target) => (target.system === 'apple' ? [';'] : []),
  wordSize: 4,
  alignsByBytes: () => false,
  habits: {
    push: 'stp x29, x30, [sp, #-16]!',
    pop: 'ldp x29, x30, [sp], #16',
    bx: 'br x0',
    blx: 'blr x0',
    call: 'bl label',
    jmp: 'b label',
    swi: 'svc #0',
    xor: 'eor x0, x0, x1',
  },
  createReader: (options) => new Reader(options),
  mnemonics: () => [...SPELLINGS.keys()],
  reference: () =>
    INSTRUCTIONS.map(({ name, forms, encoding }) => ({
      name,
      forms: [...new Set(forms.filter((form) => !form.lastResort).map(describe))],
      encoding,
    })),
};
