// Declaration specifiers (C17 6.7.1 to 6.7.5): the part of a declaration that its declarators share.
import type { Type } from '../codegen/tree.ts';
import type { Token } from '../lexer.ts';
import { QUALIFIERS, qualify } from '../types/types.ts';
import { isAttributeStart, parseAttributes, requireAlignment, type Attributes } from './attributes.ts';
import { parseTypeName } from './declarators.ts';
import { parseExpression, parseIntegerConstant } from './expressions.ts';
import { OTHER_SPECIFIERS, STORAGE_CLASSES, TYPE_WORDS } from './keywords.ts';
import type { Parser } from './parser.ts';
import { parseTaggedType } from './tagged-types.ts';

export interface Specifiers {
  type: Type;
  storage?: Token;
  isInline: boolean;
  attributes: Attributes;
}

export function startsType(parser: Parser, distance = 0): boolean {
  const { kind, text } = parser.peek(distance);
  if (kind !== 'identifier') return false;
  return (
    TYPE_WORDS.has(text) ||
    OTHER_SPECIFIERS.has(text) ||
    STORAGE_CLASSES.has(text) ||
    parser.findTypedef(text) !== undefined
  );
}

/** Whether the current token is an undeclared name that stands where a type would. */
export function isUnknownType(parser: Parser): boolean {
  if (!parser.isName() || parser.findBinding(parser.text)) return false;
  return parser.isSynopsis || parser.peek(1).kind === 'identifier' || parser.peek(1).text === '*';
}

/** The type that words such as `long unsigned int` spell, in any order. */
function resolveTypeWords(parser: Parser, tokens: Token[]): Type {
  const words = tokens.flatMap(({ text }) => (text === '__int64' ? ['long', 'long'] : text));
  const signs = words.filter((word) => word.endsWith('signed'));
  const rest = words
    .filter((word) => !word.endsWith('signed'))
    .sort()
    .join(' ');
  const base = rest.replace(/^int (?=short|long)/, '').replace('double long', 'long double') || 'int';
  const sign = signs.join(' ');
  const isPlain = sign === '' || (sign === 'signed' && base !== 'char' && parser.types.find(`unsigned ${base}`));
  return (
    parser.types.find(isPlain ? base : `${sign} ${base}`) ??
    parser.diagnostics.fail('invalid-specifiers', tokens[0], tokens.map(({ text }) => text).join(' '))
  );
}

// qualifiers: ("const" | "volatile" | "restrict" | attributes)*
export function parseQualifiers(parser: Parser, attributes: Attributes): number {
  let qualifiers = 0;
  for (
    parseAttributes(parser, attributes);
    Object.hasOwn(QUALIFIERS, parser.text);
    parseAttributes(parser, attributes)
  ) {
    qualifiers |= QUALIFIERS[parser.next().text as keyof typeof QUALIFIERS];
  }
  return qualifiers;
}

// specifiers: (storage-class | qualifier | "inline" | "_Noreturn" | alignment | type-word | tagged-type | typedef-name
//             | "typeof" "(" (type-name | expression) ")")+
// alignment: "_Alignas" "(" (type-name | constant) ")"
export function parseSpecifiers(parser: Parser, allowedStorage: readonly string[] = []): Specifiers {
  const { diagnostics } = parser;
  const startIndex = parser.index;
  const attributes: Attributes = {};
  const words: Token[] = [];
  let [qualifiers, isInline] = [0, false];
  let named: Type | undefined;
  let storage: Token | undefined;
  while (startsType(parser) || isAttributeStart(parser)) {
    const token = parser.peek();
    const { text } = token;
    const hasType = named !== undefined || words.length > 0;
    if (Object.hasOwn(QUALIFIERS, text) || isAttributeStart(parser)) {
      qualifiers |= parseQualifiers(parser, attributes);
      continue;
    }
    if (hasType && parser.isName()) break;
    parser.next();
    if (STORAGE_CLASSES.has(text)) {
      if (storage ?? !allowedStorage.includes(text)) diagnostics.fail('invalid-storage', token, text);
      storage = token;
    } else if (text === 'inline') isInline = true;
    else if (text === '_Noreturn') attributes.isNoReturn = true;
    else if (text === '_Alignas') {
      attributes.hasAlignmentSpecifier = true;
      parser.expect('(');
      requireAlignment(
        parser,
        attributes,
        startsType(parser) ? BigInt(parseTypeName(parser).alignment) : parseIntegerConstant(parser),
        token,
      );
      parser.expect(')');
    } else if (named ?? (hasType && !TYPE_WORDS.has(text))) {
      // A struct's definition that runs into the next declaration has lost its semicolon.
      parser.index--;
      if (parser.peek(-1).text === '}') parser.expect(';');
      diagnostics.fail('invalid-specifiers', token, `${named?.name ?? words[0].text} ${text}`);
    } else if (TYPE_WORDS.has(text)) words.push(token);
    else if (text === 'typeof') {
      parser.expect('(');
      named = startsType(parser) ? parseTypeName(parser) : parseExpression(parser).type;
      parser.expect(')');
    } else
      named = OTHER_SPECIFIERS.has(text) ? parser.nest(() => parseTaggedType(parser, token)) : parser.findTypedef(text);
  }
  if (!named && words.length === 0) {
    if (isUnknownType(parser)) {
      const declared = parser.peek(parser.peek(1).text === '*' ? 2 : 1).text;
      if (declared !== parser.text) parser.invalidNames.add(declared);
      parser.failUndeclared('unknown-type', parser.peek());
    }
    const isOldStyleFunction = allowedStorage.includes('extern') && parser.isName() && parser.peek(1).text === '(';
    if (!parser.isName() || (parser.index === startIndex && !isOldStyleFunction))
      parser.failUnexpected('expected-type');
    diagnostics.warn('implicit-int', parser.peek(), parser.text);
  }
  const type = named ?? resolveTypeWords(parser, words);
  if (qualifiers & QUALIFIERS.restrict && type.kind !== 'pointer' && type.kind !== 'array')
    diagnostics.fail('invalid-specifiers', parser.tokens[startIndex], `restrict ${type.name}`);
  return { type: qualify(type, qualifiers), storage, isInline, attributes };
}
