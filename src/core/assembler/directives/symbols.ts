import { reject } from '../../syntax/problem.ts';
import { BSS } from '../sections.ts';
import type { Attributes } from '../symbols.ts';
import type { Cursor } from '../../syntax/syntax.ts';
import type { Unit } from '../unit.ts';
import { checkSize, moveTo, readBoundary } from './data.ts';
import { readConstant, readFields, readList, readName, type Directive, type Directives } from './operands.ts';

function defineDeclaration(attributes: Attributes): Directive {
  return (unit, cursor) => readList(cursor, () => unit.symbols.declare(readName(cursor), attributes));
}

/** `name, value` after `.set`, or `name = value`. */
export function parseAssignment(unit: Unit, cursor: Cursor): void {
  const name = readName(cursor);
  if (!cursor.accept('=') && !cursor.accept('==')) cursor.expect(',');
  if (name === '.') moveTo(unit, cursor.expression());
  else unit.assign(name, cursor.expression());
}

/** Reserves a zeroed variable. One that `isShared` may be declared by several files, and the linker keeps one. */
function common(unit: Unit, cursor: Cursor, alignsByBytes: boolean, isShared = false): void {
  const name = readName(cursor);
  cursor.expect(',');
  const { column } = cursor.peek();
  const value = readConstant(cursor);
  const size = checkSize(value, column);
  const natural = Math.min(16, 2 ** Math.floor(Math.log2(size || 1)));
  const boundary = cursor.accept(',') ? readBoundary(cursor, alignsByBytes) : natural;
  const { section } = unit;
  const isCommon = isShared && !unit.symbols.attributes(name).local;
  unit.section = unit.sectionNamed(isCommon ? `COMMON ${name}` : '.bss', BSS);
  if (isCommon) unit.section.name = 'COMMON';
  try {
    unit.align(boundary);
    unit.defineLabel(name);
    unit.symbols.declare(name, {
      common: isCommon,
      size: { expression: { kind: 'integer', value, column }, position: unit.position },
    });
    unit.add({ kind: 'data', size });
  } finally {
    unit.section = section;
  }
}

export const SYMBOL_DIRECTIVES: Directives = {
  'globl global extern': defineDeclaration({ global: true }),
  'weak weak_definition weak_reference weak_def_can_be_hidden': defineDeclaration({ global: true, weak: true }),
  local: defineDeclaration({ local: true }),
  'hidden protected internal private_extern': defineDeclaration({ hidden: true }),
  'set equ equiv eqv thumb_set weakref': parseAssignment,
  type(unit, cursor) {
    // COFF's `.type 32` only describes a symbol to debuggers.
    if (cursor.peek().kind === 'integer') return void cursor.next();
    const name = readName(cursor);
    if (/func/i.test(readFields(cursor).join())) unit.symbols.declare(name, { function: true });
  },
  size(unit, cursor) {
    const name = readName(cursor);
    cursor.expect(',');
    unit.symbols.declare(name, { size: { expression: cursor.expression(), position: unit.position } });
  },
  comm: (unit, cursor) =>
    common(unit, cursor, unit.target.system !== 'apple' && unit.target.system !== 'windows', true),
  lcomm: (unit, cursor) => common(unit, cursor, unit.target.system !== 'apple'),
  zerofill(unit, cursor) {
    readName(cursor);
    cursor.expect(',');
    readName(cursor);
    if (cursor.accept(',')) common(unit, cursor, false);
  },
  seh_proc: defineDeclaration({ function: true }),
  indirect_symbol(unit, cursor) {
    unit.indirectSymbol = cursor.expression();
  },
  ident(unit, cursor) {
    unit.producer = readFields(cursor).join();
  },
  'addrsig build_version'(unit, cursor) {
    readFields(cursor);
    unit.producer = 'clang';
  },
  'error err': (_, cursor) => reject({ kind: 'requested-error', message: readFields(cursor).join() }),
  tbss: () => reject({ kind: 'unsupported', feature: 'thread-local', name: '.tbss' }),
  include: () => reject({ kind: 'unsupported', feature: 'other-files', name: '.include' }),
  incbin: () => reject({ kind: 'unsupported', feature: 'other-files', name: '.incbin' }),
};
