import { assignArgumentLocations } from '../../abi/assign-locations.ts';
import { parsePrototype } from './parse.ts';
import { getDataModel, isSigned, computeLayout, type CType, type DataModel } from '../../abi/types.ts';
import type { Session } from '../../session/session.ts';
import type { ValueType, Variable } from '../../program/debug-info.ts';

export function toValueType(type: CType, name: string, model: DataModel): ValueType {
  const { size, fields } = computeLayout(type, model);
  if (type.kind === 'pointer' || type.kind === 'float') return { kind: type.kind, name, size };
  if (type.kind === 'integer') return { kind: isSigned(type, model) ? 'signed' : 'unsigned', name, size };
  const members = fields.map(({ path, offset, type: member }) => ({
    name: path.slice(1),
    offset,
    type: toValueType(member, name, model),
  }));
  return { kind: 'record', name, size, fields: members };
}

/** Names a hand-written function's stacked arguments from its C prototype. Gives its symbol, then its variables. */
export function describeArguments(session: Session, text: string): [string, Variable[]] | undefined {
  const parsed = parsePrototype(text, session.target);
  const symbol = 'prototype' in parsed ? session.symbolIndex.findSymbol(parsed.prototype.name) : undefined;
  if (!symbol || !('prototype' in parsed)) return undefined;
  const { signature, labels } = parsed.prototype;
  const model = getDataModel(session.target);
  const { parameters } = assignArgumentLocations(session.target, signature, session.getConventionAt(symbol.address));
  const variables = parameters.flatMap(({ pieces: [piece], type, byReference }, index): Variable[] => {
    if (!piece || !('stack' in piece)) return [];
    const { name = `#${index + 1}`, text: typeName } = labels[index];
    return [
      {
        name,
        role: 'argument',
        type: toValueType(byReference ? { kind: 'pointer' } : type, typeName, model),
        frameOffset: piece.stack,
      },
    ];
  });
  return [symbol.name, variables];
}
