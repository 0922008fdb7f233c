import { getEntryBytes, formatHexBytes, type Session, type StepRecord } from '../../core/index.ts';
import type { StepperViewModel } from '../view-model.ts';
import { type ValueFormatter } from './numbers.ts';

/** A larger program is a compiler's, and its data is better read in the memory map. */
const MAX_LINE_TABLE_ENTRIES = 400;
const MAX_VALUE_BYTES = 8;

/** What the data on each line holds now, where that is no longer what the line says. */
export function listChangedData(
  session: Session,
  formatter: ValueFormatter,
  record: StepRecord | undefined,
): StepperViewModel['data'] {
  const { program, machine } = session;
  const data =
    program.lineTable.length > MAX_LINE_TABLE_ENTRIES ? [] : program.lineTable.filter(({ kind }) => kind === 'data');
  return [...Map.groupBy(data, ({ line }) => line)].flatMap(([line, items]) => {
    const differs = (item: (typeof items)[number]): boolean => {
      const original = getEntryBytes(program, item);
      return machine.memory.peek(item.address, item.size).some((byte, index) => byte !== (original[index] ?? 0));
    };
    if (items.some(({ size }) => size > MAX_VALUE_BYTES) || !items.some(differs)) return [];
    const values = items.map(({ address, size }) => {
      if (size & (size - 1)) return formatHexBytes(machine.memory.peek(address, size));
      const quantity = { value: machine.memory.peekValue(address, size), bits: 8 * size, float: false };
      return (formatter.isAddress(quantity) && formatter.describeAddress(quantity.value)) || formatter.value(quantity);
    });
    const isNew = record?.stores.some(({ address }) => session.symbolIndex.findLine(address) === line) ?? false;
    return [{ line, value: values.join(', '), isNew }];
  });
}
