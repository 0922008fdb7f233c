import type { InstructionDefinition } from '../definition.ts';
import { NEON_ARITHMETIC } from './neon-arithmetic.ts';
import { NEON_CONSTANTS } from './neon-constants.ts';
import { NEON_MEMORY } from './neon-memory.ts';
import { NEON_MOVES } from './neon-moves.ts';
import { NEON_UNARY } from './neon-unary.ts';

export const NEON_INSTRUCTIONS: InstructionDefinition[] = [
  ...NEON_ARITHMETIC,
  ...NEON_UNARY,
  ...NEON_CONSTANTS,
  ...NEON_MOVES,
  ...NEON_MEMORY,
];
