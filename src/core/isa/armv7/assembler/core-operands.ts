// Parsers for the operands of integer instructions.
import type { Expression, Resolved } from '../../../syntax/syntax.ts';
import { ALWAYS, CONDITION_CODES } from '../../fixed-width/conditions.ts';
import type { Fields } from '../../fixed-width/pattern.ts';
import { BANKED_OPERANDS, CORE_REGISTERS } from '../banks.ts';
import { encodeModified, encodeRotated, rotateRight } from '../constants.ts';
import { getAlignedPc, getVisiblePc } from '../context.ts';
import { BARRIER_OPTIONS, INTERRUPT_MASKS, STATUS_BYTES } from '../printers.ts';
import { PC, REGISTER_NUMBERS, SP } from '../registers.ts';
import { LSL, ROR, SHIFTS } from '../shifter.ts';
import {
  parseCoreRegister,
  expression,
  parseKeyword,
  numeric,
  parsePlainNumber,
  registerList,
  sets,
  take,
  checkRange,
  type Bind,
  type Binding,
  type Parser,
  type Parsers,
  type Source,
} from './operand.ts';

export function registerOperand(field: string): Parser {
  return (source) => {
    const { column } = source.cursor.peek();
    const number = parseCoreRegister(source);
    if (number === undefined) return undefined;
    return ({ fields, suspects }) => {
      fields[field] = number;
      suspects.push({ kind: 'register', field, column });
    };
  };
}

function word(value: bigint, column: number): number {
  return checkRange(value, -(2 ** 31), 2 ** 32 - 1, column) >>> 0;
}

function findIndex(names: readonly string[], name: string): number | undefined {
  return name && names.includes(name) ? names.indexOf(name) : undefined;
}

const shiftType = (name: string): number | undefined => findIndex(SHIFTS, name === 'asl' ? 'lsl' : name);

const amount = numeric((value, { fields, suspects }, column) => {
  const count = checkRange(value, 0, fields.type === LSL || fields.type === ROR ? 31 : 32, column);
  if (count === 0) fields.type = LSL;
  fields.amount = count & 31;
  suspects.push({ kind: 'number', field: 'amount', column });
});

function shift(source: Source): Bind | undefined {
  if (source.cursor.accept('rrx')) return sets({ type: ROR });
  const type = take(source, shiftType);
  if (type === undefined) return undefined;
  source.cursor.accept('#');
  const count = amount(source);
  if (!count) return undefined;
  return (binding) => {
    binding.fields.type = type;
    count(binding);
  };
}

function setOffset({ fields, suspects }: Binding, distance: number, kind: 'offset' | 'literal', column: number): void {
  Object.assign(fields, { U: Number(distance >= 0 && !Object.is(distance, -0)), imm: Math.abs(distance) });
  suspects.push({ kind, field: 'imm', column });
}

function offset(source: Source): Bind | undefined {
  const minus = source.cursor.peek().word === '-';
  // Subtracting zero has an encoding of its own, which only ARM's assembler keeps.
  const zero = minus && !source.thumb ? -0 : 0;
  return numeric((value, binding, column) => setOffset(binding, Number(value) || zero, 'offset', column))(source);
}

function index(source: Source): Bind | undefined {
  const U = Number(source.cursor.accept('+') || !source.cursor.accept('-'));
  const register = registerOperand('Rm')(source);
  if (!register) return undefined;
  return (binding) => {
    binding.fields.U = U;
    register(binding);
  };
}

/** Makes a parser of a label. A label may well be called `a1` or `d2`, so few names are taken for registers. */
function labelled(
  bind: (address: number, binding: Binding, source: Source, label: Expression, resolved: Resolved) => void,
  meansRegister = (name: string): boolean => CORE_REGISTERS.includes(name),
): Parser {
  return (source) => {
    source.cursor.accept('#');
    const written = expression(source, meansRegister);
    if (!written) return undefined;
    // On ARM, `(PLT)` changes nothing: a local function is still within reach of a short branch.
    const label = written.kind === 'modified' && written.modifier === 'plt' ? written.operand : written;
    return (binding) => {
      const resolved = binding.site.resolve(label);
      const { value, near, pointerTag, relocate, isInSection } = resolved;
      if (relocate && !isInSection) binding.reference = resolved;
      const address = word(value, label.column);
      binding.wide ||= !near && !source.pasted;
      binding.target = {
        address,
        thumb: pointerTag === undefined ? undefined : pointerTag === 1,
        column: label.column,
      };
      bind(address, binding, source, label, resolved);
    };
  };
}

