import { reject, AssemblyError } from '../../../syntax/problem.ts';
import type { Cursor, Encode, InstructionReader, ReaderOptions } from '../../../syntax/syntax.ts';
import { REGISTER_ALIASES } from '../registers.ts';
import { encode, encodeWord } from './encode.ts';
import { isRegisterName, OperandReader, type Candidate } from './operand-reader.ts';
import { rejectMnemonic, rejectStrangeOperand } from './refusals.ts';
import { describe, SPELLINGS, type MnemonicForm } from './spellings.ts';

const NOP = 0xd503201f;

/** Directives that choose a processor or annotate code for the linker, and change no bytes. */
const IGNORED = new Set(['.arch', '.arch_extension', '.cpu', '.loh', '.variant_pcs', '.tlsdesccall']);

export class Reader implements InstructionReader {
  pointerTag = 0;
  readonly dialect: string;
  readonly #options: ReaderOptions;
  /** Names given to registers by `.req`. */
  readonly #nicknames = new Map<string, string>();

  constructor(options: ReaderOptions) {
    const { target, dialect } = options;
    this.dialect = dialect ?? (target.system === 'apple' ? 'apple' : 'gnu');
    this.#options = options;
  }

  instruction(cursor: Cursor): Encode {
    const token = cursor.next();
    const [, mnemonic = token.word, suffix] = /^(\w+)\.(\d*[bhsd])$/.exec(token.word) ?? [];
    const spellings = SPELLINGS.get(mnemonic) ?? rejectMnemonic(mnemonic, token);
    const candidates = this.#match(cursor, mnemonic, spellings, suffix);
    while (!cursor.atEnd) cursor.next();
    return (site) => encode(candidates, site, this.#options);
  }

  directive(name: string, cursor: Cursor): boolean {
    if (name === '.unreq') this.#nicknames.delete(cursor.next().word);
    else if (!IGNORED.has(name)) return false;
    while (!cursor.atEnd) cursor.next();
    return true;
  }

  definition(cursor: Cursor): boolean {
    if (cursor.peek(1).word !== '.req') return false;
    const nickname = cursor.next().word;
    cursor.next();
    const { word, text, column } = cursor.next();
    const register = this.#nicknames.get(word) ?? REGISTER_ALIASES.get(word) ?? word;
    if (!isRegisterName(register)) reject({ kind: 'unknown-register', name: text }, column);
    this.#nicknames.set(nickname, register);
    return true;
  }

  nops(length: number): Uint8Array {
    const bytes = new Uint8Array(length);
    for (let offset = length % 4; offset < length; offset += 4) bytes.set(encodeWord(NOP), offset);
    return bytes;
  }

  /** Every form that the operands fit. With none, the statement is rejected. */
  #match(cursor: Cursor, mnemonic: string, spellings: readonly MnemonicForm[], suffix?: string): Candidate[] {
    const start = cursor.position;
    const candidates: Candidate[] = [];
    let rejection: AssemblyError | undefined;
    for (const spelling of spellings) {
      cursor.position = start;
      try {
        const candidate = new OperandReader(cursor, spelling, this.#nicknames, suffix).read();
        if (candidate && isEncodable(candidate)) candidates.push(candidate);
      } catch (thrown) {
        if (!(thrown instanceof AssemblyError)) throw thrown;
        rejection ??= thrown;
      }
    }
    if (candidates.length > 0) return candidates;
    if (rejection) reject(rejection.problem, rejection.column);
    cursor.position = start;
    const { column } = cursor.peek();
    rejectStrangeOperand(cursor, mnemonic);
    const forms = new Set(spellings.map(({ form }) => describe(form)));
    return reject({ kind: 'bad-operands', mnemonic, forms: [...forms] }, column);
  }
}

function isEncodable({ definition, fields }: Candidate): boolean {
  const word = definition.pattern.pack(fields);
  return word !== undefined && (!definition.options.valid || !!definition.options.valid(definition.fieldsOf(word)));
}
