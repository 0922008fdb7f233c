import type { ValueType } from '../../src/core/index.ts';
import { getName, type Entry } from './dwarf.ts';

function readScalarType(entry: Entry, name: string, size: number): ValueType {
  const encoding = entry.attributes.encoding ?? '';
  if (encoding.includes('complex')) {
    const type: ValueType = { kind: 'float', name: name.replace(/_?complex ?/i, ''), size: size / 2 };
    const fields = ['real', 'imag'].map((field, index) => ({ name: field, offset: index * type.size, type }));
    return { kind: 'record', name, size, fields };
  }
  if (encoding.includes('float')) return { kind: 'float', name, size };
  if (getName(entry) === 'char') return { kind: 'char', name, size };
  return { kind: encoding.includes('_signed') ? 'signed' : 'unsigned', name, size };
}

function readArrayType(entry: Entry, name: string, pointerSize: number): ValueType {
  const counts = entry.children.map(({ attributes: { count, upper_bound } }) =>
    // A bound that is missing, or known only at run time, counts as no elements.
    count === undefined ? Number(upper_bound) + 1 || 0 : Number(count) || 0,
  );
  const innermost = readType(entry, pointerSize);
  return counts.reduceRight<ValueType>((element, count, index) => {
    const inner = `${innermost.name}[${counts.slice(index).join('][')}]`;
    return { kind: 'array', name: index === 0 ? name : inner, size: count * element.size, element };
  }, innermost);
}

function record(entry: Entry, name: string, size: number, pointerSize: number): ValueType {
  const members = entry.children
    .filter(({ tag, attributes }) => tag === 'member' && attributes.bit_size === undefined)
    .map((member) => ({
      name: getName(member) ?? '',
      offset: Number(member.attributes.data_member_location ?? 0),
      type: readType(member, pointerSize),
    }));
  const drawn =
    entry.tag === 'union_type' ? members.toSorted((a, b) => b.type.size - a.type.size).slice(0, 1) : members;
  // The members of an anonymous member are named as if they were the record's own.
  const fields = drawn.flatMap((field) =>
    field.name === '' && field.type.kind === 'record'
      ? field.type.fields.map((inner) => ({ ...inner, offset: field.offset + inner.offset }))
      : [field],
  );
  return { kind: 'record', name, size, fields };
}

function isBlock(pointer: Entry): boolean {
  return pointer.links.type?.attributes.APPLE_block !== undefined;
}

/** The type of a variable, a member or anything else that has one. */
export function readType(owner: Entry, pointerSize: number): ValueType {
  const entry = owner.links.type;
  const name = /"(.*)"/.exec(owner.attributes.type ?? '')?.[1].trim() ?? 'void';
  if (!entry) return { kind: 'unsigned', name, size: 0 };
  const size = Number(entry.attributes.byte_size ?? 0);
  switch (entry.tag) {
    case 'base_type':
      return readScalarType(entry, name, size);
    case 'pointer_type':
      return { kind: 'pointer', name: isBlock(entry) ? 'block' : name, size: pointerSize };
    case 'array_type':
      return readArrayType(entry, name, pointerSize);
    case 'structure_type':
    case 'union_type':
      return record(entry, name, size, pointerSize);
    default:
      // Typedefs, qualifiers and enums are drawn as what lies under them.
      return { ...readType(entry, pointerSize), name };
  }
}
