// Structs, unions and enums (C17 6.7.2.1 to 6.7.2.3). A tag names one type object, which its definition completes.
import type { RecordType, Type } from '../codegen/tree.ts';
import type { Token } from '../lexer.ts';
import { createConstant } from '../semantics/constants.ts';
import { requireComplete } from '../semantics/conversions.ts';
import { layOutRecord, type MemberDeclaration } from '../types/layout.ts';
import { createRecord, getCanonical, getMemberPaths, isInteger, isVariablyModified } from '../types/types.ts';
import { parseAttributes, type Attributes } from './attributes.ts';
import { parseStaticAssertion } from './declarations.ts';
import { parseDeclarator } from './declarators.ts';
import { parseIntegerConstant } from './expressions.ts';
import type { Binding, Parser } from './parser.ts';
import { parseSpecifiers, startsType, type Specifiers } from './specifiers.ts';

// member: declarator | declarator? ":" constant
function parseMember(parser: Parser, specifiers: Specifiers): MemberDeclaration {
  const { diagnostics } = parser;
  const { name, type, attributes } = parseDeclarator(parser, specifiers, parser.text === ':' ? 'abstract' : 'named');
  const position = name ?? parser.peek();
  if (type.kind === 'function') diagnostics.fail('invalid-member', position, position.text, type.name);
  if (isVariablyModified(type)) diagnostics.fail('misplaced-variable-length', position, position.text);
  if (type.kind !== 'array') requireComplete(parser, type, position);
  if (!parser.accept(':')) return { ...attributes, name: position.text, type };
  const width = Number(parseIntegerConstant(parser));
  const maxWidth = type.kind === 'bool' ? 1 : 8 * type.size;
  if (!isInteger(type) || width < (name ? 1 : 0) || width > maxWidth)
    diagnostics.fail('invalid-bit-field', position, type.name, width);
  return { ...parseAttributes(parser, attributes), name: name?.text ?? '', type, width };
}

// members: "{" (specifiers member,* ";" | static-assertion | ";")* "}" attributes
function parseMembers(parser: Parser, record: RecordType, attributes: Attributes): void {
  const { diagnostics } = parser;
  const open = parser.expect('{');
  const members: MemberDeclaration[] = [];
  const names = new Set<string>();
  const addMember = (member: MemberDeclaration, token: Token): void => {
    const previous = members.at(-1);
    if (previous?.type.isIncomplete) diagnostics.report('invalid-member', token, previous.name, previous.type.name);
    if (member.type.isIncomplete && (record.isUnion || !previous))
      diagnostics.report('invalid-member', token, member.name, member.type.name);
    const isAnonymous = member.name === '' && member.type.kind === 'record';
    for (const name of isAnonymous ? getMemberPaths(member.type as RecordType).keys() : [member.name]) {
      if (name && names.has(name)) diagnostics.report('redefinition', token, name);
      names.add(name);
    }
    members.push(member);
  };
  while (parser.text !== '}' && parser.peek().kind !== 'end') {
    parser.recover(() => {
      if (parser.accept(';') || parseStaticAssertion(parser)) return;
      const first = parser.peek();
      const specifiers = parseSpecifiers(parser);
      const { type } = specifiers;
      if (parser.text === ';' && type.kind === 'record' && type.name.endsWith('(unnamed)'))
        addMember({ ...specifiers.attributes, name: '', type }, first);
      if (parser.accept(';')) return;
      do {
        const token = parser.peek();
        addMember(parseMember(parser, specifiers), token);
      } while (parser.accept(','));
      // As in Clang and GCC, the last semicolon may be left out.
      if (parser.peek().text !== '}') parser.expect(';');
    });
  }
  parser.expect('}');
  layOutRecord(record, members, { ...parseAttributes(parser, attributes), packing: open.packing }, parser.target);
  diagnostics.checkLimit('objectSize', record.size, open);
}

function completeEnum(type: Type, underlying: Type): void {
  const { kind, size, alignment, rank } = underlying;
  Object.assign(type, { kind, size, alignment, rank, underlying, isIncomplete: false });
}

