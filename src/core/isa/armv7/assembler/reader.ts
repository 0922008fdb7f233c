import { expectEnd, rejectToken } from '../../../syntax/expect.ts';
import { reject } from '../../../syntax/problem.ts';
import type { Cursor, Encode, InstructionReader, ReaderOptions } from '../../../syntax/syntax.ts';
import { ALWAYS, CONDITIONS } from '../../fixed-width/conditions.ts';
import { advanceItState } from '../context.ts';
import { getThumbLength } from '../decoder.ts';
import { parseItBlock } from './core-operands.ts';
import { toBytes } from './encode.ts';
import { parseMnemonic, type Mnemonic } from './mnemonics.ts';
import { isRegisterName, checkRange } from './operand.ts';
import { readStatement } from './statement.ts';
import { describe } from './table.ts';

const ARM_NOP = toBytes(0xe320f000, 4, false);
const NARROW_NOP = toBytes(0xbf00, 2, true);
const WIDE_NOP = toBytes(0xf3af8000, 4, true);

function joined(parts: Uint8Array[]): Uint8Array {
  return Uint8Array.from(parts.flatMap((part) => [...part]));
}

function choice(cursor: Cursor, first: string, second: string): string {
  const token = cursor.next();
  return token.word === first || token.word === second ? token.word : rejectToken(token, `${first}|${second}`);
}

export class Reader implements InstructionReader {
  readonly dialect = 'unified';
  pointerTag = 0;
  readonly #pasted: boolean;
  readonly #aliases = new Map<string, string>();
  #syntax: string | undefined;
  /** Whether any Thumb instruction in the text, earlier or later, exists only in unified syntax. */
  #looksUnified = false;
  #it = 0;

  constructor({ pasted }: ReaderOptions) {
    this.#pasted = pasted;
  }

  get #thumb(): boolean {
    return this.pointerTag === 1;
  }

  instruction(cursor: Cursor): Encode {
    const it = this.#thumb ? this.#it : 0;
    const thumb = this.#thumb;
    this.#it = advanceItState(it);
    const { word, text, column } = cursor.next();
    if (/^\.inst(\.[nw])?$/.test(word)) return this.#rawWords(word, cursor);
    const mnemonic = parseMnemonic(word) ?? reject({ kind: 'unknown-instruction', mnemonic: text }, column);
    const [{ spelling, suffix }] = mnemonic.all;
    if (thumb) this.#checkCondition(mnemonic, spelling.name, it, column);

    const source = { cursor, thumb, pasted: this.#pasted, aliases: this.#aliases };
    const operands = cursor.peek();
    // Divided syntax also accepts `movs`, `rsbs`, and an `it` block that holds only a branch.
    const hasUnifiedSuffix = mnemonic.length || (suffix === 's' && word !== 'movs' && word !== 'rsbs');
    if (thumb && (hasUnifiedSuffix || (it && spelling.name !== 'b'))) this.#looksUnified = true;
    const syntax = this.#syntax;
    const isDivided = (): boolean => syntax === 'divided' || (syntax === 'unstated' && !this.#looksUnified);
    const encode = readStatement(word, mnemonic, source, () => ({ thumb, it, divided: thumb && isDivided() }));
    if (!encode) {
      const forms = (mnemonic.forms.length > 0 ? mnemonic.forms : mnemonic.all).map((form) => describe(form.spelling));
      reject({ kind: 'bad-operands', mnemonic: word, forms: [...new Set(forms)] }, operands.column);
    }
    if (spelling.name !== 'it') return encode;
    // Unified syntax lets ARM code have IT blocks, so that it can be assembled either way.
    if (!thumb) return () => new Uint8Array();
    this.#it = parseItBlock(operands.word, suffix) ?? 0;
    return encode;
  }

  directive(name: string, cursor: Cursor): boolean {
    if (name === '.syntax') this.#syntax = choice(cursor, 'unified', 'divided');
    else if (name === '.code') this.#switchTo(choice(cursor, '16', '32') === '16');
    else if (name === '.arm' || name === '.thumb' || name === '.force_thumb') this.#switchTo(name !== '.arm');
    else if (name === '.unreq') this.#aliases.delete(cursor.next().word);
    else if (name === '.thumb_func') {
      this.#switchTo(true);
      // Apple's assembler names the function here.
      cursor.next();
    } else return false;
    expectEnd(cursor);
    return true;
  }

  definition(cursor: Cursor): boolean {
    if (cursor.peek(1).word !== '.req') return false;
    const [alias, , { word, text, column }] = [cursor.next(), cursor.next(), cursor.next()];
    const register = this.#aliases.get(word) ?? word;
    if (!isRegisterName(register)) {
      reject({ kind: 'unknown-register', name: text }, column);
    }
    expectEnd(cursor);
    this.#aliases.set(alias.word, register);
    return true;
  }

  nops(length: number): Uint8Array {
    const thumb = this.#thumb;
    const odd = [new Uint8Array(length % (thumb ? 2 : 4)), ...(thumb && length & 2 ? [NARROW_NOP] : [])];
    return joined([...odd, ...Array<Uint8Array>(length >> 2).fill(thumb ? WIDE_NOP : ARM_NOP)]);
  }

  #switchTo(thumb: boolean): void {
    this.pointerTag = Number(thumb);
    // GNU as starts in the older syntax. Text that has lost its directives altogether is a modern compiler's.
    if (thumb) this.#syntax ??= 'unstated';
  }

  #checkCondition(mnemonic: Mnemonic, name: string, it: number, column: number): void {
    const expected = it ? it >> 4 : ALWAYS;
    if (name === 'bkpt' && mnemonic.cond === ALWAYS) mnemonic.cond = expected;
    if (mnemonic.cond === expected || (!it && name === 'b')) return;
    const spell = (code: number): string | undefined => (code === ALWAYS ? undefined : CONDITIONS[code]);
    reject({ kind: 'wrong-condition', expected: spell(expected), found: spell(mnemonic.cond) }, column);
  }

  #rawWords(directive: string, cursor: Cursor): Encode {
    const thumb = this.#thumb;
    const expressions = [cursor.expression()];
    while (cursor.accept(',')) expressions.push(cursor.expression());
    return (site) =>
      joined(
        expressions.map((expression) => {
          const narrow = directive === '.inst.n';
          const { value, absolute } = site.resolve(expression);
          if (!absolute) reject({ kind: 'not-constant' }, expression.column);
          const word = checkRange(value, 0, narrow ? 0xffff : 0xffffffff, expression.column);
          return toBytes(word, thumb && directive !== '.inst.w' ? (narrow ? 2 : getThumbLength(word)) : 4, thumb);
        }),
      );
  }
}
