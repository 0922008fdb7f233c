// The type of an argument or a result as abi/ takes it, with the member names that the explorer and the grader show.
import {
  computeLayout,
  createIntegerType,
  INT,
  POINTER,
  SIZE,
  type CType,
  type DataModel,
  type IntegerRank,
} from '../../abi/types.ts';
import type { Type } from '../codegen/tree.ts';
import { getCanonical, getMemberPaths } from '../types/types.ts';
import { PROTOTYPE_LIMITS, type PrototypeFault } from './problem.ts';

type Fail = (fault: PrototypeFault) => never;

function countScalars(type: Type, depth: number, fail: Fail): number {
  if (depth > PROTOTYPE_LIMITS.depth) fail({ kind: 'limit', what: 'depth', limit: PROTOTYPE_LIMITS.depth });
  let count = 1;
  if (type.kind === 'array') count = (type.length ?? 1) * countScalars(type.element, depth + 1, fail);
  if (type.kind === 'record')
    count = type.members.reduce((sum, member) => sum + countScalars(member.type, depth + 1, fail), 0) || 1;
  return count > PROTOTYPE_LIMITS.scalars
    ? fail({ kind: 'limit', what: 'scalars', limit: PROTOTYPE_LIMITS.scalars })
    : count || 1;
}

function convertScalar(type: Type): CType {
  const { kind, underlying } = type;
  const { name } = underlying ?? getCanonical(type);
  if (kind === 'pointer') return POINTER;
  if (kind === 'float') return { kind, rank: name as 'float' | 'double' | 'long double' };
  if (type.name === 'size_t' && type.size >= 4) return SIZE;
  if (underlying?.size === 4) return INT;
  const rank = kind === 'bool' ? 'bool' : (name.replace(/^(?:un)?signed /, '') as IntegerRank);
  return createIntegerType(rank, name === 'char' ? 'platform' : kind === 'signed');
}

function convertType(type: Type, model: DataModel, fail: Fail): CType {
  if (type.kind === 'array') {
    if (type.length === 0) fail({ kind: 'bad-length' });
    return {
      kind: 'array',
      element: convertType(type.element, model, fail),
      length: type.length ?? fail({ kind: 'unsupported', feature: 'flexible-array' }),
    };
  }
  if (type.isIncomplete) fail({ kind: 'incomplete-type', name: getCanonical(type).name });
  if (type.kind !== 'record') return convertScalar(type);
  if (type.members.some(({ bitField }) => bitField)) fail({ kind: 'unsupported', feature: 'bit-field' });
  if (getMemberPaths(type).size === 0) fail({ kind: 'unsupported', feature: 'empty-struct' });
  const members = type.members.map((member) => ({ name: member.name, type: convertType(member.type, model, fail) }));
  const converted: CType = { kind: type.isUnion ? 'union' : 'struct', members };
  const { size, alignment, fields } = computeLayout(converted, model);
  let fieldIndex = 0;
  const isNatural = members.every((member, index) => {
    const { offset } = fields[fieldIndex];
    fieldIndex += computeLayout(member.type, model).fields.length;
    return offset === type.members[index].offset;
  });
  return isNatural && size === type.size && alignment === type.alignment
    ? converted
    : fail({ kind: 'unsupported', feature: 'layout-attribute' });
}

/** Calls `fail` for a type that cannot be drawn scalar by scalar. */
export function toSignatureType(type: Type, model: DataModel, fail: Fail): CType {
  countScalars(type, 0, fail);
  return convertType(type, model, fail);
}
