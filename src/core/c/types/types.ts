// Derived types, and the relations between types (C17 6.2.5, 6.2.7). A qualified or typedef'd type has its canonical
// type as its prototype, so it sees a struct's members and size even if they are defined later.
import type { ArrayType, Expression, FunctionType, Member, RecordType, Type } from '../codegen/tree.ts';

export const QUALIFIERS = { const: 1, volatile: 2, restrict: 4 };

export type PointerType = Type & { kind: 'pointer' };

export function getCanonical(type: Type): Type {
  return type.canonical ?? type;
}

export function getQualifiers(type: Type): number {
  return type.kind === 'array' ? getQualifiers(type.element) : (type.qualifiers ?? 0);
}

export function isConst(type: Type): boolean {
  return (getQualifiers(type) & QUALIFIERS.const) !== 0;
}

function createVariant(type: Type, properties: Partial<Type>): Type {
  const canonical = getCanonical(type);
  return Object.assign(Object.create(canonical) as Type, type.canonical && type, { canonical }, properties);
}

export function createTypedef(type: Type, name: string, alignment?: number): Type {
  return createVariant(type, { name, nameSuffix: '', ...(alignment && { alignment }) });
}

function splitName({ name, nameSuffix = '' }: Type): [prefix: string, suffix: string] {
  return [name.slice(0, name.length - nameSuffix.length), nameSuffix];
}

export function qualify(type: Type, qualifiers: number): Type {
  const added = qualifiers & ~getQualifiers(type);
  if (added === 0 || type.kind === 'function') return type;
  if (type.kind === 'array') return createArray(qualify(type.element, added), type.variableLength ?? type.length);
  const words = Object.entries(QUALIFIERS)
    .flatMap(([word, bit]) => (added & bit ? word : []))
    .join(' ');
  const [prefix, suffix] = splitName(type);
  const name = prefix.endsWith('*') ? prefix + words + suffix : `${words} ${type.name}`;
  return createVariant(type, { name, qualifiers: added | getQualifiers(type) });
}

export function unqualify(type: Type): Type {
  return type.qualifiers ? getCanonical(type) : type;
}

export function createPointer(target: Type, size: number): PointerType {
  const [prefix, suffix] = splitName(target);
  const needsParentheses = /^[[(]/.test(suffix);
  const nameSuffix = needsParentheses ? `)${suffix}` : suffix;
  const name = `${prefix}${prefix.endsWith('*') ? '' : ' '}${needsParentheses ? '(*' : '*'}${nameSuffix}`;
  return { kind: 'pointer', name, nameSuffix, size, alignment: size, target };
}

export function createArray(element: Type, length?: number | Expression): ArrayType {
  const [prefix, suffix] = splitName(element);
  const nameSuffix = `[${typeof length === 'object' ? '*' : (length ?? '')}]${suffix}`;
  const type = {
    kind: 'array',
    name: prefix + nameSuffix,
    nameSuffix,
    size: 0,
    alignment: element.alignment,
    element,
  } as const;
  if (length === undefined) return { ...type, isIncomplete: true };
  return typeof length === 'object'
    ? { ...type, variableLength: length }
    : { ...type, length, size: length * element.size };
}

type FunctionShape = Pick<FunctionType, 'result' | 'parameters' | 'isVariadic' | 'hasPrototype' | 'convention'>;

export function createFunction({
  result,
  parameters,
  isVariadic,
  hasPrototype,
  convention,
}: FunctionShape): FunctionType {
  const [prefix, suffix] = splitName(result);
  const names = [...parameters.map(({ name }) => name), ...(isVariadic ? ['...'] : [])];
  const nameSuffix = `(${hasPrototype ? names.join(', ') || 'void' : ''})${suffix}`;
  return {
    kind: 'function',
    name: prefix + nameSuffix,
    nameSuffix,
    size: 0,
    alignment: 1,
    result,
    parameters,
    isVariadic,
    hasPrototype,
    convention,
  };
}

export function createRecord(name: string, isUnion: boolean): RecordType {
  return { kind: 'record', name, size: 0, alignment: 1, isUnion, members: [], isIncomplete: true };
}

export function isInteger({ kind }: Type): boolean {
  return kind === 'signed' || kind === 'unsigned' || kind === 'bool';
}

export function isArithmetic(type: Type): boolean {
  return isInteger(type) || type.kind === 'float';
}

export function isScalar(type: Type): boolean {
  return isArithmetic(type) || type.kind === 'pointer';
}

/** Whether `type` is, or points to, an array whose size is known only at run time. */
export function isVariablyModified(type: Type): boolean {
  if (type.kind === 'pointer') return isVariablyModified(type.target);
  return type.kind === 'array' && (type.variableLength !== undefined || isVariablyModified(type.element));
}

/** Whether the default argument promotions change `type`. */
export function isPromotable(type: Type): boolean {
  return type.kind === 'float' ? type.size === 4 : isInteger(type) && type.size < 4;
}

function areFunctionsCompatible(left: FunctionType, right: FunctionType): boolean {
  if (left.convention !== right.convention || !areCompatibleUnqualified(left.result, right.result)) return false;
  if (!left.hasPrototype || !right.hasPrototype) {
    return [left, right].every(({ isVariadic, parameters }) => !isVariadic && !parameters.some(isPromotable));
  }
  return (
    left.isVariadic === right.isVariadic &&
    left.parameters.length === right.parameters.length &&
    left.parameters.every((parameter, index) => areCompatibleUnqualified(parameter, right.parameters[index]))
  );
}

export function areCompatibleUnqualified(left: Type, right: Type): boolean {
  const [first, second] = [getCanonical(left), getCanonical(right)];
  if (first === second || first.underlying === second || second.underlying === first) return true;
  if (first.kind === 'pointer' && second.kind === 'pointer') return areCompatible(first.target, second.target);
  if (first.kind === 'function' && second.kind === 'function') return areFunctionsCompatible(first, second);
  if (first.kind !== 'array' || second.kind !== 'array') return false;
  const haveSameLength = first.length === undefined || second.length === undefined || first.length === second.length;
  return haveSameLength && areCompatibleUnqualified(first.element, second.element);
}

export function areCompatible(left: Type, right: Type): boolean {
  return getQualifiers(left) === getQualifiers(right) && areCompatibleUnqualified(left, right);
}

const memberPaths = new WeakMap<Member[], Map<string, Member[]>>();

/** By name, the members that lead to each member of `record`: itself, after any anonymous ones that hold it. */
export function getMemberPaths({ members }: RecordType): Map<string, Member[]> {
  let paths = memberPaths.get(members);
  if (paths) return paths;
  memberPaths.set(members, (paths = new Map<string, Member[]>()));
  for (const member of members) {
    if (member.name) paths.set(member.name, [member]);
    else if (member.type.kind === 'record')
      for (const [name, path] of getMemberPaths(member.type)) paths.set(name, [member, ...path]);
  }
  return paths;
}
