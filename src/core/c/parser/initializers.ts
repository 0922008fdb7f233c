// Initialisers (C17 6.7.9), flattened to a list of values at offsets. Each pair of braces keeps a stack of cursors: the
// first walks the braced object, and the others walk the subobjects whose braces were left out or that a designator entered.
import { getOrCreate } from '../codegen/get-or-create.ts';
import type { Expression, Initializer, InitializerEntry, Type } from '../codegen/tree.ts';
import { isLinkTimeConstant } from '../semantics/constants.ts';
import { getPosition } from '../semantics/context.ts';
import { convertByAssignment, requireComplete } from '../semantics/conversions.ts';
import {
  areCompatibleUnqualified,
  createArray,
  getMemberPaths,
  isInteger,
  isScalar,
  isVariablyModified,
  unqualify,
} from '../types/types.ts';
import { parseAssignment, parseIntegerConstant } from './expressions.ts';
import type { Parser } from './parser.ts';

type Subobject = Omit<InitializerEntry, 'value'>;

interface Cursor {
  object: Subobject;
  index: number;
}

/** The subobject under `cursor`, or undefined past the end. A scalar in braces is its own only element. */
function getCurrent(cursor: Cursor): Subobject | undefined {
  const { type, offset } = cursor.object;
  if (type.kind === 'array') {
    return cursor.index < (type.length ?? Infinity)
      ? { type: type.element, offset: offset + cursor.index * type.element.size }
      : undefined;
  }
  if (type.kind !== 'record') return cursor.index === 0 ? cursor.object : undefined;
  while (type.members.at(cursor.index)?.bitField && type.members[cursor.index].name === '') cursor.index++;
  const member = type.members.at(cursor.index);
  return member && { type: member.type, offset: offset + member.offset, bitField: member.bitField };
}

function advance(cursor: Cursor): void {
  const { type } = cursor.object;
  cursor.index = type.kind === 'record' && type.isUnion ? type.members.length : cursor.index + 1;
}

function isStringInitializer(value: Expression, type: Type): boolean {
  return (
    value.kind === 'string' &&
    type.kind === 'array' &&
    isInteger(type.element) &&
    value.type.alignment === type.element.size
  );
}

class InitializerParser {
  readonly #parser: Parser;
  /** By bit offset and size, so that a later value replaces an earlier one. */
  readonly entries = new Map<string, InitializerEntry>();
  /** For each aggregate entered so far, by type and offset: the index last initialised in it. */
  readonly #lastIndexes = new Map<Type, Map<number, number>>();
  /** Of an array whose length the initialiser decides. */
  length = 0;

  constructor(parser: Parser) {
    this.#parser = parser;
  }

  // initializer: assignment | "{" (designation? initializer),* ","? "}"
  parse(object: Subobject): void {
    if (this.#parser.text === '{') this.#parseBraced(object);
    else this.#add(object, parseAssignment(this.#parser));
  }

  #add(object: Subobject, expression: Expression): void {
    const { diagnostics } = this.#parser;
    const position = getPosition(expression);
    let { type } = object;
    let value = expression;
    if (type.kind === 'array') {
      if (!isStringInitializer(value, type)) diagnostics.fail('invalid-initializer', position, type.name);
      if (type.isIncomplete) type = createArray(type.element, (this.length = value.type.size / type.element.size));
      if (value.type.size - value.type.alignment > type.size)
        diagnostics.warn('excess-initializer', position, type.name);
    } else value = convertByAssignment(this.#parser, expression, type);
    const key = `${8 * object.offset + (object.bitField?.offset ?? 0)} ${type.size}`;
    this.entries.delete(key);
    this.entries.set(key, { ...object, type: unqualify(type), value });
    diagnostics.checkLimit('initializerEntries', this.entries.size, position);
  }

  #clear({ offset, type }: Subobject): void {
    for (const [key, entry] of this.entries)
      if (entry.offset >= offset && entry.offset < offset + type.size) this.entries.delete(key);
  }

  /** Notes that the subobject under `cursor` gets a value. A union forgets any other member's. */
  #select({ object, index }: Cursor): void {
    const { type, offset } = object;
    const indexes = getOrCreate(this.#lastIndexes, type, () => new Map<number, number>());
    if (type.kind === 'record' && type.isUnion && (indexes.get(offset) ?? index) !== index) this.#clear(object);
    indexes.set(offset, index);
    if (type.isIncomplete) this.length = Math.max(this.length, index + 1);
  }

