// A C type as the selectors, the calling conventions and the debugger see it.
import {
  DOUBLE,
  FLOAT,
  createIntegerType,
  LONG_DOUBLE,
  POINTER,
  type CType,
  type Field,
  type ScalarType,
} from '../../../abi/types.ts';
import type { ValueType } from '../../../program/debug-info.ts';
import type { Scalar } from '../machine/values.ts';
import type { Member, Type } from '../tree.ts';

/** No convention looks inside a larger value. */
const MAX_CLASSIFIED_SIZE = 64;

export function isAggregate({ kind }: Type): boolean {
  return kind === 'record' || kind === 'array';
}

export function isVariablySized(type: Type): boolean {
  return type.kind === 'array' && (type.variableLength !== undefined || isVariablySized(type.element));
}

export function getInnermostElement(type: Type): Type {
  return type.kind === 'array' ? getInnermostElement(type.element) : type;
}

export function toScalar({ kind, size }: Type): Scalar {
  return { kind: kind === 'signed' || kind === 'float' ? kind : 'unsigned', size };
}

function toAbiScalar({ kind, size }: Type): ScalarType {
  if (kind === 'pointer') return POINTER;
  if (kind === 'float') return size === 4 ? FLOAT : size === 8 ? DOUBLE : LONG_DOUBLE;
  return createIntegerType(
    size === 1 ? 'char' : size === 2 ? 'short' : size === 4 ? 'int' : 'long long',
    kind === 'signed',
  );
}

/** A bit-field counts as the bytes that it occupies. */
function listMemberFields({ type, offset, bitField }: Member, start: number): Field[] {
  if (!bitField) return listFields(type, start + offset);
  const first = bitField.offset >> 3;
  const length = bitField.width && Math.ceil((bitField.offset + bitField.width) / 8) - first;
  return Array.from({ length }, (_, index) => ({
    path: '',
    type: createIntegerType('char'),
    offset: start + offset + first + index,
    size: 1,
  }));
}

function listFields(type: Type, offset: number): Field[] {
  if (type.kind === 'record') return type.members.flatMap((member) => listMemberFields(member, offset));
  if (type.kind !== 'array') return [{ path: '', type: toAbiScalar(type), offset, size: type.size }];
  const length = Math.min(type.length ?? 0, MAX_CLASSIFIED_SIZE);
  return Array.from({ length }, (_, index) => listFields(type.element, offset + index * type.element.size)).flat();
}

export function toAbiType(type: Type): CType {
  if (type.kind === 'array') return { kind: 'array', element: toAbiType(type.element), length: type.length ?? 0 };
  if (type.kind !== 'record') return toAbiScalar(type);
  return {
    kind: type.isUnion ? 'union' : 'struct',
    members: type.members.map(({ name, type: memberType }) => ({ name, type: toAbiType(memberType) })),
    layout: { size: type.size, alignment: type.alignment, fields: listFields(type, 0) },
  };
}

/** The size of the largest array in `type`, if it holds any. */
export function findArraySize(type: Type): number | undefined {
  if (type.kind === 'array') return type.size;
  const sizes = type.kind === 'record' ? type.members.flatMap((member) => findArraySize(member.type) ?? []) : [];
  return sizes.length > 0 ? Math.max(...sizes) : undefined;
}

/** A union is drawn as its largest member, and a bit-field is not drawn. */
export function toValueType(type: Type): ValueType {
  const { name, size } = type;
  if (type.kind === 'array') return { kind: 'array', name, size, element: toValueType(type.element) };
  if (type.kind === 'record') {
    const members = type.members.filter(({ bitField }) => !bitField);
    const drawn = type.isUnion ? members.toSorted((a, b) => b.type.size - a.type.size).slice(0, 1) : members;
    const fields = drawn.flatMap(({ name: memberName, offset, type: memberType }) => {
      const inner = toValueType(memberType);
      if (memberName !== '' || inner.kind !== 'record') return { name: memberName, offset, type: inner };
      return inner.fields.map((field) => ({ ...field, offset: offset + field.offset }));
    });
    return { kind: 'record', name, size, fields };
  }
  if (/^(const |volatile )*char$/.test(name)) return { kind: 'char', name, size };
  return { kind: type.kind === 'pointer' ? 'pointer' : toScalar(type).kind, name, size };
}
