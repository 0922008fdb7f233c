// Why a statement that fits no form is wrong, where more can be said than that.
import { reject, rejectIfListed, type Families } from '../../../syntax/problem.ts';
import type { Cursor, Token } from '../../../syntax/syntax.ts';
import { isRegisterName } from './operand-reader.ts';

/** Real instructions that the table leaves out. */
const MNEMONICS: Families = {
  'fixed-point': /^([su]q(r?shl|shlu|r?shru?n|r?dm\w+|abs|neg)|[su]rshl|r(add|sub)hn|suqadd|usqadd)2?$/,
  estimation: /^([fu]r(ecp|sqrt)[esx]|fmulx|fcvtxn2?)$/,
  cryptography: /^(aes\w+|sha\d\w+|sm[34]\w+|pmull?2?|rax1|xar)$/,
  'after-armv8.1':
    /^((s|u|us|su|bf)(dot|mmla)|bf(cvt|mla)\w*|fcadd|fcmla|fml[as]l2?|fjcvtzs|frint(32|64)[xz]|ldra[ab]|cfinv|rmif|setf\d+|sb)$/,
  tagging: /^(irg|gmi|addg|subg|subps?|ldgm?|stz?2?g[mp]?)$/,
  system: /^(eret\w*|hvc|smc|hlt|sysl?|tlbi|at|dcps\d|drps)$/,
  SVE: /^(ptrue|pfalse|while\w+|(cnt|inc|dec)[bhwd]|(ld|st)[1-4]r?s?[bhwd]|addvl|rdvl|movprfx|index|sel)$/,
};

/** Operands that give a known mnemonic a meaning that the table leaves out. */
const OPERANDS: Families = {
  SVE: /^[zp]\d+(\.\w)?$/,
  system: /^(\w+_el[0-3]|daif\w*|currentel|spsel)$/,
};

export function rejectMnemonic(mnemonic: string, token: Token): never {
  rejectIfListed(MNEMONICS, mnemonic, token.column);
  return reject({ kind: 'unknown-instruction', mnemonic: token.text }, token.column);
}

/** Looks through the rest of the statement for an operand that is to blame, such as `x31`, or `r0` from 32-bit ARM. */
export function rejectStrangeOperand(cursor: Cursor, mnemonic: string): void {
  while (!cursor.atEnd) {
    const token = cursor.next();
    const { word, text, column } = token;
    if (word !== 'tpidr_el0') rejectIfListed(OPERANDS, text, column);
    if (/^f(?!cvt[ln]?2?$)|cvtf$/.test(mnemonic) && /^h\d+$|\.\d*h$/.test(word)) {
      reject({ kind: 'unsupported-instruction', name: `${mnemonic} ${text}`, family: 'half-precision' }, column);
    }
    if (/^[rwxbhsdqv]\d+$/.test(word) && !isRegisterName(word))
      reject({ kind: 'unknown-register', name: text }, column);
  }
}
