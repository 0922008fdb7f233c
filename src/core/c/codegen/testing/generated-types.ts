// The types of a generated program. Each holds the same values on every target.
import type { Random } from '../../../testing/random.ts';

export interface ScalarType {
  kind: 'integer' | 'float';
  name: string;
  /** The type of the values that it is given, where its own range depends on the target. */
  portableName: string;
}

/** A scalar within an object. `path` is what follows the object's name, such as `.m1[2]`. */
export interface Leaf {
  path: string;
  type: ScalarType;
  isBitField?: boolean;
}

export interface RecordType {
  kind: 'record';
  name: string;
  definition: string;
  /** Of a union, only those of the member that is used. */
  leaves: Leaf[];
}

export type GeneratedType = ScalarType | RecordType;

function createScalar(kind: ScalarType['kind'], name: string, portableName = name): ScalarType {
  return { kind, name, portableName };
}

export const INT = createScalar('integer', 'int');
export const DOUBLE = createScalar('float', 'double');
export const UINT64 = createScalar('integer', 'unsigned long long');
const FLOAT = createScalar('float', 'float');

export const INTEGER_TYPES = [
  INT,
  UINT64,
  ...['_Bool', 'signed char', 'unsigned char', 'short', 'unsigned short', 'unsigned', 'long long'].map((name) =>
    createScalar('integer', name),
  ),
  createScalar('integer', 'long', 'int'),
];
export const FLOAT_TYPES = [FLOAT, DOUBLE];
const BIT_FIELD_TYPES: [string, number][] = [
  ['int', 32],
  ['unsigned', 32],
  ['unsigned char', 8],
  ['short', 16],
  ['long long', 64],
  ['unsigned long long', 64],
];

export function pickScalar(random: Random): ScalarType {
  if (random.chance(0.4)) return INT;
  if (random.chance(0.03)) return createScalar('float', 'long double', 'double');
  return random.pick(random.chance(0.25) ? FLOAT_TYPES : INTEGER_TYPES);
}

export function listLeaves(type: GeneratedType, prefix: string): Leaf[] {
  return type.kind === 'record'
    ? type.leaves.map((leaf) => ({ ...leaf, path: prefix + leaf.path }))
    : [{ path: prefix, type }];
}

export function listElementLeaves(type: GeneratedType, prefix: string, length: number): Leaf[] {
  return Array.from({ length }, (_, index) => listLeaves(type, `${prefix}[${index}]`)).flat();
}

export function generateRecord(random: Random, earlier: readonly RecordType[]): RecordType {
  const isUnion = random.chance(0.12);
  const onlyType = random.chance(0.25) ? random.pick(FLOAT_TYPES) : undefined;
  const members = Array.from({ length: 1 + random.below(4) }, (_, index): [string, Leaf[]] => {
    const name = `m${index}`;
    if (!onlyType && random.chance(0.2)) {
      const [typeName, maxWidth] = random.pick(BIT_FIELD_TYPES);
      const leaf = { path: `.${name}`, type: createScalar('integer', typeName), isBitField: true };
      return [`${typeName} ${name} : ${1 + random.below(maxWidth)};`, [leaf]];
    }
    const small = earlier.filter(({ leaves }) => leaves.length <= 4);
    const type = onlyType ?? (small.length > 0 && random.chance(0.15) ? random.pick(small) : pickScalar(random));
    if (!random.chance(0.2)) return [`${type.name} ${name};`, listLeaves(type, `.${name}`)];
    const length = type.kind !== 'record' && random.chance(0.1) ? 19 : 1 + random.below(3);
    return [`${type.name} ${name}[${length}];`, listElementLeaves(type, `.${name}`, length)];
  });
  const name = `${isUnion ? 'union' : 'struct'} R${earlier.length}`;
  const attribute = random.chance(0.1) ? ' __attribute__((packed))' : '';
  return {
    kind: 'record',
    name,
    definition: `${name} { ${members.map(([declaration]) => declaration).join(' ')} }${attribute};`,
    leaves: (isUnion ? [random.pick(members)] : members).flatMap(([, leaves]) => leaves),
  };
}
