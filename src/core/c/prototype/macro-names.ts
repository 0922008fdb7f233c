// A prototype arrives without its headers, so a word that C's grammar reads as a name may really be a macro or a
// compiler's keyword that changes the type. These functions find the words that are too doubtful to take as names.
import type { Token } from '../lexer.ts';
import { isKeyword, TYPE_WORDS } from '../parser/keywords.ts';

/** Keywords of other compilers and dialects. Headers give their parameters reserved names, so those prove nothing. */
const FOREIGN_KEYWORD =
  /^(?:_(?:Accum|Fract|Sat)|__(?:vector|pixel|bool|capability|far|near|huge|packed|unaligned|[su]ptr|u?int\d+(?:_t)?))$/;

/** Whether `name`, next to the braces of a struct, union or enum, could stand for an attribute. */
function couldBeAttribute(name: string): boolean {
  return /^_[_A-Z]|^[A-Z][A-Z\d_]+$/.test(name) || /packed|align|attrib|(^|_)(pack|attr)(_|$)/i.test(name);
}

/** Whether `name`, after words such as `unsigned` or `double`, could be one more word of the type. */
function couldBeSpecifier(name: string): boolean {
  return (
    /^[A-Z][A-Z\d_]{2,}$|^LL$|_t$/.test(name) ||
    /^(_?(complex|imaginary)|fract|hyper|_*(u?int|[isu]|float)(8|16|32|64|128))$/i.test(name)
  );
}

/** Whether a tag and a typedef name are spellings of one word, as in `typedef struct _GUID {…} GUID`. */
function haveSameStem(tag: string, typedefName: string): boolean {
  const getStem = (name: string): string => name.toLowerCase().replace(/^_*(tag)?|_(s|t|e|u|tag|struct)$|_/g, '');
  return getStem(tag) === getStem(typedefName);
}

export function isName(token: Token | undefined): token is Token {
  return token?.kind === 'identifier' && !isKeyword(token.text);
}

/** A declarator has one name, so one of two adjacent words is a macro or a keyword. */
export function chooseUnknownWord(first: Token, second: Token): Token {
  return couldBeSpecifier(first.text) || couldBeAttribute(first.text) ? first : second;
}

export function isDoubtfulParameterName(
  name: string,
  previous: Token,
  builtinTypedefs: ReadonlyMap<string, string>,
): boolean {
  return (
    FOREIGN_KEYWORD.test(name) ||
    (TYPE_WORDS.has(previous.text) && (couldBeSpecifier(name) || (name !== 'id' && builtinTypedefs.has(name))))
  );
}

/** The first word next to the braces of a struct, union or enum that could be an attribute macro. */
export function findDoubtfulAttribute(tokens: readonly Token[]): Token | undefined {
  const isTagKeyword = (index: number): boolean => index >= 0 && /^(?:struct|union|enum)$/.test(tokens[index].text);
  const isUnconfirmed = (name: Token): boolean =>
    couldBeAttribute(name.text) && !tokens.some((token) => token !== name && token.text === name.text);
  const openers: number[] = [];
  let isTypedef = false;
  for (const [index, { text }] of tokens.entries()) {
    if (text === 'typedef' || (text === ';' && openers.length === 0)) isTypedef = text === 'typedef';
    if (text === '{') {
      if (isTagKeyword(index - 3) && isName(tokens[index - 2]) && isName(tokens[index - 1])) return tokens[index - 2];
      openers.push(index);
    }
    if (text !== '}') continue;
    const opener = openers.pop() ?? 0;
    const tag = isTagKeyword(opener - 2) ? tokens[opener - 1] : undefined;
    if (!tag && !isTagKeyword(opener - 1)) continue;
    const next = tokens[index + 1];
    const isTypedefName = isTypedef && openers.length === 0 && isName(next);
    if (tag && isTypedefName && haveSameStem(tag.text, next.text)) continue;
    if (tag && next.text !== ';' && isUnconfirmed(tag)) return tag;
    if (isTypedefName) {
      if (tag && isUnconfirmed(next)) return next;
    } else if (
      isName(next) &&
      (couldBeAttribute(next.text) || (openers.length === 0 && tokens[index + 2].text === ';'))
    ) {
      // A variable has no bearing on a prototype, so there any word is more likely a macro.
      return next;
    }
  }
  return undefined;
}