/** Only a Thumb function's address has bit 0 set, and that bit is no part of the distance. */
export function parseBranchOffset({ address, thumb }: NonNullable<Binding['target']>, from: number): number {
  return ((thumb ? address & ~1 : address) - from) | 0;
}

function branch(origin: typeof getVisiblePc, meansRegister: (name: string) => boolean): Parser {
  return labelled((_, binding, { thumb }, { column }, resolved) => {
    const { fields, suspects, site, target } = binding;
    // A change of instruction set may need a veneer, which the linker makes.
    if (target?.thumb === !thumb) binding.reference = resolved;
    if (target) fields.offset = parseBranchOffset(target, origin(site.address, thumb));
    suspects.push({ kind: 'target', field: 'offset', column });
  }, meansRegister);
}

function isMovable(value: number, thumb: boolean): boolean {
  const encode = thumb ? encodeModified : encodeRotated;
  return (thumb && value < 0x10000) || (encode(value) ?? encode(~value >>> 0)) !== undefined;
}

/** `=value`: a literal of `size` bytes, unless a move to a core register can make it. */
export function pooled(size: number): Parser {
  return (source) => {
    const { cursor, thumb } = source;
    cursor.accept('#');
    const parsed = expression(source, () => false);
    if (!parsed) return undefined;
    const known = size === 4 ? cursor.constant(parsed) : undefined;
    const value = known === undefined ? undefined : word(known, parsed.column);
    return (binding) => {
      const { site, fields } = binding;
      const canMove = 'Rt' in fields && !(thumb && (fields.Rt === SP || fields.Rt === PC));
      if (value !== undefined && canMove && isMovable(value, thumb)) binding.movable = value;
      else {
        // In ARM code GNU as subtracts a distance of zero.
        const zero = !thumb && 'Rt' in fields ? -0 : 0;
        setOffset(
          binding,
          site.literal(parsed, size) - getAlignedPc(site.address, thumb) || zero,
          'literal',
          parsed.column,
        );
      }
    };
  };
}

function coreList(source: Source): number[] | undefined {
  return registerList(source, () => {
    const number = parseCoreRegister(source);
    return number === undefined ? undefined : [number];
  });
}

function list(source: Source): Bind | undefined {
  const numbers = coreList(source);
  return numbers && sets({ list: numbers.reduce((bits, number) => bits | (1 << number), 0) });
}

function letterBits(alphabet: string, letters: string): number | undefined {
  const positions = letters.split('').map((letter) => alphabet.indexOf(letter));
  if (positions.includes(-1) || new Set(positions).size < positions.length) return undefined;
  return positions.reduce((bits, position) => bits | (1 << position), 0) || undefined;
}

const STATUS_SYNONYMS: Partial<Record<string, string>> = { nzcvq: 'f', flg: 'f', g: 's', nzcvqg: 'fs', all: 'fc' };

function statusBytes(name: string): Fields | undefined {
  const [, register, letters] = /^([acs])psr(?:_(\w+))?$/.exec(name) ?? ([] as (string | undefined)[]);
  const written = letters ?? (register === 'a' ? 'f' : 'fc');
  const bytes = letterBits(STATUS_BYTES, STATUS_SYNONYMS[written] ?? written);
  return register && bytes ? { saved: Number(register === 's'), bytes } : undefined;
}

function field(name: string, valueOf: (word: string) => number | undefined): Parser {
  return parseKeyword((text) => {
    const value = valueOf(text);
    return value === undefined ? undefined : { [name]: value };
  });
}

function coprocessorRegister(name: string): Parser {
  return field(name, (text) => (/^cr?(\d|1[0-5])$/.test(text) ? Number(text.replace(/\D/g, '')) : undefined));
}

/** objdump puts braces round some numbers. */
function braced(parser: Parser): Parser {
  return (source) => {
    const open = source.cursor.accept('{');
    source.cursor.accept('#');
    const bind = parser(source);
    return !open || source.cursor.accept('}') ? bind : undefined;
  };
}

