// What the operand parsers have in common.
import { reject } from '../../../syntax/problem.ts';
import type { Cursor, Expression, Resolved, Site } from '../../../syntax/syntax.ts';
import type { Fields } from '../../fixed-width/pattern.ts';
import { REGISTER_NUMBERS } from '../registers.ts';

export interface Source {
  cursor: Cursor;
  thumb: boolean;
  pasted: boolean;
  /** Names given with `.req`. */
  aliases: ReadonlyMap<string, string>;
  /** What followed the name in the mnemonic, such as the `te` of `itte`. */
  suffix: string;
}

/** An operand that may be why an instruction has no encoding. */
export interface Suspect {
  kind: 'register' | 'number' | 'constant' | 'splat' | 'offset' | 'literal' | 'target';
  field: string;
  column: number;
}

/** What is found out while one statement's operands are turned into fields. */
export interface Binding {
  site: Site;
  fields: Fields;
  suspects: Suspect[];
  /** It needs a linker, so it gets the widest field. */
  wide?: boolean;
  /** The operand that is left to the linker. */
  reference?: Resolved;
  /** For a branch: the address of its target, and whether that is known to be Thumb code or ARM code. */
  target?: { address: number; thumb: boolean | undefined; column: number };
  /** For `ldr r0, =value`: the value, if a move can make it. */
  movable?: number;
}

/** Sets an operand's fields, once addresses are known. */
export type Bind = (binding: Binding) => void;
/** Undefined if the text has another shape. */
export type Parser = (source: Source) => Bind | undefined;
export type Parsers = Partial<Record<string, Parser>>;

export function sets(fields: Fields): Bind {
  return (binding) => void Object.assign(binding.fields, fields);
}

/** The next word, seen through any `.req`. */
function peekName({ cursor, aliases }: Source, ahead = 0): string {
  const { word } = cursor.peek(ahead);
  return aliases.get(word) ?? word;
}

/** Takes the next word if `meaningOf` knows it. */
export function take<Meaning>(source: Source, meaningOf: (word: string) => Meaning | undefined): Meaning | undefined {
  const meaning = meaningOf(peekName(source));
  if (meaning !== undefined) source.cursor.next();
  return meaning;
}

export function parseCoreRegister(source: Source): number | undefined {
  source.cursor.accept('%');
  return take(source, (word) => REGISTER_NUMBERS.get(word));
}

/** Makes a parser of an operand that is one word, standing for some fields. */
export function parseKeyword(fieldsOf: (word: string) => Fields | undefined): Parser {
  return (source) => {
    const fields = take(source, fieldsOf);
    return fields && sets(fields);
  };
}

export function isRegisterName(name: string): boolean {
  return REGISTER_NUMBERS.has(name) || /^[sdq]\d\d?$/.test(name);
}

/** Unless a `#` or `$` comes first, a name that `meansRegister` does not start an expression. */
export function expression(source: Source, meansRegister = isRegisterName): Expression | undefined {
  const { cursor } = source;
  if (cursor.accept('$')) return cursor.expression();
  const { kind, word } = cursor.peek();
  if (kind === 'end' || (kind === 'punctuation' && !'(-+~:'.includes(word))) return undefined;
  const name = peekName(source, word === '-' || word === '+' ? 1 : 0);
  return meansRegister(name) && cursor.peek(-1).word !== '#' ? undefined : cursor.expression();
}

export function checkRange(value: bigint, minimum: number, maximum: number, column: number, multipleOf = 1): number {
  if (value >= minimum && value <= maximum && value % BigInt(multipleOf) === 0n) return Number(value);
  return reject(
    { kind: 'out-of-range', value, minimum: BigInt(minimum), maximum: BigInt(maximum), multipleOf },
    column,
  );
}

/** Only `movw` and `movt` can hold this value. */
const HALFWORD_PLACEHOLDER = 0xabcdn;

/** Makes a parser of an operand that is an expression. */
export function numeric(bind: (value: bigint, binding: Binding, column: number) => void): Parser {
  return (source) => {
    const parsed = expression(source);
    if (!parsed) return undefined;
    return (binding) => {
      const resolved = binding.site.resolve(parsed);
      const { value, absolute, relocate } = resolved;
      // A linker can fill in half an address for `movw` or `movt`, and nothing else.
      if (!absolute && parsed.kind !== 'modified') reject({ kind: 'address-as-constant' }, parsed.column);
      binding.wide ||= !absolute;
      if (relocate) binding.reference = resolved;
      bind(relocate ? HALFWORD_PLACEHOLDER : value, binding, parsed.column);
    };
  };
}

/** A number that goes into a field as it is. The encodings decide its range. */
export function parsePlainNumber(field: string): Parser {
  return numeric((value, { fields, suspects }, column) => {
    fields[field] = Number(value);
    suspects.push({ kind: 'number', field, column });
  });
}

/** The numbers in a list like `{r4-r6, lr}`, in the order written. `element` reads one register, as one or more. */
export function registerList(source: Source, element: () => number[] | undefined): number[] | undefined {
  const { cursor } = source;
  if (!cursor.accept('{')) return undefined;
  const numbers: number[] = [];
  do {
    const first = element();
    const last = first && cursor.accept('-') ? element() : first;
    if (!first || !last || last[0] < first[0]) return undefined;
    for (let number = first[0]; number <= last[last.length - 1]; number++) numbers.push(number);
  } while (cursor.accept(','));
  return cursor.accept('}') ? numbers : undefined;
}
