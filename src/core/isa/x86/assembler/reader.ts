import { reject } from '../../../syntax/problem.ts';
import type { Cursor, Encode, InstructionReader, ReaderOptions } from '../../../syntax/syntax.ts';
import { orderOperands } from '../format.ts';
import { hasField, type WordBits } from '../definition.ts';
import { readAttOperand } from './att.ts';
import { chooseEncoding } from './choose.ts';
import { readIntelOperand } from './intel.ts';
import { findMatches } from './match.ts';
import { isClangGotSum, resolveOperand, type Parsed, type RegisterNames } from './operands.ts';
import { createPadding } from './padding.ts';
import { checkPrefixes, FWAIT, readPrefixes } from './prefixes.ts';
import { refuseInstruction } from './refusals.ts';
import { expand, expandMnemonic, WAITING } from './shorthands.ts';
import type { MnemonicAliases } from './spellings.ts';

/** The words of one mode. */
export interface Vocabulary {
  wordBits: WordBits;
  registers: RegisterNames;
  att: MnemonicAliases;
  intel: MnemonicAliases;
}

export class Reader implements InstructionReader {
  pointerTag = 0;
  dialect: string;
  readonly #vocabulary: Vocabulary;
  readonly #options: ReaderOptions;

  constructor(vocabulary: Vocabulary, options: ReaderOptions) {
    this.dialect = options.dialect ?? 'att';
    this.#vocabulary = vocabulary;
    this.#options = options;
  }

  instruction(cursor: Cursor): Encode {
    const { wordBits } = this.#vocabulary;
    const isIntel = this.dialect === 'intel';
    const spellings = isIntel ? this.#vocabulary.intel : this.#vocabulary.att;
    const prefixes = readPrefixes(cursor, wordBits);
    // A prefix may be a statement of its own, as in `rep; movsb`.
    if (cursor.atEnd) return () => Uint8Array.from(prefixes.rex ? [...prefixes.bytes, prefixes.rex] : prefixes.bytes);

    const { word, text, column } = cursor.next();
    const known = spellings.get(expandMnemonic(word));
    if (!known) {
      refuseInstruction(word, column);
      reject({ kind: 'unknown-instruction', mnemonic: text }, column);
    }
    if (WAITING.includes(word)) prefixes.bytes.push(FWAIT);
    const isBranch = known.some(({ definition }) => hasField(definition, 'relative'));
    const statement = expand(word, orderOperands(this.#operands(cursor, isBranch), word, isIntel), column);
    let forms = spellings.get(statement.mnemonic) ?? known;
    // Clang's own assembler passes over the short form for eax there, and the addresses after it should be Clang's.
    if (statement.operands.some(isClangGotSum))
      forms = forms.filter(({ definition }) => !hasField(definition, 'fixed'));
    return (site) => {
      const operands = statement.operands.map((operand) =>
        resolveOperand(operand, site, { wordBits, isIntel, isBranch }),
      );
      const matches = findMatches({ mnemonic: word, forms, wordBits, isIntel }, operands);
      checkPrefixes(prefixes, matches, word);
      return Uint8Array.from(chooseEncoding(matches, { wordBits, prefixes }, site, this.#options.pasted));
    };
  }

  directive(name: string, cursor: Cursor): boolean {
    if (name !== '.intel_syntax' && name !== '.att_syntax') return name === `.code${this.#vocabulary.wordBits}`;
    this.dialect = name === '.intel_syntax' ? 'intel' : 'att';
    if (!cursor.accept('noprefix')) cursor.accept('prefix');
    return true;
  }

  nops(length: number): Uint8Array {
    return Uint8Array.from(createPadding(length, this.#options.target));
  }

  #operands(cursor: Cursor, isBranch: boolean): Parsed[] {
    const { registers } = this.#vocabulary;
    const operands: Parsed[] = [];
    while (!cursor.atEnd) {
      if (operands.length > 0) cursor.expect(',');
      operands.push(
        this.dialect === 'intel' ? readIntelOperand(cursor, registers) : readAttOperand(cursor, registers, isBranch),
      );
    }
    return operands;
  }
}