/** The IT state that an `it` instruction sets up, from its condition and its `t`s and `e`s. */
export function parseItBlock(condition: string, pattern: string): number | undefined {
  const first = CONDITION_CODES.get(condition);
  if (first === undefined || first > ALWAYS || (first === ALWAYS && pattern.includes('e'))) return undefined;
  const bits = pattern.split('').map((letter) => (first & 1) ^ Number(letter === 'e'));
  return (first << 4) | parseInt(`${bits.join('')}1`.padEnd(4, '0'), 2);
}

function firstCondition(source: Source): Bind | undefined {
  const it = take(source, (condition) => parseItBlock(condition, source.suffix));
  return it === undefined ? undefined : sets({ first: it >> 4, mask: it & 15 });
}

export const CORE_PARSERS: Parsers = {
  constant: numeric((value, { fields, suspects }, column) => {
    fields.imm = word(value, column);
    suspects.push({ kind: 'constant', field: 'imm', column });
  }),
  rotation: braced(
    numeric((value, { fields }, column) => {
      const rotation = checkRange(value, 0, 30, column, 2);
      const byte = checkRange(BigInt(fields.imm), 0, 255, column);
      fields.imm = rotateRight(byte, rotation);
      if (encodeRotated(fields.imm) !== ((rotation << 7) | byte)) fields.rotation = rotation;
    }),
  ),
  shift,
  amount,
  type: field('type', shiftType),
  immPlusOne: numeric((value, { fields }, column) => {
    fields.imm = checkRange(value, 1, 32, column) - 1;
  }),
  lsb: numeric((value, { fields }, column) => {
    fields.lsb = checkRange(value, 0, 31, column);
  }),
  width: numeric((value, { fields }, column) => {
    fields.last = checkRange(value, 1, 32 - fields.lsb, column) - 1;
  }),
  widthToMsb: numeric((value, { fields }, column) => {
    fields.msb = fields.lsb + checkRange(value, 1, 32 - fields.lsb, column) - 1;
  }),
  offset,
  index,
  writeback: ({ cursor }) => sets({ W: Number(cursor.accept('!')) }),
  caret: ({ cursor }) => sets({ caret: Number(cursor.accept('^')) }),
  list,
  stacked: list,
  single(source) {
    const numbers = source.thumb ? undefined : coreList(source);
    return numbers?.length === 1 ? sets({ Rt: numbers[0] }) : undefined;
  },
  label: branch(getVisiblePc, () => false),
  otherLabel: branch(getAlignedPc, (name) => REGISTER_NUMBERS.has(name)),
  literal: labelled((address, binding, { thumb }, { column }) =>
    setOffset(binding, address - getAlignedPc(binding.site.address, thumb), 'literal', column),
  ),
  nearby: labelled((address, { fields, suspects, site }, { thumb }, { column }) => {
    fields.imm = (address - getAlignedPc(site.address, thumb)) >>> 0;
    suspects.push({ kind: 'constant', field: 'imm', column });
  }),
  pooled: pooled(4),
  first: firstCondition,
  option: (source) =>
    field('imm', (name) => findIndex(BARRIER_OPTIONS, name))(source) ?? braced(parsePlainNumber('imm'))(source),
  hintZero: braced(numeric((value, _, column) => checkRange(value, 0, 0, column))),
  status: field('saved', (name) => (/^[acs]psr$/.test(name) ? Number(name === 'spsr') : undefined)),
  statusBytes: parseKeyword(statusBytes),
  bank: field('bank', (name) => [...BANKED_OPERANDS].find(([, banked]) => banked === name)?.[0]),
  masks: field('masks', (letters) => letterBits(INTERRUPT_MASKS, letters)),
  coprocessor: parseKeyword((name) => (/^p?15$/.test(name) ? {} : undefined)),
  absentCoprocessor: parseKeyword((name) => (/^p?[0-7]$/.test(name) ? { coproc: Number(name.at(-1)) } : undefined)),
  CRn: coprocessorRegister('CRn'),
  CRm: coprocessorRegister('CRm'),
  opc1: braced(parsePlainNumber('opc1')),
  opc2: braced(parsePlainNumber('opc2')),
};
