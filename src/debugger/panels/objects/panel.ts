import { formatHex, type Session } from '../../../core/index.ts';
import type { objects } from '../../../strings/en/objects.ts';
import { loadStrings, type Language } from '../../../strings/index.ts';
import { findRuntimeEntities, type RuntimeEntity } from '../../objc/entities.ts';
import type { Field } from '../../objc/field.ts';
import { ObjcRuntime } from '../../objc/runtime.ts';
import type { PanelContext, PanelPresenter } from '../../panel.ts';
import { formatTypedValue } from '../../present/typed-values.ts';
import { countColumns, getMaxCardHeight, type Card, type ObjectsDimensions, type Access } from './view.ts';

/** What a full-width figure holds without scrolling. */
const MAX_COLUMNS = 4;
const MIN_COLUMNS = 3;
const MAX_ROWS = 16;
const MAX_MARKERS = 2;

function getAccess({ record }: PanelContext, { extent }: Field): Access | undefined {
  const hits = ({ address, size }: { address: number; size: number }): boolean =>
    address < extent.address + extent.size && extent.address < address + size;
  return record?.stores.some(hits) ? 'write' : record?.loads.some(hits) ? 'read' : undefined;
}

function formatField({ session, formatter }: PanelContext, messages: typeof objects, field: Field): string {
  const { address, type, role, text } = field;
  const { memory } = session.machine;
  if (text !== undefined) return text;
  if (type.kind === 'array') return messages.bytes(type.size);
  const raw = memory.peekValue(address, type.size);
  if (role === 'flags') return formatHex(raw);
  if (type.kind === 'pointer' && raw === 0n) return role === 'bucket' ? messages.emptyBucket : messages.nil;
  // Two blocks would have the same name.
  if (role === 'slot') return formatHex(raw);
  if (role === 'descriptor') return messages.blockSize(memory.peekValue(Number(raw) + 8, 4));
  return formatTypedValue(session, formatter, type, address) ?? messages.bytes(type.size);
}

function findRegistersPointingAt({ machine }: Session, address: number): string[] {
  return machine.architecture.registers.physical
    .filter((register) => register.group === 'general' && machine.get(register) === BigInt(address))
    .map(({ name }) => name)
    .slice(0, MAX_MARKERS);
}

function buildCard(context: PanelContext, messages: typeof objects, entity: RuntimeEntity): Card {
  return {
    heading: messages.heading(entity),
    address: context.formatter.address(entity.address),
    markers: findRegistersPointingAt(context.session, entity.address),
    rows: entity.fields.map((field) => ({
      name: messages.field(field),
      value: formatField(context, messages, field),
      touched: getAccess(context, field),
    })),
  };
}

export async function createPanel(language: Language): Promise<PanelPresenter<Card[], ObjectsDimensions>> {
  const { objects: messages } = await loadStrings(language, 'objects');
  return {
    present: (context) =>
      findRuntimeEntities(new ObjcRuntime(context.session), context.debug).map((entity) =>
        buildCard(context, messages, entity),
      ),
    measure(views) {
      let rows = Math.max(...views.map(getMaxCardHeight));
      while (rows < MAX_ROWS && views.some((cards) => countColumns(cards, rows) > MAX_COLUMNS)) rows += 0.5;
      const columns = Math.min(MAX_COLUMNS, Math.max(MIN_COLUMNS, ...views.map((cards) => countColumns(cards, rows))));
      return { title: messages.title, nothing: messages.nothing, marks: messages.marks, rows, columns };
    },
  };
}
