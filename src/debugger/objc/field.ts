import type { ValueType } from '../../core/index.ts';
import type { FieldIdentity } from '../../strings/shared/objects.ts';
import { POINTER } from './runtime.ts';

export interface Field extends FieldIdentity {
  /** Where its value is. */
  address: number;
  type: ValueType;
  /** An access to any of this touches it. */
  extent: { address: number; size: number };
  /** Shown in place of a value. */
  text?: string;
}

export function createField(name: string, address: number, type: ValueType): Field {
  return { name, address, type, extent: { address, size: type.size } };
}

/** As much of a type encoding as it takes to show one value. Anything compound is so many bytes. */
export function decodeScalarType(encoding: string, size: number): ValueType {
  const name = encoding;
  if (/^r?[@#:^*]/.test(encoding)) return { kind: 'pointer', name, size };
  if (/^[fdD]/.test(encoding)) return { kind: 'float', name, size };
  if (/^[csilq]/.test(encoding)) return { kind: 'signed', name, size };
  if (/^[CSILQB]/.test(encoding)) return { kind: 'unsigned', name, size };
  return { kind: 'array', name, size, element: { kind: 'unsigned', name, size: 1 } };
}

export function createPointerField(name: string, address: number): Field {
  return createField(name, address, decodeScalarType('^', POINTER));
}