// enumerators: "{" (identifier attributes ("=" constant)?),+ ","? "}" attributes
function parseEnumerators(parser: Parser, type: Type, attributes: Attributes): void {
  const { types } = parser;
  const open = parser.expect('{');
  const enumerators: (Binding & { kind: 'enumerator' })[] = [];
  const findType = (names: string[], values: bigint[]): Type =>
    names
      .map((name) => types.get(name))
      .find((candidate) => values.every((value) => createConstant(value, candidate, open).bits === value)) ??
    types.get('unsigned long long');
  if (parser.text === '}') parser.expectName();
  parser.parseList(
    '}',
    () => {
      const name = parser.expectName();
      parseAttributes(parser);
      const value = parser.accept('=') ? parseIntegerConstant(parser) : (enumerators.at(-1)?.value ?? -1n) + 1n;
      const enumerator = {
        kind: 'enumerator',
        value,
        type: type.underlying ?? findType(['int', 'unsigned int', 'long long'], [value]),
      } as const;
      enumerators.push(enumerator);
      parser.bind(name, enumerator);
    },
    true,
  );
  const { isPacked } = parseAttributes(parser, attributes);
  if (type.underlying) return;
  const values = enumerators.map(({ value }) => value);
  const prefix = values.some((value) => value < 0n) ? 'signed ' : 'unsigned ';
  const names = ['char', 'short', 'int', 'long', 'long long']
    .slice(isPacked ? 0 : 2)
    .map((name) => (prefix + name).replace(/^signed (?!char)/, ''));
  // Microsoft's enums are always `int`.
  const underlying = parser.target.system === 'windows' ? types.int : findType(names, values);
  completeEnum(type, underlying);
  for (const enumerator of enumerators) if (enumerator.type !== types.int) enumerator.type = underlying;
}

// tagged-type: ("struct" | "union") attributes identifier? members?
//            | "enum" attributes identifier? (":" specifiers)? enumerators?
export function parseTaggedType(parser: Parser, { text: keyword }: Token): Type {
  const { diagnostics } = parser;
  const attributes = parseAttributes(parser);
  const tag = parser.text === '{' || (keyword === 'enum' && parser.text === ':') ? undefined : parser.expectName();
  const hasFixedType = keyword === 'enum' && parser.text === ':' && startsType(parser, 1);
  const fixedType =
    hasFixedType && parser.accept(':') ? getCanonical(parser.nest(() => parseSpecifiers(parser)).type) : undefined;
  const isDefinition = parser.text === '{';
  const scope =
    isDefinition || parser.text === ';'
      ? parser.scope
      : parser.scopes.findLast(({ tags }) => tags.has(tag?.text ?? ''));
  let entry = tag && scope?.tags.get(tag.text);
  if (tag && entry && entry.keyword !== keyword)
    diagnostics.fail('conflicting-types', tag, tag.text, `${keyword} ${tag.text}`, entry.type.name);
  if (tag && entry?.isDefined && isDefinition) diagnostics.fail('redefinition', tag, entry.type.name);
  if (!entry) {
    const name = `${keyword} ${tag?.text ?? '(unnamed)'}`;
    const type: Type =
      keyword === 'enum'
        ? { kind: 'unsigned', name, size: 0, alignment: 1, isIncomplete: true }
        : createRecord(name, keyword === 'union');
    entry = { keyword, type, isDefined: false };
    if (tag) parser.scope.tags.set(tag.text, entry);
  }
  const { type } = entry;
  if (fixedType && !isInteger(fixedType))
    diagnostics.fail('invalid-specifiers', parser.peek(-1), `enum : ${fixedType.name}`);
  if (fixedType) completeEnum(type, fixedType.underlying ?? fixedType);
  if (!isDefinition) return type;
  entry.isDefined = true;
  if (type.kind === 'record') parseMembers(parser, type, attributes);
  else parseEnumerators(parser, type, attributes);
  return type;
}
