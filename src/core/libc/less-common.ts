import type { Catalogue } from './catalogue.ts';
import { indexByName } from './definition.ts';
import type { Environment } from './environment.ts';
import { CHARACTERS } from './functions/characters.ts';
import { CODE_HELPERS } from './functions/code-helpers.ts';
import { createFenvFunctions } from './functions/float-environment.ts';
import { ENVIRONMENT_VARIABLES } from './functions/environment-variables.ts';
import { defineFloatHelpers } from './functions/float-helpers.ts';
import { INTEGER_HELPERS } from './functions/integer-helpers.ts';
import { MATH } from './functions/math.ts';
import { NUMBERS } from './functions/numbers.ts';
import { RANDOM } from './functions/random.ts';
import { createRuneLocale, RUNES } from './functions/runes.ts';
import { BSEARCH, QSORT, SORTING } from './functions/sorting.ts';
import { SCANF } from './scanf.ts';

const TABLES = [
  SCANF,
  CHARACTERS,
  RUNES,
  NUMBERS,
  SORTING,
  RANDOM,
  MATH,
  CODE_HELPERS,
  INTEGER_HELPERS,
  ENVIRONMENT_VARIABLES,
];

/** Adds the functions that the book's own listings do without. */
export function extend(common: Catalogue, environment: Environment): Catalogue {
  const floatTables = [defineFloatHelpers(environment.longDoubleBits), createFenvFunctions(environment)];
  return {
    definitions: new Map([...common.definitions, ...indexByName([...TABLES, ...floatTables])]),
    variables: new Map([...common.variables, ['_DefaultRuneLocale', createRuneLocale()]]),
    continuations: [...common.continuations, QSORT, BSEARCH],
  };
}
