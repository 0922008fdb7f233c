import type { Continuation } from './callback.ts';
import { indexByName, type Definition } from './definition.ts';
import type { Environment } from './environment.ts';
import { getFileAddress } from './file.ts';
import { ALLOCATION } from './functions/allocation.ts';
import { CONTROL } from './functions/control.ts';
import { LIFETIME, LIFETIME_CONTINUATIONS } from './functions/lifetime.ts';
import { STRINGS } from './functions/strings.ts';
import { PRINTF } from './printf/index.ts';
import { getCanary } from './state.ts';
import { STREAMS } from './streams.ts';

/** What the library offers, by name. */
export interface Catalogue {
  definitions: Map<string, Definition>;
  variables: Map<string, Uint8Array>;
  continuations: Continuation[];
}

function listVariables(environment: Environment): Catalogue['variables'] {
  const { model, envp } = environment;
  const word = (value: bigint): Uint8Array => new Uint8Array(BigUint64Array.of(value).buffer, 0, model.pointer);
  const streams = ['stdin', 'stdout', 'stderr'].flatMap((name, descriptor) =>
    [name, `__${name}p`].map((spelling) => [spelling, word(getFileAddress(environment, descriptor))] as const),
  );
  const canary = word(getCanary(model.pointer));
  return new Map([
    ...streams,
    ...['environ', '_environ', '__environ'].map((name) => [name, word(envp)] as const),
    ['__stack_chk_guard', canary],
    ['__security_cookie', canary],
  ]);
}

/** Fetches the less common half of the library only if one of the names is not in the other. */
export async function loadCatalogue(environment: Environment, names: string[]): Promise<Catalogue> {
  const definitions = indexByName([STREAMS, PRINTF, STRINGS, ALLOCATION, CONTROL, LIFETIME]);
  const variables = listVariables(environment);
  const common = { definitions, variables, continuations: [...LIFETIME_CONTINUATIONS] };
  if (names.every((name) => definitions.has(name) || variables.has(name))) return common;
  return (await import('./less-common.ts')).extend(common, environment);
}
