import type { InstructionDefinition } from '../definition.ts';
import { ARITHMETIC_INSTRUCTIONS } from './arithmetic.ts';
import { ATOMIC_INSTRUCTIONS } from './atomic.ts';
import { AUTHENTICATION_INSTRUCTIONS } from './authentication.ts';
import { BIT_INSTRUCTIONS } from './bits.ts';
import { BRANCH_INSTRUCTIONS } from './branch.ts';
import { MEMORY_INSTRUCTIONS } from './memory.ts';
import { SYSTEM_INSTRUCTIONS } from './system.ts';

/** The system definitions come last, because `hint` takes whatever part of its space no other definition has. */
export const INTEGER_INSTRUCTIONS: readonly InstructionDefinition[] = [
  ...BIT_INSTRUCTIONS,
  ...ARITHMETIC_INSTRUCTIONS,
  ...BRANCH_INSTRUCTIONS,
  ...MEMORY_INSTRUCTIONS,
  ...ATOMIC_INSTRUCTIONS,
  ...AUTHENTICATION_INSTRUCTIONS,
  ...SYSTEM_INSTRUCTIONS,
];
