import {
  DOUBLE,
  FLOAT,
  INT,
  createIntegerType,
  LONG,
  LONG_DOUBLE,
  LONG_LONG,
  POINTER,
  SIZE,
  type CType,
  type ScalarType,
  type Signature,
} from '../abi/types.ts';
import type { Call } from './call.ts';

export type Result = bigint | number | boolean | undefined;

/** Integers arrive with their type's sign, and floats as bit patterns. */
export type Body = (call: Call, ...values: bigint[]) => Result;

/** Functions by prototype, such as `int memcmp|bcmp(ptr, ptr, size)`. */
export type Definitions = Record<string, Body>;

const TYPES: Partial<Record<string, ScalarType>> = {
  int: INT,
  uint: createIntegerType('int', false),
  long: LONG,
  ulong: createIntegerType('long', false),
  i64: LONG_LONG,
  u64: createIntegerType('long long', false),
  i128: createIntegerType('__int128'),
  u128: createIntegerType('__int128', false),
  ssize: createIntegerType('word'),
  size: SIZE,
  ptr: POINTER,
  float: FLOAT,
  double: DOUBLE,
  ldouble: LONG_DOUBLE,
};

export function findType(name: string): ScalarType {
  const type = TYPES[name];
  if (!type) throw new Error(`No type is named ${name}`);
  return type;
}

/** `int*2` is a struct of two. */
function findResultType(name: string): CType | undefined {
  if (!name.endsWith('*2')) return name === 'void' ? undefined : findType(name);
  const type = findType(name.slice(0, -2));
  return { kind: 'struct', members: ['first', 'second'].map((member) => ({ name: member, type })) };
}

export interface Definition {
  signature: Signature;
  usesLongDouble: boolean;
  body: Body;
}

export function indexByName(tables: Definitions[]): Map<string, Definition> {
  const definitions = new Map<string, Definition>();
  for (const [prototype, body] of tables.flatMap((table) => Object.entries(table))) {
    const [result, names, ...words] = prototype.split(/[ (),]+/).filter(Boolean);
    const parameters = words.filter((word) => word !== '...').map(findType);
    const signature = {
      result: findResultType(result),
      parameters,
      named: words.includes('...') ? parameters.length : undefined,
    };
    for (const name of names.split('|'))
      definitions.set(name, { signature, usesLongDouble: prototype.includes('ldouble'), body });
  }
  return definitions;
}

/** The body of a `void` function. */
export function defineProcedure(act: (call: Call, ...values: bigint[]) => unknown): Body {
  return (call, ...values) => void act(call, ...values);
}
