import { CONSTRUCTORS, DESTRUCTORS, VECTOR_SECTION } from '../../program/section-names.ts';
import { reject } from '../../syntax/problem.ts';
import { BSS, CODE, CONSTANTS, DATA, SKIPPED, type Section, type Traits } from '../sections.ts';
import type { Cursor } from '../../syntax/syntax.ts';
import type { Unit } from '../unit.ts';
import { readFields, readName, readNumber, type Directive, type Directives } from './operands.ts';

const TOOLS_ONLY =
  /^(?:\.(?:debug|zdebug|note|comment|eh_frame|gcc_except_table|ARM\.|llvm|stab|[xp]data|drectve|rdata\$zzz|gnu\.lto)|__(?:DWARF|LD|LLVM),|__TEXT,__(?:eh_frame|gcc_except_tab))/;
const THREAD_LOCAL = /^(?:\.(?:tdata|tbss|tls)\b|__DATA,__thread_)/;
/** The word of a `.section` directive that asks for one copy among all files: ELF's, and COFF's. */
const COMDAT_SELECTION = /^(?:comdat|discard|largest|same_size|same_contents)$/;

/** What a section's name says of it, whatever its flags. */
const BY_NAME: readonly (readonly [RegExp, Traits])[] = [
  [TOOLS_ONLY, SKIPPED],
  [CONSTRUCTORS, CONSTANTS],
  [DESTRUCTORS, CONSTANTS],
  [/^\.(?:rodata|rdata|data\.rel\.ro|lrodata)|^__DATA(?:_CONST)?,__const$/, CONSTANTS],
  [/^\.[sl]?bss\b|^__DATA,__(?:bss|common)$/, BSS],
  [/^\.[sl]?data|^__DATA/, DATA],
  [/^\.(?:text|init|fini)\b/, CODE],
];

function getTraits(unit: Unit, name: string, attributes: readonly string[]): Traits {
  const named = BY_NAME.find(([pattern]) => pattern.test(name))?.[1];
  if (named === SKIPPED) return named;
  if (name.includes(',')) return named ?? (attributes.join().includes('pure_instructions') ? CODE : CONSTANTS);
  const [flags = '', type = ''] = attributes;
  const writable = flags.includes('w');
  if (flags.includes('x')) return { kind: 'code', writable };
  if (named === CODE) return { kind: 'code', writable };
  if (named) return named;
  if (type.endsWith('nobits') || flags.includes('b')) return BSS;
  if (writable) return DATA;
  // A bare program's linker script would place a section that has no flags.
  return unit.target.system === 'bare' && (!flags || VECTOR_SECTION.test(name)) ? CODE : CONSTANTS;
}

function findSection(unit: Unit, name: string, attributes: readonly string[]): Section {
  if (THREAD_LOCAL.test(name)) reject({ kind: 'unsupported', feature: 'thread-local', name });
  if (name === '.note.GNU-stack' && attributes[0] === 'x') unit.executableStack = true;
  if (name === '__TEXT,__text') return unit.sectionNamed('.text', CODE);
  // Text in capitals still means the standard sections.
  const standard = /^\.(?:text|data|bss|rodata)$/i.test(name) ? name.toLowerCase() : name;
  const traits = getTraits(unit, standard, attributes);
  const section = unit.sectionNamed(standard, traits);
  section.writable ||= traits.writable;
  return section;
}

function enterSection(unit: Unit, cursor: Cursor): void {
  const start = cursor.position;
  readName(cursor);
  cursor.position = start;
  const fields = readFields(cursor);
  const name = fields.splice(0, /^__[A-Z_]+$/.test(fields[0]) ? 2 : 1).join();
  unit.switchTo(findSection(unit, name, fields));
  unit.isInComdat = fields.slice(1).some((field) => COMDAT_SELECTION.test(field));
}

function defineSectionDirective(name: string): Directive {
  return (unit, cursor) => {
    const subsection = cursor.atEnd ? 0 : readNumber(cursor, 0, 8192);
    unit.switchTo(findSection(unit, subsection ? `${name}.${subsection}` : name, []));
  };
}

export const SECTION_DIRECTIVES: Directives = {
  text: defineSectionDirective('.text'),
  'data static_data': defineSectionDirective('.data'),
  bss: defineSectionDirective('.bss'),
  'rodata const const_data cstring literal4 literal8 literal16': defineSectionDirective('.rodata'),
  section: enterSection,
  pushsection(unit, cursor) {
    unit.pushedSections.push(unit.section);
    enterSection(unit, cursor);
  },
  popsection: (unit) =>
    unit.switchTo(
      unit.pushedSections.pop() ?? reject({ kind: 'unopened', opener: '.pushsection', closer: '.popsection' }),
    ),
  linkonce(unit, cursor) {
    readFields(cursor);
    unit.isInComdat = true;
  },
  previous: (unit) => unit.switchTo(unit.previousSection),
};
