import type { Session, ValueType } from '../../core/index.ts';
import type { ValueFormatter } from './numbers.ts';

const MAX_STRING_BYTES = 24;

export function formatString({ machine }: Session, address: number, size: number): string {
  const bytes = machine.memory.peek(address, Math.min(size, MAX_STRING_BYTES));
  const end = bytes.indexOf(0);
  return (
    JSON.stringify(new TextDecoder().decode(end < 0 ? bytes : bytes.subarray(0, end))) +
    (end < 0 && size > MAX_STRING_BYTES ? '…' : '')
  );
}

/** A variable as C would write it. Undefined for one that is neither a scalar nor a string. */
export function formatTypedValue(
  session: Session,
  formatter: ValueFormatter,
  type: ValueType,
  address: number,
): string | undefined {
  const { kind, size } = type;
  if (kind === 'array') return type.element.kind === 'char' ? formatString(session, address, size) : undefined;
  if (size > 16) return undefined;
  const value = session.machine.memory.peekValue(address, size);
  if (kind === 'pointer') return formatter.describeAddress(value) ?? (value === 0n ? 'NULL' : formatter.address(value));
  if (kind === 'char' && value >= 0x20n && value < 0x7fn) return `'${String.fromCharCode(Number(value))}'`;
  if (kind === 'float' && size > 8) return formatter.value({ value: BigInt.asUintN(80, value), bits: 80, float: true });
  const quantity = { value, bits: 8 * size, float: kind === 'float' };
  return formatter.value(quantity, kind === 'unsigned' ? 'unsigned' : kind === 'float' ? 'float' : 'signed');
}
