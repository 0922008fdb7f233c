import type { ValueType } from '../program/debug-info.ts';

/** A scalar, a string or a folded run of elements inside a variable. */
export interface Leaf {
  name: string;
  offset: number;
  type: ValueType;
}

const MAX_DRAWN_ELEMENTS = 8;

/** Splits a variable into the parts that are drawn one to a slot. */
export function listLeaves(name: string, type: ValueType, offset = 0): Leaf[] {
  if (type.kind === 'record') {
    return type.fields.flatMap((field) => listLeaves(`${name}.${field.name}`, field.type, offset + field.offset));
  }
  if (type.kind !== 'array' || type.element.kind === 'char' || type.element.size === 0) return [{ name, offset, type }];
  const { element } = type;
  const count = type.size / element.size;
  if (count === 1) return listLeaves(name, element, offset);
  const at = (index: number): Leaf[] => listLeaves(`${name}[${index}]`, element, offset + index * element.size);
  if (count <= MAX_DRAWN_ELEMENTS) return Array.from({ length: count }, (_, index) => at(index)).flat();
  const middle = {
    name: `${name}[2…${count - 2}]`,
    offset: offset + 2 * element.size,
    type: { ...type, size: (count - 3) * element.size },
  };
  return [...at(0), ...at(1), middle, ...at(count - 1)];
}
