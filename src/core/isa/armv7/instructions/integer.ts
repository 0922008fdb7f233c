import type { InstructionDefinition } from '../definition.ts';
import { BITS } from './bits.ts';
import { BRANCH } from './branch.ts';
import { CP15 } from './cp15.ts';
import { DATA_PROCESSING } from './data-processing.ts';
import { LOAD_STORE } from './load-store.ts';
import { MULTIPLE } from './multiple.ts';
import { MULTIPLY } from './multiply.ts';
import { SYSTEM } from './system.ts';

export const INTEGER_INSTRUCTIONS: readonly InstructionDefinition[] = [
  ...DATA_PROCESSING,
  ...MULTIPLY,
  ...BITS,
  ...LOAD_STORE,
  ...MULTIPLE,
  ...BRANCH,
  ...SYSTEM,
  ...CP15,
];