  #enter(cursors: Cursor[]): Cursor {
    const parser = this.#parser;
    const outer = cursors[cursors.length - 1];
    this.#select(outer);
    const cursor = { object: getCurrent(outer) as Subobject, index: 0 };
    if (!getCurrent(cursor)) parser.diagnostics.fail('invalid-initializer', parser.peek(-1), cursor.object.type.name);
    cursors.push(cursor);
    return cursor;
  }

  // designation: ("[" constant "]" | "." identifier)+ "="
  #parseDesignation(cursors: Cursor[]): void {
    const parser = this.#parser;
    cursors.length = 1;
    for (let isFirst = true; parser.text === '[' || parser.text === '.'; isFirst = false) {
      let cursor = isFirst ? cursors[0] : this.#enter(cursors);
      const { type } = cursor.object;
      const token = parser.next();
      if (token.text === '[') {
        cursor.index = Number(parseIntegerConstant(parser));
        if (parser.peek().text === '...') parser.diagnostics.fail('unsupported', token, '[first ... last]');
        if (type.kind !== 'array' || cursor.index < 0 || !getCurrent(cursor))
          parser.diagnostics.fail('invalid-designator', token, type.name, `[${cursor.index}]`);
        parser.expect(']');
        continue;
      }
      const name = parser.expectName();
      const path =
        (type.kind === 'record' ? getMemberPaths(type).get(name.text) : undefined) ??
        parser.diagnostics.fail('no-member', name, type.name, name.text);
      for (const [depth, member] of path.entries()) {
        if (depth > 0) cursor = this.#enter(cursors);
        cursor.index = (cursor.object.type as Type & { kind: 'record' }).members.indexOf(member);
      }
    }
    parser.expect('=');
  }

  #parseBraced(object: Subobject): void {
    const parser = this.#parser;
    const { type, offset } = object;
    if (!isScalar(type) && this.#lastIndexes.get(type)?.has(offset)) this.#clear(object);
    const cursors = [{ object, index: 0 }];
    parser.expect('{');
    parser.nest(() => parser.parseList('}', () => this.#parseItem(cursors), true));
  }

  #parseItem(cursors: Cursor[]): void {
    const parser = this.#parser;
    const [root] = cursors;
    if (parser.text === '[' || parser.text === '.') this.#parseDesignation(cursors);
    while (cursors.length > 1 && !getCurrent(cursors[cursors.length - 1])) {
      cursors.pop();
      advance(cursors[cursors.length - 1]);
    }
    let cursor = cursors[cursors.length - 1];
    let current = getCurrent(cursor);
    if (!current) {
      parser.diagnostics.warn('excess-initializer', parser.peek(), root.object.type.name);
      return parser.text === '{' ? parser.skipBalanced('{', '}') : void parseAssignment(parser);
    }
    if (parser.text === '{') {
      this.#select(cursor);
      this.#parseBraced(current);
      return advance(cursor);
    }
    const value = parseAssignment(parser);
    if (cursor === root && root.index === 0 && isStringInitializer(value, root.object.type)) {
      this.#add(root.object, value);
      root.object = { ...root.object, type: createArray(current.type, 0) };
      return;
    }
    const isWhole = (type: Type): boolean =>
      isScalar(type) ||
      isStringInitializer(value, type) ||
      (type.kind === 'record' && areCompatibleUnqualified(type, value.type));
    while (!isWhole(current.type)) {
      cursor = this.#enter(cursors);
      current = getCurrent(cursor) as Subobject;
    }
    this.#select(cursor);
    this.#add(current, value);
    advance(cursor);
  }
}

/** Returns `declaredType` too, completed if it is an array of unknown length. */
export function parseInitializer(
  parser: Parser,
  declaredType: Type,
  isStatic: boolean,
): { type: Type; initializer: Initializer } {
  const { diagnostics, types } = parser;
  const first = parser.peek();
  const isArray = declaredType.kind === 'array';
  if (!isArray) requireComplete(parser, declaredType, first);
  if (declaredType.kind === 'function' || (isArray && declaredType.size === 0 && isVariablyModified(declaredType))) {
    diagnostics.fail('invalid-initializer', first, declaredType.name);
  }
  const builder = new InitializerParser(parser);
  parser.withConstantExpected(isStatic, () => builder.parse({ type: declaredType, offset: 0 }));
  const type = isArray && declaredType.isIncomplete ? createArray(declaredType.element, builder.length) : declaredType;
  diagnostics.checkLimit('objectSize', type.size, first);
  const initializer = [...builder.entries.values()];
  for (const entry of initializer) {
    const position = getPosition(entry.value);
    if (isStatic && !isLinkTimeConstant(entry.value, types.pointerSize, !parser.function))
      diagnostics.fail('not-constant', position);
    // Only a static object has room for its flexible array member.
    if (!isStatic && !entry.bitField && entry.offset + entry.type.size > type.size)
      diagnostics.fail('invalid-initializer', position, type.name);
  }
  return { type, initializer };
}
